"""A phone's games are saved, opened elsewhere and sent to a club, whatever happens to one of them."""

import json
import zipfile

from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import expect_toast, play_turns
from tests.browser.static_host import SHORT
from tests.club.playing import NOW_MS, play, start
from yam.rules import rules_from_dict
from yam.web.kits import kit_of

RULES = rules_from_dict(SHORT)
NAMES = ["Ada", "Bea", "Cléo", "Dora", "Eva"]
CHANGE_STORED = """([shelf, key, from, to]) => new Promise((done) => {
  indexedDB.open("yam").onsuccess = ({ target: { result: database } }) => {
    const transaction = database.transaction(shelf, "readwrite"), kept = transaction.objectStore(shelf);
    kept.get(key).onsuccess = ({ target }) => kept.put(target.result.replace(from, to), key);
    transaction.oncomplete = () => done(database.close());
  };
})"""


def old_backup(folder, names=NAMES, padding=0):
    """Each plays a game alone."""
    games = [
        {"id": f"{place:022}", "record": play(start([name], RULES, at_ms=NOW_MS + place)).record.to_dict()}
        for place, name in enumerate(names)
    ]
    for game in games:
        game["record"]["note"] = " " * padding
    (path := folder / "yam.json").write_text(
        json.dumps({"yam_backup": 1, "games": games, "rule_sets": [kit_of(RULES)]})
    )
    return path


def open_backup(page, path, outcome):
    page.set_input_files("#load input", path)
    expect(page.locator("#outcome")).to_contain_text(outcome)


def save(page, path):
    with page.expect_download() as saving:
        page.click("#save")
    saving.value.save_as(path)
    return path


def test_one_damaged_game_of_five_is_named_and_a_new_phone_gets_the_rest_and_her_name(
    open_page, site, tmp_path
):
    page = open_page(f"{site}history.html", NARROW, new=True)
    page.evaluate("localStorage['yam.me'] = JSON.stringify('Margaux')")
    page.reload()
    open_backup(page, old_backup(tmp_path), "5 parties ajoutées.")
    page.evaluate(CHANGE_STORED, ["events", f"{2:022}/0", "}", ""])
    backup = save(page, tmp_path / "backup.zip")
    expect(page.locator("#outcome")).to_contain_text("4 parties sauvegardées")
    expect(page.locator("#outcome small")).to_have_text(
        "Cléo · 4 octobre 2024 : Cet appareil n’arrive plus à lire cette partie."
    )
    assert_nothing_clipped(page)
    assert_accessible(page)

    new = open_page(f"{site}history.html", new=True)
    open_backup(new, backup, "4 parties ajoutées.")
    expect(new.locator("#games > li")).to_have_count(4)
    assert new.evaluate("localStorage['yam.me']") == '"Margaux"'


def test_a_game_that_is_damaged_or_refused_stays_and_is_named_and_the_others_join_the_club(
    open_page, start_server, run_yam, tmp_path
):
    server = start_server()
    page = open_page("/history.html", on=server)
    page.route("**/club/import/phone", lambda route: route.abort())
    open_backup(page, old_backup(tmp_path), "5 parties ajoutées.")
    page.evaluate(CHANGE_STORED, ["events", f"{1:022}/0", "}", ""])
    page.evaluate(CHANGE_STORED, ["events", f"{3:022}/0", '"points":', '"points":1'])
    page.unroute("**/club/import/phone")
    page.reload()
    expect_toast(page, "2 parties n’ont pas pu rejoindre le club")
    (found,) = json.loads(run_yam("stats", "--json", "--reviews", 0).stdout)["rule_sets"]
    assert {player["name"] for player in found["players"]} == {"Ada", "Cléo", "Eva"}

    expect(page.locator("#refused small")).to_contain_text(["Bea", "Dora"])
    page.evaluate(CHANGE_STORED, ["events", f"{3:022}/0", '"points":1', '"points":'])
    page.click("#refused button")
    expect(page.locator("#refused small")).to_have_count(1)
    expect_toast(page, "1 partie de ce téléphone a rejoint le club")


def test_a_copy_is_offered_once_when_the_browser_has_promised_nothing(open_page, site, tmp_path):
    def finish_a_game():
        page.goto(f"{site}index.html#names=Zoé&rules=Éclair")
        page.click("#play")
        play_turns(page, 3)
        expect(page.locator("#rematch")).to_be_visible()

    page = open_page(f"{site}history.html", new=True)
    open_backup(page, old_backup(tmp_path, NAMES[:2]), "2 parties ajoutées.")
    expect(page.locator("#cautions")).to_be_hidden()  # They are in that file.
    page.evaluate("delete localStorage['yam.copied_at']")
    page.reload()
    expect(page.locator("#cautions")).to_contain_text("2 parties n’existent que dans ce navigateur")
    finish_a_game()
    with page.expect_download() as saving:
        page.click("#copy-offer button")
    with zipfile.ZipFile(saving.value.path()) as archive:
        assert sum(name.startswith("games/") for name in archive.namelist()) == 3
    expect(page.locator("#copy-offer")).to_be_hidden()
    page.goto(f"{site}history.html")
    expect(page.locator("#save")).to_be_visible()
    expect(page.locator("#cautions")).to_be_hidden()


def test_the_import_page_sends_a_large_backup_in_slices_and_names_its_damaged_game(
    open_page, start_server, tmp_path
):
    backup = old_backup(tmp_path, padding=1_500_000)
    backup.write_text(backup.read_text().replace('"name": "Dora", "total": ', '"name": "Dora", "total": 1'))
    page, uploads = open_page("/club/import", on=start_server()), []
    page.on("request", lambda request: request.method == "POST" and uploads.append(request.url))
    page.set_input_files("[name=file]", backup)
    expect(page.locator("#preview")).to_contain_text("Dora (games[4].json)")
    page.click("#confirm")
    expect(page.locator("#past li")).to_contain_text(["4 parties"])
    assert [url.rpartition("/")[2] for url in uploads if "/import" in url] == ["preview"] * 3 + ["import"] * 3
