import pytest

from yam import Sheet, load_rules
from yam.cli.play.typed import Typed, read_line
from yam.rules import MalformedError
from yam.store import games, open_database, schema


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
        return games.load(database, game_id).game.table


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


def test_a_bot_takes_its_turns_and_a_hint_marks_the_game(run_yam, tmp_path):
    flags = ["--rules", "simple", "--bot", "queen", "--hints"]
    played = run_yam("play", *flags, "Zoé", stdin="\nhint\nrules\nl1\n\nl2\nq\n")
    table = stored_table(tmp_path / "home")
    assert [len(seat.sheet) for seat in table.seats] == [2, 2]
    assert "The Queen" in played.stdout
    assert " 0.0  " in played.stdout
    assert table.hinted
