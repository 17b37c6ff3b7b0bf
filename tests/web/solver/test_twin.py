"""The browser's solver under Node, against Python's."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from tests.families import SIDES, family_rules
from tests.solver.plain_network import random_network
from tests.solver.samples import (
    FACE_ROWS,
    house,
    largest_rules,
    play_out,
    play_turn,
    positions_of,
    random_rules,
    random_sheet,
    started,
)
from yam.rules import BUILT_IN_RULES, Sheet, Solitaire, YamError, hold_for, layout_of, load_rules
from yam.solver import Advice, advise, choose, review
from yam.solver.coach.reasons import explained
from yam.solver.exact.optimum import state_count
from yam.solver.exact.spaces import count_states, parts_from
from yam.solver.networks.files import find_network, write_network
from yam.solver.networks.paths import network_path
from yam.solver.states import banked, state_of
from yam.solver.turn import Turn
from yam.table import BOT_LEVELS, Command

pytestmark = pytest.mark.slow

ADVICE_STATES = 20_000
QUICK_STATES = 600
"""Larger endgames take the same path, only for longer."""
REINES = load_rules("reines")
SHORT = house(
    "sommes", columns=["descente", "sec"], rows=FACE_ROWS[3:], bonus={"points": 30, "threshold": 40}
)
WIDE = house(rows=FACE_ROWS[2:], bonus={"points": 30, "threshold": 50}, free_boxes=["sec.6"])
TIED = house(
    "yamb",
    columns=["milieu", {"name": "double", "weight": 2}, "annonce", "descente"],
    rows=[*FACE_ROWS[:3], *SIDES],
    bonus={"points": 30, "threshold": 15, "per_point": 1},
)


@pytest.fixture(scope="module")
def ask():
    command = ["node", "--no-warnings", str(Path(__file__).with_name("answers.js"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:
        known = set()

        def ask_(rules, task, *arguments, **changes):
            key, setup = f"{rules.fingerprint} {changes}", None
            if key not in known:
                known.add(key)
                setup = {"layout": layout_of(rules).to_dict(), "network": network_path(rules), **changes}
            print(json.dumps([key, setup, task, arguments], default=str), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield ask_


def plain(position):
    return {
        "sheet": position.sheet.to_dict(),
        "dice": position.dice,
        "throws": position.throws,
        "sec": position.sec,
        "announced": position.announced,
    }


def states_left(sheet):
    """Counted more for each box to announce, as the twin does."""
    announceable = sum(box.column.announce and box.name not in sheet for box in sheet.rules.boxes)
    return count_states(parts_from(sheet.rules, *state_of(sheet))) * (1 + announceable / 2)


def name_of(option):
    if "announce" in option:
        return option["announce"]
    return tuple(option["keep"]) if "keep" in option else (option["write"], option["points"])


def worths(advice):
    return {name_of(option): option["expected"] for option in advice["options"]}


def assert_same_advice(twin, python):
    """With `columns`, each side raises all its totals by what its own trial games found."""
    assert twin | {"options": None} == python | {"options": None}
    totals = [option["expected"] for option in twin["options"]]
    assert totals == sorted(totals, reverse=True)
    assert len(totals) == len(python["options"])
    best = python["options"][0]["expected"]
    shift = totals[0] - best if python["approximate"] else 0
    assert {name: worth - shift for name, worth in worths(twin).items()} == pytest.approx(
        worths(python), abs=0.003
    )
    reasons = {name_of(option): option.get("reason") for option in twin["options"]}
    first = python["options"][0]
    assert reasons[name_of(first)] == first.get("reason")
    return shift


def assert_close(twin, python, path=""):
    if isinstance(python, dict):
        # The pages explain a hold from its endings, so the twin has no aims.
        assert twin.keys() == python.keys() - {"aims"}, path
        for key in twin:
            assert_close(twin[key], python[key], f"{path}.{key}")
    elif isinstance(python, list):
        assert len(twin) == len(python), path
        for at, pair in enumerate(zip(twin, python, strict=True)):
            assert_close(*pair, f"{path}[{at}]")
    else:
        assert twin == (pytest.approx(python, abs=0.011) if isinstance(python, float) else python), path


def assert_same_review(twin, python):
    """Before the last turns each side has its own estimate of the chances, and so of a close gamble."""
    for seats in zip(twin["seats"], python["seats"], strict=True):
        ours, theirs = (seat.pop("chances", []) for seat in seats)
        assert ours == pytest.approx(theirs, abs=0.08)
        assert ours[-3:] == pytest.approx(theirs[-3:], abs=0.002)
        gambles = [[each.get("kind") == "gamble" for each in seat["decisions"]] for seat in seats]
        disputed = [at for at, (one, other) in enumerate(zip(*gambles, strict=True)) if one != other]
        assert len(disputed) <= 1
        for seat in seats if disputed else ():
            seat["luck"] += seat.pop("mistakes")
            del seat["decisions"][disputed[0]]["kind"]
            seat.update(dict.fromkeys(("kinds", "worst", "grade", "lost_per_decision", "verdict")))
    assert_close(twin, python)


def few_states_left(source, rules, open_boxes):
    while states_left(sheet := random_sheet(source, rules, open_boxes)) > QUICK_STATES:
        open_boxes -= 1
    return sheet


@pytest.mark.parametrize("name", BUILT_IN_RULES)
def test_an_endgame_is_exact(ask, name):
    source, rules = random.Random(name), load_rules(name)
    for open_boxes in (1, 2, 4, 8):
        for position in positions_of(source, few_states_left(source, rules, open_boxes)):
            twin = ask(rules, "advise", plain(position))
            assert twin["exact"]
            assert_same_advice(twin, advise(position).to_dict())


@pytest.mark.parametrize("name", BUILT_IN_RULES)
def test_before_the_endgame_advice_is_the_networks(ask, name):
    source, rules = random.Random(name), load_rules(name)
    sheets = [random_sheet(source, rules, left) for left in range(len(rules.boxes), 8, -len(rules.columns))]
    if len(rules.columns) == 1:
        sheets = [sheet for sheet in sheets if states_left(sheet) > ADVICE_STATES]
    assert sheets
    for sheet in sheets:
        turn = Turn(rules, find_network(rules).after(*state_of(sheet))[0], banked(sheet))
        for position in positions_of(source, sheet):
            python = Advice(explained(turn, position, tuple(turn.options(position))), "network")
            assert len(rules.columns) == 1 or python == advise(position)
            assert_same_advice(ask(rules, "advise", plain(position)), python.to_dict())


@pytest.mark.parametrize("seed", range(24))
def test_advice_in_random_house_rules(ask, seed):
    source = random.Random(seed)
    rules = (family_rules if seed % 4 else random_rules)(source, most_columns=3)
    for open_boxes in (1, 3, 12):
        for position in positions_of(source, few_states_left(source, rules, open_boxes)):
            assert_same_advice(ask(rules, "advise", plain(position)), advise(position).to_dict())


@pytest.mark.parametrize("seed", range(10))
def test_a_network_reads_any_rules_alike(ask, tmp_path, seed):
    source = random.Random(seed)
    rules = family_rules(source)
    write_network(network := random_network(rules), tmp_path / "network")
    for left in (len(rules.boxes), 4, 2):
        sheet = random_sheet(source, rules, left)
        python = Turn(rules, network.after(*state_of(sheet))[0], banked(sheet)).expected
        twin = ask(rules, "byNetwork", sheet.to_dict(), network=str(tmp_path / "network"))
        assert twin == pytest.approx(python, rel=1e-5, abs=0.003)


@pytest.mark.parametrize("rules", [WIDE, TIED], ids=["usual", "tied"])
def test_without_a_network_advice_is_the_sum_of_the_columns(ask, rules):
    source = random.Random(1)
    for open_boxes in (16, 14, 12, 10, 9):
        for position in positions_of(source, random_sheet(source, rules, open_boxes)):
            twin = ask(rules, "advise", plain(position))
            assert twin["approximate"]
            assert abs(assert_same_advice(twin, advise(position).to_dict())) < 3


@pytest.mark.parametrize("level", ["novice", "regular"])
def test_a_weak_bot_has_the_same_lapses_for_a_seed(ask, level):
    source, same = random.Random(level), []
    for seed in [*range(40), 2**64 - 1, -5]:
        for position in positions_of(source, random_sheet(source, WIDE, source.randint(4, 16))):
            twin = ask(WIDE, "choose", plain(position), level, str(seed))
            same.append(name_of(twin) == name_of(choose(position, level, seed).to_dict()))
    # Lapses make options equal, and then rounding picks one.
    assert sum(same) > 0.95 * len(same)


def replayed(rules, decisions):
    """The sheet that Python's rules give, which refuse any illegal move."""
    position, hold = Solitaire.start(rules), ()
    for seen, choice in decisions:
        fresh = iter(seen["dice"][len(hold) :])
        if seen["throws"] > position.throws:
            position = position.throw([1 if at in hold else next(fresh) for at in range(5)], hold)
        if "announce" in choice:
            position = position.announce(choice["announce"])
        hold = hold_for(position.dice, choice.get("keep", ()))
        if "write" in choice:
            assert choice == {"write": choice["write"], "points": position.legal[choice["write"]]}
            position = position.write(choice["write"])
    assert position.finished
    return position.sheet


