import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    NARROW,
    assert_accessible,
    assert_nothing_clipped,
    assert_nothing_needed_is_covered,
)
from tests.browser.playing import (
    box,
    expect_toast,
    faces,
    held,
    hold,
    keep_app,
    play_turns,
    save_rules,
    sit,
    throw,
)
from tests.browser.static_host import SHORT
from tests.bundling import ROOT
from tests.serving import wait_until
from tests.solver.plain_network import random_network
from tests.solver.samples import UNLEARNT
from yam.i18n import language
from yam.rules import Sheet, Solitaire, hold_for, load_rules, rules_from_dict, rules_to_dict
from yam.solver import Keep, Write, advise
from yam.solver.networks.files import write_network

WRITTEN = re.compile("written|struck")


def options_for(dice):
    return advise(Solitaire.at(Sheet(rules_from_dict(SHORT)), dice, 1)).options


def answer(page, dice, option):
    if isinstance(option, Write):
        return page.click(f'#board [data-box="{option.box}"]')
    for face in set(option.faces):
        first, *_ = alike = page.locator(f'#felt button[aria-label="{face}"]').all()
        first.click()
        expect(alike[-1]).to_have_attribute("aria-pressed", "true")
        for spare in alike[: dice.count(face) - option.faces.count(face)]:
            page.wait_for_timeout(300)  # Any sooner, and it is part of the same gesture.
            spare.click()
    return page.click("#rethrow")


def test_with_no_server_a_newcomer_is_taught_warned_and_asked_again(open_page, site):
    page = open_page(f"{site}adviser.html?rules=Éclair")
    page.click('[data-box="libre.6"]')
    page.locator("#keys").get_by_text("18").click()
    page.goto(f"{site}?rules=Éclair")
    expect(page.locator("#puzzles")).to_be_hidden()
    page.click("#options summary")
    page.check("#tutor input")
    page.click("#play")
    expect(page.locator("#tip")).to_contain_text("Lancez les dés")
    throw(page)
    expect(page.locator("#tip")).to_contain_text("Touchez les dés à garder")
    assert_nothing_needed_is_covered(page)

    # Whatever the dice, the worst box of these rules costs over 4 points.
    options = options_for(dice := faces(page))
    blunder = [option for option in options if isinstance(option, Write)][-1]
    box(page, blunder.box).click()
    expect(page.locator("#prompt")).to_contain_text("en moyenne")
    page.click("#show-me")
    expect(page.locator("[data-state=written], [data-state=struck]")).to_have_count(0)
    page.click("#advice")
    expect(page.locator(".reasons li")).to_have_count(3)
    assert_accessible(page)
    page.click(".to-adviser")
    expect(page.locator("#best li").first).to_be_visible()
    assert page.eval_on_selector_all("#slots .die", "all => all.map(die => +die.dataset.face)") == dice
    page.fill("#target input", "60")
    page.keyboard.press("Enter")
    likeliest = advise(Solitaire.at(Sheet(rules_from_dict(SHORT)), dice, 1), target=60).options[0]
    expect(page.locator("#best .cost").first).to_have_text(language("fr").percent(likeliest.chance))
    page.click("#best .primary")
    page.click("#lent a")
    expect(page.locator('[data-box="libre.6"]')).to_have_text("18")
    page.go_back()
    page.go_back()
    box(page, blunder.box).click()
    page.click("#insist")
    expect(page.locator("#tip")).to_contain_text("Mauvaise case")
    page.click("#open-menu")
    page.uncheck("#tutor input")
    page.keyboard.press("Escape")
    play_turns(page, 2)
    expect(page.locator("#ranking")).to_contain_text("avec conseils")

    page.goto(site)
    page.click("#puzzles")
    met = []
    for _visit in range(2):
        page.wait_for_selector("#puzzle:visible")
        while page.locator("#puzzle").is_visible():
            count = page.text_content("#count")
            if "Tour 1," in page.text_content("#moment"):
                answer(page, dice, options[0] if met else blunder)
                met.append(page.text_content("#outcome"))
            else:
                page.locator("#board .box:enabled").first.click()
            page.click("#next")
            expect(page.locator("#count")).not_to_have_text(count)
            page.wait_for_selector("#puzzle, #done")
        page.reload()
    assert [text[:9] for text in met] == ["Pas encor", "Bien joué"]
    assert all(kept["turn"] > 1 for kept in page.evaluate("JSON.parse(localStorage['yam.puzzles']).puzzles"))

    page.goto(site)
    page.click("#play")
    throw(page)
    expect(page.locator("#tip")).to_have_count(0)


