"""The club's results, as its pages and a television get them."""

import datetime

from tests.server.phones import Phone
from tests.server.visitors import visitor
from tests.serving import refusal
from yam.live.times import wall_ms
from yam.store.results import DAY_MS


def type_game(caller, date, **totals):
    players = [{"name": name, "total": total} for name, total in totals.items()]
    caller.client.post("/club/games", json={"date": date, "players": players}).raise_for_status()


def names_in(answer):
    return [[seat["name"] for seat in result["seats"]] for result in answer.json()["results"]]


def test_results_go_to_their_own_club_alone(server):
    with visitor(server) as ours, visitor(server) as theirs:
        type_game(ours, "2024-01-01", Hortense=600, Ada=500)
        assert names_in(theirs.client.get("/club/results")) == []
        type_game(theirs, "2024-01-01", Ada=400)
        assert names_in(theirs.client.get("/club/results")) == [["Ada"]]
        for name in ("Hortense", "\0", ""):
            answer = theirs.client.get("/club/results", params={"player": name})
            assert refusal(answer) == (404, "unknown_player")
        plain = ours.client.get("/club/results", headers={"Accept-Encoding": "identity"})
        assert (names_in(plain), plain.headers["Cache-Control"]) == ([["Hortense", "Ada"]], "no-store")


def test_a_member_merges_and_separates_but_only_a_keeper_removes_a_player(server):
    with Phone(server) as keeper, Phone(server, "Inès") as member:
        game_id = keeper.type_game({"Zoé": 600, "Zozo": 500}).json()["id"]
        member.tell("/club/join", key=keeper.link)
        member.tell("/club/player/merge", name="Zozo", to="Zoé")
        member.tell("/club/player/separate", name="Zozo")
        keeper.delete(f"/club/games/{game_id}").raise_for_status()
        assert member.ask("/club/results")["without_games"] == ["Zoé"]
        assert refusal(member.post("/club/player/remove", json={"name": "Zoé"})) == (403, "keepers_only")
        keeper.tell("/club/player/remove", name="Zoé")
        assert member.ask("/club/results")["without_games"] == []


def test_a_television_sees_one_evening_until_its_link_ends(server):
    with visitor(server) as ours, visitor(server) as television:

        def link(start_ms):
            return ours.client.post("/club/tv-link", json={"start_ms": start_ms}).json()["path"].split("#")[1]

        def look(shown):
            return television.client.get("/club/tv-results", headers={"Authorization": f"Bearer {shown}"})

        assert refusal(television.client.post("/club/tv-link", json={"start_ms": 0})) == (404, "no_club")
        today = datetime.datetime.now(datetime.UTC).date()
        type_game(ours, str(today - datetime.timedelta(3)), Hortense=600)
        game = ours.new_game(["Zoé", "Inès"], rules="simple", dice="real")
        game.finish()
        tonights = link(wall_ms() - DAY_MS // 24)
        assert names_in(look(tonights)) == [["Zoé", "Inès"]]
        assert game.id not in look(tonights).text
        assert names_in(television.client.get("/club/results")) == []

        club_id, start_ms, signature = tonights.split(".")
        edited = f"{club_id}.{int(start_ms) - 1}.{signature}"
        for shown in (edited, tonights[:-1], "cut", link(0)):
            assert refusal(look(shown)) == (404, "tv_link_ended")
        ours.client.post("/club/key").raise_for_status()
        assert refusal(look(tonights)) == (404, "tv_link_ended")
