import re

from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.club.playing import (
    ODD_NAMES,
    REINES,
    SHEETS,
    backup,
    play,
    start,
)
from tests.server.phones import Phone
from yam.table import Command


def check(page):
    assert_accessible(page)
    assert_nothing_clipped(page)


def test_a_games_page_and_its_correction_box_by_box(open_page, server):
    with Phone(server) as phone:
        boxes = {box.name: box.row.possible_points[0] for box in REINES.boxes}
        players = [{"name": name, "total": boxes} for name in (*ODD_NAMES[:2], "W" * 40)]
        path = f"/club/games/{phone.type_game({'Ada': 400}).json()['id']}/edit"
        game_id, key = phone.tell(path, date=None, players=players)["id"], phone.key
    page = open_page(None, NARROW, dark=True)
    page.context.add_cookies([{"name": "yam_club", "value": key, "domain": "yam.test", "path": "/"}])
    page.goto(f"/club/games/{game_id}")
    expect(page.locator(".sheet .name")).to_have_text([player["name"] for player in players])
    check(page)
    page.click("#edit")
    page.locator("summary").nth(1).click()
    page.locator("[data-box='libre.yam']").nth(1).fill("50")
    check(page)
    page.click("#save")
    expect(page.locator("#result tr").first).to_contain_text(ODD_NAMES[1])


def test_typing_a_paper_game_founds_the_club_and_it_can_be_deleted(open_page):
    page = open_page("/club", NARROW)
    check(page)
    page.get_by_role("link", name="Ajouter une partie sur papier").click()

    def type_game(total):
        for number, (name, points) in enumerate({"Hélène": total, "Zoé": "590"}.items(), 1):
            page.get_by_label(f"Joueur {number}", exact=True).fill(name)
            page.get_by_label(f"Total du joueur {number}").fill(points)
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
    page.get_by_label("Total du joueur 2").fill("650")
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