@pytest.mark.parametrize("level", BOT_LEVELS)
@pytest.mark.parametrize("rules", [load_rules("cinq"), load_rules("americain"), SHORT], ids=lambda r: r.name)
def test_a_bot_plays_legally_and_the_same_again(ask, rules, level):
    decisions = ask(rules, "play", level, 5)
    replayed(rules, decisions)
    ask(rules, "warm")
    for position, choice in decisions[::-4]:
        assert ask(rules, "choose", position, level, 5) == choice


def test_with_a_network_the_weak_bots_lose_about_as_much_as_pythons(ask):
    def cost(position, option):
        advice = worths(advise(position).to_dict())
        return max(advice.values()) - advice[name_of(option)]

    seen = [position for position, _ in ask(REINES, "play", "queen", 1) if len(position["sheet"]) < 40]
    positions = [Solitaire.at(Sheet(REINES, at["sheet"]), at["dice"], at["throws"]) for at in seen]
    for level in ("novice", "regular"):
        twin = sum(cost(at, ask(REINES, "choose", plain(at), level, 1)) for at in positions)
        python = sum(cost(at, choose(at, level, 1).to_dict()) for at in positions)
        assert twin == pytest.approx(python, rel=0.3)


def test_the_largest_rules_are_cut_into_tables_that_fit(ask):
    rules = largest_rules()
    assert sum(ask(rules, "tableSizes", rough=True)) <= 13_000
    regular, novice = (
        replayed(rules, ask(rules, "play", level, 1, rough=True)) for level in ("regular", "novice")
    )
    assert regular.total > novice.total


