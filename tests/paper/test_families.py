"""Other families' rules on paper: printed, typed, exported and read back."""

import random
from itertools import product

import pytest

from tests.families import family_rules
from tests.paper.samples import ENGLISH, FRENCH, HISTORIES, boxes, codes, house, player, proposal, read, said
from tests.paper.test_pdf import assert_within_margins, pages, texts
from yam.paper import (
    PaperGame,
    PaperPlayer,
    blank_pdf,
    game_pdf,
    most_grids,
    read_games,
    total_range,
    write_csv,
    write_xlsx,
)
from yam.paper.model import model_xlsx
from yam.rules import Sheet, Solitaire, built_in_rules

AMERICAIN, YAMB = built_in_rules("americain"), built_in_rules("yamb")
TRIPLE = house("Triple", "classique", columns=[{"name": f"c{n}", "weight": n} for n in (1, 2, 3)])
CARD = (HISTORIES / "06-extra-yahtzee-tick.csv").read_text()


def played(rules, source):
    """A game at random, with five alike often enough to meet jokers and extra Yams."""
    position = Solitaire(Sheet(rules))
    while not position.sheet.finished:
        dice = [source.randint(1, 6)] * 5 if source.random() < 0.5 else source.choices(range(1, 7), k=5)
        position = position.throw(dice)
        position = position.write(source.choice(list(position.legal)))
    return position.sheet


def family_games(count):
    source = random.Random(13)
    for _ in range(count):
        rules = family_rules(source, most_columns=6, most_faces=6, most_figures=8)
        sheets = {name: played(rules, source) for name in ("Zoé", "Léa")}
        yield PaperGame(rules, tuple(PaperPlayer(name, one, one.total) for name, one in sheets.items()))


@pytest.mark.slow
def test_games_of_any_mix_of_rules_read_back_whole_and_total_within_their_range():
    games = tuple(family_games(60))
    assert sum(one.sheet.extra_yams > 0 for game in games for one in game.players) > 3
    assert all(one.total in total_range(game.rules) for game in games for one in game.players)
    for content in (write_csv(games, FRENCH), write_xlsx(games, ENGLISH)):
        reading = read_games(content, "export")
        assert (reading.games, codes(reading)) == (games, [])


@pytest.mark.slow
def test_any_mix_of_rules_prints_within_the_margins():
    for number, game in enumerate(family_games(8)):
        summary = bool(number % 2)
        fullest = blank_pdf(
            game.rules, FRENCH, grids=most_grids(game.rules, summary=summary), summary=summary
        )
        for page in (*pages(fullest), *pages(game_pdf(game, FRENCH, summary=not summary))):
            assert_within_margins(page)


def test_the_range_of_totals_is_that_of_every_possible_sheet():
    source, checked = random.Random(5), 0
    while checked < 10:
        rules = family_rules(source, most_columns=1, most_faces=1, most_figures=1)
        if rules.extra_yam or not rules.difference.times:
            continue
        names, checked = [box.name for box in rules.boxes], checked + 1
        choices = [{*row.possible_points[::4], row.possible_points[-1]} for row in rules.rows]
        totals = [Sheet(rules, dict(zip(names, one, strict=True))).total for one in product(*choices)]
        assert total_range(rules) == range(min(totals), max(totals) + 1)
    assert total_range(AMERICAIN)[-1] == 1575


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (YAMB, ["35 / 45", "≥ 0, × [1]", "Announce the box"]),
        (AMERICAIN, ["Extra Yams", "100 each", "Joker"]),
        (house("Triple", "simple", columns=["milieu", {"name": "a", "weight": 3}]), ["×3", "Start at Minus"]),
        (
            house(
                bonus={
                    "points": 30,
                    "threshold": 60,
                    "per_point": 2,
                    "steps": [{"threshold": 70, "points": 40}],
                }
            ),
            ["Bonus: 30 if ≥ 60, 40 if ≥ 70, +2 for each point past 60."],
        ),
    ],
)
def test_the_printed_sheet_says_each_mechanism(rules, expected):
    (text,) = texts(blank_pdf(rules, ENGLISH, grids=1))
    assert [words for words in expected if words not in text] == []


