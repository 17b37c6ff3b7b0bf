"""Results that came to a member's phone by a friend's link. They have sheets or totals, but no moves."""

import datetime
import re
from collections.abc import Sequence

from yam.club.imports.matching import Incoming
from yam.club.paper_games import check_total
from yam.live.keys import ID_LENGTH, new_id
from yam.rules import BUILT_IN_RULES, MalformedError, RuleSet, YamError, load_rules
from yam.rules.fields import Fields, parse_json
from yam.store.results import DAY_MS, EPOCH, Result
from yam.table import Game, Settings, events
from yam.table.codec import entry_from_dict
from yam.table.state import MAX_NAME, MAX_SEATS

MAX_GAMES = 100


def read_shared(
    content: bytes, house_rules: Sequence[RuleSet], now_ms: int
) -> tuple[list[Incoming], dict[str, YamError]]:
    """The good games, and by its origin why each other one is refused."""
    known = {rules.fingerprint: rules for rules in (*map(load_rules, BUILT_IN_RULES), *house_rules)}
    games: dict[str, Incoming] = {}
    refusals = {}
    for key, item in Fields(parse_json(content)).items("games", 1, MAX_GAMES):
        fields = Fields(item, key)
        origin = fields.text("origin", ID_LENGTH)
        try:
            games[origin] = _incoming(_as_game(fields, known, now_ms))
        except YamError as error:
            refusals[origin] = error
    return list(games.values()), refusals


def is_either_shared(one: Result, other: Result) -> bool:
    return one.shared_revision is not None or other.shared_revision is not None


def replaces_shared(offer: Incoming, ours: Result) -> bool:
    """A shared result gives way to a later one, to one with sheets, and to the whole record of its game.

    A whole record never gives way to a link: the phone that played it sends its corrections itself.
    """
    theirs = offer.result
    if ours.shared_revision is None or theirs.rules.fingerprint != ours.rules.fingerprint:
        return False
    if theirs.shared_revision is not None:
        return (theirs.shared_revision, _has_sheets(theirs)) > (ours.shared_revision, _has_sheets(ours))
    rematched = any(isinstance(entry.event, events.Rematch) for entry in offer.game().entries)
    return theirs.seq - rematched >= ours.shared_revision


def _has_sheets(result: Result) -> bool:
    return any(score.boxes for score in result.scores)


def _incoming(game: Game) -> Incoming:
    return Incoming(Result.of(new_id(), game), lambda: game)


def _as_game(fields: Fields, known: dict[str, RuleSet], now_ms: int) -> Game:
    if not re.fullmatch(rf"[\w-]{{{ID_LENGTH}}}", fields.text("origin", ID_LENGTH), re.ASCII):
        raise MalformedError("bad_game_id")
    rules = known.get(fields.text("fingerprint", ID_LENGTH))
    if rules is None:
        raise MalformedError("club_lacks_rules")
    at_ms = fields.integer("played_at", 0, now_ms + 2 * DAY_MS)
    head = _event("shared", {key: fields.value(key) for key in ("origin", "revision", "day", "elapsed_ms")})
    assert isinstance(head, events.Shared)
    if abs((datetime.date.fromisoformat(head.day) - EPOCH).days - at_ms // DAY_MS) > 1:
        raise MalformedError("bad_game_date", date=head.day)
    game = Game.new(rules, settings=Settings(dice="real"), at_ms=at_ms).after([head], at_ms)
    seats = [Fields(item, key) for key, item in fields.items("seats", 1, MAX_SEATS)]
    for seat in seats:
        game = game.join(seat.text("name", MAX_NAME), host=True, at_ms=at_ms)
    endings = [_ending(rules, number, seat, fields.flag("hinted")) for number, seat in enumerate(seats)]
    game = game.after([events.Start(), *endings], at_ms)
    if game.table.status != "finished":
        raise MalformedError("game_not_over")
    return game


def _ending(rules: RuleSet, number: int, seat: Fields, hinted: bool) -> events.Event:
    if "rank" not in seat:
        return events.Leave(number)
    told = {key: seat.value(key) for key in ("sheet", "total", "bot", "played_ms", "skips") if key in seat}
    fill = _event("fill", {"seat": number, "sheet": {}, "hinted": hinted or None, **told})
    assert isinstance(fill, events.Fill)
    check_total(rules, seat.text("name", MAX_NAME), fill.total)
    return fill


def _event(kind: str, values: dict[str, object]) -> events.Event:
    """Checked as in a record."""
    return entry_from_dict({"seq": 1, "at": 0, "type": kind, **values}).event