def test_on_a_server_the_tutor_stops_a_bad_hold_and_only_her_own_seat_gives_puzzles(server, open_page):
    cost = 0
    while cost < 5:
        game = server.new_game(["Zoé"], rules=SHORT, hints=True)
        options = options_for(game.do("throw")["seats"][0]["dice"])
        worst = [option for option in options if isinstance(option, Keep)][-1]
        cost = options[0].expected - worst.expected
    page = sit(open_page, game)
    page.click("#open-menu")
    page.check("#tutor input")
    page.keyboard.press("Escape")
    for position in hold_for(faces(page), worst.faces):
        hold(page, position)
    page.click("#action")
    page.click("#think")
    assert_nothing_clipped(page)
    (seat,) = game.state()["seats"]
    assert (seat["throws"], seat["hinted"]) == (1, True)
    page.click("#action")
    page.click("#insist")
    page.wait_for_function("step => action.dataset.step !== step", arg=str(seat["step"]))
    game.finish()

    stranger = open_page(f"/g/{game.id}/review")
    expect(stranger.locator(".grade")).to_be_visible()
    expect(stranger.locator("#puzzles, #to-work-on")).to_have_count(0)
    page.click("#review")
    page.click("#puzzles")
    expect(page.locator("#moment")).to_contain_text("Zoé")
    assert_accessible(page)


def test_on_a_server_a_hinted_games_review_leads_to_what_she_should_work_on(open_page):
    page = open_page()
    save_rules(page, SHORT)
    page.goto("/index.html#names=Zoé&rules=Éclair&bots=novice")
    page.click("#options summary")
    page.check("[name=hints]")
    page.click("#play")
    for row in ("yam", "6", "chance"):
        throw(page)
        page.click("#hint")
        expect(page.locator("#advice")).to_be_visible()
        box(page, f"libre.{row}").click()
        expect(page.locator(f'[data-box="libre.{row}"]').first).to_have_attribute("data-state", WRITTEN)
    page.click("#review")
    page.click("#to-work-on")
    expect(page.locator("#work-on .habit")).to_contain_text("dans votre dernière partie")


def with_the_tutor(page):
    page.click("#open-menu")
    page.check("#tutor input")
    page.keyboard.press("Escape")


@pytest.mark.parametrize("size", [NARROW, (360, 740)])
def test_a_hint_shows_the_best_move_alone_and_hides_no_score(open_page, server, size):
    game = server.new_game(["Zoé", "Léa"], hints=True)
    page = sit(open_page, game, size=size)
    scores = (
        "[...document.querySelectorAll('[data-viewed] .box')].map(box => box.getBoundingClientRect().bottom)"
    )
    best = None
    while not isinstance(best, Write):
        throw(page)
        seat, before = game.state()["seats"][0], page.evaluate(scores)
        best = advise(Solitaire.at(Sheet(load_rules()), seat["dice"], seat["throws"])).options[0]
        page.click("#hint")
        expect(page.locator("#advice")).to_be_visible()
        assert page.evaluate(scores) == before
        assert_nothing_needed_is_covered(page)
        assert (
            page.evaluate("players.getBoundingClientRect().right <= advice.getBoundingClientRect().left")
            or size[1] > 640
        )
        if isinstance(best, Keep):
            assert sorted(seat["dice"][at] for at in held(page)) == list(best.faces)
            expect(page.locator("[data-advice]")).to_have_count(0)
    expect(page.locator("[data-advice]")).to_have_attribute("data-box", best.box)
    assert_accessible(page)
    assert_nothing_clipped(page)
    assert [seat["hinted"] for seat in game.state()["seats"]] == [True, False]
    box(page, best.box).click()
    expect(page.locator("#advice, [data-advice]")).to_have_count(0)


def test_a_slow_tutor_still_checks_and_the_clock_waits_for_its_question(open_page, server):
    game = server.new_game(["Zoé"], hints=True, clock_s=600)
    page, downloads = open_page(None, new=True), []
    page.clock.install()
    page.route("**/networks/*.bin", lambda route: downloads.append(route))
    page.goto(f"/g/{game.id}#token={game.token}")
    with page.expect_request("**/networks/*.bin"):
        with_the_tutor(page)
    throw(page)
    blunder = advise(Solitaire.at(Sheet(load_rules()), faces(page), 1)).options[-1]
    box(page, blunder.box).click()
    expect(page.locator("#prompt")).to_contain_text("vérifie ce coup")
    wait_until(lambda: game.state()["paused"], "the clock to stop")
    page.clock.fast_forward(4500)
    downloads[0].continue_()
    expect(page.locator("#prompt")).to_contain_text("vous coûterait")
    wait_until(lambda: game.state()["paused"], "the clock to stay stopped")
    assert game.state()["seats"][0]["sheet"] == {}
    page.click("#insist")
    expect(box(page, blunder.box)).to_have_attribute("data-state", WRITTEN)
    assert not game.state()["paused"]


