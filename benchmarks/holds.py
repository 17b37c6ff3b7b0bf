"""How many taps a turn each way of holding dice takes: python -m benchmarks.holds [--games N] [--rules NAME]

The best bot plays seeded games. Each of its holds is then made in the fewest taps that each way allows.
"""

import argparse
import random
from functools import cache

from yam.rules import Solitaire, built_in_rules, hold_for
from yam.solver import Keep, choose

DICE = frozenset(range(5))


def twins(dice, at):
    return frozenset(other for other in DICE if dice[other] == dice[at])


def one_die(dice, held, at):
    return held ^ {at}


def face_in_die_out(dice, held, at):
    return held - {at} if at in held else held | twins(dice, at)


def face_in_face_out(dice, held, at):
    return held - twins(dice, at) if at in held else held | twins(dice, at)


def three_in_die_out(dice, held, at):
    return (face_in_die_out if len(twins(dice, at)) >= 3 else one_die)(dice, held, at)


def as_left(dice, held):
    return held


def released(dice, held):
    return frozenset()


def with_new_twins(dice, held):
    return frozenset().union(*(twins(dice, at) for at in held))


# Each way has its gestures, and what is held when the dice have fallen.
WAYS = {
    "A tap holds or releases one die": ([one_die], as_left),
    "A tap marks a die to rethrow": ([one_die], lambda dice, held: DICE),
    "A tap takes a face from three alike": ([three_in_die_out], as_left),
    "A tap takes a face, and releases one die": ([face_in_die_out], as_left),
    "  and each throw releases all": ([face_in_die_out], released),
    "  and new dice of a held face hold themselves": ([face_in_die_out], with_new_twins),
    "A tap for a die, a second gesture for a face": ([one_die, face_in_face_out], as_left),
}


@cache
def fewest_taps(way, dice, held, faces):
    gestures, at_first = WAYS[way]
    reached, taps = {at_first(dice, held)}, 0
    while not any(tuple(sorted(dice[at] for at in hold)) == faces for hold in reached):
        reached = {tap(dice, hold, at) for hold in reached for tap in gestures for at in DICE}
        taps += 1
    return taps


def rethrows(rules, seed):
    """Each rethrow of a game: the dice, the positions held so far, and the faces to keep."""
    chance, position, held = random.Random(seed), Solitaire.start(rules), ()
    while not position.sheet.finished:
        move = choose(position, "queen", seed) if position.throws else Keep((), 0)
        if not isinstance(move, Keep):
            position, held = position.write(move.box), ()
            continue
        if position.throws:
            yield position.dice, frozenset(held), tuple(sorted(move.faces))
        held = hold_for(position.dice, move.faces) if move.faces else ()
        dice = [position.dice[at] if at in held else chance.randint(1, 6) for at in range(5)]
        position = position.throw(dice, held)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rules", default="reines")
    asked = parser.parse_args()
    rules = built_in_rules(asked.rules)
    holds = [hold for seed in range(asked.games) for hold in rethrows(rules, seed)]
    turns = asked.games * len(rules.boxes)
    throws = 1 + len(holds) / turns
    print(f"{turns} turns, each with {throws:.2f} throws and a write")
    print(f"{'':48}holds  in all  holds that take longer than die by die")
    by_die = [fewest_taps(next(iter(WAYS)), *hold) for hold in holds]
    for way in WAYS:
        taps = [fewest_taps(way, *hold) for hold in holds]
        longer = sum(ours > plain for ours, plain in zip(taps, by_die, strict=True)) / len(holds)
        print(f"{way:48}{sum(taps) / turns:5.2f}  {sum(taps) / turns + throws + 1:6.2f}  {longer:.1%}")


if __name__ == "__main__":
    main()
