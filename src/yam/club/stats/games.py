"""The games that count, as the figures see them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yam.club.roster import Roster
from yam.store.results import Result, Score


class CountedGame(NamedTuple):
    result: Result
    people: dict[str, Score]
    """Those who finished it, best first, by their present names. Bots have no figures."""

    @property
    def contested(self) -> bool:
        """A game played alone is neither won nor lost."""
        return len(self.result.scores) > 1


def counted_games(results: Iterable[Result], roster: Roster) -> Iterator[CountedGame]:
    for result in results:
        people: dict[str, Score] = {}
        for score in result.standing:
            if score.rank and not score.bot:
                # Two seats that were merged into one player count once, for the better of them.
                people.setdefault(roster.name(score.name), score)
        if people and result.counts:
            yield CountedGame(result, people)
