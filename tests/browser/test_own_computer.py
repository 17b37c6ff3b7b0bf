"""The computer that runs Yam, with made-up adapters and no Numba. 127.0.0.2 is its address on the Wi-Fi."""

import os

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.checks import DESKTOP
from tests.browser.static_host import SHORT
from tests.serving import refusal

pytestmark = pytest.mark.slow

COMPUTER = """
import sys, ifaddr
sys.modules["numba"] = None
def adapter(name, ip):
    return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
ifaddr.get_adapters = lambda: [adapter("bridge100", "192.168.2.1"), adapter("en0", "192.168.1.20")]
"""


@pytest.fixture
def computer(start_server, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(COMPUTER)
    return start_server(env={"PYTHONPATH": os.pathsep.join([str(tmp_path), os.getenv("PYTHONPATH", "")])})


def test_its_screen_lets_phones_in_helps_them_through_and_shuts_them_out(open_page, computer):
    host = computer.new_game(["Zoé"], start=False)
    page = open_page(None, DESKTOP, on=computer)
    page.clock.install()
    page.goto(f"{computer.url}/g/{host.id}#token={host.token}")
    page.locator(".let-in").click()
    link, firewall = page.get_by_label("Lien", exact=True), page.get_by_text("Le pare-feu.")
    expect(link).to_have_value(f"http://192.168.1.20:{computer.port}/g/{host.id}")
    expect(firewall).to_be_hidden()
    page.clock.fast_forward(45_000)
    page.get_by_role("button", name="bridge100").click()
    expect(firewall).to_be_visible()
    expect(link).to_have_value(f"http://192.168.2.1:{computer.port}/g/{host.id}")

    computer.kill()
    computer.start()
    assert f"For phones: http://192.168.2.1:{computer.port}" in computer.log
    page.goto(computer.url)
    with connect(f"ws://127.0.0.2:{computer.port}{host.path}/live", proxy=None):
        page.get_by_role("button", name="Fermer l’accès aux téléphones").click()
        expect(page.get_by_role("button", name="Laisser entrer les téléphones")).to_be_visible()
    assert computer.client.get(f"{host.path}/invitation").json()["link"] is None


def test_without_numba_people_play_and_the_browser_does_the_thinking(open_page, computer):
    assert "Python 3.13" in computer.log
    host = computer.new_game(["Zoé"], start=False, rules=SHORT, hints=True)
    assert refusal(host.post("seats", {"bot": "queen"})) == (409, "numba_missing")
    host.do("start")
    host.do("throw")
    assert refusal(host.post("seats/0/hint")) == (409, "numba_missing")
    host.finish()

    page = open_page(f"/g/{host.id}/review", on=computer)
    expect(page.locator("#review")).to_be_visible()
    page.goto("/")
    page.select_option("#add-bot", "queen")
    page.click("#play")
    expect(page.locator("#game")).to_have_attribute("data-status", "playing")
    assert "table.html" in page.url
    assert computer.client.get("/club").is_success
    assert "Traceback" not in computer.log
