"""A server's app goes on when its server does not."""

import json
import signal

from playwright.sync_api import expect

from tests.browser.playing import box, keep_app, play_turns, save_rules, start, throw
from tests.browser.static_host import SHORT


def test_games_played_meanwhile_join_the_club_once_each(open_page, start_server, run_yam):
    def club():
        rule_sets = json.loads(run_yam("stats", "--json", "--reviews", 0).stdout)["rule_sets"]
        return {player["name"]: player["games"] for found in rule_sets for player in found["players"]}

    server, page = start_server(), open_page(None, service_workers="allow")
    keep_app(page, server.url)
    save_rules(page, SHORT)
    page.goto(f"{server.url}/?rules=Éclair")
    expect(page.locator("#play")).to_contain_text("Éclair")
    start(page, "Hélène")
    throw(page)
    on_server = page.url
    page.goto(server.url)
    expect(page.locator("#resume")).to_be_visible()
    server.stop()

    # The page was opened while the server was there.
    start(page, "Zoé")
    play_turns(page, 3)
    page.goto(on_server)
    page.get_by_role("link", name="Retour à l’accueil").click()
    expect(page.locator("#alone")).to_contain_text("rejoindra le club")
    expect(page.locator("#play")).to_contain_text("Éclair")
    page.get_by_label("Vrais dés").check()
    start(page, "Inès")
    for row, points in (("6", 12), ("chance", 20), ("yam", 50), ("6", 18)):
        box(page, f"libre.{row}").click()
        page.click(f"#keys [value='{points}']")
        expect(box(page, f"libre.{row}")).to_have_text(str(points))
    page.goto(f"{server.url}/club")
    expect(page.locator("#games .name")).to_contain_text(["Inès 88", "Zoé"])

    server.start()
    second_tab = page.context.new_page()
    page.evaluate("dispatchEvent(new Event('online'))")
    second_tab.goto(server.url)
    page.wait_for_function("() => localStorage['yam.unsent'] === 'false'", timeout=60_000)
    assert club() == {"Zoé": 1, "Inès": 1}
    page.goto(f"{server.url}/club")
    expect(page.locator("main")).to_contain_text("Inès")
    page.goto(on_server)
    expect(page.locator("#dice [data-face]")).to_have_count(5)


def test_a_server_that_hangs_is_waited_for_in_view_and_then_done_without(open_page, start_server):
    server, page = start_server(), open_page(None, service_workers="allow")
    keep_app(page, server.url)
    server.process.send_signal(signal.SIGSTOP)
    try:
        page.click("#play")
        expect(page.locator("#play")).to_contain_text("Un instant")
        page.wait_for_url("**/table.html?game=*")
        page.goto(f"{server.url}/club/challenges")
        expect(page.locator("#daily")).to_be_visible()
    finally:
        server.process.send_signal(signal.SIGCONT)
