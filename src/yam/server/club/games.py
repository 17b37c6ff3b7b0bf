"""One game of the club: showing it, deleting it, and restoring it from the bin."""

import asyncio
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request

from yam.club import history
from yam.club.members import deleting
from yam.club.roster import load_roster
from yam.club.wording import Wording
from yam.i18n import Language
from yam.live.times import wall_ms
from yam.rules import RuleSet
from yam.server.club.access import OwnMember, database_of, housekeeper, spend_chore
from yam.server.context import caller_language, services
from yam.store import Database, bin, members
from yam.store.members import Member
from yam.store.results import DAY_MS, Result, Score
from yam.web.kits import kit_of

router = APIRouter()


@router.get("/api/club/games/{game_id}")
async def read_game(request: Request, member: OwnMember, game_id: str) -> dict[str, Any]:
    await housekeeper(request).catch_up(member.club_id)
    return await asyncio.to_thread(_game, database_of(request), member, game_id, caller_language(request))


@router.delete("/club/games/{game_id}")
async def delete_game(request: Request, member: OwnMember, game_id: str) -> None:
    spend_chore(request)
    await asyncio.to_thread(deleting.delete_game, database_of(request), member, game_id, wall_ms())
    await services(request).hub.note_deletion(game_id)


@router.get("/api/club/bin")
async def read_bin(request: Request, member: OwnMember) -> list[dict[str, Any]]:
    lang = caller_language(request)
    return [
        {
            "id": binned.game_id,
            "erased_ms": binned.deleted_ms + bin.BIN_DAYS * DAY_MS,
            "may_restore": member.may_undo(binned.deleted_by),
            "game": _outline(binned.result, lang) if binned.result else None,
        }
        for binned in await asyncio.to_thread(bin.contents, database_of(request), member.club_id)
    ]


@router.post("/club/games/{game_id}/restore")
async def restore_game(request: Request, member: OwnMember, game_id: str) -> None:
    spend_chore(request)
    await asyncio.to_thread(deleting.restore_game, database_of(request), member, game_id, wall_ms())


def _game(database: Database, member: Member, game_id: str, lang: Language) -> dict[str, Any]:
    result = history.read_game(database, member.club_id, game_id)
    present = load_roster(database, member.club_id).with_present_names(result)
    with members.reading(database) as rows:
        added_by = rows.game(game_id).added_by
    facts = ("abandoned", "imported", "app_dice", "counts", "challenge_day")
    return {
        **_outline(present, lang),
        **{fact: getattr(result, fact) for fact in facts},
        "duration": Wording(lang).duration(result.elapsed_ms) if result.elapsed_ms else None,
        "may_change": member.may_undo(added_by),
        "kit": kit_of(result.rules),
        "typed_names": [score.name for score in result.scores],
        "sheets": [_sheet(score, result.rules) for score in result.scores],
    }


def _outline(result: Result, lang: Language) -> dict[str, Any]:
    words, facts = Wording(lang), ("name", "total", "rank", "bot")
    return {
        "date": result.date,
        "day": words.date(result.date),
        "title": result.title,
        "rules": lang.rules(result.rules),
        "marks": words.marks(result),
        "seats": [{fact: getattr(score, fact) for fact in facts} for score in result.scores],
    }


def _sheet(score: Score, rules: RuleSet) -> dict[str, Any] | None:
    if not score.boxes:
        return None
    sheet = score.sheet(rules)
    columns = {name: asdict(column) for name, column in sheet.columns.items()}
    return {"written": sheet.to_dict(), "sums": {"total": score.total, "columns": columns}}
