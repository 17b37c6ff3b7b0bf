import datetime
import re
import time
from concurrent.futures import ThreadPoolExecutor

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
from tests.server.phones import Phone
from tests.server.visitors import house_rules
from tests.serving import refusal, wait_until
from yam.paper import read_games
from yam.rules import Sheet, built_in_rules
from yam.store import open_database, schema
from yam.table import Command

PAGES = ["/club", "/club/history", "/club/add", "/club/import", "/club/share", "/club/join", "/club/bin"]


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
    assert [seat["total"] for seat in ours.ask(f"/api/club/games/{game.id}")["seats"]] == totals

    def luck():
        time.sleep(0.5)  # Within the server's limit on requests.
        return ours.ask("/club/results?player=zoe")["results"][0]["seats"][0].get("luck")

    wait_until(lambda: luck() is not None, "the review")
    assert luck() == pytest.approx(ours.ask(f"{game.path}/review")["seats"][0]["luck"], abs=0.1)


@pytest.mark.slow
def test_a_long_backlog_is_added_up_in_the_worker(ours, server):
    ours.type_game({"Ada": 100}, rules="simple")
    with open_database(str(server.home / "yam.db")) as database:
        club, game = find_club(database, ours.key), play(start(["Ada", "Bea"], dice="real"))
        for _ in range(120):
            store(database, club, game)
    wait_until(lambda: len(ours.games()) == 121, "the backlog")


@pytest.mark.slow
def test_another_club_sees_and_does_nothing(ours, theirs):
    game_id = ours.type_game({"Hortense": 600, "Ada": 500}).json()["id"]
    theirs.type_game({"Ada": 400})
    for path in ("/club/standing", "/api/club/game-form", "/club/results", "/club/export.csv"):
        assert "Hortense" not in theirs.get(path).raise_for_status().text
    assert [
        refusal(answer)
        for answer in (
            theirs.get(f"/api/club/games/{game_id}"),
            theirs.delete(f"/club/games/{game_id}"),
            theirs.post("/club/player/merge", json={"name": "Ada", "to": "Hortense"}),
        )
    ] == [(404, "game_not_found")] * 2 + [(404, "unknown_player")]
    assert ours.delete(f"/club/games/{game_id}").status_code == 200
    assert theirs.ask("/api/club/bin") == ours.ask("/api/club/game-form")["names"] == []
    assert refusal(theirs.post(f"/club/games/{game_id}/restore")) == (404, "game_not_found")


def test_a_game_is_deleted_only_once_it_is_over(ours):
    host = ours.host(dice="real")
    assert refusal(ours.delete(f"/club/games/{host.id}")) == (409, "game_not_over")
    host.do("abandon")
    assert ours.delete(f"/club/games/{host.id}").status_code == 200
    assert refusal(ours.get(host.path)) == (404, "game_not_found")


def test_a_typed_game_takes_the_house_rules_as_they_are_now(ours):
    def usual():
        return [
            (one["value"], one["title"]) for one in ours.ask("/api/club/game-form")["rules"] if one["usual"]
        ]

    for base, total in (("simple", 100), ("yatzy", 200)):
        ours.tell("/api/club/rules", rules=house_rules("Mamie", base))
        assert usual() == [("house:Mamie", "Mamie")]
        game = ours.ask(f"/api/club/games/{ours.type_game({'Ada': total}).json()['id']}")
        assert game["kit"]["layout"]["fingerprint"] == built_in_rules(base).fingerprint
    ours.type_game(
        {f"Player {number}": 400 for number in range(12)}, rules="reines", date=str(datetime.date.today())
    )
    assert usual()[0][0] == "reines"


def test_a_paper_game_is_edited_by_its_club_once(ours, theirs):
    path = f"/club/games/{ours.type_game({'Ada': 400, 'Bae': 500}, date='2020-01-01').json()['id']}/edit"
    theirs.type_game({"Ada": 400})

    def edit(phone, total, key="", path=path):
        body = {"rules": "simple", "date": "2021-02-03", "players": [{"name": "Bea", "total": total}]}
        return phone.post(path, json=body, headers={"Idempotency-Key": key})

    assert refusal(edit(theirs, 100)) == (404, "game_not_found")
    assert refusal(edit(ours, 5000)) == (422, "bad_total")
    assert refusal(edit(ours, {"libre.yam": 50})) == (409, "box_empty")
    boxes = {box.name: box.row.possible_points[0] for box in SIMPLE.boxes} | {"libre.yam": 50}
    (game_id,) = {edit(ours, boxes, "once").json()["id"] for _ in range(2)}
    assert refusal(edit(ours, 100)) == (404, "game_not_found")
    edited = ours.ask(f"/api/club/games/{game_id}")
    assert (ours.games(), edited["date"], edited["typed_names"]) == ({game_id}, "2021-02-03", ["Bea"])
    assert (edited["sheets"][0]["written"], edited["seats"][0]["total"]) == (
        boxes,
        Sheet(SIMPLE, boxes).total,
    )
    (played := ours.host(dice="real")).do("abandon")
    ours.games()
    assert refusal(edit(ours, 100, path=f"/club/games/{played.id}/edit")) == (409, "not_from_paper")


