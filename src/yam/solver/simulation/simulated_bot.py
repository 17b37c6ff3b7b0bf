"""A bot that plays many games side by side, a turn at a time."""

import numpy as np
from numpy.typing import NDArray

from yam.rules import RuleSet, Sheet, Solitaire, hold_for
from yam.rules.dice import THROWS_PER_TURN
from yam.solver.coach.bots import LAPSES, believed_after
from yam.solver.kernels.play import NO_BOX, NO_THROW, Faces, TurnLog, luck_of, plan_turns, play_turns
from yam.solver.multisets import KEEP_INDEX, throw_index
from yam.solver.options import Announce, Keep
from yam.solver.simulation.own_bots import Bot, OwnBot, play_turn
from yam.solver.states import Valuer, scoring_of
from yam.solver.turn import Values
from yam.solver.winning.situation import Situation


class SimulatedBot:
    """A level without lapses follows `valuer`, which measures any bot's luck. `seeds` pick the lapses."""

    def __init__(self, rules: RuleSet, valuer: Valuer, bot: Bot, seeds: NDArray[np.uint64]) -> None:
        self.bot, self._seeds, self._scoring = bot, seeds, scoring_of(rules)
        self.situation = self._first = Situation.of(Sheet(rules), len(seeds), valuer)
        self.luck = np.zeros(len(seeds))
        """`[game]`: the points that the throws gave beyond what was expected of them."""
        self._positions = [Solitaire.start(rules)] * len(seeds)

    @property
    def lost(self) -> Values:
        """`[game]`: what its mistakes have cost so far."""
        return self._first.prospect.mean + self.luck - self.situation.prospect.mean

    def decide(self, faces: Faces) -> TurnLog:
        """Play a turn with `faces[game, throw, position]`. `write` then ends it."""
        situation = self.situation
        if callable(self.bot):
            return self._ask(self.bot, faces)
        if self.bot not in LAPSES:
            return play_turns(self._scoring, situation.plan, faces)
        believed = believed_after(situation.rules, self.bot, situation.open, situation.memo, self._seeds)
        return play_turns(self._scoring, plan_turns(self._scoring, believed), faces)

    def write(self, log: TurnLog) -> None:
        self.luck += luck_of(self._scoring, self.situation.plan, log)
        self.situation = self.situation.after(log)

    def _ask(self, bot: OwnBot, faces: Faces) -> TurnLog:
        rules, games = self.situation.rules, len(faces)
        throws, keeps, holds = np.full((3, games, THROWS_PER_TURN), NO_THROW, np.int32)
        log = TurnLog(throws, keeps, holds, *np.full((3, games), NO_BOX, np.int32))
        for game, position in enumerate(self._positions):
            for option, following in play_turn(bot, position, faces[game].tolist()):
                if isinstance(option, Keep):
                    made = game, position.throws
                    keeps[made] = KEEP_INDEX[tuple(sorted(option.faces))]
                    holds[made] = sum(1 << at for at in hold_for(position.dice, option.faces))
                    throws[made] = log.last[game] = throw_index(following.dice)
                elif not isinstance(option, Announce):
                    log.boxes[game] = rules.box(option.box).index
                    if position.announced and position.throws > 1:
                        log.announced[game] = log.boxes[game]
                position = following
            self._positions[game] = position
        return log