def test_the_queen_plays_on_without_her_network(ask):
    assert replayed(REINES, ask(REINES, "play", "queen", 1, network=None, rough=True)).total > 500


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda file: b"", "damaged"),
        (lambda file: file[:-4], "damaged"),
        (lambda file: file[:5000] + bytes([file[5000] ^ 1]) + file[5001:], "damaged"),
        (lambda file: network_path(load_rules("complexe")).read_bytes(), "other rules"),
    ],
)
def test_a_wrong_network_is_never_used(ask, tmp_path, damage, reason):
    (path := tmp_path / "network").write_bytes(damage(network_path(REINES).read_bytes()))
    assert reason in ask(REINES, "warm", network=str(path))["crash"]


def refusal(call):
    with pytest.raises(YamError) as refused:
        call()
    return json.loads(json.dumps({"code": refused.value.code, "details": refused.value.details}))


@pytest.mark.parametrize(
    "change",
    [
        {"sheet": {"libre.7": 0}},
        {"sheet": {"descente.4": 5}},
        {"sheet": {"descente.6": 6}},
        {"sheet": {box.name: 0 for box in SHORT.boxes}},
        {"sheet": {box.name: 0 for box in SHORT.boxes[:3]}, "throws": 2},
        {"dice": (1, 2, 3, 4, 7)},
        {"dice": (1, 2, 3, 4)},
        {"throws": 0},
        {"throws": 4},
        {"announced": "sec.4"},
    ],
)
def test_an_impossible_position_is_refused_alike(ask, change):
    at = {"sheet": {}, "dice": (1, 2, 3, 4, 5), "throws": 1, "sec": False} | change
    turn = at["dice"], at["throws"], False, at.get("announced")
    python = refusal(lambda: advise(Solitaire(Sheet(SHORT, at["sheet"]), *turn)))
    assert ask(SHORT, "advise", at) == ask(SHORT, "choose", at, "novice", 0) == python


