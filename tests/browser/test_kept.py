"""What a released version left in a browser: its cookies, localStorage and IndexedDB."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playing import box, faces, held

BROWSERS = sorted(Path(__file__).parents[1].glob("formats/*/browser.json"))


@pytest.mark.parametrize("folder", [path.parent for path in BROWSERS], ids=lambda folder: folder.name)
def test_a_released_browser_finds_all_that_it_kept(folder, open_page, start_server, tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copy(folder / "yam.db", tmp_path / "home")
    server, expected = start_server(), json.loads((folder / "expected.json").read_text("utf-8"))
    kept = json.loads((folder / "browser.json").read_text("utf-8").replace(":PORT", f":{server.port}"))
    kept["cookies"] = [cookie | {"expires": -1} for cookie in kept["cookies"]]

    page = open_page(on=server, storage_state=kept)
    expect(page.locator("#names input").last).to_have_value("Maud")
    expect(page.locator("#which-game .game:has(:checked) b")).to_have_text("Chez Mamie")
    expect(page.locator("#resume li")).to_have_count(2)

    page.goto(f"/g/{expected['games'][-1]['id']}")
    expect(box(page, "annonce.full")).to_have_attribute("data-usable", "")
    page.goto(f"/table.html?game={expected['phone_game']['id']}")
    expect(page.locator("[data-viewed] [data-usable]")).to_have_attribute("data-box", "annonce.rigole")
    assert (faces(page), held(page)) == (expected["phone_game"]["dice"], [0])

    page.goto("/challenge.html")
    page.click("#past a")
    expect(page.locator("#ranking .name")).to_have_text(["La Reine", "Zoé", "Inès"])
    page.goto("/puzzles.html")
    expect(page.locator("#moment")).to_contain_text("Tour 9")
    page.goto("/adviser?rules=simple")
    expect(page.locator('[data-box="libre.6"]')).to_have_text("18")
