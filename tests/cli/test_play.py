import asyncio
import io

import pytest
from rich.console import Console

from tests.store.loading import load_game
from yam import Seat, Sheet, Solitaire, load_rules
from yam.cli.play import screen
from yam.cli.play.terminal import play
from yam.cli.play.typed import Typed, read_line
from yam.i18n import language
from yam.live import NewGame
from yam.rules import MalformedError, layout_of
from yam.server.thinking import Workers
from yam.store import NotFoundError, games, open_database, schema
from yam.table import Settings


@pytest.mark.parametrize(
    ("line", "box"),
    [
        ("libre.full", "libre.full"),
        ("MONTÉE Yam", "montee.yam"),
        ("l2", "libre.2"),
        ("carré sec", "sec.carre"),
        ("sec -", "sec.moins"),
        ("L+", "libre.plus"),
        ("barrer libre full house", "libre.full"),
        ("m", "montee.yam"),
        ("Descente", "descente.1"),
    ],
)
def test_a_box_is_understood_however_it_is_typed(line, box):
    assert read_line(line, Sheet(load_rules())) == Typed("write", box=box)


@pytest.mark.parametrize("line", ["!full", "! f", "Annoncer full", "announce annonce full"])
def test_a_row_is_enough_to_announce(line):
    sheet = Sheet(load_rules("cinq"))
    assert read_line(line, sheet) == Typed("announce", box="annonce.full")
    assert read_line("annonce full", sheet) == Typed("write", box="annonce.full")


def test_digits_are_faces_to_keep_and_one_column_needs_no_name():
    sheet = Sheet(load_rules("yatzy"))
    assert read_line("2 25", sheet) == read_line("Garder 2,2,5", sheet) == Typed("keep", faces=(2, 2, 5))
    assert read_line("petite suite", sheet).box == "libre.petite_suite"
    assert read_line("écrire 2", sheet).box == "libre.2"


@pytest.mark.parametrize("line", ["libre", "7", "full", "quit now", "zzz", "..."])
def test_nothing_is_guessed(line):
    with pytest.raises(MalformedError, match="not_understood"):
        read_line(line, Sheet(load_rules()))


def stored_table(home):
    with open_database(str(home / "yam.db")) as database:
        with database.read() as connection:
            (game_id,) = connection.scalars(schema.games.select())
        return load_game(database, game_id).game.table


def test_the_sheet_has_every_line_of_the_layout():
    rules, lang, console = load_rules(), language("en"), Console(record=True, width=100, file=io.StringIO())
    sheet = Sheet(rules, {"libre.1": 3, "libre.plus": 25, "libre.moins": 9})
    console.print(screen.sheet(Seat("p", "Zoé", Solitaire(sheet)), lang))
    lines = [line.split("│")[1:-1] for line in console.export_text().splitlines() if "│" in line]
    cells = {label.strip(): libre.strip() for label, libre, *_ in lines[1:]}
    assert list(cells) == [lang.line(line) for line in layout_of(rules).lines]
    assert [cells[lang.line(line)] for line in ("upper", "bonus", "difference", "total")] == [
        "3",
        "57 to go",
        "16",
        "19",
    ]


@pytest.mark.slow
def test_a_piped_game_is_interrupted_in_mid_turn_and_resumed_to_its_end(run_yam, tmp_path):
    rows = [row.name for row in load_rules("simple").rows]
    name = "[bold]Zoé\x1b[2J"
    first = run_yam("play", "--rules", "simple", name, stdin="\nl1\nmove l2\n\nnonsense\nr\nl2\n")
    assert (first.returncode, first.stderr) == (0, "")
    assert "“nonsense” is neither" in first.stdout
    assert "Libre · 2 is already written" in first.stdout
    assert "yam play --resume" in first.stdout
    assert "[bold]Zoé" in first.stdout
    assert "\x1b" not in first.stdout
    dice = stored_table(tmp_path / "home").seats[0].position.dice

    rest = "\n\n".join(f"libre {row}" for row in rows if row != "2")
    second = run_yam("play", "--resume", "--lang", "fr", stdin=rest)
    table = stored_table(tmp_path / "home")
    assert " ".join(f"[{face}]" for face in dice) + " lancer 2 sur 3" in second.stdout
    assert table.status == "finished"
    assert second.stdout.endswith(f"1. [bold]Zoé[2J  {table.seats[0].total}\n")
    assert "no interrupted game" in run_yam("play", "--resume").stderr


@pytest.mark.slow
def test_a_bot_takes_its_turns_and_a_hint_marks_the_game(run_yam, tmp_path):
    flags = ["--rules", "simple", "--bot", "queen", "--hints"]
    played = run_yam("play", *flags, "Zoé", stdin="\nhint\nrules\nl1\n\nl2\nq\n")
    table = stored_table(tmp_path / "home")
    assert [len(seat.sheet) for seat in table.seats] == [2, 2]
    assert "The Queen" in played.stdout
    assert " 0.0  " in played.stdout
    assert table.hinted


@pytest.mark.slow
def test_a_game_that_is_deleted_while_a_bot_thinks_is_not_waited_for(monkeypatch, tmp_path):
    with open_database(str(tmp_path / "yam.db")) as database:
        lines = iter(["", "l1"])
        monkeypatch.setattr("builtins.input", lambda _prompt: next(lines))

        async def deleting_after_her_write(*_, **__):
            games.delete(database, database.scalar(schema.games.select()))
            await asyncio.Event().wait()

        monkeypatch.setattr(Workers, "choose", deleting_after_her_write)
        wanted = NewGame(load_rules("simple"), ("Zoé",), Settings(), ("novice",), start=True)
        with pytest.raises(NotFoundError):
            play(database, wanted, language("en"), 0)