def test_an_unknown_level_is_refused_alike(ask):
    position = Solitaire.at(Sheet(SHORT), (1, 2, 3, 4, 5), 1)
    assert ask(SHORT, "choose", plain(position), "king", 0) == refusal(lambda: choose(position, "king", 0))


def eventful_game(rules, skip):
    """Zoé moves a write, Léa is too slow before and after a throw, and Max leaves in mid-turn."""
    game = started(rules, ["Zoé", "Léa", "Max"], clock_s=5, on_timeout=skip).play(Command("throw", 0))
    slip, *_, meant = game.table.seats[0].position.legal
    game = game.play(Command("write", 0, box=slip)).time_out(1).play(Command("move", 0, box=meant))
    for level in ("regular", "novice", "queen", "regular", "novice"):
        game = play_turn(game, level)
    game = game.play(Command("throw", 1)).time_out(1)
    game = game.play(Command("throw", 2)).play(Command("leave", 2))
    return play_out(game, ["novice", "regular"])


@pytest.mark.parametrize(("rules", "skip"), [(REINES, "strike"), (SHORT, "strike"), (SHORT, "pass")])
def test_a_review_is_the_same(ask, rules, skip):
    record = eventful_game(rules, skip).record
    python = review(record).to_dict()
    assert bool(python["seats"][1]["skips"]) == (skip == "strike")
    assert_same_review(ask(rules, "review", record.to_dict()), python)


@pytest.mark.parametrize("seed", range(12))
def test_reviews_in_random_house_rules(ask, seed):
    source = random.Random(seed)
    while state_count(rules := (family_rules if seed % 4 else random_rules)(source, 2)) > QUICK_STATES:
        pass
    names = ["Zoé", "Léa"][: 1 + seed % 2]
    record = play_out(started(rules, names, secret=f"{seed:064x}"), ["novice", "queen"]).record
    assert_same_review(ask(rules, "review", record.to_dict()), review(record).to_dict())


def test_one_seats_review_is_her_part_of_the_tables(ask):
    record = eventful_game(SHORT, "strike").record.to_dict()
    for number, seat in enumerate(ask(SHORT, "review", record)["seats"]):
        alone = ask(SHORT, "reviewSeat", record, number)
        assert alone == {key: seat[key] for key in alone} | {"verdict": "left"}


def test_rules_with_no_network_get_no_review(ask):
    record = play_out(started(WIDE, ["Zoé"], secret="1" * 64), ["novice"]).record.to_dict()
    refused = {"code": "rules_not_learnt", "details": {}}
    assert ask(WIDE, "review", record) == ask(WIDE, "reviewSeat", record, 0) == refused


def test_an_abandoned_game_is_reviewed_but_not_one_that_runs_or_has_real_dice(ask):
    running = play_turn(started(SHORT, ["Zoé", "Léa"]))
    abandoned = running.play(Command("abandon")).record
    assert_close(ask(SHORT, "review", abandoned.to_dict()), review(abandoned).to_dict())
    for game in (running, started(SHORT, ["Zoé"], dice="real")):
        assert ask(SHORT, "review", game.record.to_dict()) == refusal(lambda game=game: review(game.record))
