import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import play_turns, save_rules, sit, start, throw, write_best
from tests.browser.static_host import SHORT


def state_behind(page, server):
    page.wait_for_url("**/g/*")
    return server.client.get(f"/api/games/{page.url.split('/')[-1]}").json()


def test_players_and_options_are_remembered_and_the_game_can_be_resumed(open_page, server):
    page = open_page()
    page.fill("#names input", "Hélène")
    page.click("#add-player")
    page.keyboard.type("Zoé")
    page.select_option("#add-bot", "novice")
    page.click("#other-games")
    page.check("[name=rules][value=sommes]")
    page.click("#options summary")
    page.get_by_label("Autre", exact=True).check()
    page.fill("[name=seconds]", "300")
    for label in ("Une case est barrée", "Autoriser les conseils"):
        page.get_by_label(label).check()
    page.click("#play")
    state = state_behind(page, server)
    assert [seat["name"] for seat in state["seats"]] == ["Hélène", "Zoé", "La Débutante"]
    assert state["rules"] == "sommes"
    assert state["settings"].items() >= {"clock_s": 300, "on_timeout": "strike", "hints": True}.items()
    throw(page)
    write_best(page)

    page.goto("/")
    expect(page.locator("#names input").nth(1)).to_have_value("Zoé")
    expect(page.locator("#chosen")).to_have_text("300 s · Conseils")
    expect(page.locator("#play")).to_contain_text("Yam des sommes")
    expect(page.locator("#names .bot")).to_contain_text("La Débutante")
    for address in ("/rules", "/print"):
        page.goto(address)
        expect(page.locator("#rules-picker select")).to_have_value("sommes")
    page.goto("/")
    page.click("#resume a")
    expect(page.locator("#action.throw")).to_contain_text("Zoé")


def test_the_address_fills_the_form(open_page, site):
    page = open_page(f"{site}index.html#names=Zoé,Inès&rules=classique&dice=real")
    expect(page.locator("#names input").last).to_have_value("Inès")
    expect(page.get_by_label("Vrais dés")).to_be_checked()
    page.goto(f"{site}index.html#rules=belote")
    expect(page.locator("#which-game .notice")).to_contain_text("belote")
    page.click("#play")
    expect(page.locator("#refusal")).to_have_text("Choisissez un jeu.")
    page.goto(f"{site}index.html#rules=Classique&bots=queen")  # She cannot throw real dice.
    page.click("#play")
    expect(
        page.locator('[data-viewed] [data-box="libre.chance"], [data-viewed][data-box$=chance]')
    ).to_be_visible()
    for name in ("Zoé", "Inès", "La Reine"):
        expect(page.locator("#game")).to_contain_text(name)


def test_a_refusal_keeps_what_was_typed(open_page):
    page = open_page()
    page.locator("#names input").press_sequentially("Hélène\n")
    page.keyboard.type("helene")
    page.click("#play")
    expect(page.locator("#refusal")).to_contain_text("déjà à cette table")
    expect(page.locator("#names input").nth(1)).to_have_value("helene")
    for _ in range(10):
        page.click("#add-player")
    expect(page.locator("#add-player")).to_be_disabled()


def test_new_game_sent_twice_makes_one_game(open_page, server):
    page, made = open_page(), []

    def lose_the_answer(route):
        request = route.request
        headers = {"Idempotency-Key": request.headers["idempotency-key"]}
        made.append(
            server.client.post("/api/games", json=request.post_data_json, headers=headers).json()["id"]
        )
        route.abort()

    page.route("**/api/games", lose_the_answer, times=1)
    page.click("#play")
    expect(page.locator("#refusal")).to_contain_text("Le serveur ne répond pas")
    page.click("#play")
    assert [state_behind(page, server)["id"]] == made


