"""The state that clients see. docs/programmers/api.md describes each key."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any, NotRequired

from typing_extensions import TypedDict  # Before Python 3.12, Pydantic cannot describe typing's.

from yam.rules import IllegalError, Sheet, Solitaire
from yam.rules.order import pinned
from yam.rules.sheet import EXTRA_YAMS
from yam.table.clock import Clocks
from yam.table.codec import entry_to_dict
from yam.table.evening import standings
from yam.table.playing import free_to_play
from yam.table.settings import BotLevel, Settings
from yam.table.state import Seat, Status, Table


class ColumnState(TypedDict):
    upper: int
    bonus: int
    missing: int
    bonus_in_reach: bool
    difference: int | None
    total: int
    extra: int


class Closed(TypedDict):
    code: str
    first: NotRequired[str]
    boxes: tuple[int, ...]


class Closing(TypedDict):
    all_five: tuple[int, ...]
    holding: tuple[int, ...]


class _Place(TypedDict):
    """What depends on more than the seat itself."""

    barred: dict[str, Any] | None
    rank: int | None
    absent: bool
    behind: int
    clock_ms: int | None


class _Filling(TypedDict):
    """What depends on the sheet alone, and so outlasts a throw."""

    sheet: dict[str, int]
    next_boxes: list[str]
    columns: dict[str, ColumnState]


class SeatState(_Place, _Filling):
    player: str
    name: str
    host: bool
    bot: BotLevel | None
    step: int
    dice: tuple[int, ...]
    throws: int
    hold: tuple[int, ...]
    legal: dict[str, int]
    sec: bool
    announced: str | None
    announceable: tuple[str, ...]
    earns_extra: bool
    can_throw: bool
    can_hold: bool
    closed: list[Closed]
    closing: Closing
    movable: dict[str, int]
    choices: NotRequired[dict[str, tuple[int, ...]]]
    pinned: NotRequired[dict[str, str]]
    last_action: NotRequired[dict[str, Any] | None]
    extra_yams: int
    extra_boxes: tuple[str, ...]
    last_box: str | None
    total: int
    away: bool
    late: bool
    came_after_end: bool
    left: bool
    finished: bool
    played_ms: int
    skips: int
    breaks: int
    hinted: bool
    salt: str | None


class State(TypedDict):
    seq: int
    status: Status
    active: tuple[int, ...]
    id: NotRequired[str]
    code: NotRequired[str | None]
    watch: str
    next: str | None
    rules: str
    fingerprint: str
    bot_pace_ms: int | None
    knocks: list[dict[str, str]]
    settings: dict[str, Any]
    allowance_ms: int | None
    commitment: str | None
    seed: str | None
    paused: bool
    countdown_ms: int | None
    started_ms: int
    elapsed_ms: int
    evening: dict[str, Any]
    recent: list[dict[str, Any]]
    seats: list[SeatState]


def state_of(
    table: Table,
    clocks: Clocks,
    now_ms: int,
    *,
    game_id: str,
    watch: str,
    code: str | None = None,
    next_id: str | None = None,
    absent: Collection[str] = (),
    earlier: tuple[Table, State] | None = None,
) -> State:
    """An `earlier` table of this game, with its state, spares the work for what has not changed since."""
    countdown_at_ms, known = clocks.countdown_at_ms, {}
    if earlier and (earlier[0].settings, earlier[0].over) == (table.settings, table.over):
        known = {
            id(was.sheet): (was, shown)
            for was, shown in zip(earlier[0].seats, earlier[1]["seats"], strict=True)
        }
    told = {event["seq"]: event for event in earlier[1]["recent"]} if earlier else {}
    seats: list[SeatState] = []
    for number, (seat, rank) in enumerate(zip(table.seats, table.ranks, strict=True)):
        place: _Place = {
            "barred": _barred(table, number),
            "rank": rank,
            "absent": seat.player in absent,
            "behind": table.turns_behind(number),
            "clock_ms": clocks.left_ms(number, now_ms),
        }
        was, shown = known.get(id(seat.sheet), (None, None))
        if shown and was is seat:
            seats.append({**shown, **place})
        else:
            seats.append(_seat(seat, table.settings, table.over, place, shown or _filling(seat.sheet)))
    return {
        "seq": table.seq,
        "status": table.status,
        "active": table.active,
        "id": game_id,
        "code": code,
        "watch": watch,
        "next": next_id,
        "rules": table.rules.name,
        "fingerprint": table.rules.fingerprint,
        "bot_pace_ms": table.bot_pace_ms,
        "knocks": [] if table.over else [asdict(asked) for asked in table.knocks],
        "settings": _fields(table.settings),
        "allowance_ms": table.settings.allowance_ms,
        "commitment": table.commitment,
        "seed": table.seed,
        "paused": table.paused,
        "countdown_ms": None if countdown_at_ms is None else max(0, countdown_at_ms - now_ms),
        "started_ms": table.started_ms,
        "elapsed_ms": table.elapsed_ms,
        "evening": {"round": table.round, "standings": [asdict(row) for row in standings(table)]},
        "recent": [told.get(entry.seq) or entry_to_dict(entry) for entry in table.recent],
        "seats": seats,
    }


def _filling(sheet: Sheet) -> _Filling:
    return {
        "sheet": {box: points for box, points in sheet.to_dict().items() if box != EXTRA_YAMS},
        "next_boxes": [box.name for box in sheet.next_boxes],
        "columns": {name: _fields(column) for name, column in sheet.columns.items()},
    }


def _seat(seat: Seat, settings: Settings, over: bool, place: _Place, filling: _Filling) -> SeatState:
    position, sheet, last_box = seat.position, seat.sheet, seat.last_box
    in_play = not (over or seat.left)
    has_dice = in_play and settings.dice == "app"
    movable = seat.before_write.legal if seat.before_write and in_play else {}
    state: SeatState = {
        "player": seat.player,
        "name": seat.name,
        "host": seat.host,
        "bot": seat.bot,
        "step": seat.step,
        "dice": position.dice,
        "throws": position.throws,
        "hold": seat.hold,
        "legal": position.legal if has_dice else {},
        "next_boxes": filling["next_boxes"],
        "sec": position.sec,
        "announced": position.announced,
        "announceable": position.announceable if has_dice else (),
        "earns_extra": position.extra_yam,
        "can_throw": has_dice and position.can_throw,
        "can_hold": has_dice and position.can_hold,
        "closed": _closed(position) if in_play else [],
        "closing": {
            "all_five": position.closed_by_throw(holding=False) if has_dice else (),
            "holding": position.closed_by_throw(holding=True) if has_dice else (),
        },
        "movable": {box: points for box, points in movable.items() if box != last_box},
        "sheet": filling["sheet"],
        "extra_yams": sheet.extra_yams,
        "extra_boxes": seat.extra_boxes,
        "last_box": last_box,
        "total": seat.total,
        "columns": filling["columns"],
        "away": seat.away,
        "late": seat.late,
        "came_after_end": seat.came_after_end,
        "left": seat.left,
        "finished": seat.finished,
        "played_ms": seat.played_ms,
        "skips": seat.skips,
        "breaks": seat.breaks,
        "hinted": seat.hinted,
        "salt": seat.salt,
        **place,  # type: ignore[typeddict-item]  # The optional keys come below.
    }
    if settings.dice == "real":
        state["choices"] = {box.name: box.row.possible_points for box in sheet.next_boxes if in_play}
        state["pinned"] = pinned(sheet.rules, sheet)
        state["last_action"] = _fields(seat.actions[-1]) if seat.actions else None
    return state


def _fields(value: Any) -> Any:
    """Far quicker than `asdict`, which copies in depth."""
    return {name: getattr(value, name) for name in value.__slots__}


def _barred(table: Table, number: int) -> dict[str, Any] | None:
    try:
        free_to_play(table, number)
    except IllegalError as refusal:
        return {"code": refusal.code, **refusal.details}
    return None


def _closed(position: Solitaire) -> list[Closed]:
    groups: list[Closed] = [
        {"code": "out_of_order", "first": first, "boxes": boxes}
        for first, boxes in position.sheet.waiting.items()
    ]
    for code, boxes in position.closed_by_reason.items():
        groups.append({"code": code, "boxes": boxes})
        if position.announced:
            groups[-1]["first"] = position.announced
    return groups
