"""Play through the page, as a person would."""

import json

from playwright.sync_api import expect

from tests.serving import greedy_move

MY_SHEET = ".sheet[data-viewed]"

# Notes each passing message in `toasted`, since a busy machine could look only after it has gone.
TOAST_LOG = """
    window.toasted = [];
    new MutationObserver(changes => {
        const added = changes.flatMap(change => change.target.id === "toasts" ? [...change.addedNodes] : []);
        toasted.push(...added.map(toast => toast.textContent.replaceAll("\\u00a0", " ")));
    }).observe(document, {childList: true, subtree: true});
"""

# Notes each tone's pitch in `heard`, and each vibration in `felt`.
LISTENER = """() => {
    window.heard = [], window.felt = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        heard.push(this.frequency.value);
        start.call(this, at);
    };
    navigator.vibrate = pattern => felt.push(pattern);
}"""


def sit(open_page, player, **options):
    """A device that holds this player's seats, with the table in view."""
    page = open_page(f"/g/{player.id}#token={player.token}", on=player.server, **options)
    expect(page.locator("#game")).not_to_have_attribute("data-status", "loading")
    return page


def guests(server, names, **options):
    """A game under way in which each player has her own token. The first is the host."""
    host = server.new_game(names[:1], start=False, **options)
    players = [host, *(host.invite(name) for name in names[1:])]
    host.do("start")
    return players


def advance(players, turns):
    """Play some turns through the API. `players` holds each seat's token, or one token for all."""
    state = players[0].state()
    while turns and state["status"] == "playing":
        if not state["active"]:
            state = players[0].state()
            continue
        move = greedy_move(state)
        state = players[move["seat"] % len(players)].do(**move)
        turns -= move["do"] == "write"
    return state


def save_rules(page, rules):
    """Give this device's club some house rules."""
    send = """async rules => (await fetch("/api/club/rules", {
        method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify({rules})})).ok"""
    assert page.evaluate(send, rules)


def keep_app(page, url):
    """Visit the app once, and wait until it needs no network."""
    page.goto(url)
    page.wait_for_selector("html[data-offline-ready]", state="attached", timeout=60_000)


def start(page, *names):
    """Start a game from the home page."""
    for place, name in enumerate(names):
        if place:
            page.click("#add-player")
        page.locator("#names input").nth(place).fill(name)
    page.click("#play")
    page.wait_for_selector("#game[data-status=playing]")


def play_turns(page, turns):
    for _ in range(turns):
        throw(page)
        write_best(page)


def box(page, name):
    return page.locator(f'{MY_SHEET} [data-box="{name}"]')


def die(page, position):
    return page.locator("#dice button").nth(position)


def hold(page, position):
    """Hold or release one die alone, where a tap would take its whole face."""
    page.keyboard.press(f"Digit{position + 1}")


def faces(page):
    return page.evaluate("[...document.querySelectorAll('#dice .die')].map(die => Number(die.dataset.face))")


def held(page):
    pressed = page.evaluate("[...document.querySelectorAll('#dice button')].map(die => die.ariaPressed)")
    return [position for position, answer in enumerate(pressed) if answer == "true"]


def totals(page):
    return [int(text.replace("−", "-")) for text in page.locator("#players b").all_text_contents()]


def throw(page):
    """Tap Throw as soon as it is offered, and wait for the dice."""
    offered = """() => {
        const button = document.querySelector("#action.throw"), place = button?.getBoundingClientRect();
        return place?.width && JSON.stringify([place, button.dataset.step]);
    }"""
    place, step = json.loads(page.wait_for_function(offered).json_value())
    _click(page, place)
    page.wait_for_function("step => action.dataset.step !== step", arg=step)


def write_best(page):
    """Tap the box that scores most, and return its name and points."""
    offered = """() => {
        const legal = document.querySelectorAll("[data-viewed] [data-usable]:not([data-last])");
        window.best = [...legal].sort((a, b) => b.textContent - a.textContent)[0];
        return best && JSON.stringify([best.dataset.box, +best.textContent, best.getBoundingClientRect()]);
    }"""
    name, points, place = json.loads(page.wait_for_function(offered).json_value())
    _click(page, place)
    page.wait_for_function("() => ['written', 'struck'].includes(best.dataset.state)")
    return name, points


def _click(page, place):
    """Unlike a locator's click, this does not wait two frames for the element to settle."""
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)


def expect_toast(page, text):
    page.wait_for_function("text => toasted.some(toast => toast.includes(text))", arg=text)


def use_menu(page, label, group=None, confirm=False):
    page.click("#open-menu")
    place = page.locator(f'#menu details[aria-label="{group}"]' if group else "#menu")
    if group and place.get_attribute("open") is None:
        place.locator("summary").click()
    place.get_by_role("button", name=label).click()
    if confirm:
        page.click("#confirm")