def test_rules_get_no_verdict_until_they_are_learnt_and_the_phone_then_keeps_the_network(
    open_page, start_server, tmp_path
):
    rules = rules_to_dict(UNLEARNT) | {"name": "Mamie"}
    server, page = start_server(), open_page(None, service_workers="allow")
    keep_app(page, server.url)
    save_rules(page, rules)
    game = server.new_game(["Zoé"], rules=rules, hints=True)
    page.goto(f"{server.url}/g/{game.id}#token={game.token}")
    with_the_tutor(page)
    throw(page)
    page.locator("[data-viewed] [data-usable]").first.click()
    expect_toast(page, "pas encore appris")
    expect(page.locator("[data-last]")).to_have_count(1)
    assert not game.finish()["seats"][0]["hinted"]
    page.click("#review")
    expect(page.locator("#waiting [role=alert]")).to_contain_text("apprend")
    page.goto(f"{server.url}/puzzles.html")
    expect(page.locator("#done [role=alert]")).to_contain_text("apprend")

    (folder := tmp_path / "home/networks").mkdir(exist_ok=True)
    write_network(random_network(UNLEARNT), folder / f"{UNLEARNT.fingerprint}.network")
    page.goto(server.url)
    stored = """() => new Promise(resolve => {
      const opening = indexedDB.open("yam-networks");
      opening.onsuccess = () => {
        const counting = opening.result.transaction("networks").objectStore("networks").count();
        counting.onsuccess = () => resolve(counting.result);
      };
    })"""
    wait_until(lambda: page.evaluate(stored), "the network to be kept")
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{server.url}/adviser.html?rules=Mamie")
    page.wait_for_selector(".sheet")
    page.keyboard.type("12346")
    expect(page.locator("#method")).to_have_text("Estimation")


def test_her_costliest_habit_comes_with_its_own_puzzles_and_the_bots_levels(open_page, site):
    page = open_page(f"{site}#names=Zoé&rules=Éclair")
    page.click("#play")
    for game in range(2):
        if game:
            page.click("#rematch")
            page.wait_for_selector("#game[data-status=playing]")
        for row in ("yam", "6", "chance"):
            throw(page)
            box(page, f"libre.{row}").click()
            expect(page.locator(f'[data-box="libre.{row}"]')).to_have_attribute("data-state", WRITTEN)
    page.wait_for_selector("#ranking")
    page.click("#review")
    page.click("#to-work-on")
    habit = page.locator("#work-on .habit")
    expect(habit).to_contain_text("sur vos 2 dernières")
    lessons = page.evaluate("Object.values(JSON.parse(localStorage['yam.lessons']))")
    costs = {
        name: sum(each["costs"].get(name, 0) for each in lessons) / 2 for name in ("early", "strike", "box")
    }
    assert habit.get_attribute("data-habit") == max(costs, key=costs.get)
    expect(page.locator("#work-on text.mark")).to_have_text(
        ["La Débutante", "L’Habituée", "L’Experte", "La Reine"]
    )
    assert_accessible(page)
    assert_nothing_clipped(page)
    name = habit.locator("b").text_content()
    page.click("#practise")
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("#moment")).to_contain_text("Zoé")
    kept = page.evaluate("JSON.parse(localStorage['yam.puzzles']).puzzles")
    assert {puzzle["habit"] for puzzle in kept} == {max(costs, key=costs.get)}


def test_a_puzzle_that_release_1_1_stored_is_asked_unless_its_move_was_no_mistake(open_page, site):
    position = {"sheet": {}, "dice": [2, 2, 5, 5, 5], "throw": 1, "sec": True}
    stored = {"rules": load_rules().fingerprint, "name": "Zoé", "turn": 1, "position": position}
    sound = {"write": "sec.full", "points": 30, "expected": 600, "reason": "sec"}
    greedy = {"keep": [5, 5, 5], "expected": 600, "aims": [{"row": "yam", "points": None, "chance": 0.09}]}
    puzzles = [stored | {"id": f"game 0 {rank}", "played": move} for rank, move in enumerate((sound, greedy))]
    page = open_page(site)
    page.evaluate(
        "puzzles => localStorage['yam.puzzles'] = JSON.stringify({waiting: [], noted: [], puzzles})", puzzles
    )
    page.goto(f"{site}puzzles.html")
    expect(page.locator("#count")).to_have_text("1 / 1")
    page.click('#board [data-box="sec.full"]')
    expect(page.locator("#moves")).to_contain_text("Espérer le Yam en Montée")
    page.click("#next")
    expect(page.locator("#done")).to_be_visible()
    expect(page.locator("#again")).to_have_count(0)


def test_a_stored_deck_gives_the_puzzles_of_one_habit_and_remembers_those_solved(open_page, site):
    page = open_page(site)
    deck = (ROOT / "tests/formats/3/puzzles.json").read_text("utf-8")
    page.evaluate("deck => localStorage['yam.puzzles'] = deck", deck)
    page.goto(f"{site}puzzles.html#habit=sec")
    expect(page.locator("#count")).to_have_text("1 / 1")
    page.click('#board [data-box="sec.full"]')
    after = page.evaluate("JSON.parse(localStorage['yam.puzzles'])")
    assert ([each["habit"] for each in after["puzzles"]], after["solved"]) == (
        ["hold"],
        ["c 0 1.1", "b 0 1.1"],
    )
