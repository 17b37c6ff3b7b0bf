import html
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.club.playing import (
    ODD_NAMES,
    SHEETS,
    SIMPLE,
    backup,
    find_club,
    ledger,
    many_games,
    play,
    start,
    store,
)
from tests.serving import PATIENCE_S, Player, refusal, wait_until
from yam.paper import read_games
from yam.rules import Sheet, built_in_rules
from yam.store import open_database, schema
from yam.table import Command

PAGES = ["/club", "/club/history", "/club/add", "/club/import", "/club/share", "/club/join"]


class Phone(httpx.Client):
    """A browser's cookies."""

    def __init__(self, server):
        super().__init__(base_url=server.url, timeout=PATIENCE_S, trust_env=False, verify=False)
        self.server = server

    def host(self, players=("Zoé", "Inès"), **options):
        made = self.post(
            "/api/games", json={"players": players, "rules": "simple", "start": True, **options}
        ).json()
        return Player(self.server, made["id"], made["token"])

    def type_game(self, totals, **more):
        players = [{"name": name, "total": total} for name, total in totals.items()]
        return self.post("/club/games", json={"players": players, **more})

    def upload(self, content, name="games.csv", path="/club/import", **form):
        return self.post(path, files={"file": (name, content)}, data=form)

    def page(self, path, **query):
        return self.get(path, params=query).raise_for_status().text

    @property
    def key(self):
        return self.cookies["yam_club"]

    @property
    def link(self):
        """The key of the secret link that she shares."""
        return self.get("/club/devices").raise_for_status().json()["link"].partition("#key=")[2]


@pytest.fixture
def ours(server):
    with Phone(server) as phone:
        yield phone


@pytest.fixture
def theirs(server):
    with Phone(server) as phone:
        yield phone


def test_looking_founds_no_club(ours):
    for path in PAGES:
        assert ours.get(path).status_code == 200
    assert refusal(ours.get("/club/export.csv")) == (404, "no_club")
    assert refusal(ours.type_game({"Ada": 5000})) == (422, "bad_total")
    assert not ours.cookies


@pytest.mark.slow
def test_a_first_game_fills_the_club_and_gets_its_luck(ours):
    game = ours.host()
    totals = [seat["total"] for seat in game.finish()["seats"]]
    assert all(f">{total}<" in ours.page("/club").replace("−", "-") for total in totals)
    assert f"/g/{game.id}/review" in ours.page(f"/club/games/{game.id}")
    wait_until(lambda: "the review of 1 game" in ours.page("/club/player", name="zoe"), "the review")
    luck = ours.get(f"{game.path}/review").json()["seats"][0]["luck"]
    assert f"{luck:+z.1f}".replace("-", "−") in ours.page("/club/player", name="zoe")


@pytest.mark.slow
def test_a_long_backlog_is_added_up_in_the_worker(ours, server):
    ours.type_game({"Ada": 100}, rules="simple")
    with open_database(str(server.home / "yam.db")) as database:
        club, game = find_club(database, ours.key), play(start(["Ada", "Bea"], dice="real"))
        for _ in range(120):
            store(database, club, game)
    wait_until(lambda: "121 games" in ours.page("/club"), "the backlog")
    assert len(re.findall('href="/club/games/', ours.page("/club/history", page=7))) == 1
    assert refusal(ours.get("/club/history?page=8")) == (404, "page_not_found")


@pytest.mark.slow
def test_another_club_sees_and_does_nothing(ours, theirs):
    game_id = ours.type_game({"Hortense": 600, "Ada": 500}).json()["id"]
    theirs.type_game({"Ada": 400})
    for path in (*PAGES, "/club/export.csv", "/club/player?name=Ada"):
        assert "Hortense" not in theirs.get(path).raise_for_status().text
    assert [
        refusal(answer)
        for answer in (
            theirs.get(f"/club/games/{game_id}"),
            theirs.delete(f"/club/games/{game_id}"),
            theirs.get("/club/player?name=Hortense"),
            theirs.post("/club/player/merge", json={"name": "Ada", "to": "Hortense"}),
        )
    ] == [(404, "game_not_found")] * 2 + [(404, "unknown_player")] * 2
    assert ours.delete(f"/club/games/{game_id}").status_code == 200
    assert "Hortense" not in ours.page("/club") + ours.page("/club/add")


def test_only_the_host_deletes_a_played_game_once_it_is_over(ours):
    host = ours.host(["Zoé"], start=False, dice="real")
    guest, path = host.invite("Inès"), f"/club/games/{host.id}"
    host.do("start")
    assert refusal(ours.delete(path, headers=host.headers)) == (409, "game_not_over")
    host.do("abandon")
    for headers in ({}, guest.headers, {"Authorization": "Bearer guess"}):
        assert refusal(ours.delete(path, headers=headers)) == (403, "host_deletes")
        assert refusal(ours.get(f"{path}/deletable", headers=headers)) == (403, "host_deletes")
    assert ours.delete(path, headers=host.headers).status_code == 200
    assert refusal(ours.get(host.path)) == (404, "game_not_found")


