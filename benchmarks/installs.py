"""Install the wheel, then the last commit by its git URL, as a user would: python -m benchmarks.installs

Each goes in a new environment outside the checkout, plays the queen, and writes a site that plays offline.
"""

import os
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.checks import PHONE
from tests.browser.launch import launch_chromium, new_page
from tests.browser.playing import keep_app, play_turns
from tests.browser.static_host import StaticHost
from tests.documents import ROOT
from tests.serving import Server


def play_on_a_server(python, folder):
    with closing(Server(folder / "home", "--bot-pace", "0")) as server:
        server.python = python
        state = server.start().new_game(["Zoé"], bots=["queen"]).finish()
    assert state["status"] == "finished", state["status"]
    return [seat["total"] for seat in state["seats"]]


def play_on_the_site(python, folder):
    host = StaticHost(folder / "www")
    subprocess.run([python, "-m", "yam", "site", host.folder], cwd=folder, check=True, capture_output=True)
    with sync_playwright() as playwright:
        page = new_page(launch_chromium(playwright), host.start().port, PHONE, reduced_motion="reduce")
        keep_app(page, host.url)
        host.stop()
        page.reload()
        page.fill("#names input", "Zoé")
        page.select_option("#add-bot", "queen")
        page.click("#play")
        page.wait_for_selector("#game[data-status=playing]")
        play_turns(page, 48)
        page.wait_for_selector("#ranking b")
        queens, hers = map(int, page.locator("#ranking b").all_text_contents())
        return [hers, queens]


def try_install(label, requirement, folder):
    began, python = time.monotonic(), folder / "bin" / "python"
    venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", requirement], check=True)
    origin = subprocess.check_output([python, "-c", "import yam; print(yam.__file__)"], text=True)
    assert origin.startswith(str(folder)), origin
    print(f"{label}: installed in {time.monotonic() - began:.0f} s", flush=True)
    print("  totals on its server:", play_on_a_server(python, folder), flush=True)
    print("  totals on its site, offline:", play_on_the_site(python, folder), flush=True)


def main():
    for variable in ("PYTHONPATH", "NUMBA_CACHE_DIR", "YAM_DATABASE"):
        os.environ.pop(variable, None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["YAM_HOME"] = str(folder / "home")
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
        subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
        try_install("The wheel", next(folder.glob("*.whl")), folder / "wheel")
        try_install("The git URL", f"git+{ROOT.as_uri()}", folder / "git")


if __name__ == "__main__":
    main()
