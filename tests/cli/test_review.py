import csv
import json

import pytest

from tests.cli.in_process import refusal, yam
from tests.solver.samples import play_out, started
from yam.rules import load_rules
from yam.solver import Review, review
from yam.table import Command, Record, events
from yam.table.state import MAX_SEATS

pytestmark = pytest.mark.slow

NAMES = ["[red]Zoé[/red]", "Léa :smile:"]


@pytest.fixture(scope="module")
def record_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "game.json"
    game = play_out(started(load_rules("simple"), NAMES), ["novice", "queen"])
    path.write_text(game.record.to_json(), "utf-8")
    return path


def test_json_is_the_stored_review(record_file):
    data = json.loads(yam("review", record_file, "--json").out)
    assert Review.from_dict(data) == review(Record.load(record_file))


def test_the_report_has_parts_that_add_up_a_chart_mistakes_and_a_verdict(record_file, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = yam("review", record_file).out.splitlines()
    for name, line in zip(NAMES, lines[1:], strict=False):
        *parts, total = map(int, line.removeprefix(name).replace("−", "-").split())
        assert (parts[0], sum(parts)) == (pytest.approx(188.4, abs=1), total)
    chart = "".join(line.partition("|")[2] for line in lines)
    assert {"1", "2", "*"} < set(chart)
    assert any("Better: " in line for line in lines)
    assert lines[-1] == json.loads(yam("review", record_file, "--json").out)["verdict"]


def test_one_line_a_decision(record_file):
    rows = list(review(Record.load(record_file)).rows())
    lines = yam("review", record_file, "--decisions", "--json").out.splitlines()
    assert list(map(json.loads, lines)) == rows
    table = csv.DictReader(yam("review", record_file, "--decisions").out.splitlines())
    assert list(table) == [{key: str(value) for key, value in row.items()} for row in rows]


def test_in_french_the_decisions_open_in_a_french_excel(record_file):
    first = next(review(Record.load(record_file)).rows())
    text = yam("review", record_file, "--decisions", "--lang", "fr").out
    assert text.startswith("\ufeffseat;player;")
    row = next(csv.DictReader(text.splitlines(), delimiter=";"))
    assert (row["player"], row["played"]) == (first["player"], first["played"])
    assert row["expected"].split(",") == str(first["expected"]).split(".")


def test_the_report_marks_hints_and_says_who_won(tmp_path):
    game = started(load_rules("simple"), ["Zoé", "Léa"], hints=True).play(Command("throw", 0))
    game = play_out(game.after([events.Hint(0)]), ["novice", "queen"])
    (tmp_path / "game.json").write_text(game.record.to_json(), "utf-8")
    report = yam("review", tmp_path / "game.json").out
    assert [line[:3] for line in report.splitlines() if line.endswith("with hints")] == ["Zoé"]
    loser, winner = sorted(game.table.seats, key=lambda seat: seat.total)
    assert f"{winner.name} wins by {winner.total - loser.total} points." in report


def test_a_full_table_has_a_mark_for_each_seat(tmp_path):
    game = started(load_rules("simple"), [f"J{n}" for n in range(MAX_SEATS)]).play(Command("abandon"))
    (tmp_path / "game.json").write_text(game.record.to_json(), "utf-8")
    assert f"C J{MAX_SEATS - 1}" in " ".join(yam("review", tmp_path / "game.json").out.split())


def test_the_report_speaks_french(record_file):
    assert "Il valait mieux" in yam("review", record_file, "--lang", "fr").out


def test_a_game_abandoned_before_any_turn_is_reported(tmp_path):
    game = started(load_rules("simple"), ["Zoé"]).play(Command("abandon"))
    (tmp_path / "game.json").write_text(game.record.to_json(), "utf-8")
    assert "no verdict" in yam("review", tmp_path / "game.json").out


def test_refusals(tmp_path):
    game = started(load_rules(), ["Zoé"], dice="real").play(Command("abandon"))
    (tmp_path / "real.json").write_text(game.record.to_json(), "utf-8")
    assert "the app's dice" in refusal("review", tmp_path / "real.json")
    assert "nowhere.json" in refusal("review", tmp_path / "nowhere.json")
