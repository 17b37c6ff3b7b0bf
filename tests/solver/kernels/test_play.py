import random

import numpy as np
import pytest

from tests.families import family_rules
from tests.solver.plain import PlainSolver
from tests.solver.plain_network import random_network, states_of
from tests.solver.samples import house, random_rules, random_sheet
from yam.rules import Sheet, Solitaire, load_rules
from yam.solver.kernels.play import NO_BOX, NO_THROW, Exploration, luck_of, plan_turns, play_turns
from yam.solver.multisets import KEEPS, throw_index
from yam.solver.simulation.batch import random_faces
from yam.solver.states import scoring_of

pytestmark = pytest.mark.slow


class OneTurn(PlainSolver):
    """The plain solver, which takes the worth of the next sheets from `after`. Totals start at 0."""

    def __init__(self, sheet, after):
        self.sheet, self.after = sheet, after
        self.options_of, self.kept = self._turn(sheet)

    def written(self, position, name):
        box = position.rules.box(name)
        outcome = scoring_of(position.rules).outcomes[box.index, throw_index(position.dice)]
        return box.column.weight * box.row.sign * box.row.score(position.dice) + float(
            self.after[box.index, outcome]
        )


def only_sec_left(name):
    rules = load_rules(name)
    sheet = Sheet(rules)
    while boxes := [box for box in sheet.next_boxes if box.name not in ("sec.4", "sec.full")]:
        sheet = sheet.write(boxes[0].name, boxes[0].row.worst_points)
    return sheet


def sample_sheets():
    source = random.Random(4)
    rule_sets = [load_rules("reines"), load_rules("sommes"), *(random_rules(source) for _ in range(3))]
    rule_sets += [load_rules("cinq"), load_rules("americain"), *(family_rules(source) for _ in range(3))]
    sheets = [random_sheet(source, rules, min(9, len(rules.boxes))) for rules in rule_sets]
    return [*sheets, only_sec_left("complexe"), only_sec_left("sommes")]


def uneven_after(sheet):
    """Values in which a zero differs from a score in every row, as a weak bot's do."""
    after = random_network(sheet.rules).after(*states_of([sheet]))
    return np.where(after > -1e8, np.random.default_rng(0).uniform(0, 20, after.shape), after).astype(
        np.float32
    )


def exploration_of(games, keeps, boxes):
    temperatures = np.full((games, 2), (keeps, boxes), np.float32)
    return Exploration(temperatures, np.random.default_rng(1).random((games, 4), np.float32))


def play(sheet, games, exploration=None):
    scoring, faces = scoring_of(sheet.rules), random_faces(np.random.default_rng(2), games, 1)[:, 0]
    plan = plan_turns(scoring, uneven_after(sheet).repeat(games, axis=0))
    log = play_turns(scoring, plan, faces, exploration)
    return plan, faces, log, luck_of(scoring, plan, log)


@pytest.mark.parametrize("sheet", sample_sheets())
def test_turns_match_the_plain_solver(sheet):
    plain = OneTurn(sheet, uneven_after(sheet)[0])
    for exploration in (None, exploration_of(40, 30, 30)):
        plan, faces, log, luck = play(sheet, 40, exploration)
        assert plan.expected == pytest.approx(plain.kept((), 1), abs=1e-3)
        for game in range(40):
            position, regret, best = Solitaire(sheet), 0, plain.kept((), 1)
            for made_so_far in np.flatnonzero(log.throws[game] != NO_THROW):
                hold = [at for at in range(5) if log.holds[game, made_so_far] >> at & 1]
                keep = tuple(sorted(position.dice[at] for at in hold))
                if made_so_far == 1 and log.announced[game] != NO_BOX:
                    position = position.announce(sheet.rules.boxes[log.announced[game]].name)
                regret += best - plain.kept(keep, position.throws + 1, position.announced)
                position = position.throw(faces[game, made_so_far].tolist(), hold)
                options = plain.options_of(
                    tuple(sorted(position.dice)), position.throws, position.sec, position.announced
                )
                best = max(options.values())
                assert KEEPS[log.keeps[game, made_so_far]] == keep
            reached = options[sheet.rules.boxes[log.boxes[game]].name]
            regret += best - reached
            assert log.last[game] == throw_index(position.dice)
            assert reached == pytest.approx(plan.expected[game] + luck[game] - regret, abs=1e-3)
            assert exploration or regret < 1e-3


def test_games_side_by_side_do_not_mix():
    rules, source = load_rules("sommes"), random.Random(5)
    sheets = [random_sheet(source, rules, left) for left in range(1, 38)]
    scoring, after = scoring_of(rules), random_network(rules).after(*states_of(sheets))
    alone = [plan_turns(scoring, after[game : game + 1]).expected[0] for game in range(len(sheets))]
    assert plan_turns(scoring, after).expected.tolist() == alone


def test_no_decision_sees_the_dice_to_come():
    sheet = Sheet(load_rules("reines"))
    plan, faces, log, _ = play(sheet, 200)
    faces[:, 1:] = 7 - faces[:, 1:]
    other = play_turns(scoring_of(sheet.rules), plan, faces)
    assert (other.holds[:, 1] == log.holds[:, 1]).all()
    assert (other.holds[:, 2] != log.holds[:, 2]).any()


def test_an_option_that_costs_one_temperature_is_e_times_less_likely():
    rows = [{"name": name, "pattern": "any", "points": points} for name, points in (("a", 10), ("b", 15))]
    scoring, games = scoring_of(house("simple", rows=rows, bonus=False)), 20_000
    plan = plan_turns(scoring, np.zeros((games, 2, 6), np.float32))
    log = play_turns(scoring, plan, np.ones((games, 3, 5), np.uint8), exploration_of(games, 0, 5))
    assert np.mean(log.boxes == 0) == pytest.approx(1 / (1 + np.e), abs=0.01)
