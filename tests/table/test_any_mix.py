"""Whatever the mix of moves, skips, breaks, corrections and restarts, the table stays sound."""

import json
from contextlib import suppress
from functools import partial, reduce

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.table.playing import SECRET, do, finish, turn
from yam import Clocks, Game, Record, Settings, Sheet, YamError
from yam.rules import load_rules, rules_from_dict, rules_to_dict
from yam.table.access import only_turns_went_by
from yam.table.verbs import may
from yam.table.view import state_of

# Twelve boxes, so that games end within a run, with every kind of column and the cheat.
ROWS = [row for row in rules_to_dict(load_rules())["rows"] if row["name"] in ("6", "moins", "plus")]
RULES = [
    rules_from_dict({"name": "short", "base": base, "rows": ROWS, "bonus": {"points": 30, "threshold": 12}})
    for base in ("reines", "sommes")
]
SETTINGS = st.builds(
    Settings,
    dice=st.sampled_from(["app", "app", "real"]),
    order=st.sampled_from(["turns", "race"]),
    clock_s=st.sampled_from([5, 5, None]),
    on_timeout=st.sampled_from(["pass", "strike"]),
    auto_throw=st.booleans(),
)
SEATS = st.integers(0, 2)
ACTIONS = ["throw", "write", "move", "correct", "undo", "skip", "salt", "break", "back", "pause", "resume"]


class AnyMix(RuleBasedStateMachine):
    @initialize(rules=st.sampled_from(RULES), chosen=SETTINGS, players=st.integers(1, 3))
    def sit_down(self, rules, chosen, players):
        self.now_ms, self.clocks = 0, Clocks()
        lobby = Game.new(rules, "A", chosen, secret=SECRET)
        self.game = do(reduce(Game.join, "BC"[: players - 1], lobby), "start")
        self.become(self.game.end_countdown() if chosen.clock_s else self.game)

    def become(self, game):
        assert all(
            new.step >= old.step for old, new in zip(self.game.table.seats, game.table.seats, strict=True)
        )
        self.check_shortcuts(self.game.table, game.table)
        self.game, self.clocks = game, self.clocks.following(game.table, self.now_ms)

    def check_shortcuts(self, before, after):
        """A server works out neither an unchanged seat again, nor `may` after ordinary play."""
        state = partial(state_of, clocks=self.clocks, now_ms=0, game_id="", watch="")
        assert state(after, earlier=(before, state(before))) == state(after)
        for holder in ([seat.player] for seat in after.seats if only_turns_went_by(before, after)):
            assert may(after, holder, 0, ()) == may(before, holder, 0, ())

    @rule(
        action=st.sampled_from(ACTIONS), seat=SEATS, box=st.integers(0, 11), hold=st.sets(st.integers(0, 4))
    )
    def try_anything(self, action, seat, box, hold):
        box, left_ms = self.game.table.rules.boxes[box], self.clocks.left_ms(seat, self.now_ms)
        more = {
            "box": box.name,
            "points": box.row.possible_points[len(hold)],
            "hold": tuple(hold),
            "salt": "s",
        }
        with suppress(YamError):
            self.become(do(self.game, action, seat, at_ms=self.now_ms, left_ms=left_ms, **more))

    @rule(turns=st.integers(1, 4))
    def play_turns(self, turns):
        for _ in range(turns):
            if self.game.table.active:
                self.become(turn(self.game, self.game.table.active[-1], self.now_ms))

    @rule(wait_ms=st.sampled_from([1000, 4500, 7000]))
    def wait(self, wait_ms):
        self.now_ms += wait_ms
        while (skip := self.clocks.next_skip(self.game.table)) and skip[0] <= self.now_ms:
            self.become(self.game.time_out(skip[1], at_ms=self.now_ms))

    @rule(seat=st.integers(0, 12))
    def leave_now_and_then(self, seat):
        with suppress(YamError):
            self.become(do(self.game, "leave", seat))

    @rule()
    def restart(self):
        record = Record.from_dict(json.loads(self.game.record.to_json()))
        assert record.table == self.game.table
        self.clocks = Clocks()
        self.become(Game(record.table, SECRET, record.entries))
        full_ms = record.table.settings.allowance_ms
        assert all(self.clocks.left_ms(seat, self.now_ms) == full_ms for seat in record.table.active)

    @invariant()
    def sheets_are_legal_and_someone_plays_if_anyone_can(self):
        table = self.game.table
        for seat in table.seats:
            assert Sheet(table.rules, seat.sheet).total == seat.total
            assert bool(seat.position.legal) == bool(seat.position.throws)
        assert bool(table.active) == (not table.paused and any(seat.can_play for seat in table.seats))
        assert set(self.clocks.deadlines) == set(table.active if table.settings.clock_s else ())

    def teardown(self):
        """Every game can end, and then verifies."""
        if not hasattr(self, "game"):
            return
        game = do(self.game, "resume") if self.game.table.paused else self.game
        for number, seat in enumerate(game.table.seats):
            game = do(game, "back", number) if seat.away else game
        game = finish(game)
        assert game.table.over
        record = Record.from_dict(game.record.to_dict())
        assert record.table == game.table
        record.verify()


pytestmark = pytest.mark.slow
TestAnyMix = AnyMix.TestCase
TestAnyMix.settings = settings(max_examples=25, stateful_step_count=50)
