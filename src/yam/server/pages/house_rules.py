"""House rules: the form, its preview, and the rule sets that a club keeps."""

import asyncio
from dataclasses import asdict, replace
from pathlib import PurePosixPath
from typing import Any

from fastapi import APIRouter, Request, UploadFile
from fastapi.responses import JSONResponse, Response

from yam.club.house_rules import delete_rules, save_rules
from yam.i18n import Language
from yam.i18n.language import check_house_name
from yam.rules import (
    BUILT_IN_RULES,
    RuleSet,
    built_in_rules,
    parts,
    rulefile,
    rules_from_dict,
    rules_from_toml,
    rules_to_dict,
    rules_to_toml,
)
from yam.rules.fields import Fields
from yam.rules.text import decode
from yam.server.bodies import Body
from yam.server.club.access import own_or_new_member
from yam.server.context import caller_address, caller_device, caller_language, give_club_key, services
from yam.server.pages.downloads import file_answer, file_name
from yam.server.pages.example_rules import RIGOLE, example_rules
from yam.server.pages.offer import RulesName, named_rules, offered_rules
from yam.web.kits import kit_of

router = APIRouter()

_LIMITS = {
    "columns": rulefile.MAX_COLUMNS,
    "rows": rulefile.MAX_ROWS,
    "points": parts.MAX_POINTS,
    "label": parts.MAX_LABEL,
    "weight": parts.MAX_WEIGHT,
    "steps": parts.MAX_STEPS,
    "per_point": parts.MAX_PER_POINT,
    "floor": rulefile.MAX_FLOOR,
    "title": rulefile.MAX_TITLE,
}


class RulesBody(Body):
    rules: dict[str, Any]


@router.get("/api/house-rules/editor")
async def editor(request: Request, name: RulesName = "reines") -> dict[str, Any]:
    offer, lang = await offered_rules(request), caller_language(request)
    examples = example_rules(lang)
    rules = examples.get(name) or offer.named(name)
    return {
        "draft": {**_draft(rules, lang), "origin": _listed(rules) if rules in offer.house else None},
        "name": "" if rules in offer.built_in else rules.name,
        "usual": _draft(_usual_parts(lang), lang),
        "limits": _LIMITS,
        "starts": {
            "built_in": [(one.name, lang.rules(one)) for one in offer.built_in],
            "examples": [(value, one.name) for value, one in examples.items()],
            "house": [(one.name, one.name) for one in offer.house],
        },
        "chosen": name if name in examples else rules.name,
    }


@router.get("/house-rules/rules.toml")
async def download(request: Request, name: RulesName) -> Response:
    rules = await named_rules(request, name)
    return file_answer(rules_to_toml(rules).encode(), "application/toml", rules.name, "toml", "attachment")


@router.post("/api/house-rules/preview")
async def preview(request: Request, body: RulesBody) -> dict[str, Any]:
    services(request).limits.advice.spend(caller_address(request))
    rules = rules_from_dict(body.rules)
    return {"kit": kit_of(rules), "toml": rules_to_toml(rules), "file_name": file_name(rules.name, "toml")}


@router.post("/api/house-rules/read")
async def read_file(request: Request, file: UploadFile) -> dict[str, Any]:
    services(request).limits.new_rules.spend(caller_address(request))
    stem = PurePosixPath(file.filename or "").stem[: rulefile.MAX_TITLE]
    rules = rules_from_toml(decode(await file.read()), default_name=stem or None)
    return _draft(rules, caller_language(request))


@router.get("/api/club/rules")
async def club_rules(request: Request) -> list[dict[str, Any]]:
    return [_listed(rules) for rules in (await offered_rules(request)).house]


@router.get("/api/club/kits")
async def club_kits(request: Request) -> list[dict[str, Any]]:
    return await asyncio.to_thread(list, map(kit_of, (await offered_rules(request)).house))


@router.post("/api/club/rules")
async def save(request: Request, body: RulesBody) -> Response:
    services(request).limits.new_rules.spend(caller_address(request))
    rules = rules_from_dict(body.rules)
    check_house_name(rules.name)
    member, key = await own_or_new_member(request)
    await asyncio.to_thread(save_rules, services(request).database, member.club_id, rules, member)
    response = JSONResponse(_listed(rules))
    give_club_key(request, response, key)
    return response


@router.delete("/api/club/rules", status_code=204)
async def delete(request: Request, name: str) -> None:
    if member := (await caller_device(request)).member:
        await asyncio.to_thread(delete_rules, services(request).database, member.club_id, name, member)


def _listed(rules: RuleSet) -> dict[str, Any]:
    return {"name": rules.name, "rules": rules_to_dict(rules)}


def _draft(rules: RuleSet, lang: Language) -> dict[str, Any]:
    """What the form edits: the rules with their columns spelt out, and the usual name of each part."""
    return {
        "rules": {**rules_to_dict(rules), "columns": [asdict(column) for column in rules.columns]},
        "labels": {
            "columns": {column.name: lang.column(replace(column, label=None)) for column in rules.columns},
            "rows": {row.name: lang.row(replace(row, label=None)) for row in rules.rows},
        },
    }


def _usual_parts(lang: Language) -> RuleSet:
    """The columns that have a name, the queens' bonus, and each usual row as its first rule set scores it."""
    rule_sets = [built_in_rules(name) for name in BUILT_IN_RULES]
    small = {
        "name": "petit",
        "pattern": "any",
        "points": 50,
        "at_most": 8,
        "label": lang.gettext("8 or less"),
    }
    rows = [row for rules in rule_sets for row in rules.rows]
    rows += (parts.read_row(Fields(row)) for row in (RIGOLE, small))
    firsts = {row.name: row for row in reversed(rows)}
    usual = tuple(row for row in rows if firsts[row.name] is row)
    return replace(rule_sets[0], columns=tuple(parts.NAMED_COLUMNS.values()), rows=usual)
