"""Callers with cookies, and so a club, of their own."""

import copy
from contextlib import contextmanager

import httpx

from tests.serving import PATIENCE_S
from yam.rules import built_in_rules, rules_to_dict

HTML = {"Accept": "text/html"}


@contextmanager
def visitor(server):
    """The server, as a new browser sees it."""
    seen = copy.copy(server)
    with httpx.Client(base_url=server.url, timeout=PATIENCE_S, trust_env=False, verify=False) as seen.client:
        yield seen


def house_rules(name, base="simple", **changes):
    return {**rules_to_dict(built_in_rules(base)), "name": name, **changes}


def save_rules(caller, rules):
    return caller.client.post("/api/club/rules", json={"rules": rules})
