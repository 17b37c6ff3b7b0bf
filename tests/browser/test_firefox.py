"""A whole game in Firefox, which is driven over WebDriver BiDi since Debian has no driver for it."""

import json
import re
import subprocess

import pytest
from websockets.sync.client import connect

from tests.browser.static_host import SHORT
from tests.programs import find_program
from tests.serving import wait_until
from yam.rules import Sheet, rules_from_dict

# Whatever Firefox would fetch by itself goes to a closed port of this computer.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, socket):
        self._socket, self.errors = socket, []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self._ask("browsingContext.getTree")["contexts"][0]["context"]}

    def _ask(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(60)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def read(self, selector, expression):
        """Wait for an element, and give the value of an expression about `found`."""
        script = f"(found => found && JSON.stringify([{expression}]))(document.querySelector({selector!r}))"

        def value():
            answer = self._ask("script.evaluate", expression=script, target=self._tab, awaitPromise=False)
            return answer["result"].get("value")

        wait_until(value, selector)
        return json.loads(value())[0]

    def click(self, selector):
        place = self.read(selector, "found.getBoundingClientRect()")
        x, y = (round(place[start] + place[size] / 2) for start, size in (("x", "width"), ("y", "height")))
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {
            "type": "pointer",
            "id": "mouse",
            "actions": [{"type": "pointerMove", "x": x, "y": y}, *press],
        }
        self._ask("input.performActions", actions=[mouse], **self._tab)


@pytest.fixture
def firefox(tmp_path):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    (tmp_path / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    command = [find_program("firefox-esr", "firefox"), *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))[0]
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_whole_game_passes_on_a_server_with_its_icons_drawn(firefox, server):
    rules, sheet = rules_from_dict(SHORT), {}
    player = server.new_game(["Zoé"], rules=SHORT)
    firefox.open(f"{server.url}/g/{player.id}#token={player.token}")
    assert firefox.read("#game[data-status=playing] #open-menu svg", "found.getBBox().width") > 10
    for _ in rules.boxes:
        firefox.click("#tray:has([data-blank]) #action.throw")
        dice = firefox.read(
            "#dice:not([data-blank])", "[...found.querySelectorAll('.die')].map(die => +die.dataset.face)"
        )
        name = firefox.read("[data-viewed] [data-usable]:not([data-last])", "found.dataset.box")
        firefox.click(f'[data-viewed] [data-box="{name}"]')
        sheet[name] = rules.score(name, dice)
    assert firefox.read("#ranking b", "found.textContent") == str(Sheet(rules, sheet).total)
    assert firefox.errors == []
