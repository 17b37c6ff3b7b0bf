import datetime

from pypdf import PdfReader

from tests.cli.in_process import refusal, yam
from yam.club.paper_games import as_game
from yam.paper import PaperGame, PaperPlayer
from yam.rules import Sheet, built_in_rules
from yam.table import Command, Game, Settings


def test_options_reach_the_page(tmp_path):
    file = tmp_path / "yam.pdf"
    options = "--rules yatzy --lang fr --paper Letter --grids 2 --name Zoé --pages 3 --summary"
    assert yam("sheet", "-o", file, *options.split()).status == 0
    pages = PdfReader(file).pages
    assert len(pages) == 3 and sorted(map(round, pages[0].mediabox[2:])) == [612, 792]
    text = pages[0].extract_text()
    assert text.count("Zoé") == 2 and "Deux paires" in text and "UN TOUR" in text


def test_a_record_prints_filled_in(tmp_path):
    rules, noon = built_in_rules("simple"), 1_710_244_800_000
    game = Game.new(rules, ["Zoé"], Settings(dice="real"), at_ms=noon).play(Command("start"), at_ms=noon)
    for box in rules.boxes:
        game = game.play(
            Command("write", seat=0, box=box.name, points=box.row.possible_points[-1]), at_ms=noon
        )
    (tmp_path / "game.json").write_text(game.record.to_json(), "utf-8")
    assert yam("sheet", "--record", tmp_path / "game.json", "-o", tmp_path / "game.pdf").status == 0
    text = PdfReader(tmp_path / "game.pdf").pages[0].extract_text()
    assert "Zoé" in text and "275" in text and "March" in text


def test_a_game_from_paper_prints_with_its_title_and_its_day(tmp_path):
    rules = built_in_rules("simple")
    paper = PaperGame(rules, (PaperPlayer("Zoé", Sheet(rules), 200),), "Noël", datetime.date(1968, 12, 25))
    (tmp_path / "game.json").write_text(as_game(paper, ["Zoé"], 0).record.to_json(), "utf-8")
    assert yam("sheet", "--record", tmp_path / "game.json", "-o", tmp_path / "game.pdf").status == 0
    text = PdfReader(tmp_path / "game.pdf").pages[0].extract_text()
    assert "Noël" in text and "December 25, 1968" in text


def test_a_refusal_is_one_line_and_writes_nothing(tmp_path):
    file = tmp_path / "yam.pdf"
    assert "from 1 to 6" in refusal("sheet", "-o", file, "--grids", "9")
    assert "--name does not go with --record" in refusal(
        "sheet", "-o", file, "--record", "a.json", "--name", "A"
    )
    assert "yam.pdf" in refusal("sheet", "-o", tmp_path / "none" / "yam.pdf")
    assert not file.exists()
