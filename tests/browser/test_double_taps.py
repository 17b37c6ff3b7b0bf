"""A finger that bounces, on every control."""

import time
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.playing import box, sit, throw
from tests.browser.static_host import SHORT

GAP_S = 0.2

# Notes what gets past the guard. Links and forms would end the sweep, so they go nowhere.
_WATCH = """() => {
    window.reached = [], window.tried = new Set();
    document.addEventListener("pointerdown", () => reached.push("press"), true);
    document.addEventListener("click", event => {
        // A label passes its click on to its field.
        const passedOn = event.target.labels?.length && reached.includes("click");
        if (event.isTrusted && !passedOn) reached.push("click");
        if (event.target.closest("a, label:has([type=file]), #rematch, #change-players, #record, #today")) {
            event.preventDefault();
            event.stopPropagation();
        }
    }, true);
    document.addEventListener("submit", event => {
        if (event.target.method === "dialog") return;
        event.preventDefault();
        event.stopPropagation();
    }, true);
}"""
# The next control of a kind that has not been tried. What closes or ends something comes last.
_NEXT = """() => {
    reached.length = 0;
    const ends = control => control.matches("[data-closes], #close-pad, #confirm, #start");
    for (;;) {
        const dialog = document.querySelector("dialog[open]");
        const controls = "button, a[href], summary, label:has([type=checkbox], [type=radio])";
        const all = [...(dialog ?? document).querySelectorAll(controls)];
        for (const control of [...all.filter(each => !ends(each)), ...all.filter(ends)]) {
            const label = control.dataset.state ?? control.ariaLabel ?? control.textContent;
            const kind = `${dialog?.id} ${control.id || String(label).trim().split(/[ \\d]/)[0]}`;
            if (tried.has(kind) || control.disabled || control.closest("[data-repeats], [inert]")) continue;
            if (!control.checkVisibility()) continue;
            control.scrollIntoView({block: "center"});
            const {x, y, width, height} = control.getBoundingClientRect();
            const at = [x + width / 2, y + height / 2];
            if (!control.contains(document.elementFromPoint(...at))) continue;
            tried.add(kind);
            // What opened this dialog is tapped again, until the dialog has nothing left to try.
            if (dialog) tried.delete(window.opening);
            else window.opening = kind;
            return [kind, at];
        }
        if (!dialog) return null;
        dialog.close();
    }
}"""


@pytest.fixture
def open_page(open_page):
    return partial(open_page, bouncing=True)


class Finger:
    def __init__(self, page):
        self.page, self.devtools = page, page.context.new_cdp_session(page)

    def double_tap(self, x, y):
        """The taps carry their own times, so a busy machine cannot stretch the gap."""
        self.page.keyboard.press("Shift")  # Whatever came before was long ago.
        first_s = time.time() - 2 * GAP_S
        for at_s, slip in ((first_s, 0), (first_s + GAP_S, 6)):
            for kind, points in (("touchStart", [{"x": x + slip, "y": y}]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": at_s + 0.03 * (not points)}
                self.devtools.send("Input.dispatchTouchEvent", touch)
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def double_tap_on(self, control):
        control.scroll_into_view_if_needed()
        place = control.bounding_box()
        self.double_tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)


@pytest.mark.parametrize(
    ("where", "fewest"),
    [("/", 12), ("/adviser", 10), ("/house-rules?rules=simple", 12), ("lobby", 6), ("app", 12), ("real", 12)],
)
def test_every_control_takes_a_double_tap_for_one(open_page, server, where, fewest):
    if where.startswith("/"):
        page = open_page(where)
        page.wait_for_selector(".sheet:visible, #names input, .opener")
    else:
        dice = "real" if where == "real" else "app"
        page = sit(open_page, server.new_game(rules=SHORT, dice=dice, start=where != "lobby"))
    page.evaluate(_WATCH)
    finger, count = Finger(page), 0
    while found := page.evaluate(_NEXT):
        kind, place = found
        finger.double_tap(*place)
        assert page.evaluate("reached") == ["press", "click"], kind
        count += 1
    assert count >= fewest


def test_the_second_tap_does_not_reach_what_the_first_uncovers(open_page, server):
    player = server.new_game(["Zoé"], dice="real")
    page = sit(open_page, player)
    finger = Finger(page)
    finger.double_tap_on(box(page, "libre.plus"))
    finger.double_tap_on(page.locator("#keys [value='21']"))
    expect(box(page, "libre.plus")).to_have_text("21")
    expect(page.locator("#pad")).to_be_hidden()
    assert player.state()["seats"][0]["sheet"] == {"libre.plus": 21}

    page.goto("/house-rules")
    page.locator('[data-line="column.montee"] .opener').click()
    finger.double_tap_on(page.get_by_role("button", name="Retirer"))
    expect(page.locator("#columns b")).to_have_text(["Libre", "Descente", "Sec"])


def test_a_die_takes_quick_taps(open_page, server):
    page = sit(open_page, server.new_game(["Zoé"]))
    throw(page)
    page.evaluate(_WATCH)
    Finger(page).double_tap_on(page.locator("#dice button").first)
    assert page.evaluate("reached").count("press") == 2
