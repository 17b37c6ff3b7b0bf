"""Update a phone from an earlier release, in the middle of a turn: python -m benchmarks.updating COMMIT

The release writes its own site. A phone keeps it, finishes one game and begins another; then this checkout's
site is published in its place. The phone must go on with the same dice, take the update, and have both games.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import PHONE
from tests.browser.launch import launch_chromium, new_page
from tests.browser.playing import faces, held, hold, keep_app, play_turns, start, throw, write_best
from tests.browser.static_host import StaticHost
from tests.documents import ROOT


def publish_release(commit, folder, host):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder / "release"]
    subprocess.run([*pip, f"git+{ROOT.as_uri()}@{commit}", "jinja2"], check=True)
    environment = os.environ | {"PYTHONPATH": str(folder / "release"), "YAM_HOME": str(folder)}
    subprocess.run(
        [sys.executable, "-m", "yam", "site", host.folder], cwd=folder, env=environment, check=True
    )


def update(browser, host):
    page = new_page(browser, host.port, PHONE, reduced_motion="reduce")
    page.context.add_init_script(
        "addEventListener('pointerdown', () => dispatchEvent(new KeyboardEvent('keydown')), true)"
    )
    keep_app(page, f"{host.url}?rules=simple")
    start(page, "Zoé")
    play_turns(page, 12)
    total = page.locator("#ranking b").inner_text()
    page.goto(host.url)
    start(page, "Inès")
    play_turns(page, 2)
    throw(page)
    hold(page, 1)
    table, dice = page.url, faces(page)

    version = host.publish()
    page.reload()
    page.wait_for_function(
        "() => navigator.serviceWorker.getRegistration().then(found => window.app = found)"
    )
    page.wait_for_function("() => app.waiting")
    host.stop()
    context = page.context
    page.close()  # As when the app is closed, which lets the update in.
    page = context.new_page()
    page.wait_for_timeout(2000)
    page.goto(table)
    expect(page.locator("#dice [aria-pressed=true]")).to_have_count(1)
    assert version in page.content(), "The update did not come in."
    assert (faces(page), held(page)) == (dice, [1])
    write_best(page)
    play_turns(page, 9)
    page.goto(f"{host.url}history.html")
    expect(page.locator("#games > li")).to_have_count(2)
    expect(page.locator("#games > li").last).to_contain_text(f"Zoé {total}")
    print("Updated with no network: the turn went on with its dice and its hold, and both games are there.")


def main(commit):
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        host = StaticHost(Path(name, "www"))
        publish_release(commit, Path(name), host)
        update(launch_chromium(playwright), host.start())


if __name__ == "__main__":
    main(sys.argv[1])
