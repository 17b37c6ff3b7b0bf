"""A whole game in WebKit, the engine nearest to an iPhone's."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from yam.rules import Sheet, built_in_rules


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display):
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment |= {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.set_window_size(450, 640)
        yield driver


# Selenium's WebKit driver trips over a deprecation of Selenium's own.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_a_whole_game_passes_in_webkit(webkit, server):
    def find(selector):
        waiting = WebDriverWait(webkit, 60, 0.02, [WebDriverException])
        return waiting.until(lambda _: webkit.find_element(By.CSS_SELECTOR, selector), selector)

    webkit.get(server.url)
    find("#names input").send_keys("Zoe")
    find("#play").click()
    find("#action.throw")
    webkit.execute_script(
        "window.errors = [];"
        "for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation'])"
        "  addEventListener(type, event => errors.push(String(event.message ?? event.reason ?? type)));"
    )
    rules, sheet = built_in_rules("reines"), {}
    for turn in range(len(rules.boxes)):
        find("#tray:has([data-blank]) #action.throw").click()
        find("#dice:not([data-blank])")
        if turn == 0:
            find("#dice button").click()
            find("#dice [aria-pressed=true]")
            find("#action.closing").click()
            find("[data-box='sec.1'][data-state=closed]")
        dice, name = webkit.execute_script(
            "return [[...document.querySelectorAll('#dice .die')].map(die => Number(die.dataset.face)),"
            "  document.querySelector('[data-usable]').dataset.box]"
        )
        find(f"[data-box='{name}']").click()
        sheet[name] = rules.score(name, dice)

    assert "49" in find("#fairness.success").text
    assert int(find("#ranking b").text.replace("−", "-")) == Sheet(rules, sheet).total
    assert webkit.execute_script("return errors") == []
