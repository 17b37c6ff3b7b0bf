"""Whole games in WebKit, the engine nearest to an iPhone's."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.static_host import SHORT
from tests.programs import find_program
from yam.rules import Sheet, rules_from_dict

# Selenium's WebKit driver trips over a deprecation of Selenium's own.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture
def display():
    command = [find_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display):
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment |= {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=environment)
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.set_window_size(450, 640)
        yield driver


class Safari:
    def __init__(self, driver):
        self.driver = driver

    def wait(self, check, what=""):
        return WebDriverWait(self.driver, 60, 0.02, [WebDriverException]).until(lambda _: check(), what)

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def watch_for_errors(self):
        self.driver.execute_script(
            "window.errors = [];"
            "for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation'])"
            "  addEventListener(type, event => errors.push(String(event.message ?? event.reason ?? type)));"
        )

    def throw(self):
        self.find("#tray:has([data-blank][data-own]) #action.throw").click()
        self.find("#dice:not([data-blank])")

    def dice(self):
        return self.driver.execute_script(
            "return [...document.querySelectorAll('#dice .die')].map(die => Number(die.dataset.face))"
        )

    def write_and_finish(self, rules):
        """Write the dice that are thrown, then the first throw of every turn. Returns the total."""
        sheet = {}
        for turn in range(len(rules.boxes)):
            if turn:
                self.throw()
            dice, box = self.dice(), self.find("[data-own] [data-usable]:not([data-last])")
            name = box.get_attribute("data-box")
            box.click()
            sheet[name] = rules.score(name, dice)
            self.find(f"[data-own] [data-box='{name}']:is([data-state=written], [data-state=struck])")
        assert self.driver.execute_script("return errors") == []
        return str(Sheet(rules, sheet).total).replace("-", "−")

    def version(self):
        return self.find("[rel=stylesheet]").get_attribute("href").split("/")[-2]


def test_a_whole_game_passes_on_a_server(webkit, server):
    safari = Safari(webkit)
    rules = SHORT | {"columns": ["libre", "sec"]}
    player = server.new_game(["Zoe"], rules=rules)
    webkit.get(f"{server.url}/g/{player.id}#token={player.token}")
    safari.find("#action.throw")
    safari.watch_for_errors()
    safari.throw()
    safari.find("#dice button").click()
    safari.find("#dice [aria-pressed=true]")
    safari.find("#action.closing").click()
    safari.find("[data-box='sec.6'][data-state=closed]")
    total = safari.write_and_finish(rules_from_dict(rules))
    assert "7" in safari.find("#fairness.success").text
    assert safari.find("#ranking b").text == total


def test_a_game_against_the_queen_survives_its_host_a_reload_and_an_update(webkit, static_host):
    safari, waiting = Safari(webkit), "return navigator.serviceWorker.ready.then(app => Boolean(app.waiting))"
    webkit.get(f"{static_host.url}#rules=Éclair&bots=queen")
    safari.find("html[data-offline-ready]")
    first = safari.version()
    static_host.stop()
    webkit.refresh()
    safari.wait(lambda: "Éclair" in safari.find("#play").get_attribute("textContent"))
    safari.find("#play").click()
    safari.throw()
    safari.find("#dice button").click()
    dice = safari.dice()

    second = static_host.publish()
    static_host.start()
    webkit.execute_script("return navigator.serviceWorker.ready.then(app => app.update()).then(() => {})")
    safari.wait(lambda: webkit.execute_script(waiting), "the update")
    static_host.stop()
    webkit.refresh()
    safari.find("#dice [aria-pressed=true]")
    assert (safari.version(), safari.dice()) == (first, dice)
    safari.watch_for_errors()
    total = safari.write_and_finish(rules_from_dict(SHORT))
    safari.find("#history[href]").click()
    safari.wait(lambda: not webkit.execute_script(waiting), "the update to take over")
    webkit.refresh()
    assert safari.version() == second != first
    assert f" {total}" in safari.find("#games .name").get_attribute("textContent")
