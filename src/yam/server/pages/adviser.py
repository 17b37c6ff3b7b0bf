"""The adviser: advice on a sheet and dice from a real table."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from yam.i18n.verdicts import METHOD_NOTES
from yam.rules import Sheet, Solitaire
from yam.server.bodies import Body, Whole, Word
from yam.server.context import caller_address, caller_language, services
from yam.server.pages.offer import RulesName, named_rules
from yam.server.templating import render

router = APIRouter()


class SheetBody(Body):
    rules: Word
    sheet: dict[str, Whole] = Field(default_factory=dict)


class PositionBody(SheetBody):
    dice: Annotated[list[Whole], Field(max_length=20)]
    throw: Whole
    sec: bool = False


@router.get("/adviser")
async def adviser_page(request: Request, name: RulesName = "reines") -> HTMLResponse:
    await named_rules(request, name)
    return render(request, "adviser.html")


@router.post("/api/adviser/sheet")
async def add_up(request: Request, body: SheetBody) -> dict[str, Any]:
    """Apart from the advice, so that the sums never wait for the solver."""
    sheet = await _sheet(request, body)
    columns = {name: asdict(score) for name, score in sheet.columns.items()}
    return {"total": sheet.total, "columns": columns, "turns_left": sheet.turns_left}


@router.post("/api/adviser/advice")
async def advise(request: Request, body: PositionBody) -> dict[str, Any]:
    position = Solitaire.at(await _sheet(request, body), body.dice, body.throw, all_five=body.sec)
    advice = await services(request).workers.advise(position)
    return {**advice.to_dict(), "note": caller_language(request).gettext(METHOD_NOTES[advice.method])}


async def _sheet(request: Request, body: SheetBody) -> Sheet:
    services(request).limits.advice.spend(caller_address(request))
    return Sheet(await named_rules(request, body.rules), body.sheet)
