import random

import numpy as np
import pytest

from tests.families import family_rules
from tests.solver.plain import PlainSolver
from tests.solver.samples import house, largest_rules, random_rules, random_sheet
from yam.rules import IllegalError, MalformedError, Sheet, load_rules, rules_to_dict
from yam.solver import solve
from yam.solver.exact.spaces import count_states, parts_from
from yam.solver.exact.tables import ValueTable
from yam.solver.states import state_of
from yam.solver.turn import Turn

pytestmark = pytest.mark.slow

ROWS = {row["name"]: row for row in rules_to_dict(load_rules())["rows"]}
OPTIMA = {
    "simple": (load_rules("simple"), 188.429035),
    "no bonus": (house("simple", bonus=False), 170.035594),
    "yam is a full": (
        house("simple", rows=list({**ROWS, "full": {**ROWS["full"], "five_alike": True}}.values())),
        188.447600,
    ),
    "montee": (house(columns=["montee"]), 88.232325),
    "descente": (house(columns=["descente"]), 88.232325),
    "sec": (house("complexe", columns=["sec"]), 73.499209),
    "sec with the cheat": (house(columns=["sec"]), 80.145056),
    "montee and descente": (house(columns=["montee", "descente"]), 255.655097),
    "libre and descente": (house(columns=["libre", "descente"]), 348.176414),
    "sommes, libre": (house("sommes", columns=["libre"]), 236.266060),
    "sommes, sec": (house("sommes", columns=["sec"]), 138.988777),
    "classique": (load_rules("classique"), 245.870775),
    "yatzy": (load_rules("yatzy"), 248.439989),
    "americain": (load_rules("americain"), 254.587729),
    "free joker": (house("americain", joker="free"), 254.589609),
    "extra Yams with no joker": (house("americain", joker=False), 253.970241),
    "sommes, annonce": (house("sommes", columns=["annonce"]), 173.783691),
    "sommes, milieu": (house("sommes", columns=["milieu"]), 160.248850),
    "sommes, montee and descente": (house("sommes", columns=["montee", "descente"]), 330.448154),
    "milieu": (house("simple", columns=["milieu"]), 125.328705),
    "a growing bonus": (house("simple", bonus={"per_point": 1}), 192.462974),
    "yamb, descente": (house("yamb", columns=["descente"]), 135.185111),
}


@pytest.mark.parametrize("name", OPTIMA)
def test_known_optima(name):
    rules, optimum = OPTIMA[name]
    assert solve(rules, cache=False).expected == pytest.approx(optimum, abs=0.0002)


@pytest.mark.parametrize(
    ("rows", "mean"),
    [
        (["yam"], 50 * 347897 / 7558272),
        (["carre"], 40 * 2197897 / 7558272),
        (["full"], 30 * 5485535 / 15116544),
        (["suite"], 20 * 319695199 / 1224440064),
        (["plus", "moins"], 70 / 3 - 35 / 3),
    ],
)
def test_chasing_one_box_at_a_time(rows, mean):
    rules = house(columns=["descente"], rows=[ROWS[row] for row in rows], bonus=False)
    assert solve(rules, cache=False).expected == pytest.approx(mean, abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_tiny_games_match_the_plain_solver(seed):
    source = random.Random(seed)
    while not 2 <= len((rules := random_rules(source, most_columns=2)).boxes) <= 4:
        pass
    assert solve(rules, cache=False).expected == pytest.approx(PlainSolver().expected(Sheet(rules)), abs=1e-4)


@pytest.mark.parametrize("seed", range(60))
def test_each_state_of_a_table_is_worth_its_next_turn(seed):
    source = random.Random(seed)
    rules = family_rules(source)
    sheet = random_sheet(source, rules, 7)
    while count_states(parts := parts_from(rules, *state_of(sheet))) > 20_000:
        sheet = random_sheet(source, rules, sheet.turns_left - 1)
    table = ValueTable(rules, parts).fill()
    while not sheet.finished:
        state = state_of(sheet)
        assert table.covers(*state)
        expected = Turn(rules, table.after(*state)[0]).expected
        assert table.future(*state)[0] == pytest.approx(expected, rel=1e-6, abs=0.001)
        box = source.choice(sheet.next_boxes)
        sheet = sheet.write(box.name, source.choice(list(box.row.scores.values())))


def test_threads_change_nothing_and_progress_reaches_the_end():
    rules, told = load_rules("classique"), []
    alone = solve(rules, threads=1, cache=False)
    shared = solve(rules, threads=3, cache=False, progress=lambda *report: told.append(report))
    np.testing.assert_array_equal(alone.table.values, shared.table.values)
    assert len(told) > 5
    assert told == sorted(set(told))
    assert told[-1] == (alone.states, alone.states)


@pytest.mark.parametrize(("rules", "at_least"), [(load_rules(), 10**13), (largest_rules(), 10**40)])
def test_a_game_that_is_too_large_is_refused_with_its_size(rules, at_least):
    with pytest.raises(IllegalError, match="too_many_states") as refusal:
        solve(rules)
    assert refusal.value.details["states"] > at_least


def test_the_limit_follows_the_memory_of_the_container(tmp_path, monkeypatch):
    (tmp_path / "memory.max").write_text("100000000\n")
    monkeypatch.setattr("yam.solver.exact.optimum._CONTAINER_LIMIT", tmp_path / "memory.max")
    with pytest.raises(IllegalError, match="states=16849024"):
        solve(OPTIMA["libre and descente"][0], cache=False)


@pytest.mark.parametrize("threads", [0, -1, 10**6])
def test_an_absurd_number_of_threads_is_refused(threads):
    with pytest.raises(MalformedError, match="threads"):
        solve(load_rules("simple"), threads=threads)
