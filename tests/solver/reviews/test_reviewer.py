import json
import random
import statistics
from dataclasses import replace

import pytest

from tests.families import family_rules
from tests.solver.plain import PlainSolver, outcomes
from tests.solver.samples import FACE_ROWS, FIGURE_ROWS, house, play_out, play_turn, random_rules, started
from yam.i18n import language
from yam.i18n.verdicts import describe_gambles
from yam.rules import IllegalError, Sheet, Solitaire, hold_for, load_rules
from yam.solver import Announce, Keep, Review, SeatReview, Write, advise, choose, review
from yam.solver.reviews.data import PARTS
from yam.solver.reviews.grades import kind_of
from yam.solver.reviews.ledger import Ledger
from yam.solver.reviews.reviewer import judge, plays_of
from yam.table import Command, events

pytestmark = pytest.mark.slow

SIMPLE = load_rules("simple")
FEW_ROWS = {
    "rows": [*FACE_ROWS[4:], FIGURE_ROWS[0], FIGURE_ROWS[8]],
    "bonus": {"points": 30, "threshold": 33},
}
SHORT = house("simple", **FEW_ROWS)


def reviewed(game):
    result = review(game.record)
    for seat, played in zip(result.seats, game.table.seats, strict=True):
        assert (seat.name, seat.total) == (played.name, played.total)
        assert sum(getattr(seat, part) for part in PARTS) == sum(seat.whole_parts().values()) == seat.total
        assert all(abs(getattr(seat, part) - whole) < 1 for part, whole in seat.whole_parts().items())
        assert seat.whole_parts()["expected"] == round(seat.expected)
        assert len(seat.curve) == len(played.sheet) + 1
        assert sum(seat.kinds.values()) == seat.mistakes
        assert sum(seat.whole_kinds().values()) == seat.whole_parts()["mistakes"]
        for kind, points in seat.kinds.items():
            costs = [each.cost for each in seat.decisions if each.kind == kind]
            assert sum(costs) == pytest.approx(-points, abs=0.001)
        assert all((each.kind is None) == (each.cost == 0) for each in seat.decisions)
    assert Review.from_dict(json.loads(json.dumps(result.to_dict()))) == result
    return result


def luck_from_advice(game, number):
    """What each throw changed, from the advice after it and after the throws that it could have been."""
    position, luck = Solitaire.start(game.table.rules), 0
    for event in (entry.event for entry in game.entries):
        if isinstance(event, events.Throw) and event.seat == number:
            keep = tuple(sorted(position.dice[at] for at in event.hold))
            before, position = position, position.throw(event.dice, event.hold)
            if before.throws:
                mean = next(
                    o.expected for o in advise(before).options if isinstance(o, Keep) and o.faces == keep
                )
            else:
                others = ((replace(position, dice=dice), chance) for dice, chance in outcomes(()))
                mean = sum(chance * advise(other).options[0].expected for other, chance in others)
            luck += advise(position).options[0].expected - mean
        elif isinstance(event, events.Write) and event.seat == number:
            position = position.write(event.box)
    return luck


@pytest.fixture(scope="module")
def three_players():
    return play_out(started(load_rules(), ["Zoé", "Léa", "Max"]), ["novice", "regular", "queen"])


@pytest.fixture(scope="module")
def result(three_players):
    return reviewed(three_players)


def test_a_four_column_game(result):
    novice, regular, queen = result.seats
    assert result.method == "network"
    assert novice.mistakes < regular.mistakes < queen.mistakes == 0
    assert queen.worst == ()
    for seat in result.seats:
        assert seat.expected == pytest.approx(690, abs=3)
        assert abs(seat.approximation) < 10
        assert (seat.curve[0], seat.curve[-1]) == (pytest.approx(seat.expected, abs=0.01), seat.total)


def test_the_decisions_account_for_the_whole_score(three_players, result):
    rows = list(result.rows())
    for number, seat in enumerate(result.seats):
        hers = [row for row in rows if row["seat"] == number]
        moves = [entry.event for entry in three_players.entries if isinstance(entry.event, events.Throw)]
        assert len(hers) == sum(move.seat == number for move in moves)
        moved = sum(row["luck"] - row["cost"] for row in hers)
        assert seat.expected + moved + seat.approximation == pytest.approx(seat.total, abs=0.05)
    assert [seat.grade for seat in result.seats] == ["D", "C", "A"]
    assert [seat.name for seat in result.winners] == [max(result.seats, key=lambda seat: seat.total).name]


def test_the_chances_start_even_and_end_with_the_winner(result):
    seats = result.seats
    rounds = list(zip(*(seat.chances for seat in seats), strict=True))
    assert [sum(chances) for chances in rounds] == pytest.approx([1] * 49, abs=0.002)
    assert rounds[0] == pytest.approx([1 / 3] * 3, abs=0.002)
    assert rounds[-1] == tuple(seat.rank == 1 for seat in seats)