def test_the_secret_link_and_its_replacement(ours, theirs, server):
    ours.type_game({"Hortense": 600})
    share, old = ours.get("/club/share"), ours.link
    assert share.headers["cache-control"] == "no-store"
    assert refusal(theirs.post("/club/join", json={"key": old[:-1]})) == (404, "bad_club_link")
    assert theirs.post("/club/join", json={"key": old}).json() == {"joined": True}
    assert "Hortense" in theirs.page("/club")
    ours.post("/club/key").raise_for_status()
    assert ("Hortense" in ours.page("/club"), "Hortense" in theirs.page("/club")) == (True, False)
    assert refusal(theirs.post("/club/join", json={"key": old})) == (404, "bad_club_link")
    assert old not in server.log


def test_a_former_club_opens_only_to_those_who_had_it(ours, theirs):
    ours.type_game({"Hortense": 600})
    theirs.type_game({"Ada": 400})
    asked = theirs.post("/club/join", json={"key": ours.key}).json()
    assert not asked["joined"]
    assert refusal(ours.post("/club/return", json={"club": asked["own"]["id"]})) == (404, "bad_club_link")


def test_a_paper_game_is_edited_by_its_club_once(ours, theirs):
    path = f"/club/games/{ours.type_game({'Ada': 400, 'Bae': 500}, date='2020-01-01').json()['id']}/edit"
    theirs.type_game({"Ada": 400})
    assert 'value="Bae"' in ours.page(path)

    def edit(phone, total, key="", path=path):
        body = {"rules": "simple", "date": "2021-02-03", "players": [{"name": "Bea", "total": total}]}
        return phone.post(path, json=body, headers={"Idempotency-Key": key})

    assert refusal(edit(theirs, 100)) == (404, "game_not_found")
    assert refusal(edit(ours, 5000)) == (422, "bad_total")
    assert refusal(edit(ours, {"libre.yam": 50})) == (409, "box_empty")
    boxes = {box.name: box.row.possible_points[0] for box in SIMPLE.boxes} | {"libre.yam": 50}
    (game_id,) = {edit(ours, boxes, "once").json()["id"] for _ in range(2)}
    assert refusal(edit(ours, 100)) == (404, "game_not_found")
    history = ours.page("/club/history")
    assert all(
        text in history for text in ("1 game", "3 Feb 2021", f"Bea</bdi> <b>{Sheet(SIMPLE, boxes).total}<")
    )
    assert ours.page(f"/club/games/{game_id}/edit").count("data-box=") == len(boxes)
    (played := ours.host(dice="real")).do("abandon")
    ours.page("/club")
    assert refusal(edit(ours, 100, path=f"/club/games/{played.id}/edit")) == (409, "not_from_paper")


def test_a_paper_games_extra_yams_are_edited_with_its_boxes(ours):
    path = f"/club/games/{ours.type_game({'Ada': 400}).json()['id']}/edit"
    boxes = {box.name: box.row.possible_points[-1] for box in built_in_rules("americain").boxes}

    def edit(count):
        players = [{"name": "Ada", "total": boxes | {"extra_yams": count}}]
        return ours.post(path, json={"rules": "americain", "date": None, "players": players})

    assert refusal(edit(13)) == (422, "impossible_extra_yams")
    form = ours.page(f"/club/games/{edit(12).json()['id']}/edit")
    assert 'value="1575"' in form and re.search(r'data-box="extra_yams"[^>]* value="12"', form)


def test_a_typed_game_sent_twice_is_one_game(ours):
    ours.type_game({"Ada": 400})
    ours.headers["Idempotency-Key"] = "once"
    assert len({ours.type_game({"Bea": 500}).json()["id"] for _ in range(2)}) == 1
    assert "2 games" in ours.page("/club/history")


@pytest.mark.slow
def test_odd_names_stay_text_on_every_page_and_in_exports(ours):
    game_id = ours.type_game(dict(zip(ODD_NAMES, (600, 500, 400, 300), strict=True))).json()["id"]
    ours.post("/club/name", json={"name": '<b>x</b>"\r\n'}).raise_for_status()
    pages = [ours.page(path) for path in ("/club", "/club/history", "/club/add", f"/club/games/{game_id}")]
    for page in pages + [ours.page("/club/player", name=name) for name in ODD_NAMES]:
        assert "<b>x" not in page
        assert all(name in html.unescape(page) for name in ODD_NAMES)
    for kind in ("csv", "xlsx"):
        answer = ours.get(f"/club/export.{kind}")
        assert re.fullmatch(rf'attachment; filename="[\w-]+\.{kind}"', answer.headers["content-disposition"])
        assert [one.name for one in read_games(answer.content, "club").games[0].players] == ODD_NAMES
    assert ";=1+1" not in ours.page("/club/export.csv")


