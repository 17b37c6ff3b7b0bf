"""Games that a file holds twice. An exact copy is left out, and anything short of that is a question."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence

from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Block, Found
from yam.rules import YamError
from yam.rules.text import fold

_MOST_LOOKALIKES = 50
_MOST_BOXES_APART = 3
_BOXES_FOR_EACH_SLIP = 8

Keys = Callable[[Found], Iterable[Hashable]]


def in_order_of_trust(games: Sequence[Found], proposed: Mapping[Block, str]) -> list[Found]:
    """Of two copies, the first in this order stays. `proposed` is for the tables that wait for an answer."""

    def rank(game: Found) -> tuple[str | bool, ...]:
        return proposed.get(game.block, ""), game.faulty, not game.has_boxes, game.block.kind != "grid"

    return sorted((game for game in games if not (game.left_out or game.exported)), key=rank)


def leave_out_copies(games: Sequence[Found], context: Context) -> set[Block]:
    """The same sheets, or totals that another table has. Gives the lists that mostly repeat others."""
    pairs = list(_pairs(games, _exact_keys, _may_be_copy))
    sizes, repeats = Counter(game.block for game in games), Counter(game.block for game, _ in pairs)
    recaps = {block for block, count in repeats.items() if 2 * count >= sizes[block]}
    for game, twin in pairs:
        # Long lists share a few totals by chance.
        certain = game.has_boxes or game.block.kind == "grid" or bool(game.date and twin.date)
        certain = certain or (game.block in recaps and len(game.players) > 1)
        if certain and not context.choices.find(game.places, ("keep",), f"copy {game.identity}"):
            twin.date = twin.date or game.date
            game.leave_out()
            game.warn(_problem("copy_left_out", game, twin), "keep")
    return recaps


def ask_about_near_copies(games: Sequence[Found], recaps: Collection[Block], context: Context) -> None:
    def is_near(game: Found, other: Found) -> bool:
        return _nearly_same_boxes(game, other) or _nearly_same_totals(game, other, game.block in recaps)

    for game, twin in _pairs([game for game in games if not game.left_out], _near_keys, is_near):
        if twin.left_out or context.choices.find(game.places, ("keep",), f"copy {game.identity}"):
            continue
        if game.date and twin.date and game.date != twin.date:
            question = _problem("same_on_another_day", game, twin, date=game.date, other_date=twin.date)
        else:
            question = _problem("near_copy", game, twin)
        repeats = game.faulty or game.block in recaps or (twin.has_boxes and not game.has_boxes)
        answers = ("left_out", "replace", "keep") if repeats else ("keep", "left_out", "replace")
        answer = context.ask(game, question, *answers, shape=f"{game.block.kind} {answers[0]}")
        if answer == "replace":
            twin.leave_out()
        if answer != "keep":
            game.date = twin.date = (game.date or twin.date) if twin.left_out else (twin.date or game.date)


def _pairs(
    games: Sequence[Found], keys: Keys, fits: Callable[[Found, Found], bool]
) -> Iterator[tuple[Found, Found]]:
    """Each game with an earlier one that fits. No two lines of a list are paired with the same game."""
    shelves: dict[Hashable, list[Found]] = defaultdict(list)
    taken: set[tuple[Block, Found]] = set()
    for game in games:
        own = list(keys(game))
        alike = (other for key in own for other in shelves.get(key, ())[-_MOST_LOOKALIKES:])
        if twin := next((one for one in alike if (game.block, one) not in taken and fits(game, one)), None):
            taken.add((game.block, twin))
            yield game, twin
        else:
            for key in own:
                shelves[key].append(game)


def _problem(code: str, game: Found, twin: Found, **details: object) -> YamError:
    other = {"other_tab": twin.start.tab, "other_cell": twin.start.address, "other_scores": twin.scores}
    return game.start.problem(code, scores=game.scores, **other, **details)


def _seats(game: Found) -> frozenset[tuple[str, int]]:
    return frozenset((fold(one.name), one.total) for one in game.players)


def _sheets(game: Found) -> Hashable:
    return frozenset(one.sheet for one in game.players if one.sheet)


def _exact_keys(game: Found) -> list[Hashable]:
    return [game.typed] if game.faulty else [game.typed, _seats(game)]


def _may_be_copy(game: Found, other: Found) -> bool:
    if game.block is other.block or (game.date and other.date and game.date != other.date):
        return False
    return game.typed == other.typed or not game.has_boxes or _sheets(game) == _sheets(other)


def _near_keys(game: Found) -> Iterator[Hashable]:
    """Two games that are a few boxes apart still share one of these parts."""
    if game.block.kind == "grid":
        parts = _MOST_BOXES_APART + 1
        yield from ((part, game.typed[part::parts]) for part in range(parts))
    if game.has_boxes:
        yield _sheets(game)
    if not game.faulty:
        yield (seats := _seats(game))
        yield from ((len(seats), seats - {seat}) for seat in seats if len(seats) > 1)


def _days_apart(game: Found, other: Found) -> int | None:
    return abs((game.date - other.date).days) if game.date and other.date else None


def _nearly_same_boxes(game: Found, other: Found) -> bool:
    if game.has_boxes and _sheets(game) == _sheets(other):
        return game.block is not other.block or game.number == other.number
    if game.block is other.block or _days_apart(game, other) or len(game.typed) != len(other.typed):
        return False
    most = min(_MOST_BOXES_APART, sum(text not in ("", "0") for text in game.typed) // _BOXES_FOR_EACH_SLIP)
    return game.block.kind == "grid" and sum(map(operator.ne, game.typed, other.typed)) <= most


def _nearly_same_totals(game: Found, other: Found, in_recap: bool) -> bool:
    """Among thousands of games the same totals come again by chance, so it takes a day or a place too."""
    if game.has_boxes or game.faulty or other.faulty or len(_seats(game) ^ _seats(other)) > 2:
        return False
    days, seats = _days_apart(game, other), _seats(game)
    same, several = seats == _seats(other), len(seats) > 1
    if game.block is other.block:
        next_line = abs(game.start.row - other.start.row) + abs(game.start.column - other.start.column) <= 1
        close = next_line if days is None else days == 1 or (not days and game.number == other.number)
        return same and several and close
    if same:
        return (several or in_recap) and (not days or days == 1 or len(seats) > 2)
    return not days and (in_recap or len(seats) > 2 or days == 0)
