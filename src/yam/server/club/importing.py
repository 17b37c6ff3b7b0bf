"""The import page: a file's preview, its import, and undoing one."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import UploadFile

from yam.club.imports.importing import Report, import_upload, undo_import
from yam.club.imports.sources import Decisions, Upload
from yam.i18n import Language
from yam.live.times import wall_ms
from yam.paper import MAX_UPLOAD_BYTES
from yam.paper.model import model_xlsx
from yam.rules import MalformedError
from yam.server.club.access import OwnMember, database_of, housekeeper, own_or_new_member, spend_chore
from yam.server.club.paper import MEDIA_TYPES
from yam.server.context import (
    caller_device,
    caller_language,
    give_club_key,
    refuse_if_private,
    services,
)
from yam.server.pages.downloads import file_answer
from yam.server.pages.offer import named_rules
from yam.store.clubs import Belongings
from yam.store.imports import past_imports

router = APIRouter(prefix="/club/import")

_IMPORTS_SHOWN = 10


class Decided(BaseModel):
    choices: list[tuple[str, str]] = Field([], max_length=10_000)
    skip_faulty: bool = False
    forget: bool = False
    continues: int | None = Field(None, ge=0, lt=10**13)


@router.get("/model.xlsx")
async def model_file(request: Request, rules: str = "") -> Response:
    spend_chore(request)
    lang, chosen = caller_language(request), await named_rules(request, rules or "reines")
    content = await services(request).workers.chores.run(model_xlsx, chosen, lang)
    return file_answer(content, MEDIA_TYPES["xlsx"], lang.gettext("Yam scores"), "xlsx", "attachment")


@router.post("/preview")
async def preview_file(request: Request) -> dict[str, Any]:
    upload, member = await _upload(request), (await caller_device(request)).member
    if member is None:
        refuse_if_private(request)
    report = await housekeeper(request).run_on_file(
        import_upload, member and member.club_id, upload, True, member
    )
    return _to_dict(report, upload.lang)


@router.post("")
async def import_file(request: Request, response: Response) -> dict[str, Any]:
    upload = await _upload(request)
    member, club_key = await own_or_new_member(request)
    report = await housekeeper(request).run_on_file(import_upload, member.club_id, upload, False, member)
    give_club_key(request, response, club_key)
    return _to_dict(report, upload.lang)


@router.get("/past")
async def list_imports(request: Request) -> list[dict[str, int]]:
    """The latest of those that the caller may undo."""
    member = (await caller_device(request)).member
    if member is None:
        return []
    added_by = None if member.is_keeper else member.device
    past = await asyncio.to_thread(past_imports, database_of(request), member.club_id, added_by)
    return [{"id": number, "games": games} for number, games in past.items()][:_IMPORTS_SHOWN]


@router.delete("/past/{number}", status_code=204)
async def undo(request: Request, member: OwnMember, number: int) -> None:
    spend_chore(request)
    await housekeeper(request).run_on_file(undo_import, member.club_id, number, member)


async def _upload(request: Request) -> Upload:
    spend_chore(request)
    async with request.form(max_files=1, max_fields=2) as form:
        file, chosen = form.get("file"), form.get("rules")
        if not isinstance(file, UploadFile):
            raise MalformedError("missing_key", key="file")
        try:
            decided = Decided.model_validate_json(str(form.get("decided") or "{}"))
        except ValidationError:
            raise MalformedError("not_a_table", key="decided") from None
        decisions = Decisions(
            tuple(decided.choices),
            skip_faulty=decided.skip_faulty,
            forget=decided.forget,
            continues=decided.continues,
        )
        rules = await named_rules(request, str(chosen)) if chosen else None
        content, lang = await file.read(), caller_language(request)
        return Upload(content, file.filename or "", MAX_UPLOAD_BYTES, lang, wall_ms(), rules, decisions)


def _to_dict(report: Report, lang: Language) -> dict[str, Any]:
    games = [
        {
            "title": result.title,
            "date": result.date,
            "rules": lang.rules(result.rules),
            "outcome": outcome,
            "place": place,
            "players": [{"name": one.name, "total": one.total} for one in result.standing],
        }
        for (result, place), outcome in zip(report.shown, report.outcomes, strict=False)
    ]
    # A spreadsheet's preview has the file's own notes, and counts the deleted games.
    warnings = [one for one in report.warnings if not report.understood or one.code == "corrections_left_out"]
    return {
        **report.counts(),
        "deleted": report.outcomes.count("deleted"),
        "damaged": list(map(lang.explain, report.damaged)),
        "unfinished": report.unfinished,
        "games": games,
        "warnings": list(map(lang.explain, warnings)),
        "belongings": report.belongings != Belongings(),
        "import": report.import_id,
        "understood": report.understood,
    }
