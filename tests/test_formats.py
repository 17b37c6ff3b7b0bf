"""What was released keeps working. Files under formats/ are added to, never changed."""

import inspect
import json
import shutil
from pathlib import Path

import click
import pytest

import yam
import yam.paper
import yam.rl
import yam.solver
from tests.documents import ROOT
from tests.serving import Player, greedy_move
from yam import Record, Solitaire, load_rules
from yam.cli import COMMANDS, group
from yam.i18n.refusals import SENTENCES

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=sorted(path.parent.name for path in FORMATS.glob("*/yam.db")))
def release(request):
    """A released format's folder, and what its files hold."""
    folder = FORMATS / request.param
    return folder, json.loads((folder / "expected.json").read_text("utf-8"))


def test_a_released_rule_file_scores_the_same(release):
    folder, expected = release
    position = Solitaire.start(load_rules(folder / "rules.toml")).throw(expected["rules"]["dice"])
    assert position.legal == expected["rules"]["legal"]
    for name, fingerprint in expected.get("fingerprints", {}).items():
        assert load_rules(folder / name).fingerprint == fingerprint


def test_a_released_record_verifies(release):
    folder, expected = release
    record = Record.load(folder / "record.json")
    assert record.verify() == expected["record"]["throws"]
    assert [seat.total for seat in record.table.seats] == expected["record"]["totals"]


def assert_whole_club(run_yam, expected):
    stats = json.loads(run_yam("stats", "--json", "--reviews", 0).stdout)
    players = [[one["rules"], p["name"], p["games"]] for one in stats["rule_sets"] for p in one["players"]]
    assert sorted(players) == expected["club"]
    if "history" in expected:
        assert stats["games"] == expected["history"]


@pytest.mark.slow
def test_a_released_database_opens_whole_and_play_goes_on(release, start_server, run_yam, tmp_path):
    folder, expected = release
    (tmp_path / "home").mkdir()
    shutil.copy(folder / "yam.db", tmp_path / "home")
    server = start_server()
    for game in expected["games"]:
        player = Player(server, game["id"], game["token"])
        state = player.state()
        assert [[seat["name"], seat["total"], seat["dice"]] for seat in state["seats"]] == game["seats"]
        assert game.get("state", {}).items() <= state.items()
        assert game.get("first_seat", {}).items() <= state["seats"][0].items()
        if state["active"]:
            assert player.post("commands", game["last_command"]).json()["seq"] == state["seq"]
            assert player.do(**greedy_move(state))["seq"] == state["seq"] + 1

    def ask(method, path, key=expected["club_key"]):
        return server.client.request(method, path, headers={"Cookie": f"yam_club={key}"}).json()

    saved = {rules["name"] for rules in ask("GET", "/api/club/rules")}
    assert saved == {load_rules(path).name for path in folder.glob("*.toml")}
    for key, is_member in expected.get("members", {}).items():
        assert bool(ask("GET", "/club/standing", key)["club"]) == is_member
    if "imports" in expected:
        assert ask("GET", "/club/import/past") == expected["imports"]
    assert_whole_club(run_yam, expected)


@pytest.mark.slow
def test_a_released_export_restores_its_club(release, run_yam):
    folder, expected = release
    assert run_yam("import", folder / "club.zip").returncode == 0
    assert_whole_club(run_yam, expected)


def arguments(name, function):
    if inspect.isfunction(getattr(function, "__func__", function)):
        yield from (f"argument {name} {p}" for p in inspect.signature(function).parameters if p != "self")


def exported():
    modules = (yam, yam.rules, yam.table, yam.solver, yam.paper, yam.rl)
    return [(module, name, getattr(module, name)) for module in modules for name in module.__all__]


def members():
    """Every member of a public class. Only those that the manual names are promised."""
    for _, name, kind in exported():
        if inspect.isclass(kind):
            for member in {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}:
                yield f"member {name}.{member}"
                yield from arguments(f"{name}.{member}", getattr(kind, member, None))


def public_surface(server):
    """One line for each name, argument, flag, route and code that programs may rely on."""
    for module, name, value in exported():
        yield f"name {module.__name__}.{name}"
        yield from arguments(name, value)
    for name in COMMANDS:
        options = (p for p in group.get_command(None, name).params if isinstance(p, click.Option))
        yield from (f"flag {name} {flag}" for option in options for flag in option.opts)
    manual = (ROOT / "docs/programmers/api.md").read_text("utf-8")
    for path, methods in server.client.get("/openapi.json").json()["paths"].items():
        assert all(f"`{method.upper()} {path}`" in manual for method in methods), path
        yield from (f"route {method.upper()} {path}" for method in methods)
    yield from (f"code {code}" for code in SENTENCES)


@pytest.mark.slow
def test_what_the_docs_of_a_release_showed_is_still_there(server):
    listed, found = set((FORMATS / "public.txt").read_text("utf-8").splitlines()), set(public_surface(server))
    assert listed - found - set(members()) == set(), "A break needs an upgrade step in the changelog."
