import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from tests.families import family_rules
from tests.solver.plain import PlainSolver
from tests.solver.samples import (
    bot_decisions,
    choice_of,
    house,
    largest_rules,
    positions_of,
    random_rules,
    random_sheet,
)
from yam.rules import BUILT_IN_RULES, IllegalError, Sheet, Solitaire, load_rules
from yam.solver import Write, advise, solve
from yam.solver.exact.optimum import state_count
from yam.solver.values import valuers
from yam.solver.values.table_cache import TABLE_CACHE

pytestmark = pytest.mark.slow

CASES = [
    json.loads(line)
    for name in ("positions.jsonl", "wider-positions.jsonl")
    for line in (Path(__file__).parents[1] / name).read_text().splitlines()
]
DICE = (1, 2, 2, 5, 4)


def by_choice(advice):
    values = {choice_of(option): option.expected for option in advice.options}
    assert len(values) == len(advice.options)
    assert list(values.values()) == sorted(values.values(), reverse=True)
    return values


def opening(rules):
    return Solitaire.at(Sheet(rules), DICE, 1)


@pytest.mark.parametrize("case", CASES, ids=range(1, len(CASES) + 1))
def test_reference_positions(case):
    sheet = Sheet(load_rules(case["rules"]), case["sheet"])
    advice = advise(Solitaire.at(sheet, case["dice"], case["throw"], announced=case.get("announced")))
    announcements = {f"announce {box}": value for box, value in case.get("announce", {}).items()}
    keeps = {tuple(map(int, faces)): value for faces, value in case["keep"].items()}
    assert advice.exact
    assert by_choice(advice) == pytest.approx(case["write"] | keeps | announcements, abs=0.0005)


@pytest.mark.parametrize("seed", range(30))
def test_endgames_of_any_rules_match_the_plain_solver(seed):
    source = random.Random(seed)
    rules = random_rules(source) if seed >= 6 else load_rules(BUILT_IN_RULES[seed])
    plain = PlainSolver()
    for position in positions_of(source, random_sheet(source, rules, source.randint(1, 3))):
        assert by_choice(advise(position)) == pytest.approx(plain.options(position), abs=0.0005)


@pytest.mark.parametrize("seed", range(10))
def test_endgames_of_other_families_match_the_plain_solver(seed):
    source, plain = random.Random(seed), PlainSolver()
    for position in positions_of(source, random_sheet(source, family_rules(source), 2)):
        assert by_choice(advise(position)) == pytest.approx(plain.options(position), abs=0.002)


def test_a_column_with_too_much_to_remember_is_advised_roughly_and_says_so():
    rules = house("yamb", columns=["milieu"], difference={"times": "brelan"}, bonus={"per_point": 1},
                  change={"brelan": {"add": "sum"}})  # fmt: skip
    assert advise(opening(rules), patient=True).approximate
    with pytest.raises(IllegalError, match="too_much_to_remember"):
        solve(rules)


@pytest.mark.parametrize("name", ["reines", "complexe", "sommes"])
def test_four_columns_are_exact_from_eight_open_boxes_down(name):
    for open_boxes, exact in ((9, False), (8, True)):
        sheet = random_sheet(random.Random(1), load_rules(name), open_boxes)
        assert advise(Solitaire.at(sheet, DICE, 1)).exact is exact


def test_the_widest_endgame_is_exact_too():
    rules = load_rules()
    wanted = [f"{column}.{face}" for column in ("libre", "sec") for face in "3456"]
    written = {box.name: box.row.possible_points[-1] for box in rules.boxes if box.name not in wanted}
    assert advise(Solitaire.at(Sheet(rules, written), DICE, 1)).exact


def test_an_endgame_is_solved_once_and_serves_the_later_turns(monkeypatch):
    solved, real = [], valuers.parts_from
    monkeypatch.setattr(valuers, "parts_from", lambda *state: solved.append(state) or real(*state))
    TABLE_CACHE.clear()
    last_turns = list(bot_decisions(load_rules(), "queen", 3))[-12:]
    assert len(solved) == 1
    for position, option in last_turns:
        TABLE_CACHE.clear()
        assert advise(position).options[0].expected == pytest.approx(option.expected, abs=1e-4)


def test_an_endgame_with_no_bonus_left_does_not_serve_one_with_a_bonus():
    rules = load_rules()
    won = {box.name: box.row.possible_points[-1] for box in rules.boxes if box.name != "libre.2"}
    close = {**won, "libre.6": 0, "libre.1": 0, "libre.3": 12}
    for written, gain in ((won, 4), (close, 34)):
        sheet = Sheet(rules, written)
        assert advise(Solitaire.at(sheet, DICE, 3)).options == (Write("libre.2", 4, sheet.total + gain),)


def test_the_opening_of_a_built_in_game_is_valued_by_its_network():
    advice = advise(opening(load_rules()))
    assert (advice.method, advice.exact, advice.approximate) == ("network", False, False)
    assert 670 < advice.options[0].expected < 700


def test_house_rules_get_approximate_advice_with_realistic_totals():
    # The best play averages about 690 with a bonus of 30, and the column sum 651.
    advice = advise(opening(house(bonus={"points": 31, "threshold": 60})))
    assert (advice.to_dict()["approximate"], advice.to_dict()["exact"]) == (True, False)
    assert 620 < advice.options[0].expected < 680


def test_the_largest_rules_are_advised_within_the_memory_budget():
    position = opening(largest_rules())
    assert set(position.legal) < set(by_choice(advise(position)))
    assert max(item.bytes for _, item in TABLE_CACHE.items()) < 20 << 20


def test_a_game_solved_beforehand_is_advised_exactly(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path))
    monkeypatch.setattr(valuers, "QUICK_STATES", 1000)
    rules = house(columns=["montee", "descente"], bonus={"points": 29, "threshold": 60})
    assert advise(opening(rules)).approximate
    solve(rules)
    assert advise(opening(rules)).exact


def test_a_very_long_column_is_exact_late_or_with_patience(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path))
    sixteen, seventeen = (state_count(largest_rules(columns=1, rows=rows)) for rows in (16, 17))
    assert sixteen <= valuers.QUICK_STATES < seventeen
    monkeypatch.setattr(valuers, "QUICK_STATES", 100_000)
    rules = house("simple", bonus={"points": 28, "threshold": 60})
    assert advise(opening(rules)).approximate
    assert advise(Solitaire.at(random_sheet(random.Random(0), rules, 10), DICE, 1)).exact
    assert advise(opening(rules), patient=True).exact


@pytest.mark.parametrize(
    ("position", "code"),
    [
        (Solitaire.start(load_rules()), "throw_first"),
        (Solitaire(random_sheet(random.Random(0), load_rules(), 0)), "sheet_full"),
        (Solitaire(Sheet(house("complexe", columns=["sec"])), DICE, 2), "unreachable_throw"),
    ],
)
def test_a_position_with_nothing_to_decide_is_refused(position, code):
    with pytest.raises(IllegalError, match=code):
        advise(position)


def test_results_and_the_paths_of_networks_need_no_numpy():
    script = (
        "import sys, yam.solver.networks.paths; from yam.solver import Advice, Keep, Review;"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
