"""The preview of a spreadsheet, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.paper.family import family_workbook

pytestmark = pytest.mark.slow
# Files are read by a worker of low priority, which a busy machine keeps waiting.
PATIENT = {"timeout": 120_000}


def test_a_familys_workbook_goes_in_with_a_few_taps_and_comes_out_again(open_page):
    content, games, tabs = family_workbook()
    page = open_page("/club/import", NARROW)
    outcome, confirm = page.locator("#outcome"), page.get_by_role("button", name="Ajouter au club")
    file = {"name": "famille.xlsx", "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Fichier à importer").set_input_files(file)
    expect(outcome).to_have_text(f"{len(games)} nouvelles parties.", **PATIENT)
    expect(confirm).to_be_disabled()
    page.locator(".note.question").get_by_role("button", name="Prendre les totaux").dblclick()
    expect(page.locator("#caveat")).to_have_text(
        "3 parties ont des erreurs, et resteront de côté.", **PATIENT
    )

    page.get_by_label("Onglet").select_option(tabs["totals"][0])
    page.get_by_role("button", name="Ligne 7").click()
    expect(page.get_by_role("dialog")).to_contain_text("résume les autres")
    page.get_by_role("dialog").get_by_role("button", name="Partie", exact=True).click()
    expect(outcome).to_have_text(f"{len(games) + 1} nouvelles parties.", **PATIENT)
    page.reload()
    expect(outcome).to_have_text(f"{len(games) + 1} nouvelles parties.", **PATIENT)
    assert_nothing_clipped(page)
    assert_accessible(page)
    page.get_by_role("button", name="Annuler mon dernier choix").click()
    expect(outcome).to_have_text(f"{len(games)} nouvelles parties.", **PATIENT)

    confirm.dblclick()
    expect(outcome).to_have_text(f"{len(games)} parties ajoutées.", **PATIENT)
    page.reload()
    expect(page.locator("#past li b")).to_have_text([f"{len(games)} parties"])
    page.locator("#past").get_by_role("button").click()
    page.get_by_role("dialog").get_by_role("button", name="Annuler l’import").click()
    expect(page.locator("#past")).to_be_hidden(**PATIENT)
    page.goto("/club/history")
    expect(page.locator(".past li")).to_have_count(0)
