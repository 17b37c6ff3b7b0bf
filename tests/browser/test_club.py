import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.club.playing import (
    ODD_NAMES,
    REINES,
    SHEETS,
    add,
    backup,
    found_club,
    ledger,
    many_games,
    play,
    start,
    store,
)
from yam.club.members import links
from yam.live.keys import new_id
from yam.store import open_database
from yam.table import Command


@pytest.fixture
def new_club(server):
    """Make a club with these games from paper and these played, and return its secret link."""

    def make(*paper, played=()):
        key = new_id()
        with open_database(str(server.home / "yam.db")) as database:
            club = found_club(database, key, 1)
            if paper:
                add(database, club, ledger(*paper, rules="reines"))
            for game in played:
                store(database, club, game)
            return links.JOINING_PATH + links.keeper_link(database, club)

    return make


def enter(page, link):
    page.goto(link)
    page.wait_for_url("**/club")
    return page


def check(page):
    assert_accessible(page)
    assert_nothing_clipped(page)


def test_every_page_of_a_full_club(open_page, new_club):
    names = [*ODD_NAMES, "Marie-Christine", "W" * 40]
    best = ("2024-01-01", {name: 1200 - at for at, name in enumerate(names)})
    link = new_club(*many_games(24, names[:3]), best, played=[play(start(names[:2], REINES, dice="real"))])
    page = enter(open_page(None, NARROW), link)
    expect(page.locator("#ranking tbody tr")).to_have_count(6)
    expect(page.locator("#queen h2")).to_have_text(page.locator("#ranking tbody th").first.inner_text())
    expect(page.locator("#records")).to_contain_text("Partie la plus rapide à 2")
    assert page.locator("#ranking .scroll").evaluate("table => table.scrollWidth <= table.clientWidth")

    def check_with_large_type():
        assert_accessible(page)
        page.evaluate("document.documentElement.style.fontSize = '130%'")
        assert_nothing_clipped(page)

    check_with_large_type()
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)
    page.locator("#ranking").get_by_role("link", name="<b>x</b>").click()
    expect(page.locator("#duels tbody tr")).to_have_count(5)
    check_with_large_type()
    page.emulate_media(color_scheme="light")
    page.get_by_role("link", name="Ses parties").click()
    expect(page.locator(".past li")).to_have_count(20)
    check_with_large_type()
    page.get_by_role("link", name="Plus anciennes").click()
    expect(page.locator(".past li")).to_have_count(6)
    page.get_by_role("link", name="Historique").click()
    page.locator(".past a").first.click()
    expect(page.locator(".sheet")).to_have_count(2)
    check_with_large_type()


def test_typing_a_paper_game_founds_the_club_and_it_can_be_deleted(open_page):
    page = open_page("/club", NARROW)
    check(page)
    page.get_by_role("link", name="Ajouter une partie sur papier").click()

    def type_game(total):
        for number, (name, points) in enumerate({"Hélène": total, "Zoé": "590"}.items(), 1):
            page.get_by_label(f"Joueuse {number}", exact=True).fill(name)
            page.get_by_label(f"Total de la joueuse {number}").fill(points)
        page.get_by_role("button", name="Ajouter au club").click()

    type_game("6400")
    expect(page.get_by_role("alert")).to_contain_text("6400 est impossible")
    check(page)
    type_game("640")
    page.get_by_role("link", name="Ajouter une autre partie").click()
    type_game("640")
    page.get_by_label("C’est une autre partie").check()
    page.get_by_role("button", name="Ajouter au club").click()
    page.get_by_role("link", name="Modifier la partie").click()
    page.get_by_label("Total de la joueuse 2").fill("650")
    page.get_by_role("button", name="Enregistrer").click()
    expect(page.locator("#result tr").first).to_contain_text("650")
    page.go_back()
    expect(page.locator("#typed")).to_be_visible()
    page.go_forward()
    page.get_by_role("button", name="Supprimer la partie").click()
    check(page)
    page.click("dialog [value=yes]")
    expect(page.locator("#bin li")).to_contain_text("Zoé\xa0650")
    check(page)
    page.get_by_role("button", name="Restaurer").click()
    expect(page.locator("#bin")).to_contain_text("La corbeille est vide")
    page.get_by_role("link", name="Retour à l’historique").click()
    expect(page.locator(".past li")).to_have_count(2)


def test_upload_with_a_preview_then_download(open_page):
    page = open_page("/club/import", NARROW)
    picker = page.get_by_label("Fichier à importer")
    picker.set_input_files(SHEETS / "impossible-score.csv")
    expect(page.locator("#decisions")).to_contain_text("13")
    picker.set_input_files(SHEETS / "family-workbook.xlsx")
    expect(page.locator("#outcome")).to_have_text("2 nouvelles parties.")
    expect(page.locator("#games")).to_contain_text("254")
    check(page)
    page.get_by_role("button", name="Ajouter au club").click()
    expect(page.locator("#outcome")).to_have_text("2 parties ajoutées.")
    page.get_by_role("link", name="Voir le classement").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Excel").click()
    page.goto("/club/import")
    picker.set_input_files(download.value.path())
    expect(page.locator("#outcome")).to_contain_text("2 étaient déjà dans le club.")
    expect(page.get_by_role("button", name="Ajouter au club")).to_be_hidden()


def test_a_backup_past_the_upload_limit_goes_in_slices(open_page, tmp_path):
    ended = [play(start(["Ada"]), turns=1).play(Command("abandon")) for _ in range(3)]
    heavy = [{**game.record.to_dict(), "padding": "x" * 1_900_000} for game in ended]
    file = tmp_path / "yam.txt"
    file.write_bytes(backup(start(["Ada"]), *heavy, start(["Bea"])))
    page = open_page("/club/import", NARROW)
    page.get_by_label("Fichier à importer").set_input_files(file)
    expect(page.locator("#outcome")).to_have_text("3 nouvelles parties.")
    expect(page.locator("#warnings")).to_contain_text(re.compile(r"terminées\s: 2\."))
    page.get_by_role("button", name="Ajouter au club").click()
    expect(page.locator("#outcome")).to_have_text("3 parties ajoutées.")
    page.goto("/club/history")
    expect(page.locator(".past li")).to_have_count(3)


def test_renaming_merging_and_separating(open_page, new_club):
    page = enter(open_page(None, lang="en"), new_club(("", {"Zoé": 600, "Ada": 500}), ("", {"Zozo": 700})))
    games, name = page.locator(".figures dd").first, page.locator(".person")
    page.goto("/club/player?name=Zozo")
    page.get_by_label("New name").fill("ada")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("alert")).to_contain_text("already has a player called Ada")
    page.get_by_label("She is the same person as").select_option("Zoé")
    page.get_by_role("button", name="Merge").click()
    expect(games).to_have_text("2")
    page.get_by_label("New name").fill("Zaza")
    page.get_by_role("button", name="Rename").click()
    expect(name).to_have_text("Zaza")
    page.locator("form", has_text="Zozo").get_by_role("button", name="Separate").click()
    expect(name).to_have_text("Zozo")
    expect(games).to_have_text("1")
