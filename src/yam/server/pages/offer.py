"""The rule sets that a caller can ask for by name: the built-in ones, and her club's."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Request

from yam.club.house_rules import list_rules
from yam.rules import BUILT_IN_RULES, RuleSet, built_in_rules
from yam.rules.text import fold
from yam.server.context import caller_club, services
from yam.store import NotFoundError

RulesName = Annotated[str, Query(alias="rules")]


@dataclass(frozen=True)
class Offer:
    built_in: tuple[RuleSet, ...]
    house: tuple[RuleSet, ...]

    @property
    def by_value(self) -> dict[str, RuleSet]:
        """By what a form's list sends."""
        return {one.name: one for one in self.built_in} | {f"house:{one.name}": one for one in self.house}

    def named(self, name: str) -> RuleSet:
        """The club's own come first, as on the home page. A name is never taken for a file."""
        for rules in (*self.house, *self.built_in):
            if fold(rules.name) == fold(name):
                return rules
        raise NotFoundError("rules_not_offered", name=name)


async def offered_rules(request: Request) -> Offer:
    club_id, database = await caller_club(request), services(request).database
    house = await asyncio.to_thread(list_rules, database, club_id) if club_id else []
    return Offer(tuple(map(built_in_rules, BUILT_IN_RULES)), tuple(house))


async def named_rules(request: Request, name: str) -> RuleSet:
    return (await offered_rules(request)).named(name)


async def chosen_rules(request: Request, value: str) -> RuleSet:
    if rules := (await offered_rules(request)).by_value.get(value):
        return rules
    raise NotFoundError("rules_gone")