@pytest.mark.slow
def test_uploads(ours, theirs):
    content = ledger(*many_games(60))
    preview = ours.upload(content, path="/club/import/preview").json()
    assert (preview["added"], len(preview["games"]), bool(ours.cookies)) == (60, 60, False)
    assert [ours.upload(content).json()["added"] for _ in range(2)] == [60, 0]
    assert theirs.upload(ours.get("/club/export.zip").content, "club.zip").json()["added"] == 60
    assert "60 games" in theirs.page("/club")
    (past,) = ours.get("/club/import/past").json()
    path = f"/club/import/past/{past['id']}"
    assert [who.delete(path).status_code for who in (theirs, ours, ours)] == [404, 204, 404]


def test_the_page_offers_a_model_file(ours):
    assert "/club/import/model.xlsx" in ours.page("/club/import")
    model = ours.get("/club/import/model.xlsx?rules=yatzy").content
    shown = ours.upload(model, "model.xlsx", "/club/import/preview").json()
    assert (shown["added"], len(shown["understood"]["tabs"]), shown["understood"]["faulty"]) == (0, 2, 0)


@pytest.mark.slow
def test_bad_requests_are_refused_in_words(ours):
    ours.type_game({"Ada": 400})
    impossible = ours.upload((SHEETS / "impossible-score.csv").read_bytes())
    assert "“13”" in impossible.json()["error"]["message"]
    for answer, expected in (
        (impossible, (422, "impossible_score")),
        (ours.upload(b"x" * 5_500_000), (413, "file_too_large")),
        (ours.upload(b"x", decided='{"choices": [1]}'), (422, "not_a_table")),
        (ours.upload(b"x", rules="/etc/passwd"), (404, "rules_gone")),
        (ours.post("/club/import", data={"file": "games.csv"}), (422, "missing_key")),
        (ours.post("/club/name", json={"name": "x" * 61}), (422, "bad_club_name")),
        (ours.post("/club/key", headers={"Origin": "http://elsewhere.test"}), (403, "bad_origin")),
        (ours.get("/club/games/%00"), (404, "game_not_found")),
        (ours.delete("/club/games/%00"), (404, "game_not_found")),
        (ours.get("/club/history?player=%00"), (404, "unknown_player")),
        (ours.get("/club/export.exe"), (422, "bad_request")),
    ):
        assert refusal(answer) == expected
    assert "1 game" in ours.page("/club", rules="\0")


@pytest.mark.slow
def test_a_phone_s_games_join_once_each(ours, theirs):
    def send(phone, content, **headers):
        return phone.post("/club/import/phone", content=content, headers=headers)

    game = play(start(["Ada"], dice="real"))
    for content, code in (
        (b"{", "bad_json"),
        (b"[]", "missing_key"),
        (b'{"yam_backup": 2}', "newer_format"),
        (backup(*[{}] * 21), "bad_list"),
    ):
        assert refusal(send(ours, content)) == (422, code)
    assert not ours.cookies

    # The first answer is lost, so the repeat has no cookie either.
    repeated = {"Idempotency-Key": "from the train"}
    added, bad, unfinished = (
        send(theirs, backup(game, {}, start(["Bea"])), **repeated).json()["games"].values()
    )
    assert (added, bad["code"], unfinished["code"]) == ("added", "not_a_record", "game_not_over")
    assert "record" in bad["message"]
    assert send(ours, backup(game), **repeated).json() == {"games": {"0" * 22: "known"}}
    assert ours.key == theirs.key

    both = backup(game.play(Command("correct", 0, box="libre.yam", points=50)), play(start(["Bea"])))
    with ThreadPoolExecutor(2) as tabs:
        answers = tabs.map(lambda phone: list(send(phone, both).json()["games"].values()), (ours, theirs))
        assert sorted(answers) == [["known", "known"], ["updated", "added"]]
    assert ours.upload(both, "yam.txt").json()["known"] == 2
    assert "2 games" in ours.page("/club/history")

    old = ours.key
    ours.post("/club/key").raise_for_status()
    send(theirs, backup(play(start(["Hortense"]))), **repeated).raise_for_status()
    assert theirs.key not in (old, ours.key)
    assert "Hortense" not in ours.page("/club/history")
    assert refusal(theirs.post("/club/join", json={"key": old})) == (404, "bad_club_link")


def test_a_damaged_game_is_named_to_its_club_which_may_delete_it(server, ours, theirs):
    ours.type_game({"Ada": 400})
    with open_database(str(server.home / "yam.db")) as database:
        game_id = store(database, find_club(database, ours.key), play(start(["Bea"])))
        with database.write() as connection:
            connection.execute(schema.grants.insert().values(game_id=game_id, player="B", token_hash="hers"))
            connection.execute(schema.events.update().filter_by(game_id=game_id, seq=9).values(data="?"))
    assert refusal(ours.get(f"/api/games/{game_id}")) == (409, "game_damaged")
    assert all(word in ours.page(path) for path in PAGES[:2] for word in ("Ada", "is damaged"))
    assert [who.delete(f"/club/games/{game_id}").status_code for who in (theirs, ours)] == [404, 200]
    assert "is damaged" not in ours.page("/club")