def test_the_language_follows_the_browser_until_it_is_switched(open_page):
    page = open_page("/rules?rules=yatzy", lang="en-GB")
    expect(page.locator("main")).to_contain_text("Two pairs of different faces.")
    page.get_by_role("link", name="Français").click()
    expect(page.locator("main")).to_contain_text("Deux paires de valeurs différentes.")
    page.get_by_role("link", name="Jouer avec ces règles").click()
    expect(page.locator("#play")).to_contain_text("Yatzy")
    expect(page.locator("#names input")).to_have_attribute("placeholder", "Votre prénom")


def test_house_rules_are_on_offer_and_can_be_read_during_play(open_page):
    page = open_page(None)
    columns = [{"name": "libre", "label": "<img src=x>"}, "sec"]
    bonus = {"points": 35, "threshold": 63}
    page.goto("/")
    save_rules(page, {"name": "<i>Chez nous</i>", "base": "reines", "columns": columns, "bonus": bonus})
    page.goto("/?rules=<i>Chez nous</i>")
    expect(page.locator("#play")).to_contain_text("<i>Chez nous</i>")
    page.click("#play")
    expect(page.locator("#sheets thead").first).to_have_text(re.compile("<img src=x>"))
    page.click("#open-menu")
    page.locator("#menu").get_by_role("button", name="Règles").click()
    expect(page.locator("#rules h2")).to_have_text("<i>Chez nous</i>")
    expect(page.locator("#rules")).to_contain_text(
        "35 points quand les chiffres d’une colonne atteignent 63."
    )


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({}, "There is no clock."),
        ({"order": "race", "clock_s": 5}, "A skip strikes a box."),
        ({"dice": "real", "clock_s": 5}, "rings after 20 s"),
    ],
)
def test_a_table_is_told_what_it_chose(open_page, server, settings, sentence):
    page = sit(open_page, server.new_game(start=False, **settings), lang="en")
    expect(page.locator("#agreed")).to_contain_text(sentence)


def test_a_wrong_code_says_so(open_page):
    page = open_page("/j/ZZZZZ")
    expect(page.locator("#code-form .notice")).to_contain_text("code")


def test_a_browser_without_storage_still_plays(open_page):
    page = open_page(None)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})")
    page.goto("/")
    page.click("#play")
    throw(page)
    page.reload()
    write_best(page)


def test_no_choice_is_dropped_in_silence_and_play_stays_in_view(open_page, server):
    page, names = open_page(size=(360, 560)), ["Hélène", "Zoé", "Inès"]
    page.locator("#names input").press_sequentially("\n".join(names))
    page.get_by_label("Vrais dés").check()
    page.select_option("#add-bot", "regular")
    page.click("#play")
    expect(page.locator("#refusal")).to_contain_text("Un robot ne peut pas lancer de vrais dés")
    page.get_by_label("Dés de l’appli").check()
    page.click("#options summary")
    page.get_by_label("♛ 5 s").check()
    expect(page.get_by_label("Course")).to_be_disabled()
    page.click("#play")
    state = state_behind(page, server)
    assert [seat["name"] for seat in state["seats"]] == [*names, "L’Habituée"]
    assert state["settings"]["clock_s"] == 5
    page.go_back()
    expect(page.locator("#resume a")).to_be_in_viewport()

    for _ in range(2):
        page.goto("/")
        page.click("#invite")
        assert [seat["name"] for seat in state_behind(page, server)["seats"]] == ["Hélène", "L’Habituée"]
    page.goto("/")
    expect(page.locator("#resume summary")).to_have_text("2 autres parties")
    expect(page.locator("#chosen")).to_have_text("5 s")
    expect(page.locator("#names input")).to_have_count(3)
    expect(page.locator("#play")).to_be_in_viewport(ratio=1)


def test_a_rematch_says_that_its_rules_were_edited(open_page):
    page = open_page()
    save_rules(page, SHORT)
    page.goto("/?rules=Éclair")
    start(page, "Zoé")
    save_rules(page, SHORT | {"columns": ["descente"]})
    play_turns(page, 3)
    expect(page.locator("#again")).to_contain_text("Une revanche garderait les anciennes")
