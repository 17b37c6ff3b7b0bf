"""Fifty of a novice's worst moves, as the pages explain them: python -m benchmarks.explanations [fr|en]"""

import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tests.web.coach.asking import coach_in
from yam.i18n import language
from yam.i18n.advice_text import describe_option
from yam.rules import Solitaire, hold_for, load_rules, roll
from yam.solver import Keep, Option, Write, advise, choose

RULES = load_rules("reines")
GAMES, WORST_A_GAME, DRAWN, SEED = 30, 5, 50, 27

Decision = tuple[Solitaire, Option, Option]


def decisions(seed: int) -> Iterator[Decision]:
    """Each position of a novice's game, with her move and the best one."""
    dice, position = random.Random(seed), Solitaire.start(RULES)
    while not position.finished:
        if not position.throws:
            position = position.throw(roll(dice), ())
        choice = replace(choose(position, "novice", seed), expected=0)
        options = advise(position).options
        yield position, next(each for each in options if replace(each, expected=0) == choice), options[0]
        if isinstance(choice, Write):
            position = position.write(choice.box)
        elif isinstance(choice, Keep):
            position = position.throw(roll(dice), hold_for(position.dice, choice.faces))


def cost_of(decision: Decision) -> float:
    _, played, better = decision
    return better.expected - played.expected


def main(code: str = "fr") -> None:
    games = (sorted(decisions(seed), key=cost_of, reverse=True) for seed in range(GAMES))
    worst = [decision for game in games for decision in game[:WORST_A_GAME]]
    random.Random(SEED).shuffle(worst)
    with tempfile.TemporaryDirectory() as folder, coach_in(code, Path(folder)) as ask:
        for position, played, better in worst[:DRAWN]:
            seen = {"sheet": position.sheet.to_dict(), "dice": position.dice, "throws": position.throws}
            told = ask(RULES, "compare", seen, played.to_dict())
            print(*sorted(position.dice), f"throw {position.throws}, cost {told['cost']:.0f}")
            for move, why in ((played, told["played"]), (better, told["better"])):
                print(f"  {describe_option(move, RULES, language(code))}: {why}")


if __name__ == "__main__":
    main(*sys.argv[1:])
