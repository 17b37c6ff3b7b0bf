"""A family imports its file again and again. What was decided or corrected once holds."""

import datetime
from dataclasses import replace

import pytest

from tests.club.playing import NOW_MS, SIMPLE, past, play, start, store
from tests.club.test_corrections import take, totals
from tests.paper.samples import FRENCH, as_csv, as_xlsx, boxes, house, player
from tests.paper.test_histories import rows
from yam.club.editing import edit_game
from yam.club.exporting import export
from yam.club.house_rules import save_rules
from yam.club.imports import importing
from yam.club.imports.sources import Upload
from yam.live.keys import new_id
from yam.paper import MAX_UPLOAD_BYTES, PaperGame, write_csv, write_xlsx
from yam.rules import YamError, built_in_rules
from yam.store.members import Member
from yam.table import Command

GAMES = "Date;Zoé;Léa|13/01/2024;612;655|20/01/2024;701;648|27/01/2024;590;603"
MORE = "|03/02/2024;620;560"
REINES = ("*", "rules:reines")


def sheet(text):
    return as_csv(rows(text))


def counts(report):
    return report.counts()["added"], report.counts()["known"]


def test_totals_need_rules_unless_the_club_plays_one_set_that_they_fit(local):
    with pytest.raises(YamError, match="rules_needed"):
        take(*local, sheet(GAMES))
    take(*local, sheet(GAMES), ("*", "rules:complexe"))
    take(*local, sheet("Date;Ada;Bea|14/01/2023;598;640"))
    assert {result.rules.name for result in past(*local)} == {"complexe"}
    with pytest.raises(YamError, match="rules_needed"):
        take(*local, sheet("Date;Ada;Bea|15/01/2023;231;198"))
    take(*local, sheet("Date;Ada;Bea|15/01/2023;231;198"), ("*", "rules:classique"))
    with pytest.raises(YamError, match="rules_needed"):
        take(*local, sheet("Date;Ada;Bea|16/01/2023;577;611"))


def test_answers_and_corrections_serve_the_next_version_and_no_other_file(database, club, other_club):
    def book(games):
        return as_xlsx({"Parties": rows(games), "Bilan": rows("Année;Zoé;Léa|2024;634;635")})

    slip = GAMES.replace("701", "7O1")
    decided = ("Bilan", "left_out"), ("Parties!B3", "value:701"), ("Parties!A2", "left_out"), REINES
    first = take(database, club, book(slip), *decided)
    assert totals(database, club) == [[590, 603], [701, 648]]
    moved_down = slip.replace("Léa|", "Léa|06/01/2024;555;566|") + MORE
    second = take(database, club, book(moved_down))
    assert counts(second) == (2, 2)
    for where, content in ((other_club, book(slip)), (club, book("Date;Zoé;Léa|01/05/2022;500;510"))):
        with pytest.raises(YamError, match=r"further_table|impossible_total"):
            take(database, where, content, REINES)
    for report in (second, first):
        importing.undo_import(database, club, report.import_id)
    with pytest.raises(YamError, match="impossible_total"):
        take(database, club, book(slip), REINES)


def test_next_years_tab_goes_in_like_this_years(local):
    tabs = {"2024": rows(GAMES), "2023": rows("Date;Zoé;Léa|14/01/2023;580;640|21/01/2023;599;601")}
    upload = Upload(as_xlsx(tabs), "yam.xlsx", MAX_UPLOAD_BYTES, FRENCH, NOW_MS, built_in_rules("reines"))
    ((question,),) = importing.read_upload(*local, upload).obstacles()
    assert question.error.details["tab"] == "2023"
    take(*local, upload.content, REINES, (question.topic, "games"))
    tabs["2022"] = rows("Date;Zoé;Léa|14/01/2022;570;630|21/01/2022;589;691")
    assert counts(take(*local, as_xlsx(tabs))) == (2, 5)


def test_a_game_that_was_corrected_in_the_club_stays_so(database, club):
    take(database, club, sheet(GAMES), REINES)
    keeper = Member(club, "a keeper's device", "keeper")
    for seats in ([("Zoé", 621), ("Léa", 655)], [("Zoé", 621), ("Léna", 565)]):
        ids = past(database, club)[-1].id, new_id()
        edit_game(database, keeper, ids, None, datetime.date(2024, 1, 6), seats, NOW_MS)
    assert counts(take(database, club, sheet(GAMES + MORE))) == (1, 3)
    assert totals(database, club) == [[590, 603], [620, 560], [621, 565], [701, 648]]


def test_she_may_keep_the_clubs_version_of_a_game(local):
    take(*local, sheet(GAMES), REINES)
    slip = GAMES.replace("612", "621")
    assert counts(take(*local, sheet(slip), ("near_twin", "keep_ours"))) == (0, 3)
    assert counts(take(*local, sheet(slip + MORE))) == (1, 3)
    assert [612, 655] in totals(*local)


def test_the_same_games_are_known_once_the_house_rules_are_edited(local):
    grid = as_csv([["", "Zoé"], *boxes(player("Zoé", SIMPLE))])
    save_rules(*local, house("Maison"))
    take(*local, sheet(GAMES), ("*", "rules:Maison"))
    save_rules(*local, house("Maison", bonus={"points": 40, "threshold": 60}))
    assert counts(take(*local, sheet(GAMES + MORE))) == (1, 3)
    with pytest.raises(YamError, match="near_twin"):
        take(*local, sheet(GAMES), ("*", "rules:sommes"))
    save_rules(*local, house("Petit", "simple", bonus=False))
    take(*local, grid, ("*", "rules:Petit"))
    save_rules(*local, house("Petit", "simple", bonus={"points": 40, "threshold": 1}))
    with pytest.raises(YamError, match="near_twin"):
        take(*local, grid, ("*", "rules:Petit"))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_imports_to_the_same_figures(database, club, other_club, kind):
    def figures(club_id):
        return sorted(
            (one.counts, one.hinted, [(seat.name, seat.bot, seat.total, seat.rank) for seat in one.scores])
            for one in past(database, club_id)
        )

    thrown = start(["Zoé", "Léa"], hints=True).play(Command("throw", 0), at_ms=NOW_MS + 10**6)
    helped = thrown.play(Command("hint", 0), at_ms=NOW_MS + 10**6)
    for game in (helped, start(["Zoé"], bots=["queen"]), start(["Queen", "Léa"])):
        store(database, club, play(game))
    take(database, other_club, export(database, club, kind, FRENCH).content)
    assert figures(other_club) == figures(club)
    assert [hinted for _, hinted, _ in figures(club)] == [True, False, False]
    assert counts(take(database, club, export(database, other_club, kind, FRENCH).content)) == (0, 3)


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_an_upload_holds_the_export_of_five_thousand_games_of_four(local, write):
    """Every limit is in proportion to the size allowed, so a fiftieth of each shows it."""
    game = PaperGame(player("Zoé").sheet.rules, ())
    games = [replace(game, players=tuple(player(name, seed=n) for name in "ABCD")) for n in range(100)]
    upload = Upload(write(games, FRENCH), "club", MAX_UPLOAD_BYTES // 50, FRENCH, NOW_MS)
    assert len(importing.read_upload(*local, upload).games) == 100
