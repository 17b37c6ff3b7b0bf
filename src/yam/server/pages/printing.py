"""The sheet to photocopy, and a finished game's sheets, as PDF."""

import asyncio
import re
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from yam import paper
from yam.club.exporting import print_game
from yam.club.housekeeper import on_database
from yam.paper.printing.fitting import Paper
from yam.paper.printing.pdf import MAX_NAMES
from yam.rules import IllegalError, MalformedError
from yam.rules.text import tidy
from yam.server.context import caller_address, caller_language, services
from yam.server.pages.downloads import file_answer
from yam.server.pages.offer import RulesName, named_rules
from yam.server.worker import Worker
from yam.store.games import load_outline
from yam.table.state import OVER

router = APIRouter()

PaperSize = Annotated[Paper, Query(alias="paper")]


@router.get("/api/print/most-grids")
async def most_grids(request: Request, name: RulesName = "reines") -> dict[str, list[int]]:
    """By paper size: without the summary, then with it. Asking also wakes the worker for the PDF."""
    rules, chores = await named_rules(request, name), _chores(request)
    return {
        size: [await chores.run(paper.most_grids, rules, size, summary) for summary in (False, True)]
        for size in paper.PAPERS
    }


@router.get("/print/sheet.pdf")
async def blank_sheet(
    request: Request,
    name: RulesName = "reines",
    size: PaperSize = "a4",
    grids: int = 0,
    names: str = "",
    pages: int = 1,
    summary: bool = False,
) -> Response:
    """With 0 `grids`, as many as fit comfortably. Commas or new lines separate the `names`."""
    rules, lang = await named_rules(request, name), caller_language(request)
    players = tuple(filter(None, map(tidy, re.split("[,\n]", names))))
    if len(players) > MAX_NAMES:
        raise MalformedError("too_many_names_to_print", most=MAX_NAMES)
    draw = partial(
        paper.blank_pdf,
        rules,
        lang,
        paper=size,
        grids=grids or None,
        names=players,
        pages=pages,
        summary=summary,
    )
    return _pdf(await _chores(request).run(draw), rules.name)


@router.get("/g/{game_id}/sheet.pdf")
async def filled_sheets(
    request: Request, game_id: str, size: PaperSize = "a4", summary: bool = False
) -> Response:
    database, lang = services(request).database, caller_language(request)
    if (await asyncio.to_thread(load_outline, database, game_id)).status not in OVER:
        raise IllegalError("game_not_over")
    job = partial(on_database, database.address, print_game, game_id, lang, size, summary)
    return _pdf(*await _chores(request).run(job))


def _pdf(content: bytes, title: str) -> Response:
    return file_answer(content, "application/pdf", title, "pdf", "inline")


def _chores(request: Request) -> Worker:
    services(request).limits.chores.spend(caller_address(request))
    return services(request).workers.chores
