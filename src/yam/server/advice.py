"""Advice on any position, for programs. The pages ask their own solver."""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from yam.rules import Sheet, Solitaire
from yam.server.bodies import Body, Whole, Word
from yam.server.context import caller_address, services
from yam.server.pages.offer import named_rules

router = APIRouter(include_in_schema=False)


class PositionBody(Body):
    rules: Word
    sheet: dict[str, Whole] = Field(default_factory=dict)
    dice: Annotated[list[Whole], Field(max_length=20)]
    throw: Whole
    sec: bool = False
    target: Whole | None = None
    rivals: list[dict[str, Whole]] = Field(default_factory=list)
    announced: Word | None = None


@router.post("/api/adviser/advice")
async def advise(request: Request, body: PositionBody) -> dict[str, Any]:
    services(request).limits.advice.spend(caller_address(request))
    sheet = Sheet(await named_rules(request, body.rules), body.sheet)
    position = Solitaire.at(sheet, body.dice, body.throw, all_five=body.sec, announced=body.announced)
    rivals = [Sheet(sheet.rules, rival) for rival in body.rivals]
    return (await services(request).workers.advise(position, body.target, rivals)).to_dict()
