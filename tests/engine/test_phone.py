"""What a phone keeps and gives back. The files under formats/ are added to, never changed."""

import base64
import copy
import io
import json
import random
import re
import zipfile

import pytest

from tests.engine.node import HERE, ask, run_node
from tests.families import family_rules
from tests.solver.samples import largest_rules, random_rules
from yam import Record, load_rules
from yam.i18n.refusals import SENTENCES
from yam.rules import BUILT_IN_RULES
from yam.web.kits import kit_of

ENGINE = HERE.parents[1] / "ui/engine"


@pytest.mark.slow
@pytest.mark.parametrize("script", ["link_cases.js", "backup_cases.js"])
def test_cases_under_node(script):
    assert re.search(r"\bpass [1-9]", run_node(script, kit_of(load_rules("simple"))))


@pytest.mark.slow
@pytest.mark.parametrize("folder", sorted((HERE / "formats").iterdir()), ids=lambda folder: folder.name)
def test_a_released_backup_and_store_open_whole_and_their_games_verify(folder, run_yam, tmp_path):
    backup = (folder / "backup.json").read_text("utf-8")
    games = {game["id"]: Record.from_dict(game["record"]) for game in json.loads(backup)["games"]}
    restored = ask("restored", backup)
    assert restored["report"] == {
        "added": len(games),
        "known": 0,
        "deleted": 0,
        "leftOut": [],
        "notRestored": [],
    }
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(restored["again"]))) as saved:
        records = [json.loads(saved.read(name)) for name in saved.namelist() if name.startswith("games/")]
    assert {record["id"]: Record.from_dict(record) for record in records} == games

    for found in restored, ask("stored", json.loads((folder / "stored.json").read_text("utf-8"))):
        assert {summary["id"] for summary in found["summaries"]} == set(games)
        for summary, text in zip(found["summaries"], found["records"], strict=True):
            kept, played_on = games[summary["id"]], Record.from_dict(json.loads(text))
            assert [seat["total"] for seat in summary["seats"]] == [seat.total for seat in kept.table.seats]
            assert played_on.entries[: len(kept.entries)] == kept.entries
            assert (played_on.table.status, played_on.to_json()) == ("finished", text)
            played_on.verify()
    (tmp_path / "record.json").write_text(restored["records"][-1], "utf-8")
    assert run_yam("verify", tmp_path / "record.json").returncode == 0


@pytest.mark.slow
def test_a_released_zip_opens_whole_on_a_phone_and_in_a_club(run_yam):
    backup = HERE.parent / "formats/3/phone-backup.zip"
    restored = ask("restored", base64.b64encode(backup.read_bytes()).decode(), "base64")
    assert restored["report"] == {"added": 3, "known": 0, "deleted": 0, "leftOut": [], "notRestored": []}
    assert "2025-01-01" in [summary["day"] for summary in restored["summaries"]]
    remembered = restored["remembered"]
    assert (remembered["me"], remembered["puzzles"]["solved"]) == ("Margaux", ["one"])
    assert remembered["options"] == [["rules", "simple"]]
    imported = json.loads(run_yam("import", backup, "--json").stdout)
    assert (imported["added"], len(imported["warnings"])) == (2, 1)


def test_every_kit_that_python_writes_is_taken_and_damaged_ones_are_not():
    source = random.Random(1)
    rules = [
        *map(load_rules, BUILT_IN_RULES),
        largest_rules(),
        *(draw(source) for draw in (random_rules, family_rules) * 15),
    ]
    kits = list(map(kit_of, rules))

    def damaged(*path, to):
        holder = kit = copy.deepcopy(kits[0])
        for key in ("layout", *path[:-1]):
            holder = holder[key]
        holder[path[-1]] = to
        return kit

    wrong = [
        None,
        *({key: value for key, value in kits[0].items() if key != lost} for lost in kits[0]),
        kits[0] | {"words": kits[BUILT_IN_RULES.index("yatzy")]["words"]},
        damaged("boxes", 0, "after", to=0),
        damaged("boxes", 1, "name", to="libre.1"),
        damaged("boxes", 1, "row", to=99),
        damaged("boxes", to=[]),
        damaged("rows", 0, "scores", to=[0]),
        damaged("rows", 0, "scores", 7, to=999),
        damaged("rows", 0, "points", to=[5, 4, 3, 2, 1, 0]),
        damaged("rows", 0, "name", to="<b>"),
        damaged("rows", 0, "name", to="2"),
        damaged("bonus", to="30"),
        damaged("bonus", "steps", to=[{"points": "<b>"}]),
        damaged("columns", 0, "starts", to=[12]),
        damaged("columns", 0, "weight", to=0),
        damaged("difference", "times", to="none"),
        damaged("rows", 0, "joker", to=[9] * 6),
        damaged("parts", 0, 0, to="other"),
    ]
    assert list(map(bool, ask("kits", kits + wrong))) == [False] * len(kits) + [True] * len(wrong)


def test_every_refusal_of_the_engine_has_a_sentence():
    source = "".join(path.read_text("utf-8") for path in ENGINE.rglob("*.js"))
    codes = {
        code
        for call in re.findall(r"new Refused\([^,)]*", source)
        for code in re.findall(r'"(\w+_\w+)"', call)
    }
    assert {"storage_full", "announce_first"} <= codes <= set(SENTENCES)
