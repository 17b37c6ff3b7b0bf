"""The home page, the table and the rules."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from yam.i18n.rules_text import describe_rules, describe_settings
from yam.rules import BUILT_IN_RULES, built_in_rules
from yam.server.context import caller_language, services
from yam.server.pages.offer import RulesName, offered_rules
from yam.server.templating import render
from yam.table import BOT_LEVELS, Table
from yam.table.settings import MAX_CLOCK_S, MIN_CLOCK_S
from yam.table.state import MAX_NAME, MAX_SEATS

router = APIRouter()

_LIMITS = {"name": MAX_NAME, "seats": MAX_SEATS, "min_clock_s": MIN_CLOCK_S, "max_clock_s": MAX_CLOCK_S}


@router.get("/")
async def home(request: Request) -> HTMLResponse:
    rule_sets = map(built_in_rules, BUILT_IN_RULES)
    return render(request, "home.html", rule_sets=rule_sets, bot_levels=BOT_LEVELS, limits=_LIMITS)


@router.get("/j/{code}")
async def join(request: Request, code: str) -> HTMLResponse:
    """The page looks the code up through the API, which limits guesses."""
    return render(request, "join.html", code=code[:20])


@router.get("/g/{game_id}")
async def game(request: Request, game_id: str) -> HTMLResponse:
    live = await services(request).hub.open(game_id)
    return _table_page(request, live.table, game_id=game_id, watch_id=None)


@router.get("/w/{watch_id}")
async def watch(request: Request, watch_id: str) -> HTMLResponse:
    live = await services(request).hub.open_watched(watch_id)
    return _table_page(request, live.table, game_id=None, watch_id=watch_id)


@router.get("/rules")
async def rules_page(request: Request, name: RulesName = "reines") -> HTMLResponse:
    offer = await offered_rules(request)
    rules, rule_sets = offer.named(name), (*offer.built_in, *offer.house)
    sections = describe_rules(rules, caller_language(request))
    return render(request, "rules.html", rules=rules, sections=sections, rule_sets=rule_sets)


def _table_page(request: Request, table: Table, game_id: str | None, watch_id: str | None) -> HTMLResponse:
    lang = caller_language(request)
    return render(
        request,
        "table/page.html",
        game_id=game_id,
        watch_id=watch_id,
        rules=table.rules,
        settings=table.settings,
        points_by_row={row.name: row.possible_points for row in table.rules.rows},
        sections=describe_rules(table.rules, lang),
        choices=describe_settings(table.settings, lang),
        bot_levels=BOT_LEVELS,
        limits=_LIMITS,
    )
