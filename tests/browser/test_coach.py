from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_nothing_clipped, assert_nothing_needed_is_covered
from tests.browser.playing import box, faces, hold, play_turns, sit, throw
from tests.browser.static_host import SHORT
from yam.i18n import language
from yam.rules import Sheet, Solitaire, hold_for, rules_from_dict
from yam.solver import Keep, Write, advise

COMPILING_MS = 120_000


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


def let_the_solver_wake(page):
    """A tutor that has thought for four seconds lets the move through, as it may on a busy machine."""
    page.click("#hint")
    page.click("#advice .tool")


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
    let_the_solver_wake(page)
    box(page, blunder.box).click()
    expect(page.locator("#prompt")).to_contain_text("en moyenne")
    page.click("#show-me")
    expect(page.locator("[data-state=written], [data-state=struck]")).to_have_count(0)
    page.click("#why")
    expect(page.locator(".reasons li")).to_have_count(3)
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
    let_the_solver_wake(page)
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
    page.click("#hint")
    expect(page.locator("#advice")).to_be_visible(timeout=COMPILING_MS)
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
    expect(stranger.locator(".grade")).to_be_visible(timeout=COMPILING_MS)
    expect(stranger.locator("#puzzles")).to_be_hidden()
    page.click("#review")
    page.click("#puzzles")
    expect(page.locator("#moment")).to_contain_text("Zoé")
    assert_accessible(page)
