"""One turn of many games at once, played exactly from the value of the sheets that it may lead to.

`after[game, box, count]` is that value, as `Valuer.after` gives it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.rules.dice import DICE_COUNT, FACES, THROWS_PER_TURN
from yam.solver.kernels.jit import as_float, as_int, kernel, subroutine
from yam.solver.kernels.vectors import LANES, load, maximum, scratch, splat, store
from yam.solver.multisets import FIRST_THROW, KEEP_COUNT, KEEPS, KEEPS_OF, MOST_KEEPS, ONE_FEWER, ONE_MORE
from yam.solver.states import COUNTS, FORBIDDEN, Floats, Ints, Scoring

Faces = NDArray[np.uint8]

NO_THROW = -1
_RETHROWS = THROWS_PER_TURN - 1
_SIDES = len(FACES)
_KEEP_COUNTS = np.array([len(set(keeps)) for keeps in KEEPS_OF.tolist()], np.int32)
_KEPT_FACES = np.array([[keep.count(face) for face in range(_SIDES + 1)] for keep in KEEPS], np.int32)


class Plan(NamedTuple):
    after: Floats
    keeps: Floats
    """`[game // LANES, rethrow, keep, game % LANES]`: the expected points of keeping those dice."""
    expected: Floats
    """`[game]`: the expected points still to come, before the first throw."""


class Exploration(NamedTuple):
    """Makes a player explore: an option that costs one temperature more is e times less likely."""

    temperatures: Floats
    """`[game]`: for the choice of keep, then of box. At 0 the best option is taken."""
    draws: Floats
    """`[game]`: a number between 0 and 1 for each throw, then one for the box."""


class TurnLog(NamedTuple):
    """What each game did with its turn. Entries past its last throw are `NO_THROW`."""

    throws: Ints
    """`[game, throw]`: which of the 252 throws lay on the table."""
    keeps: Ints
    """`[game, throw]`: which of the 462 keeps came before it."""
    holds: Ints
    """`[game, throw]`: the same, as a bit for each position."""
    boxes: Ints
    """`[game]`: the box written."""
    last: Ints
    """`[game]`: the throw written in it."""


@subroutine
def _average_throws(values: Floats, at: int) -> None:
    """A keep is worth the mean of the six keeps with one more die."""
    for keep in range(FIRST_THROW - 1, -1, -1):
        sums = splat(0)
        for face in range(_SIDES):
            sums += load(values, at + ONE_MORE[keep, face] * LANES)
        store(values, at + keep * LANES, sums * splat(1 / _SIDES))


@subroutine
def _choose(keeps: Floats, at: int, writes: Floats, writes_at: int, best: Floats) -> None:
    """Give each throw in `best` the worth of its best keep or write."""
    store(best, 0, load(keeps, at))
    for keep in range(1, KEEP_COUNT):
        if keep < FIRST_THROW:
            value = load(keeps, at + keep * LANES)
        else:
            value = load(writes, writes_at + keep * LANES)
        for die in range(DICE_COUNT):
            value = maximum(value, load(best, ONE_FEWER[keep, die] * LANES))
        store(best, keep * LANES, value)


@subroutine
def _best_writes(scoring: Scoring, after: Floats, by_row: Floats, writes: Floats) -> None:
    """`writes[sec, keep, lane]`: the best write of each throw, when it is not sec and when it is."""
    height, points, counts = len(scoring.faces), scoring.points, scoring.counts
    by_row.fill(FORBIDDEN)
    for lane in range(len(after)):
        for column in range(len(scoring.directions)):
            for row in range(height):
                box = column * height + row
                if after[lane, box, 0] > FORBIDDEN:
                    for sec in range(as_int(scoring.needs_sec[box]), 2):
                        for count in range(COUNTS):
                            at = (sec * height + row) * COUNTS + count
                            by_row[at, lane] = max(by_row[at, lane], after[lane, box, count])
    for sec in range(2):
        for throw in range(KEEP_COUNT - FIRST_THROW):
            best = splat(FORBIDDEN)
            for row in range(height):
                at = (sec * height + row) * COUNTS + counts[row, throw]
                best = maximum(best, load(by_row, at * LANES) + splat(points[row, throw]))
            store(writes, (sec * KEEP_COUNT + FIRST_THROW + throw) * LANES, best)


@kernel
def _plan(scoring: Scoring, after: Floats, keeps: Floats, expected: Floats) -> None:
    size, lanes, start = KEEP_COUNT * LANES, as_int(LANES), as_int(0)
    by_row = scratch(2 * len(scoring.faces) * COUNTS, lanes)
    writes, best = scratch(as_int(2 * KEEP_COUNT), lanes), scratch(as_int(KEEP_COUNT), lanes)
    for first in range(0, len(after), LANES):
        _best_writes(scoring, after[first : first + LANES], by_row, writes)
        group = keeps[first // LANES].reshape((_RETHROWS * KEEP_COUNT, LANES))
        for throw in range(_RETHROWS, -1, -1):
            # Keeping nothing makes the throw sec, if it is the first or if the rules say so.
            for sec in range(throw == 0, 1 + (throw == 0 or scoring.all_five)):
                if throw == _RETHROWS:
                    for at in range(FIRST_THROW * LANES, size, LANES):
                        store(best, at, load(writes, sec * size + at))
                else:
                    _choose(group, throw * size, writes, sec * size, best)
                _average_throws(best, start)
                if throw:
                    for at in range(0, LANES if sec else FIRST_THROW * LANES, LANES):
                        store(group, (throw - 1) * size + at, load(best, at))
        for game in range(first, min(first + LANES, len(after))):
            expected[game] = best[0, game - first]


def plan_turns(scoring: Scoring, after: Floats) -> Plan:
    games = len(after)
    keeps = np.empty((-(-games // LANES), _RETHROWS, KEEP_COUNT, LANES), np.float32)
    plan = Plan(after, keeps, np.empty(games, np.float32))
    _plan(scoring, *plan)
    return plan


@subroutine
def _value_options(
    scoring: Scoring, plan: Plan, game: int, made: int, keep: int, throw: int, boxes: Floats, choices: Floats
) -> int:
    """Fill `boxes` with the worth of each write, and `choices` with that of writing, then of each keep.

    `made` throws came before this one, which followed `keep`. Returns the number of choices.
    """
    height, after, points, counts = len(scoring.faces), plan.after, scoring.points, scoring.counts
    needs_sec, sec = scoring.needs_sec, made == 0 or (scoring.all_five and keep == 0)
    best, can_hold = as_float(FORBIDDEN), False
    for column in range(len(scoring.directions)):
        for row in range(height):
            box = column * height + row
            value = after[game, box, counts[row, throw]]
            can_hold |= value > FORBIDDEN and not needs_sec[box]
            boxes[box] = value + points[row, throw] if sec or not needs_sec[box] else FORBIDDEN
            best = max(best, boxes[box])
    choices[0] = best
    count = 0 if made == _RETHROWS else _KEEP_COUNTS[throw] if can_hold else as_int(scoring.all_five)
    for at in range(count):
        choices[1 + at] = plan.keeps[game // LANES, made, KEEPS_OF[throw, at], game % LANES]
    return 1 + count


@subroutine
def _pick(values: Floats, count: int, temperature: float, draw: float) -> int:
    """The best of the first `count` values, or one drawn by softmax if there is a temperature."""
    best = 0
    for at in range(count):
        if values[at] > values[best]:
            best = at
    if temperature > 0:
        floor, weight = values[best] - 20 * temperature, 0.0
        for at in range(count):
            if values[at] > floor:
                weight += np.exp((values[at] - values[best]) / temperature)
        weight *= draw
        for at in range(count):
            if values[at] > floor:
                weight -= np.exp((values[at] - values[best]) / temperature)
                if weight < 0:
                    return at
    return best


@kernel
def _play(
    scoring: Scoring, plan: Plan, faces: Faces, temperatures: Floats, draws: Floats, log: TurnLog
) -> None:
    boxes, choices = np.empty(plan.after.shape[1], np.float32), np.empty(1 + MOST_KEEPS, np.float32)
    dice, wanted = np.zeros(DICE_COUNT, np.int32), np.empty(_SIDES + 1, np.int32)
    for game in range(len(faces)):
        keep = as_int(0)
        for made in range(THROWS_PER_TURN):
            for face in range(_SIDES + 1):
                wanted[face] = _KEPT_FACES[keep, face]
            held, throw = 0, keep
            for at in range(DICE_COUNT):
                if wanted[dice[at]]:
                    wanted[dice[at]] -= 1
                    held |= 1 << at
                else:
                    dice[at] = faces[game, made, at]
                    throw = ONE_MORE[throw, dice[at] - 1]
            throw -= FIRST_THROW
            log.throws[game, made], log.keeps[game, made], log.holds[game, made] = throw, keep, held
            count = _value_options(scoring, plan, game, made, keep, throw, boxes, choices)
            choice = _pick(choices, count, temperatures[game, 0], draws[game, made])
            if choice == 0:
                break
            keep = KEEPS_OF[throw, choice - 1]
        log.last[game] = throw
        log.boxes[game] = _pick(boxes, len(boxes), temperatures[game, 1], draws[game, THROWS_PER_TURN])


def play_turns(scoring: Scoring, plan: Plan, faces: Faces, exploration: Exploration | None = None) -> TurnLog:
    """Play with `faces[game, throw, position]`, which no decision sees before they are thrown."""
    games = len(faces)
    throws, keeps, holds = np.full((3, games, THROWS_PER_TURN), NO_THROW, np.int32)
    log = TurnLog(throws, keeps, holds, *np.empty((2, games), np.int32))
    exploration = exploration or Exploration(
        np.zeros((games, 2), np.float32), np.zeros((games, THROWS_PER_TURN + 1), np.float32)
    )
    _play(scoring, plan, np.ascontiguousarray(faces), *exploration, log)
    return log


@kernel
def luck_of(scoring: Scoring, plan: Plan, log: TurnLog) -> Floats:
    """`[game]`: what the throws gave beyond what was expected of them. Its mean is 0 for any player."""
    boxes, choices = np.empty(plan.after.shape[1], np.float32), np.empty(1 + MOST_KEEPS, np.float32)
    luck = np.empty(len(plan.expected), np.float32)
    for game in range(len(luck)):
        gained = -np.float64(plan.expected[game])
        for made in range(THROWS_PER_TURN):
            keep, throw = as_int(log.keeps[game, made]), as_int(log.throws[game, made])
            if throw != NO_THROW:
                count = _value_options(scoring, plan, game, made, keep, throw, boxes, choices)
                gained += choices[_pick(choices, count, as_float(0), as_float(0))]
                if made:
                    gained -= plan.keeps[game // LANES, made - 1, keep, game % LANES]
        luck[game] = gained
    return luck
