import datetime
import io
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.server.visitors import house_rules, save_rules, visitor
from tests.serving import refusal


def pages_of(answer):
    assert answer.raise_for_status().headers["content-type"] == "application/pdf"
    return PdfReader(io.BytesIO(answer.content)).pages


def blank(caller, **options):
    return caller.client.get("/print/sheet.pdf", params=options)


def test_the_default_is_one_a4_page_of_the_queens_grids(server):
    (page,) = pages_of(blank(server))
    assert round(max(page.mediabox.upper_right)) == 842
    assert page.extract_text().count("Descente") > 1


def test_every_option_reaches_the_pdf(server):
    options = {"paper": "letter", "grids": 2, "names": " Zoé,\r\n<b>x</b>,", "pages": 3, "lang": "fr"}
    pages = pages_of(blank(server, **options))
    assert (len(pages), max(pages[0].mediabox.upper_right)) == (3, 792)
    text = pages[0].extract_text()
    assert [text.count(word) for word in ("Zoé", "<b>x</b>", "Carré", "Lancez")] == [1, 1, 2, 0]
    assert "Lancez" in pages_of(blank(server, **options, summary="on"))[0].extract_text()


def test_saved_rules_print(server):
    with visitor(server) as member:
        save_rules(member, house_rules("Chez Mémé", columns=["sec", {"name": "libre", "label": "Fée"}]))
        answer = blank(member, rules="Chez Mémé")
    assert "Fée" in pages_of(answer)[0].extract_text()
    assert answer.headers["content-disposition"] == 'inline; filename="yam-chez-meme.pdf"'


def test_the_most_grids_on_offer_fit_and_more_do_not(server):
    most = server.client.get("/api/print/most-grids").json()["letter"][True]
    assert len(pages_of(blank(server, paper="letter", summary=True, grids=most))) == 1
    assert refusal(blank(server, paper="letter", summary=True, grids=3 * most)) == (422, "bad_number")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"pages": 10**9}, "bad_number"),
        ({"paper": "a3"}, "bad_request"),
        ({"names": "x," * 25}, "too_many_names_to_print"),
        ({"names": "x" * 41}, "bad_name"),
    ],
)
def test_bad_options_are_refused(server, options, code):
    assert refusal(blank(server, **options)) == (422, code)


@pytest.mark.slow
def test_a_game_prints_filled_in_once_it_is_over(server):
    today = datetime.date.today()
    game = server.new_game(['Zoé;"Z"', "=1+1"], rules="simple")
    assert refusal(server.client.get(f"/g/{game.id}/sheet.pdf")) == (409, "game_not_over")
    seats = game.finish()["seats"]
    answer = server.client.get(f"/g/{game.id}/sheet.pdf")
    text = pages_of(answer)[0].extract_text()
    assert all(seat["name"] in text and str(seat["total"]) in text for seat in seats)
    assert answer.headers["content-disposition"].endswith(f'"yam-{today}-zoe-z-1-1.pdf"')


@pytest.mark.slow
def test_heavy_libraries_stay_in_the_workers(server):
    game = server.new_game(["Zoé"], rules="simple")
    game.finish()
    paths = ["/print", "/api/print/most-grids", "/print/sheet.pdf", "/house-rules", "/adviser"]
    for path in (*paths, f"/g/{game.id}/sheet.pdf", f"{game.path}/review", f"/g/{game.id}/review"):
        server.client.get(path).raise_for_status()
    # Only compiled modules show here: reportlab loads Pillow's, and Numba loads NumPy's.
    loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
    assert [name for name in ("pydantic_core", "PIL", "numpy") if f"/{name}/" in loaded] == ["pydantic_core"]