def test_a_gamble_is_right_only_against_a_rival():
    rules = house("simple", rows=FIGURE_ROWS[:1], bonus=False)
    for number in range(200):
        game = play_turn(started(rules, ["Zoé", "Léa"], secret=f"{number:064x}")).play(Command("throw", 1))
        rival, position = game.table.seats[0].sheet, game.table.seats[1].position
        steady, bold = advise(position).options[0], advise(position, rivals=[rival]).options[0]
        if isinstance(bold, Keep) and steady.expected - bold.expected > 0.5:
            break
    gambled = game.play(Command("throw", 1, hold=hold_for(position.dice, bold.faces)))
    seat = reviewed(play_out(gambled, ["queen"] * 2)).seats[1]
    assert (seat.decisions[0].kind, seat.mistakes, seat.worst, seat.grade) == ("gamble", 0, (), "A")
    assert describe_gambles(seat, language("en")).startswith("1 right gamble")
    bet = seat.decisions[0]
    slight = replace(bet, better=replace(bet.better, expected=bet.played.expected + 0.04))
    assert describe_gambles(replace(seat, decisions=(slight,)), language("en")) == ""

    alone = Ledger(rules, brief=False)
    for play in plays_of(gambled.entries):
        if play.seat == 1:
            alone.enter(play)
    assert alone.close("Léa").worst[0].kind == "hold"


def test_no_gamble_of_a_queen_who_plays_to_win_is_a_mistake_even_once_a_rival_has_left():
    game = started(load_rules(), ["Zoé", "Léa", "Max"])
    while not game.table.over:
        (number,), seats = game.table.active, game.table.seats
        position = seats[number].position
        rivals = [seat.sheet for seat in seats if seat is not seats[number] and not seat.left]
        if not position.throws:
            game = game.play(Command("throw", number))
        elif isinstance(option := choose(position, "queen", 0, rivals), Keep):
            game = game.play(Command("throw", number, hold=hold_for(position.dice, option.faces)))
        else:
            game = game.play(Command("write", number, box=option.box))
            if number == 2 and len(position.sheet) == 30:
                game = game.play(Command("leave", 2))
    seats = review(game.record).seats
    assert [seat.mistakes for seat in seats] == [0, 0, 0]
    assert sum(each.kind == "gamble" for seat in seats for each in seat.decisions) > 3


def test_a_brief_review_has_the_same_parts(three_players, result):
    whole, brief = (each.to_dict()["seats"][0] for each in (result, review(three_players.record, brief=True)))
    assert [brief[part] for part in PARTS] == [whole[part] for part in PARTS]
    assert "decisions" not in brief


@pytest.mark.parametrize(
    ("played", "better", "kind"),
    [
        (Keep((2,)), Write("sec.full", 30), "sec"),
        (Write("libre.full", 30), Write("sec.full", 30), "sec"),
        (Write("libre.6", 0, reason="bonus_behind"), Write("sec.5", 15), "bonus"),
        (Write("sec.2", 6), Write("sec.full", 30), "box"),
        (Keep((2,)), Write("libre.6", 24, reason="bonus_won"), "hold"),
        (Write("libre.6", 6, reason="bonus_behind"), Keep((6,)), "bonus"),
        (Write("libre.plus", 26), Write("libre.6", 24, reason="bonus_won"), "bonus"),
        (Write("libre.yam", 0, reason="sacrifice"), Keep((6,)), "box"),
    ],
)
def test_kinds_of_mistake(played, better, kind):
    assert kind_of(played, better, load_rules()) == kind


def test_the_worst_decisions_can_be_replayed(result):
    worst = result.seats[0].worst
    assert len(worst) == 5
    assert [mistake.cost for mistake in worst] == sorted((mistake.cost for mistake in worst), reverse=True)
    for mistake in worst:
        sheet = Sheet(load_rules(), mistake.sheet)
        options = advise(Solitaire.at(sheet, mistake.dice, mistake.throw, all_five=mistake.sec)).options
        assert (mistake.turn, mistake.better) == (len(sheet) + 1, options[0])
        assert mistake.played in options[1:]


@pytest.mark.parametrize(
    "rules",
    [SHORT, house("sommes", columns=["sec"], **FEW_ROWS)],
    ids=["exact", "sec"],
)
def test_luck_is_what_the_throws_changed(rules):
    game = play_out(started(rules, ["Zoé"]), ["novice"])
    assert reviewed(game).seats[0].luck == pytest.approx(luck_from_advice(game, 0), abs=0.01)


def test_luck_averages_nothing_and_has_the_stated_spread():
    games = (play_out(started(SHORT, ["Zoé"], secret=f"{n:064x}"), ["queen"]) for n in range(60))
    scores = [seat.luck / seat.luck_sd for game in games for seat in review(game.record).seats]
    assert statistics.mean(scores) == pytest.approx(0, abs=0.35)
    assert statistics.stdev(scores) == pytest.approx(1, abs=0.25)


