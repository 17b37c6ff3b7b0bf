"""The preview of a spreadsheet, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, PHONE, assert_accessible, assert_nothing_clipped
from tests.paper.family import family_workbook
from tests.paper.samples import HISTORIES

pytestmark = pytest.mark.slow
# Files are read by a worker of low priority, which a busy machine keeps waiting.
PATIENT = {"timeout": 120_000}


def test_a_familys_workbook_goes_in_with_a_few_taps_and_comes_out_again(open_page):
    content, games, _ = family_workbook()
    page = open_page("/club/import", NARROW, bouncing=True)
    outcome, confirm = page.locator("#outcome"), page.get_by_role("button", name="Ajouter au club")
    file = {"name": "famille.xlsx", "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Fichier à importer").set_input_files(file)
    expect(outcome).to_have_text(f"{len(games)} nouvelles parties.", **PATIENT)
    expect(confirm).to_be_disabled()
    page.locator(".note.question").get_by_role("button", name="Prendre les totaux").dblclick()
    expect(page.locator("#caveat")).to_have_text(
        "3 parties ont des erreurs, et resteront de côté.", **PATIENT
    )

    confirm.dblclick()
    expect(outcome).to_have_text(f"{len(games)} parties ajoutées.", **PATIENT)
    page.reload()
    expect(page.locator("#past li b")).to_have_text([f"{len(games)} parties"])
    page.locator("#past").get_by_role("button").click()
    page.get_by_role("dialog").get_by_role("button", name="Annuler l’import").click()
    expect(page.locator("#past")).to_be_hidden(**PATIENT)
    page.goto("/club/history")
    expect(page.locator(".past li")).to_have_count(0)


def test_a_role_is_changed_survives_a_reload_and_is_taken_back(open_page):
    page = open_page("/club/import", PHONE)
    games = page.locator("#games")
    page.get_by_label("Fichier à importer").set_input_files(HISTORIES / "01-average-column.csv")
    page.get_by_role("button", name="Colonne E").click(**PATIENT)
    expect(page.get_by_role("dialog")).to_contain_text("ressemblent à des scores")
    page.get_by_role("dialog").get_by_role("button", name="De côté").press("Enter")
    expect(games).not_to_contain_text("Ysé", **PATIENT)
    page.reload()
    expect(games).to_contain_text("Corentin", **PATIENT)
    expect(games).not_to_contain_text("Ysé")
    assert_nothing_clipped(page)
    assert_accessible(page)
    page.get_by_role("button", name="Annuler mon dernier choix").click()
    expect(games).to_contain_text("Ysé", **PATIENT)
