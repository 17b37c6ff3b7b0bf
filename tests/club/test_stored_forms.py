"""What a club stores, word for word. If one of these fails, raise that form's FORMAT before mending it."""

import datetime
import json
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.club.playing import SIMPLE, add, ledger, past, play, start, store
from yam.club import reviewing, upkeep
from yam.club.roster import edit_roster
from yam.rules import YamError
from yam.server.club.typed_games import TypedGame
from yam.store import open_database, schema
from yam.store.clubs import list_clubs
from yam.store.games import load_record
from yam.store.history import read_history
from yam.store.results import Result
from yam.store.reviews import load_review, save_review
from yam.table import Game, Settings, events

RELEASED = Path(__file__).parent.parent / "formats" / "1" / "yam.db"


def stored(database, table):
    with database.read() as connection:
        return [json.loads(text) for text in connection.scalars(sa.select(table.c.data))]


def overwrite(database, table, data):
    with database.write() as connection:
        connection.execute(table.update().values(data=json.dumps(data)))


def test_a_result(local):
    points = [3, 6, 9, 12, 15, 18, 10, 20, 40, 30, 20, 50]
    sheet = dict(zip((box.name for box in SIMPLE.boxes), points, strict=True))
    game = Game.new(SIMPLE, (), Settings(dice="real"), at_ms=10**12).join("Zoé", player="z", host=True)
    store(*local, game.after([events.Start(), events.Fill(0, sheet, 243)], 10**12))
    upkeep.catch_up(*local)
    score = {"player": "z", "name": "Zoé", "bot": None, "total": 243, "rank": 1, "boxes": points, "yams": 1}
    score |= {"bonuses": [True], "best_column": 243, "played_ms": 0, "skips": 0}
    result = {"format": 1, "origin": "RK8upYmF01L76Q3Xwxwh97", "played_ms": 10**12, "date": "2001-09-09"}
    result |= {"abandoned": False, "hinted": False, "imported": True, "app_dice": False, "elapsed_ms": 0}
    assert stored(local[0], schema.results) == [{**result, "scores": [score]}]
    overwrite(local[0], schema.results, {"format": 2})
    with pytest.raises(YamError, match="newer_format"):
        past(*local)


def test_merges(local):
    add(*local, ledger(("2024-01-01", {"Ada": 100, "bea": 90}), ("", {"Zozo": 80})))
    edit_roster(*local, lambda roster: roster.merged("Zozo", "Ada"))
    assert stored(local[0], schema.rosters) == [[["Ada", ["Ada", "Zozo"], ["Zozo", ["Zozo"]]]]]


def test_a_review_of_another_format_is_made_again(local):
    database, game_id, review = (
        local[0],
        store(*local, play(start(["Ada"]))),
        {"method": "exact", "seats": []},
    )
    save_review(database, game_id, review)
    assert stored(database, schema.reviews) == [{"format": 1, **review}]
    overwrite(database, schema.reviews, {"format": 0, **review})
    assert load_review(database, game_id) is None
    save_review(database, game_id, review)
    assert load_review(database, game_id) == review


def test_the_first_release_s_results_and_reviews_read_as_they_would_be_made_today(tmp_path):
    from yam.solver import Review

    with open_database(str(shutil.copy(RELEASED, tmp_path))) as database:
        with read_history(database, list_clubs(database)[0].id) as history:
            results = list(history.listed())
        assert len(results) >= 3
        for result in results:
            made = Result.of(result.id, load_record(database, result.id))
            assert (
                made.to_dict() | {"date": result.date} == result.to_dict()
            )  # The day follows the time zone.
        (review,) = filter(None, (load_review(database, result.id) for result in results))
    assert Review.from_dict(review).to_dict() == review


@pytest.mark.slow
def test_a_review_of_the_first_release_is_made_whole_when_it_is_opened(tmp_path):
    with open_database(str(shutil.copy(RELEASED, tmp_path))) as database:
        game_id = database.scalar(sa.select(schema.reviews.c.game_id))
        old = reviewing.review(database, game_id, brief=True)
        new = reviewing.review(database, game_id)
        assert load_review(database, game_id) == new
    for before, after in zip(old["seats"], new["seats"], strict=True):
        assert "decisions" in after.keys() - before.keys()
        assert before.keys() < after.keys()
        assert after["total"] == before["total"]


def test_what_a_typed_game_s_id_comes_from():
    typed = TypedGame(
        rules="reines", date=datetime.date(2024, 1, 2), players=[{"name": "Zoé", "total": 600}], again=True
    )
    assert typed.words() == ["reines", "2024-01-02", "again", "Zoé", "600"]
