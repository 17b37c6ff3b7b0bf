from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.playing import LISTENER, advance, box, die, expect_toast, guests, sit, throw


def mute(page, label):
    page.click("#open-menu")
    page.locator("#preferences").get_by_label(label).uncheck()
    page.keyboard.press("Escape")


def test_gri_gris_land_on_a_rival_never_catch_a_tap_and_can_be_muted(open_page, server):
    target, witch = (sit(open_page, player) for player in guests(server, ["Hélène", "Zoé"]))
    witch.click("#charm")
    assert_accessible(witch)
    witch.get_by_role("button", name="Poupée vaudou").click()
    expect_toast(target, "Zoé plante une aiguille")
    witch.get_by_role("button", name="Ces dés sont pipés").click()
    expect_toast(target, "Zoé à Hélène : « Ces dés sont pipés ! »")
    for layer in ("#effects", "#toasts"):
        expect(target.locator(layer)).to_have_css("pointer-events", "none")

    mute(target, "Gri-gris")
    witch.evaluate("for (const at of [8, 2, 2, 2]) charms.children[at].click()")
    expect_toast(witch, "Les esprits ont besoin de souffler")
    throw(target)
    assert not any("chat noir" in text or "talent" in text for text in target.evaluate("toasted"))
    box(target, "libre.1").click()
    expect(witch.locator("#charms")).to_be_hidden()


def test_sound_and_vibration_can_be_turned_off(open_page, server):
    page = sit(open_page, server.new_game(["Zoé"]))
    page.evaluate(LISTENER)
    throw(page)
    page.wait_for_function(
        "() => (document.querySelector('#dice button').click(), heard.length && felt.length)"
    )
    mute(page, "Son")
    mute(page, "Vibreur")
    page.reload()
    page.evaluate(LISTENER)
    die(page, 1).click()
    throw(page)
    assert page.evaluate("[heard, felt]") == [[], []]


def test_a_yam_is_celebrated(open_page, server):
    player = server.new_game([f"Reine {number}" for number in range(8)])
    page = sit(open_page, player)
    page.evaluate(
        "new MutationObserver(() => window.cheer ??= effects.querySelector('.cheer')?.textContent)"
        ".observe(effects, {childList: true})"
    )
    state = player.state()
    while len(set(dice := (seat := state["seats"][state["active"][0]])["dice"])) != 1:
        if dice and not seat["can_hold"]:
            state = advance([player], 1)
        else:
            hold = [at for at, face in enumerate(dice) if face == max(dice, key=dice.count)]
            state = player.do("throw", state["active"][0], step=seat["step"], hold=hold)
    assert page.wait_for_function("() => window.cheer").json_value() == "Yam\u00a0!"


def test_the_screen_stays_awake_from_her_first_tap_until_the_end(open_page, server):
    player, page = server.new_game(["Zoé"]), open_page(None)
    page.add_init_script(
        """const lock = {release: () => window.awake = false};
        navigator.wakeLock = {async request() {
            window.awake = window.event?.type === "click";  // As on an iPhone.
            if (!awake) throw new DOMException("", "NotAllowedError");
            return lock;
        }}"""
    )
    page.goto(f"/g/{player.id}")
    page.wait_for_function("() => window.awake === false")
    page.click("#dice")
    page.wait_for_function("() => window.awake")
    player.do("abandon")
    page.wait_for_function("() => window.awake === false")
