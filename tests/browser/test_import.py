"""The preview of a spreadsheet, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.paper.family import family_workbook
from tests.paper.samples import SIMPLE, as_csv, boxes, player, sums

pytestmark = pytest.mark.slow
# Files are read by a worker of low priority, which a busy machine keeps waiting.
PATIENT = {"timeout": 120_000}


def give(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Fichier à importer").set_input_files(file)


def test_a_familys_workbook_goes_in_with_a_few_taps_and_comes_out_again(open_page):
    content, games, _ = family_workbook()
    page = open_page("/club/import", NARROW, bouncing=True)
    outcome, confirm = page.locator("#outcome"), page.get_by_role("button", name="Ajouter au club")
    give(page, "famille.xlsx", content)
    expect(confirm).to_be_disabled(**PATIENT)
    notes = page.locator("#decisions .note")
    assert notes.count() <= 10
    for left in reversed(range(notes.count())):
        answers = notes.first.locator(".answers button")
        corrected = answers.filter(has_text="Celle-ci remplace")
        (corrected if corrected.count() else answers.first).click()
        expect(notes).to_have_count(left, **PATIENT)
    confirm.dblclick()
    expect(outcome).to_have_text(f"{len(games)} parties ajoutées.", **PATIENT)

    give(page, "famille (2).xlsx", content)
    expect(outcome).to_have_text(
        f"Aucune nouvelle partie. {len(games)} étaient déjà dans le club.", **PATIENT
    )
    expect(notes).to_have_count(0)
    assert_nothing_clipped(page)
    page.locator("#past").get_by_role("button").click()
    page.get_by_role("dialog").get_by_role("button", name="Annuler l’import").click()
    expect(confirm).to_be_disabled(**PATIENT)
    expect(page.locator("#past")).to_be_hidden()


def test_she_corrects_a_cell_sets_a_date_and_changes_a_role(open_page):
    players = [player(name, SIMPLE) for name in ("Maëlle", "Corentin", "Ysé", "Anne-Marie")]
    lines = [["", *(one.name for one in players)], *boxes(*players), sums("Total", "total", *players)]
    right, lines[5][1] = lines[5][1], 51
    page = open_page("/club/import", NARROW)
    games, dialog = page.locator("#games"), page.get_by_role("dialog")
    give(page, "yam.csv", as_csv(lines))
    page.get_by_role("button", name="Voir", exact=True).click(**PATIENT)
    expect(page.locator(".pointed")).to_have_text("51")
    expect(page.locator(".pointed")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("button", name="Corriger la cellule").click()
    page.keyboard.type(f"{right}\n")
    expect(games).to_contain_text(f"Maëlle {players[0].total}", **PATIENT)

    games.get_by_role("button", name="Indiquer la date").click()
    dialog.get_by_label("Date").fill("2023-12-25")
    dialog.get_by_role("button", name="Enregistrer").click()
    expect(games).to_contain_text("25 déc. 2023", **PATIENT)
    page.get_by_role("button", name="Colonne D").click()
    dialog.get_by_role("button", name="De côté").click()
    expect(games).not_to_contain_text("Ysé", **PATIENT)
    page.reload()
    expect(games).to_contain_text("25 déc. 2023", **PATIENT)
    page.get_by_role("button", name="Annuler mon dernier choix").click()
    expect(games).to_contain_text("Ysé", **PATIENT)

    page.get_by_role("button", name="Ajouter au club").click()
    expect(page.locator("#outcome")).to_have_text("1 partie ajoutée.", **PATIENT)
    give(page, "yam.csv", as_csv(lines))
    expect(games).to_contain_text("Déjà dans le club", **PATIENT)
    assert max(name.bounding_box()["height"] for name in games.locator("bdi").all()) < 30
    assert_nothing_clipped(page)
    assert_accessible(page)


def test_a_file_picked_while_another_is_being_read_takes_its_place(open_page):
    page, held = open_page("/club/import", NARROW), []
    page.route("**/preview", lambda route: held.append(route), times=1)
    with page.expect_request("**/preview"):
        give(page, "first.csv", b"Ada;Max\n612;655")
    give(page, "second.csv", b"Eva;Tom\n701;648")
    held[0].continue_()
    expect(page.locator("#games")).to_contain_text("Eva 701", **PATIENT)