def test_a_paper_games_extra_yams_are_edited_with_its_boxes(ours):
    path = f"/club/games/{ours.type_game({'Ada': 400}).json()['id']}/edit"
    boxes = {box.name: box.row.possible_points[-1] for box in built_in_rules("americain").boxes}

    def edit(count):
        players = [{"name": "Ada", "total": boxes | {"extra_yams": count}}]
        return ours.post(path, json={"rules": "americain", "date": None, "players": players})

    assert refusal(edit(13)) == (422, "impossible_extra_yams")
    (sheet,) = ours.ask(f"/api/club/games/{edit(12).json()['id']}")["sheets"]
    assert (sheet["sums"]["total"], sheet["written"]["extra_yams"]) == (1575, 12)


def test_a_typed_game_sent_twice_is_one_game(ours):
    ours.type_game({"Ada": 400})
    ours.headers["Idempotency-Key"] = "once"
    assert len({ours.type_game({"Bea": 500}).json()["id"] for _ in range(2)}) == 1
    assert len(ours.games()) == 2


@pytest.mark.slow
def test_odd_names_stay_text_in_exports(ours):
    ours.type_game(dict(zip(ODD_NAMES, (600, 500, 400, 300), strict=True)))
    ours.post("/club/name", json={"name": '<b>x</b>"\r\n'}).raise_for_status()
    for kind in ("csv", "xlsx"):
        answer = ours.get(f"/club/export.{kind}")
        assert re.fullmatch(rf'attachment; filename="[\w-]+\.{kind}"', answer.headers["content-disposition"])
        assert [one.name for one in read_games(answer.content, "club").games[0].players] == ODD_NAMES
    assert ";=1+1" not in ours.get("/club/export.csv").text


@pytest.mark.slow
def test_uploads(ours, theirs):
    content = ledger(*many_games(60))
    preview = ours.upload(content, path="/club/import/preview").json()
    assert (preview["added"], len(preview["games"]), bool(ours.cookies)) == (60, 60, False)
    assert [ours.upload(content).json()["added"] for _ in range(2)] == [60, 0]
    assert theirs.upload(ours.get("/club/export.zip").content, "club.zip").json()["added"] == 60
    assert len(theirs.games()) == 60
    (past,) = ours.get("/club/import/past").json()
    path = f"/club/import/past/{past['id']}"
    assert [who.delete(path).status_code for who in (theirs, ours, ours)] == [404, 204, 404]


def test_the_page_offers_a_model_file(ours):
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
        (ours.upload(b"x", rules="/etc/passwd"), (404, "rules_not_offered")),
        (ours.post("/club/import", data={"file": "games.csv"}), (422, "missing_key")),
        (ours.post("/club/name", json={"name": "x" * 61}), (422, "bad_club_name")),
        (ours.post("/club/key", headers={"Origin": "http://elsewhere.test"}), (403, "bad_origin")),
        (ours.get("/api/club/games/%00"), (404, "game_not_found")),
        (ours.delete("/club/games/%00"), (404, "game_not_found")),
        (ours.get("/club/export.exe"), (422, "bad_request")),
    ):
        assert refusal(answer) == expected
    assert len(ours.games()) == 1


@pytest.mark.slow
def test_a_phone_s_games_join_once_each(ours, theirs):
    def send(phone, content, **headers):
        return phone.post("/club/import/phone", content=content, headers=headers)

    game = play(start(["Ada"], dice="real"))
    for content, code in (
        (b'{"yam_backup": ', "not_a_backup"),
        (b"[]", "missing_key"),
        (b'{"yam_backup": 2}', "newer_format"),
        (backup(*[{}] * 21), "bad_list"),
    ):
        assert refusal(send(ours, content)) == (422, code)
    assert not ours.cookies

    # The first answer is lost, so the repeat has no cookie either.
    repeated = {"Idempotency-Key": "from the train"}
    outcomes = send(theirs, backup(game, {}, start(["Bea"])), **repeated).json()["games"]
    added, bad, unfinished = (outcomes[game_id] for game_id in sorted(outcomes))
    assert (added, bad["code"], unfinished["code"]) == ("added", "not_a_record", "game_not_over")
    assert "record" in bad["message"]
    assert send(ours, backup(game), **repeated).json() == {"games": {"0" * 22: "known"}}
    assert ours.key == theirs.key

    both = backup(game.play(Command("correct", 0, box="libre.yam", points=50)), play(start(["Bea"])))
    with ThreadPoolExecutor(2) as tabs:
        answers = tabs.map(lambda phone: list(send(phone, both).json()["games"].values()), (ours, theirs))
        assert sorted(answers) == [["known", "known"], ["updated", "added"]]
    assert ours.upload(both, "yam.txt").json()["known"] == 2
    assert len(ours.games()) == 2


def test_a_damaged_game_is_named_to_its_club_which_may_delete_it(server, ours, theirs):
    ours.type_game({"Ada": 400})
    with open_database(str(server.home / "yam.db")) as database:
        game_id = store(database, find_club(database, ours.key), play(start(["Bea"])))
        with database.write() as connection:
            connection.execute(schema.grants.insert().values(game_id=game_id, player="B", token_hash="hers"))
            connection.execute(schema.events.update().filter_by(game_id=game_id, seq=9).values(data="?"))
    assert refusal(ours.get(f"/api/games/{game_id}")) == (409, "game_damaged")
    assert (len(ours.games()), list(ours.standing["club"]["damaged"])) == (1, [game_id])
    assert [who.delete(f"/club/games/{game_id}").status_code for who in (theirs, ours)] == [404, 200]
    assert (ours.standing["club"]["damaged"], ours.ask("/api/club/bin")[0]["game"]) == ({}, None)
