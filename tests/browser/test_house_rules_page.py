import random
import re

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import save_rules
from tests.families import family_rules
from yam.rules import (
    Bonus,
    Column,
    Difference,
    Step,
    built_in_rules,
    load_rules,
    rules_from_dict,
    rules_to_toml,
)

NAME = "Mémé & <b>Co</b>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def line(page, name):
    """Open a line of the form, and give its fields."""
    item = page.locator(f'[data-line="{name}"]')
    if item.locator(".panel").is_hidden():
        item.locator(".opener").click()
    return item


def start_saving(page, name=None):
    if page.locator("#keep").is_hidden():
        press(page, "Enregistrer…")
    if name:
        page.get_by_label("Nom de ces règles").fill(name)


def downloaded(page, name=None):
    start_saving(page, name)
    with page.expect_download() as download:
        page.locator("#download").click()
    press(page, "Fermer")
    return load_rules(download.value.path())


def save_as(page, name=None):
    start_saving(page, name)
    press(page, "Enregistrer")


def test_every_choice_reaches_the_preview_the_file_and_the_game(server, open_page):
    page = open_page("/", NARROW)
    page.goto("/house-rules")
    expect(page.locator("#finish")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight") < 1800
    line(page, "column.descente").get_by_role("button", name="Retirer").click()
    page.get_by_label("Ajouter une colonne").select_option("Libre")
    second = line(page, "column.libre_2")
    second.get_by_label("Nom sur la feuille").fill("Pari")
    second.get_by_label("Elle se remplit").select_option("à partir du milieu")
    second.get_by_label("Une case s’écrit").select_option(index=2)
    second.get_by_label("Son total").select_option("compte double")
    press(page, "Déplacer vers la gauche")
    suite = line(page, "row.suite")
    press(page, "Faire monter")
    page.keyboard.press("Enter")  # The focus follows the row.
    press(page, "Un lancer qui a ses propres points")
    suite.get_by_label("Dés", exact=True).fill("65432")
    suite.get_by_label("Points", exact=True).fill("25")
    page.get_by_label("Points pour Carré").fill("45")
    line(page, "row.carre").get_by_label("s’ajoute").select_option("+ les dés de la figure")
    line(page, "row.full").get_by_label("Cinq dés pareils").check()
    page.get_by_label("Ajouter une ligne").select_option("Une figure à vous…")
    line(page, "row.figure").get_by_label("Dés à obtenir").select_option("un carré et la face opposée")
    line(page, "row.figure").get_by_label("Somme à ne pas dépasser").fill("15")
    page.get_by_label("Total à atteindre", exact=True).fill("63")
    page.get_by_label("Points gagnés").fill("35")
    line(page, "growth").get_by_label("par point").fill("1")
    press(page, "Un palier de plus")
    line(page, "difference").get_by_label("Différence minimale").fill("0")
    page.get_by_label("Multipliée par").select_option(index=1)
    line(page, "sec").get_by_role("combobox").select_option("Tout lancer des cinq dés")
    page.locator("#cheat").get_by_label("Moins").uncheck()
    page.locator("#cheat").get_by_label("Yam").check()
    assert_nothing_clipped(page)
    assert_accessible(page)

    press(page, "Voir la feuille")
    expect(page.locator("#preview-words")).to_contain_text("Plus en Sec, Yam en Sec")
    heads = page.locator("#preview thead").first.locator("th")
    expect(heads).to_contain_text(["Libre", "Montée", "Pari", "Sec"])
    expect(heads.first).to_be_in_viewport()
    assert_nothing_clipped(page)
    press(page, "Modifier")
    expect(page.locator("#cheat")).to_be_in_viewport()

    rules = downloaded(page, NAME)
    assert [row.name for row in rules.rows[8:]] == ["suite", "carre", "full", "yam", "figure"]
    throws = {"carre": "33336", "full": "22222", "suite": "23456", "figure": "22225"}
    assert [rules.score(row, map(int, dice)) for row, dice in throws.items()] == [57, 30, 25, 20]
    assert rules.score("figure", [3, 3, 3, 3, 4]) == 0
    assert rules.columns[2] == Column("libre_2", "middle", label="Pari", announce=True, weight=2)
    assert (rules.bonus, rules.difference) == (Bonus(35, 63, (Step(73, 45),), 1), Difference("1", 0))
    assert (rules.name, rules.sec, rules.free_boxes) == (NAME, "all_five", ("sec.plus", "sec.yam"))

    start_saving(page)
    press(page, "Enregistrer et jouer")
    expect(page.locator("#play")).to_contain_text(NAME)
    page.locator("#play").click()
    page.wait_for_url(re.compile("/g/"))
    record = server.client.get(f"/api/games/{page.url.rpartition('/')[2]}/record").json()
    assert rules_from_dict(record["rules"]) == rules


def test_the_form_drops_no_key_of_the_rules_that_it_starts_from(open_page, tmp_path):
    page = open_page("/house-rules?rules=example:triple", DESKTOP)
    assert [column.weight for column in downloaded(page).columns] == [1, 2, 3]
    source, file = random.Random(13), tmp_path / "rules.toml"
    families = (family_rules(source, 6, 6, 8) for _ in range(3))
    for rules in (*map(built_in_rules, ("yatzy", "americain")), *families):
        file.write_text(rules_to_toml(rules))
        with page.expect_response("**/preview"):
            page.locator("[type=file]").set_input_files(file)
        assert downloaded(page) == rules


def test_saved_rules_are_edited_replaced_only_on_purpose_and_deleted(open_page):
    page = open_page("/house-rules?rules=simple", dark=True)
    save_as(page, NAME)
    expect(page.locator("#saved [role=status]")).to_contain_text(NAME)
    assert_accessible(page)
    page.get_by_label("Points pour Yam").fill("100")
    with page.expect_event("load"):
        save_as(page)
    expect(page.locator("#saved [role=status]")).to_be_in_viewport()

    with page.expect_event("load"):
        page.get_by_label("Partez du jeu").select_option("yatzy")
    save_as(page, "meme & <b>co</b>")
    expect(page.locator("#confirm")).to_contain_text(NAME)
    press(page, "Annuler")
    press(page, "Fermer")
    page.get_by_role("link", name="Modifier").click()
    expect(page.get_by_label("Points pour Yam")).to_have_value("100")

    save_as(page, "Mamie")
    with page.expect_event("load"):
        press(page, "Renommer")
    expect(page.locator("#saved h3")).to_have_text(["Mamie"])
    save_rules(page, {"name": "Mamie", "base": "yatzy"})
    save_as(page)
    expect(page.locator("#confirm")).to_contain_text("a reçu d’autres modifications")
    press(page, "Annuler")
    save_as(page, "yam des REINES")
    press(page, "Garder les deux")
    expect(page.locator("#keep-refusal")).to_contain_text("yam des REINES")
    press(page, "Fermer")

    press(page, "Supprimer")
    page.get_by_role("dialog").get_by_role("button", name="Supprimer").click()
    expect(page.locator("#saved")).to_have_count(0)


def test_a_wrong_number_and_a_bad_file_are_explained_and_a_good_file_loads(open_page, tmp_path):
    page = open_page("/house-rules")
    line(page, "yams").get_by_label("Points par Yam en plus").fill("100")
    expect(page.locator("#refusal")).to_contain_text("une seule colonne")
    page.get_by_label("Points pour Full").fill("0")
    press(page, "Enregistrer…")
    expect(page.get_by_label("Points pour Full")).to_be_focused()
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
    line(page, "column.descente").get_by_role("button", name="Retirer").click()
    expect(heads).to_have_count(3)
    before = downloaded(page, NAME)
    page.reload()
    expect(heads).to_have_count(3)
    expect(page.get_by_label("Points pour Carré")).to_have_value("45")
    assert downloaded(page) == before
    page.get_by_role("link", name="English").click()
    expect(page.get_by_label("Points for 4 of a kind")).to_have_value("45")
    press(page, "Save…")
    expect(page.get_by_label("Name of these rules")).to_have_value(NAME)
    page.goto("/house-rules?rules=complexe")
    expect(heads).to_have_count(4)
