"""A finished challenge, short enough for a message. docs/programmers/formats.md gives the form."""

import base64
import hashlib
import re
from collections.abc import Iterator

from yam.rules import BUILT_IN_RULES, IllegalError, MalformedError, RuleSet, YamError, built_in_rules
from yam.rules.dice import POSITIONS
from yam.table import events
from yam.table.challenge import Challenge
from yam.table.commands import Command
from yam.table.game import Game
from yam.table.record import Record

VERSION = "1"
MAX_MESSAGE = 4000
PAGE = "challenge.html"

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
_LINK = re.compile(r"(?:^|#|%23)(\d{1,4}\.[\w.-]*)", re.ASCII)
_CHECK_DIGITS = 8
# A bit for each die that is thrown again.
_ALL_DICE = 0b11111


def challenge_link(played: Game | Record, site: str = "") -> str:
    """The link to a finished challenge. `site` is the address of an app, with its final slash."""
    return f"{site}{PAGE}#{_fragment(played)}"


def replay_link(text: str) -> Record:
    """The game of the link in this text, once each of its moves has been played again."""
    if len(text) > MAX_MESSAGE:
        raise MalformedError("link_too_long", most=MAX_MESSAGE)
    if not (found := _LINK.findall(text.strip(" \t\r\n"))):
        raise MalformedError("not_a_challenge_link")
    fragment = found[-1].rstrip(".")  # A message ends with its link, and a sentence with a full stop.
    body, _, check = fragment.rpartition(".")
    version, *fields = body.split(".")
    if check != _check(body):
        raise MalformedError("link_damaged")
    if version != VERSION or (fields and fields[0] not in BUILT_IN_RULES):
        raise MalformedError("link_newer")
    try:
        rules, seed, name, attempt, turns = fields
        typed = base64.urlsafe_b64decode(name + "==").decode()
        game = Challenge(seed, built_in_rules(rules)).game(typed, retry=attempt != "1", player="link")
        for command in _commands(game.table.rules, turns):
            game = game.play(command)
        # A game has one link, so whatever else was read leniently is refused here.
        if _fragment(game) == fragment:
            return game.record
    except (YamError, ValueError, IndexError) as error:
        raise MalformedError("link_damaged") from error
    raise MalformedError("link_damaged")


def _fragment(played: Game | Record) -> str:
    table, rules = played.table, played.table.rules
    if not table.seed or table.status != "finished":
        raise IllegalError("link_needs_challenge")
    if rules.name not in BUILT_IN_RULES or built_in_rules(rules.name).fingerprint != rules.fingerprint:
        raise IllegalError("link_needs_built_in_rules")
    name = base64.urlsafe_b64encode(table.seats[0].name.encode()).decode().rstrip("=")
    body = ".".join((VERSION, rules.name, table.seed, name, "2" if table.retry else "1", _turns(played)))
    return f"{body}.{_check(body)}"


def _turns(played: Game | Record) -> str:
    """The sheet has the boxes in the order of play, where they ended up."""
    boxes = map(played.table.rules.box, played.table.seats[0].sheet)
    text, throws, announced = "", [], False
    for event in (entry.event for entry in played.entries):
        if isinstance(event, events.Throw):
            throws.append(sum(1 << at for at in POSITIONS if at not in event.hold))
        elif isinstance(event, events.Announce):
            announced = True
        elif isinstance(event, events.Write):
            second, third = (*throws[1:], 0, 0)[:2]
            turn = second << 13 | third << 8 | announced << 7 | next(boxes).index
            text += "".join(_DIGITS[turn >> shift & 63] for shift in (12, 6, 0))
            throws, announced = [], False
    return text


def _commands(rules: RuleSet, turns: str) -> Iterator[Command]:
    for start in range(0, len(turns), 3):
        high, middle, low = map(_DIGITS.index, turns[start : start + 3])
        turn = high << 12 | middle << 6 | low
        box = rules.boxes[turn & 127].name
        yield Command("throw", 0)
        if turn >> 7 & 1:
            yield Command("announce", 0, box=box)
        for thrown in filter(None, (turn >> 13, turn >> 8 & _ALL_DICE)):
            yield Command("throw", 0, hold=tuple(at for at in POSITIONS if not thrown >> at & 1))
        yield Command("write", 0, box=box)


def _check(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:_CHECK_DIGITS]
