import random
import statistics
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.families import family_rules
from tests.solver.samples import FACE_ROWS, house, random_rules
from yam.rules import MalformedError, Sheet, Solitaire, load_rules
from yam.solver import choose, simulate, solve
from yam.solver.coach.bots import believed_after
from yam.solver.exact.optimum import state_count
from yam.solver.kernels.play import NO_THROW
from yam.solver.options import Keep
from yam.solver.simulation.batch import random_faces
from yam.solver.simulation.solo import play_games
from yam.solver.states import state_of
from yam.solver.turn import Turn
from yam.solver.values.valuers import valuer_for
from yam.solver.winning.situation import Situation
from yam.table import BOT_LEVELS, Record

pytestmark = pytest.mark.slow

REINES, SIMPLE = load_rules("reines"), load_rules("simple")
TWO_BOXES = house("simple", rows=FACE_ROWS[:2], bonus=False)
WITHOUT_NETWORK = house("sommes", columns=["montee", "sec"])


def timeless(result):
    return replace(result, seconds=0)


@pytest.mark.parametrize("bot", BOT_LEVELS)
@pytest.mark.parametrize(
    ("rules", "games"),
    [(REINES, 200), (SIMPLE, 1000), (WITHOUT_NETWORK, 400)],
    ids=["network", "exact", "columns"],
)
def test_luck_averages_zero_and_taking_it_off_narrows_the_error(rules, games, bot):
    source = np.random.default_rng(1)
    faces, lapse_seeds = (
        random_faces(source, games, len(rules.boxes)),
        source.integers(0, 2**63, games, np.uint64),
    )
    played = play_games(rules, valuer_for(rules), bot, faces, lapse_seeds)
    assert abs(played.luck.mean()) < 3.5 * played.luck.std() / games**0.5
    assert (played.totals - played.luck).std() < 0.6 * played.totals.std()


def test_perfect_play_without_luck_is_the_optimum_in_every_game():
    result = simulate(SIMPLE, 2000, seed=3)
    assert result.adjusted_mean == pytest.approx(188.429035, abs=1e-3)
    assert result.adjusted_stderr < 1e-4
    assert abs(result.mean - 188.429035) < 4 * result.stderr
    assert result.stderr == pytest.approx(result.sd / 2000**0.5)


@pytest.mark.parametrize("seed", range(12))
def test_so_it_is_for_any_small_rule_set(seed):
    source = random.Random(seed)
    while state_count(rules := (family_rules if seed % 4 else random_rules)(source, 2)) > 50_000:
        pass
    assert simulate(rules, 50).adjusted_mean == pytest.approx(solve(rules).expected, abs=2e-3)


@pytest.mark.parametrize("bot", BOT_LEVELS)
def test_simulated_bots_choose_as_they_do_at_a_table(bot):
    faces, lapse_seeds = random_faces(np.random.default_rng(2), 1, 48), np.array([9], np.uint64)
    played, position = (
        play_games(REINES, valuer_for(REINES), bot, faces, lapse_seeds),
        Solitaire.start(REINES),
    )
    for log, thrown in zip(played.logs, faces[0].tolist(), strict=True):
        state = state_of(position.sheet)
        after = (
            valuer_for(REINES).after(*state)
            if bot == "queen"
            else believed_after(REINES, bot, *state, lapse_seeds)
        )
        turn, box = Turn(REINES, after[0]), REINES.boxes[log.boxes[0]].name
        position = position.throw(thrown[0])
        for held in [*(held for held in log.holds[0, 1:] if held != NO_THROW), None]:
            options = turn.options(position)
            best = [
                o.faces if isinstance(o, Keep) else o.box
                for o in options
                if o.expected > options[0].expected - 1e-3
            ]
            if bot != "queen":  # At a table, she also solves the endgame.
                chosen = choose(position, bot, 9)
                assert (chosen.faces if isinstance(chosen, Keep) else chosen.box) in best
            if held is None:
                assert box in best
                position = position.write(box)
            else:
                hold = [at for at in range(5) if held >> at & 1]
                assert tuple(sorted(position.dice[at] for at in hold)) in best
                position = position.throw(thrown[position.throws], hold)
    assert position.sheet.total == played.totals[0]


@pytest.mark.parametrize("bot", ["novice", "queen"])
def test_the_seed_decides_the_result_and_threads_do_not(bot):
    one, three = (timeless(simulate(SIMPLE, 400, 5, bot=bot, threads=threads)) for threads in (1, 3))
    assert one == three
    assert one.mean != simulate(SIMPLE, 400, 6, bot=bot).mean


def test_two_threads_value_their_games_at_the_same_time():
    valuer, meeting = valuer_for(SIMPLE), threading.Barrier(2, timeout=30)

    def after(open, memo):
        meeting.wait()
        return valuer.after(open, memo)

    situations = [Situation.of(Sheet(SIMPLE), 1, SimpleNamespace(after=after)) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        means = list(pool.map(lambda situation: situation.prospect.mean[0], situations))
    assert means == pytest.approx([188.429] * 2, abs=0.01)


def test_threads_share_a_network_safely():
    assert timeless(simulate(REINES, 260, threads=1)) == timeless(simulate(REINES, 260, threads=3))


@pytest.mark.parametrize(
    ("rules", "games", "bot"),
    [(REINES, 3, "queen"), (load_rules("cinq"), 2, "novice"), (TWO_BOXES, 130, "regular")],
    ids=["reines", "cinq", "two blocks"],
)
def test_records_verify_and_give_the_reported_mean(tmp_path, rules, games, bot):
    result = simulate(rules, games, 1, bot=bot, records=tmp_path / "new" / "games")
    records = [Record.load(path) for path in (tmp_path / "new" / "games").iterdir()]
    assert all(record.verify() >= len(record.rules.boxes) for record in records)
    totals = [seat.total for record in records for seat in record.table.seats]
    assert len(totals) == len({record.secret for record in records}) == games
    assert result.mean == pytest.approx(statistics.mean(totals))
    assert result.sd == pytest.approx(statistics.stdev(totals))


def test_a_second_run_in_a_folder_loses_no_record(tmp_path):
    for seed in (1, 1, 2):
        simulate(SIMPLE, 2, seed, records=tmp_path)
    assert len(list(tmp_path.iterdir())) == 4


def test_one_game_has_no_spread():
    result = simulate(SIMPLE, 1)
    assert (result.games, result.sd, result.stderr, result.adjusted_stderr) == (1, 0, 0, 0)


def test_progress_is_told_and_may_stop_the_run():
    told = []

    def progress(done, games):
        told.append((done, games))
        if len(told) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(SIMPLE, 1_000_000, progress=progress)
    assert told == [(128, 1_000_000), (256, 1_000_000)]


@pytest.mark.parametrize(
    "wrong", [{"games": 0}, {"games": 10**8}, {"games": 2.5}, {"seed": -1}, {"threads": 0}, {"bot": "king"}]
)
def test_bad_arguments_are_named(wrong):
    with pytest.raises(MalformedError) as refusal:
        simulate(REINES, **{"games": 1, **wrong})
    assert [refusal.value.details["key"]] == list(wrong)
