"""House rules are learnt in the background, and nothing passes a verdict until then."""

import asyncio
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa
from filelock import FileLock

from tests.club.playing import store
from tests.server.visitors import visitor
from tests.serving import PATIENCE_S, refusal, wait_until
from tests.solver.samples import ENOUGH_GAMES, FIGURE_ROWS, UNLEARNT, house, play_out, started
from yam.club.housekeeper import Housekeeper
from yam.club.reviewing import count_unreviewed
from yam.rules import rules_to_dict
from yam.server.training import Trainer
from yam.store import open_database, schema
from yam.store.clubs import first_club
from yam.store.reviews import load_review

pytestmark = pytest.mark.slow

TINY = house("simple", rows=FIGURE_ROWS[:2], bonus=False)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("YAM_TRAINING_GAMES", ENOUGH_GAMES)
    (tmp_path / "home/networks").mkdir(parents=True)
    return tmp_path / "home"


def network(server, rules):
    return server.client.get(f"/networks/{rules.fingerprint}.bin")


def ask_for(server, rules):
    return server.client.post("/networks", json={"rules": rules_to_dict(rules)})


def test_a_server_learns_the_rules_that_are_played_and_those_that_a_phone_asks_for(home, start_server):
    server = start_server("--bot-pace", "0")
    assert network(server, UNLEARNT).status_code == 204
    with FileLock(home / "networks/training.lock"):  # As if another process were training.
        game = server.new_game(["Zoé"], rules=rules_to_dict(UNLEARNT), bots=["queen"])
        assert network(server, UNLEARNT).status_code == ask_for(server, TINY).status_code == 202
        assert game.finish()["status"] == "finished"
        assert refusal(server.client.get(f"{game.path}/review")) == (409, "rules_not_learnt")
    wait_until(lambda: network(server, TINY).status_code == 200, "both networks")
    kept = home / f"networks/{UNLEARNT.fingerprint}.network"
    assert network(server, UNLEARNT).content == kept.read_bytes()
    assert server.client.get(f"{game.path}/review").json()["method"] == "network"
    assert "Traceback" not in server.log


def test_a_stranger_cannot_make_a_private_server_train(home, start_server):
    server = start_server("--private")
    with visitor(server) as stranger:
        assert refusal(ask_for(stranger, TINY)) == (403, "private_server")
        assert network(stranger, TINY).status_code == 204


def test_a_server_that_may_not_train_says_that_nothing_is_coming(server):
    assert ask_for(server, TINY).status_code == network(server, TINY).status_code == 204


def test_a_clubs_games_are_reviewed_once_their_rules_are_learnt_and_hold_up_no_other(home):
    async def keep_house(database, club):
        async def until_unreviewed(count):
            async with asyncio.timeout(PATIENCE_S):
                while count_unreviewed(database, club) != count:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)

        trainer = Trainer()
        housekeeper = Housekeeper(database, *[asyncio.to_thread] * 3, trainer.ask_for)
        working = asyncio.create_task(housekeeper.work())
        try:
            with FileLock(home / "networks/training.lock"):
                await housekeeper.catch_up(club)
                await until_unreviewed(2)
            await until_unreviewed(0)
        finally:
            working.cancel()
            trainer.stop()

    with open_database(None) as database:
        club = first_club(database, 0)
        for number, rules in enumerate((UNLEARNT, TINY, UNLEARNT)):
            store(database, club, play_out(started(rules, ["Zoé"], secret=f"{number:064x}"), ["novice"]))
        asyncio.run(keep_house(database, club))
        assert database.scalar(sa.select(sa.func.count(schema.result_seats.c.lost))) == 3


def test_an_upgrade_drops_the_reviews_of_the_approximate_method_alone(tmp_path):
    approximate, exact = "s4ZL8YnRsy-09yPC6_g7Xl", "TgFa7QJOm17FRJQ-AJsc9l"
    with open_database(
        str(shutil.copy(Path(__file__).parents[1] / "formats/2/yam.db", tmp_path))
    ) as database:
        seats, results = schema.result_seats.c, schema.results.c
        for game, kept in ((approximate, False), (exact, True)):
            assert bool(load_review(database, game)) == kept
            assert bool(database.scalar(sa.select(sa.func.count(seats.lost)).filter_by(game_id=game))) == kept
            assert database.scalar(sa.select(results.review_due).filter_by(game_id=game)) != kept
