import random

import numpy as np
import pytest

from tests.solver.samples import FACE_ROWS, FIGURE_ROWS, house, largest_rules, random_rules
from yam.rules import MalformedError, Sheet, Solitaire, load_rules
from yam.solver import advise, solve, train
from yam.solver.networks.files import find_network, read_network
from yam.solver.simulation.solo import measure
from yam.solver.training.self_play import learn

pytestmark = pytest.mark.slow

ROWS = [*FACE_ROWS[3:], FIGURE_ROWS[0], FIGURE_ROWS[8]]
SOLVABLE = house("simple", columns=["libre", "montee"], rows=ROWS, bonus={"points": 30, "threshold": 45})
TOO_LARGE_TO_SOLVE = house("complexe", rows=ROWS, bonus={"points": 30, "threshold": 45})


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path))


def test_self_play_comes_close_to_an_exact_optimum():
    training = train(SOLVABLE, 6000)
    optimum, strength = solve(SOLVABLE).expected, training.strength
    assert optimum - 0.3 < strength.adjusted_mean < optimum + 4 * strength.adjusted_stderr
    assert training.previous.adjusted_mean == pytest.approx(optimum, abs=1e-3)
    assert training.path is None


def test_a_better_network_goes_to_work_and_a_worse_one_never_replaces_it():
    rules, told = TOO_LARGE_TO_SOLVE, []
    position = Solitaire.at(Sheet(rules), (1, 2, 2, 5, 4), 1)
    assert advise(position).method == "columns"
    training = train(rules, 2000, progress=lambda *both: told.append(both))
    assert training.strength.adjusted_mean > training.previous.adjusted_mean + 5
    assert advise(position).method == "network"
    assert told == sorted(set(told))
    assert told[-1] == (2512, 2512)

    assert train(rules, 10).path is None
    assert find_network(rules).games == 2000


def test_the_seed_decides_every_weight(tmp_path):
    paths = [tmp_path / "new" / name for name in "abc"]
    for path, seed in zip(paths, (1, 1, 2), strict=True):
        train(SOLVABLE, 50, seed, output=path)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert not np.array_equal(*(read_network(path, SOLVABLE).weights.first for path in paths[1:]))
    assert find_network(SOLVABLE) is None


@pytest.mark.parametrize(
    "rules",
    [
        largest_rules(),
        house("simple", rows=FIGURE_ROWS[:1], bonus=False),
        *(random_rules(random.Random(seed), most_columns=6) for seed in range(3)),
    ],
)
def test_any_rule_set_can_learn(rules):
    network = learn(rules, 30, seed=0)
    assert all(np.isfinite(matrix).all() for matrix in network.weights)
    assert np.isfinite(measure(rules, network, 8, seed=0).adjusted_mean)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"games": 0}, "bad_number"),
        ({"games": 10**9}, "bad_number"),
        ({"seed": -1}, "bad_number"),
        ({"output": "."}, "not_a_network_file"),
        ({"output": f"{__file__}/network"}, "system_error"),
    ],
)
def test_refusals_come_before_any_training(arguments, code):
    with pytest.raises(MalformedError, match=code):
        train(load_rules("reines"), **arguments, progress=lambda *_: pytest.fail("It trained."))
