import re

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import save_rules
from yam.rules import Bonus, built_in_rules, load_rules, rules_from_dict

NAME = "Mémé & <b>Co</b>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page):
    with page.expect_download() as download:
        page.locator("#download").click()
    return load_rules(download.value.path())


def save_as(page, name):
    page.get_by_label("Nom de ces règles").fill(name)
    press(page, "Enregistrer")


def test_every_choice_reaches_the_preview_the_file_and_the_game(server, open_page):
    page = open_page("/house-rules", NARROW)
    press(page, "Retirer Descente de la feuille")
    page.get_by_label("Ajouter une colonne").select_option("Libre")
    press(page, "Faire monter Libre 2")
    for move in ("Faire monter Suite", "Faire monter Suite", "Faire descendre Carré"):
        press(page, move)
    page.get_by_label("Ajouter une ligne").select_option("Brelan")
    page.get_by_label("Points pour Carré").fill("45")
    page.get_by_label("Dés ajoutés pour Carré").select_option("+ les dés de la figure")
    page.get_by_label("Cinq dés pareils").check()
    page.get_by_label("Total à atteindre").fill("63")
    page.get_by_label("Points gagnés").fill("35")
    page.get_by_label("Tout lancer des cinq dés").check()
    page.locator("#cheat").get_by_label("Moins").uncheck()
    page.locator("#cheat").get_by_label("Yam").check()

    expect(page.locator("#preview-words")).to_contain_text("Sec · Plus, Sec · Yam")
    heads = page.locator("#preview thead").first.locator("th")
    expect(heads).to_have_text(["Libre", "Montée", "Libre 2", "Sec"])
    assert_nothing_clipped(page)
    assert_accessible(page)

    page.get_by_label("Nom de ces règles").fill(NAME)
    rules = downloaded(page)
    assert [row.name for row in rules.rows[8:]] == ["suite", "full", "carre", "yam", "brelan"]
    assert (rules.score("carre", [3, 3, 3, 3, 6]), rules.score("full", [2] * 5)) == (57, 30)
    assert (rules.name, rules.bonus, rules.sec) == (NAME, Bonus(35, 63), "all_five")
    assert rules.free_boxes == ("sec.plus", "sec.yam")

    press(page, "Enregistrer et jouer")
    expect(page.locator("#chosen")).to_contain_text(NAME)
    page.locator("#play").click()
    page.wait_for_url(re.compile("/g/"))
    record = server.client.get(f"/api/games/{page.url.rpartition('/')[2]}/record").json()
    assert rules_from_dict(record["rules"]) == rules


def test_the_form_alone_changes_nothing_in_the_rules_that_it_starts_from(open_page):
    page = open_page(None, DESKTOP)
    for name in ("sommes", "yatzy"):
        page.goto(f"/house-rules?rules={name}")
        page.get_by_label("Nom de ces règles").fill(name)
        assert downloaded(page) == built_in_rules(name)


def test_saved_rules_are_edited_replaced_only_on_purpose_and_deleted(open_page):
    page = open_page("/house-rules?rules=simple", dark=True)
    save_as(page, NAME)
    expect(page.locator("#saved [role=status]")).to_contain_text(NAME)
    assert_accessible(page)
    page.get_by_label("Points pour Yam").fill("100")
    with page.expect_event("load"):
        press(page, "Enregistrer")
    expect(page.locator("#saved [role=status]")).to_be_in_viewport()

    with page.expect_event("load"):
        page.get_by_label("Partir de").select_option("yatzy")
    save_as(page, "meme & <b>co</b>")
    expect(page.get_by_role("dialog")).to_contain_text(NAME)
    press(page, "Annuler")
    page.get_by_role("link", name="Modifier").click()
    expect(page.get_by_label("Points pour Yam")).to_have_value("100")

    save_as(page, "Mamie")
    with page.expect_event("load"):
        press(page, "Renommer")
    expect(page.locator("#saved h3")).to_have_text(["Mamie"])
    save_rules(page, {"name": "Mamie", "base": "yatzy"})
    press(page, "Enregistrer")
    expect(page.get_by_role("dialog")).to_contain_text("a reçu d’autres modifications")
    press(page, "Annuler")
    save_as(page, "yam des REINES")
    press(page, "Garder les deux")
    expect(page.locator("#refusal")).to_contain_text("yam des REINES")

    press(page, "Supprimer")
    page.get_by_role("dialog").get_by_role("button", name="Supprimer").click()
    expect(page.locator("#saved")).to_have_count(0)


def test_a_wrong_number_and_a_bad_file_are_explained_and_a_good_file_loads(open_page, tmp_path):
    page = open_page("/house-rules")
    page.get_by_label("Points pour Full").fill("0")
    expect(page.locator("#refusal")).to_contain_text(re.compile("Points pour Full.* de 1 à 500"))

    file = tmp_path / "Chez Papi.toml"
    file.write_text('base = "reines"\nsec = "jamais"\n')
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("#file-refusal")).to_contain_text("jamais")
    file.write_text(
        'columns = [{ name = "x", order = "up", sec = true, label = "<i>Dure</i>" }]\n'
        'rows = [{ name = "mini", pattern = "straight", count = 3, start = 2, add = "matched" }]\n'
    )
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("#preview thead th")).to_have_text(["<i>Dure</i>"])
    expect(page.locator("#refusal")).to_be_hidden()
    assert downloaded(page) == load_rules(file)


def test_a_draft_survives_a_reload_and_a_change_of_language_but_not_a_fresh_start(open_page):
    page = open_page("/house-rules", NARROW)
    heads = page.locator("#preview thead").first.locator("th")
    page.get_by_label("Points pour Carré").fill("45")
    press(page, "Retirer Descente de la feuille")
    page.get_by_label("Nom de ces règles").fill(NAME)
    expect(heads).to_have_count(3)
    before = downloaded(page)
    page.reload()
    expect(heads).to_have_count(3)
    expect(page.get_by_label("Points pour Carré")).to_have_value("45")
    assert downloaded(page) == before
    page.get_by_role("link", name="English").click()
    expect(page.get_by_label("Points for 4 of a kind")).to_have_value("45")
    expect(page.get_by_label("Name of these rules")).to_have_value(NAME)
    page.goto("/house-rules?rules=complexe")
    expect(heads).to_have_count(4)