@pytest.mark.parametrize(
    ("typed", "total"),
    [("✓", 427), ("100", 427), ("1", 427), ("oui", 427), ("", 327), ("0", 327), ("-", 327)],
)
def test_extra_yams_are_typed_as_ticks_points_or_a_number(typed, total):
    (game,) = read_games(CARD.replace("✓", typed).encode(), "card.csv").games
    assert (game.rules, game.players[0].total) == (AMERICAIN, total)


def test_a_lone_tick_is_read_as_utf_8():
    assert read_games(CARD.replace(",", "\t").encode(), "card.tsv").games[0].players[0].total == 427


def test_a_cross_on_the_line_of_extra_yams_is_a_question():
    card = CARD.replace("✓,", "X,X").encode()  # Edith's Yam is struck, so hers leaves no doubt.
    assert said(proposal(card), "question") == [("cross_in_doubt", "B15")]
    assert [one.total for one in proposal(card, ("yam.csv!B15", "ticked")).games[0].players] == [427, 149]


@pytest.mark.parametrize(
    ("typed", "fault"), [("900,", "bad_cell"), (",100", "bad_cell"), ("lots,", "not_extra_yams")]
)
def test_impossible_extra_yams_are_faults(typed, fault):
    found = proposal(CARD.replace("✓,", typed).encode(), rules=AMERICAIN)
    assert [code for code, _ in said(found, "fault")] == [fault]


def test_the_model_has_a_line_for_extra_yams():
    found = proposal(model_xlsx(AMERICAIN, FRENCH))
    assert [len(block.lines_of("extra")) for block in found.blocks if block.kind == "grid"] == [1]


@pytest.mark.parametrize("headings", ["Libre Montante Descendante Sèche Annoncée", "L M D S A"])
def test_five_columns_are_recognised(headings):
    one = player("Zoé", built_in_rules("cinq"))
    reading = read([["Zoé", *headings.split()], *boxes(one)])
    assert (reading.games[0].players, codes(reading)) == ((one,), [])


def test_a_yamb_sheet_may_show_its_difference_before_or_after_the_aces_multiply_it():
    one = player("Zoé", YAMB)
    lines, scores = boxes(one), one.sheet.columns.values()
    lines[6][0], lines[7][0] = "Maxi", "Mini"
    gaps = [plus - minus for plus, minus in zip(lines[6][1:], lines[7][1:], strict=True)]
    lines[8:8] = [["Écart", *gaps], ["Écart × As", *(score.difference for score in scores)]]
    reading = read(
        [["Zoé", "↓", "↑", "↑↓", "Annonce"], *lines, ["Total", *(score.total for score in scores)]]
    )
    assert (reading.games[0].players, codes(reading)) == ((one,), [])


def test_a_weighted_sheet_may_show_its_totals_before_and_after_their_weight():
    one = player("Zoé", TRIPLE)
    totals = [score.total for score in one.sheet.columns.values()]
    plain = [total // weight for weight, total in enumerate(totals, 1)]
    lines = [["Zoé", "c1", "c2", "c3"], *boxes(one), ["Total", *plain], ["Fois", 1, 2, 3], ["Total", *totals]]
    reading = read(lines, house_rules=[TRIPLE])
    assert (reading.games[0].players, codes(reading)) == ((one,), [])


def test_house_rules_keep_a_name_that_a_built_in_set_took_later():
    ours = house("Yamb", "simple")
    reading = read([["Joueur", "Règles", "Total"], ["Zoé", "yamb", 200]], house_rules=[ours])
    assert [game.rules for game in reading.games] == [ours]
