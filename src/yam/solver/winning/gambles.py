"""Which moves of a game gave up points to gain chances. One pass weighs them all, as each alone is slow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from yam.rules import Solitaire
from yam.solver.options import Move
from yam.solver.states import Floats
from yam.solver.values.valuers import ValuedSheet
from yam.solver.winning.advice import turn_on_chances
from yam.solver.winning.finals import Prospect, best_of
from yam.solver.winning.situation import MOVE_EFFORT, Situation


class Matchup(NamedTuple):
    """A player's sheet at the start of a turn, and those of her rivals."""

    hers: ValuedSheet
    rivals: tuple[ValuedSheet, ...]


class Deviation(NamedTuple):
    """A move that was not the `steady` one, which has the best mean."""

    matchup: Matchup
    position: Solitaire
    played: Move
    steady: Move


def right_gambles(deviations: Sequence[Deviation]) -> list[bool]:
    """Whether each one gains chances, at least half as many as the queen's choice gains."""
    matchups = list(dict.fromkeys(each.matchup for each in deviations if each.matchup.rivals))
    turns = {
        matchup: turn_on_chances(matchup.hers.sheet.rules, worths) for matchup, worths in _worths(matchups)
    }

    def is_right(each: Deviation) -> bool:
        worths = turns[each.matchup].worths(each.position)
        return 2 * worths[each.played] >= worths[each.steady] + max(worths.values())

    return [each.matchup in turns and is_right(each) for each in deviations]


def _worths(matchups: Sequence[Matchup]) -> Iterator[tuple[Matchup, Floats]]:
    """What the queen plays for in each."""
    situation_of = cache(
        lambda sheet: Situation.of_many([sheet])
    )  # A rival's endgame serves several players.
    by_rivals: defaultdict[int, list[Matchup]] = defaultdict(list)
    for matchup in matchups:
        if matchup.hers.sheet.turns_left > MOVE_EFFORT.boxes:
            by_rivals[len(matchup.rivals)].append(matchup)
        else:
            hers, *rivals = map(situation_of, (matchup.hers, *matchup.rivals))
            yield matchup, hers.worths_against(rivals)[0]
    for alike in by_rivals.values():
        hers = Situation.of_many([matchup.hers for matchup in alike])
        to_beat = best_of(list(map(_prospect, zip(*(matchup.rivals for matchup in alike), strict=True))))
        yield from zip(alike, hers.with_points(hers.estimated_chances(to_beat)), strict=True)


def _prospect(sheets: Sequence[ValuedSheet]) -> Prospect:
    prospect = Prospect(np.array([sheet.banked for sheet in sheets], float), np.zeros((2, len(sheets))))
    if playing := [at for at, sheet in enumerate(sheets) if not sheet.sheet.finished]:
        prospect.mean[playing], prospect.moments[:, playing] = Situation.of_many(
            [sheets[at] for at in playing]
        ).prospect
    return prospect
