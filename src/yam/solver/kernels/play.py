"""One turn of many games at once, played exactly from the value of the sheets that it may lead to.

`after[game, box, outcome]` is that value, as `Valuer.after` gives it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.rules.dice import DICE_COUNT, FACES, THROWS_PER_TURN
from yam.solver.kernels.jit import as_float, as_int, kernel, subroutine
from yam.solver.kernels.passes import THROWS, average_keeps, choose_keeps, take_better
from yam.solver.kernels.vectors import LANES, load, maximum, scratch, splat, store
from yam.solver.multisets import FIRST_THROW, KEEP_COUNT, KEEPS, KEEPS_OF, MOST_KEEPS, ONE_MORE, THROW_COUNT
from yam.solver.states import FORBIDDEN, Floats, Ints, Scoring

Faces = NDArray[np.uint8]

NO_THROW = NO_BOX = -1
_RETHROWS = THROWS_PER_TURN - 1
_SIDES = len(FACES)
_KEEP_COUNTS = np.array([len(set(keeps)) for keeps in KEEPS_OF.tolist()], np.int32)
_KEPT_FACES = np.array([[keep.count(face) for face in range(_SIDES + 1)] for keep in KEEPS], np.int32)


class Plan(NamedTuple):
    after: Floats
    keeps: Floats
    """`[game // LANES, aim, rethrow, keep, game % LANES]`: the expected points of keeping those dice.

    Aim 0 is a turn with no announcement, and the others follow `Scoring.aims`.
    """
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
    announced: Ints
    """`[game]`: that box again if it was announced, else `NO_BOX`."""


@subroutine
def _aims_of(scoring: Scoring) -> Ints:
    """`[box]`: the aim that announces it, or 0."""
    aims = np.zeros(len(scoring.kinds), np.int32)
    for at in range(len(scoring.aims)):
        aims[scoring.aims[at]] = 1 + at
    return aims


@subroutine
def _best_writes(scoring: Scoring, after: Floats, wanted: Ints, by_kind: Floats, area: Floats) -> bool:
    """Give each throw its best write among the `wanted` boxes, and say whether any lane has one."""
    points, outcomes, width = scoring.points, scoring.outcomes, after.shape[2]
    kinds = np.zeros(len(points), np.bool)
    for box in wanted:
        kind = scoring.kinds[box]
        for lane in range(len(after)):
            if after[lane, box, 0] > FORBIDDEN:
                if not kinds[kind]:
                    kinds[kind] = True
                    for at in range(kind * width, (kind + 1) * width):
                        store(by_kind, at * LANES, splat(FORBIDDEN))
                for outcome in range(width):
                    at = kind * width + outcome
                    by_kind[at, lane] = max(by_kind[at, lane], after[lane, box, outcome])
    for throw in range(THROW_COUNT):
        store(area, THROWS + throw * LANES, splat(FORBIDDEN))
    found = False
    for kind in range(len(kinds)):
        for throw in range(THROW_COUNT if kinds[kind] else 0):
            at, found = THROWS + throw * LANES, True
            value = load(by_kind, (kind * width + outcomes[kind, throw]) * LANES) + splat(points[kind, throw])
            store(area, at, maximum(load(area, at), value))
    return found


@subroutine
def _rethrow(area: Floats, all_five: int, sec: Floats, spare: Floats, keeps: Floats, at: int) -> None:
    """From the last throw's worths back to the first's, noting those of the keeps in `keeps` from `at` on."""
    for rethrow in range(_RETHROWS - 1, -1, -1):
        average_keeps(area)
        if all_five:
            take_better(area, sec, spare)
            average_keeps(spare)
            store(area, 0, load(spare, 0))
        for keep in range(0, THROWS, LANES):
            store(keeps, at + rethrow * THROWS + keep, load(area, keep))
        choose_keeps(area)


@kernel
def _plan(scoring: Scoring, plain: Ints, sec: Ints, plan: Plan) -> None:
    after, keeps, aims, size = plan.after, plan.keeps, scoring.aims, _RETHROWS * THROWS
    lanes, height = as_int(LANES), as_int(KEEP_COUNT)
    by_kind = scratch(after.shape[1] * after.shape[2], lanes)
    # The other area is for sec throws, then for each announced box.
    main, other, spare = scratch(height, lanes), scratch(height, lanes), scratch(height, lanes)
    for first in range(0, len(after), LANES):
        group, at = after[first : first + LANES], first // LANES * (1 + len(aims)) * size
        _best_writes(scoring, group, plain, by_kind, main)
        _best_writes(scoring, group, sec, by_kind, other)
        _rethrow(main, as_int(scoring.all_five), other, spare, keeps, at)
        take_better(main, other, main)
        for aim in range(len(aims)):
            if _best_writes(scoring, group, aims[aim : aim + 1], by_kind, other):
                _rethrow(other, as_int(0), other, spare, keeps, at + (1 + aim) * size)
                take_better(main, other, main)
        average_keeps(main)
        for lane in range(len(group)):
            plan.expected[first + lane] = main[0, lane]


def plan_turns(scoring: Scoring, after: Floats) -> Plan:
    games = len(after)
    keeps = np.empty((-(-games // LANES), 1 + len(scoring.aims), _RETHROWS, FIRST_THROW, LANES), np.float32)
    plan, plain = Plan(after, keeps, np.empty(games, np.float32)), ~scoring.needs_sec
    plain[scoring.aims] = False
    any_throw, sec = (np.flatnonzero(boxes).astype(np.int32) for boxes in (plain, scoring.needs_sec))
    _plan(scoring, any_throw, sec, plan)
    return plan


@subroutine
def _value_options(
    scoring: Scoring, plan: Plan, aims: Ints, game: int, aim: int, made: int, keep: int, throw: int,
    boxes: Floats, choices: Floats,
) -> int:  # fmt: skip
    """Fill `boxes` with the worth of each write, and `choices` with that of writing, then of each keep, then
    of each announcement. What is not legal is FORBIDDEN.

    `made` throws came before this one, which followed `keep`. Returns the number of choices.
    """
    after, keeps, points, outcomes = plan.after, plan.keeps, scoring.points, scoring.outcomes
    needs_sec, sec = scoring.needs_sec, made == 0 or (scoring.all_five and keep == 0)
    best, can_hold, group, lane = as_float(FORBIDDEN), False, game // LANES, game % LANES
    for box in range(len(boxes)):
        legal = (aims[box] == aim or (made == 0 and aim == 0)) and (sec or not needs_sec[box])
        boxes[box] = after[game, box, outcomes[box, throw]] + points[box, throw] if legal else FORBIDDEN
        best = max(best, boxes[box])
        can_hold |= aims[box] == aim and not needs_sec[box] and after[game, box, 0] > FORBIDDEN
    choices[0] = best
    count = 0 if made == _RETHROWS else _KEEP_COUNTS[throw]
    for at in range(count):
        kept = KEEPS_OF[throw, at]
        choices[1 + at] = keeps[group, aim, made, kept, lane] if can_hold or kept == 0 else FORBIDDEN
    announcements = len(scoring.aims) if made == 0 and aim == 0 else 0
    for other in range(announcements):
        # Writing there at once needs no announcement.
        best = as_float(FORBIDDEN)
        for at in range(count if after[game, scoring.aims[other], 0] > FORBIDDEN else 0):
            best = max(best, keeps[group, 1 + other, 0, KEEPS_OF[throw, at], lane])
        choices[1 + count + other] = best
    return 1 + count + announcements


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
    aims, boxes = _aims_of(scoring), np.empty(plan.after.shape[1], np.float32)
    choices = np.empty(1 + MOST_KEEPS + len(scoring.aims), np.float32)
    dice, wanted = np.zeros(DICE_COUNT, np.int32), np.empty(_SIDES + 1, np.int32)
    for game in range(len(faces)):
        keep = aim = as_int(0)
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
            count = _value_options(scoring, plan, aims, game, aim, made, keep, throw, boxes, choices)
            choice = _pick(choices, count, temperatures[game, 0], draws[game, made])
            if choice > _KEEP_COUNTS[throw]:
                aim = choice - _KEEP_COUNTS[throw]
                count = _value_options(scoring, plan, aims, game, aim, made, keep, throw, boxes, choices)
                choice = _pick(choices, count, as_float(0), as_float(0))
            if choice == 0:
                break
            keep = KEEPS_OF[throw, choice - 1]
        log.last[game], log.announced[game] = throw, scoring.aims[aim - 1] if aim else NO_BOX
        log.boxes[game] = _pick(boxes, len(boxes), temperatures[game, 1], draws[game, THROWS_PER_TURN])


def play_turns(scoring: Scoring, plan: Plan, faces: Faces, exploration: Exploration | None = None) -> TurnLog:
    """Play with `faces[game, throw, position]`, which no decision sees before they are thrown."""
    games = len(faces)
    throws, keeps, holds = np.full((3, games, THROWS_PER_TURN), NO_THROW, np.int32)
    log = TurnLog(throws, keeps, holds, *np.empty((3, games), np.int32))
    exploration = exploration or Exploration(
        np.zeros((games, 2), np.float32), np.zeros((games, THROWS_PER_TURN + 1), np.float32)
    )
    _play(scoring, plan, np.ascontiguousarray(faces), *exploration, log)
    return log


@kernel
def luck_of(scoring: Scoring, plan: Plan, log: TurnLog) -> Floats:
    """`[game]`: what the throws gave beyond what was expected of them. Its mean is 0 for any player."""
    aims, boxes = _aims_of(scoring), np.empty(plan.after.shape[1], np.float32)
    choices = np.empty(1 + MOST_KEEPS + len(scoring.aims), np.float32)
    luck = np.empty(len(plan.expected), np.float32)
    for game in range(len(luck)):
        gained = -np.float64(plan.expected[game])
        for made in range(THROWS_PER_TURN):
            keep, throw = as_int(log.keeps[game, made]), as_int(log.throws[game, made])
            if throw != NO_THROW:
                aim = as_int(aims[log.announced[game]] if made and log.announced[game] != NO_BOX else 0)
                count = _value_options(scoring, plan, aims, game, aim, made, keep, throw, boxes, choices)
                gained += choices[_pick(choices, count, as_float(0), as_float(0))]
                if made:
                    gained -= plan.keeps[game // LANES, aim, made - 1, keep, game % LANES]
        luck[game] = gained
    return luck