def test_an_exact_review_has_no_approximation():
    result = reviewed(play_out(started(SIMPLE, ["Zoé"]), ["novice"]))
    assert (result.method, result.seats[0].approximation) == ("exact", 0)
    assert result.seats[0].expected == pytest.approx(188.429, abs=0.001)


def test_an_announcement_is_a_decision_of_its_own():
    rules = house("sommes", columns=["annonce"])
    thrown = started(rules, ["Zoé"]).play(Command("throw", 0))
    worst = min(
        advise(thrown.table.seats[0].position).options,
        key=lambda o: (not isinstance(o, Announce), o.expected),
    )
    (seat,) = reviewed(play_out(thrown.play(Command("announce", 0, box=worst.box)), ["queen"])).seats
    (mistake,) = seat.worst
    assert (mistake.played, mistake.kind) == (worst, "announce")
    assert seat.mistakes == pytest.approx(-mistake.cost, abs=0.002)
    assert (seat.expected, seat.approximation) == (pytest.approx(173.784, abs=0.002), 0)


def test_a_moved_write_is_judged_where_it_ends():
    thrown = started(SIMPLE, ["Zoé", "Léa"]).play(Command("throw", 0))
    slip = thrown.play(Command("write", 0, box="libre.yam"))
    moved = play_turn(slip).play(Command("move", 0, box="libre.1")).play(Command("move", 0, box="libre.plus"))
    direct = thrown.play(Command("write", 0, box="libre.plus"))
    first, second, third = (reviewed(play_out(game, ["queen"] * 2)) for game in (moved, direct, slip))
    assert first == second != third


def test_a_passed_turn_costs_nothing():
    game = started(SIMPLE, ["Zoé", "Léa"], clock_s=5)
    passed = game.play(Command("throw", 0)).time_out(0)
    assert reviewed(play_out(passed, ["queen"] * 2)) == reviewed(play_out(game, ["queen"] * 2))


@pytest.mark.parametrize("seed", range(6))
def test_a_struck_turn_costs_what_the_turn_was_worth(seed):
    source, plain = random.Random(seed), PlainSolver()
    while not 2 <= len((rules := (family_rules if seed > 1 else random_rules)(source, 2)).boxes) <= 3:
        pass
    game = started(rules, ["Zoé"], clock_s=5, on_timeout="strike")
    before = plain.expected(Sheet(rules))
    if seed % 2:
        game = game.play(Command("throw", 0))
        before = max(plain.options(game.table.seats[0].position).values())
    game = game.time_out(0)
    (seat,) = reviewed(play_out(game, ["queen"])).seats
    assert seat.skips == pytest.approx(plain.expected(game.table.seats[0].sheet) - before, abs=0.002)
    assert seat.mistakes == 0


@pytest.mark.parametrize("turns", [0, 6])
def test_a_player_who_left_is_reviewed_as_far_as_she_played(turns):
    game = started(SIMPLE, ["Zoé", "Léa"])
    for _ in range(turns):
        game = play_turn(game)
    gone, stayed = reviewed(play_out(game.play(Command("leave", 0)), ["queen"] * 2)).seats
    assert (gone.verdict, stayed.unplayed) == ("left", 0)
    assert gone.unplayed == pytest.approx(gone.total - gone.curve[-1], abs=0.01)


def test_an_abandoned_game_judges_nobody():
    game = play_turn(started(SIMPLE, ["Zoé", "Léa"])).play(Command("throw", 1)).play(Command("abandon"))
    assert [seat.verdict for seat in reviewed(game).seats] == ["left", "left"]


def test_games_that_cannot_be_reviewed_say_why():
    real = started(SIMPLE, ["Zoé"], dice="real").play(Command("abandon"))
    imported = started(SIMPLE, ["Zoé"], dice="real").after([events.Fill(0, {}, 150)])
    running = started(SIMPLE, ["Zoé"])
    for game, code in (
        (real, "review_needs_dice"),
        (imported, "review_needs_dice"),
        (running, "game_not_over"),
    ):
        with pytest.raises(IllegalError, match=code):
            review(game.record)


def seat_with(luck, mistakes, skips=0):
    return SeatReview("Zoé", 690 + luck + mistakes + skips, 690, luck, mistakes, skips, 0, 0, 70, (), ())


@pytest.mark.parametrize(
    ("seat", "rival_total", "verdict"),
    [
        (seat_with(-80, -30), 700, "unlucky"),
        (seat_with(-40, -90), 700, "bad_faith"),
        (seat_with(-40, -10, -50), 700, "bad_faith"),
        (seat_with(50, -90), 700, "bad_faith"),
        (seat_with(50, -90), 600, "lucky"),
        (seat_with(-1, -3), 700, "ordinary"),
        (seat_with(-10, -90), None, "bad_faith"),
        (seat_with(100, -90), None, "lucky"),
    ],
)
def test_verdicts(seat, rival_total, verdict):
    rivals = [replace(seat, total=rival_total)] if rival_total else []
    assert judge(seat, [seat, *rivals]) == verdict
