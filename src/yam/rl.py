"""Yam as a PettingZoo environment. It needs the extra `rl`; docs/programmers/bots.md describes it."""

import random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("yam.rl needs PettingZoo: install Yam with its extra, [rl].") from error

from yam.rules import RuleSet, Sheet, Solitaire, hold_for, load_rules, roll
from yam.rules.dice import DICE_COUNT, FACES, POSITIONS, THROWS_PER_TURN
from yam.rules.fields import Fields
from yam.solver import Announce, Keep, Option, Write
from yam.table.state import MAX_SEATS

__all__ = ["YamEnv", "env"]

HOLDS = 2**DICE_COUNT - 1


def env(rules: RuleSet | str = "reines", players: int = 1, render_mode: str | None = None) -> Any:
    """A `YamEnv` that insists on `reset` coming first. `rules` may be a built-in name or a file's path."""
    return OrderEnforcingWrapper(YamEnv(rules, players, render_mode))


class YamEnv(AECEnv):  # type: ignore[misc]
    """An agent acts after each of her throws, until she writes. A turn's first throw is made for her."""

    metadata: ClassVar = {"name": "yam_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, rules: RuleSet | str, players: int, render_mode: str | None = None) -> None:
        super().__init__()
        fields = Fields({"players": players, "render_mode": render_mode or "ansi"})
        fields.choice("render_mode", ("ansi",))
        self.rules = rules if isinstance(rules, RuleSet) else load_rules(rules)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(fields.integer("players", 1, MAX_SEATS))]
        self.positions = dict.fromkeys(self.possible_agents, Solitaire.start(self.rules))
        """Each agent's `Solitaire`, which the solver can advise on."""
        self._source = random.Random()
        announces = any(column.announce for column in self.rules.columns)
        self._actions = HOLDS + len(self.rules.boxes) * (1 + announces)
        size = len(self._seen_by(self.possible_agents[0]))
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":  # Gymnasium 1.0 has no such type.
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._source.seed(int(seed))
        self.agents = agents = list(self.possible_agents)
        self.positions = dict.fromkeys(agents, Solitaire.start(self.rules))
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0.0), dict.fromkeys(agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(agents, False), dict.fromkeys(agents, False)
        self.infos = {agent: {"total": 0} for agent in agents}
        self._begin_turn(agents[0])

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        position, mask = self.positions[agent], np.zeros(self._actions, np.int8)
        if position.throws:
            mask[0], mask[1:HOLDS] = position.can_throw, position.can_hold
            mask[[HOLDS + self.rules.box(box).index for box in position.legal]] = 1
            mask[[self.action_of(Announce(box)) for box in position.announceable]] = 1
        return {"observation": np.array(self._seen_by(agent), np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action raises a `YamError`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        before = self.positions[agent]
        self.positions[agent] = after = before.play(self.option_of(action), roll(self._source))
        self._cumulative_rewards[agent] = 0
        self._clear_rewards()
        self.infos[agent] = {"total": after.sheet.total}
        if len(self.agents) == 1:
            self.rewards[agent] = after.sheet.total - before.sheet.total
        if all(position.finished for position in self.positions.values()):
            self._finish()
        elif not after.throws:
            self._begin_turn(self._seats_from(agent)[1 % len(self.agents)])
        self._accumulate_rewards()

    def option_of(self, action: int | None) -> Option:
        """What an action means for the agent who is to act."""
        number = int(action) if isinstance(action, np.integer | np.ndarray) else action
        number = Fields({"action": number}).integer("action", 0, self._actions - 1)
        position, boxes = self.positions[self.agent_selection], self.rules.boxes
        if number < HOLDS:
            return Keep(tuple(face for at, face in enumerate(sorted(position.dice)) if number >> at & 1))
        announces, box = divmod(number - HOLDS, len(boxes))
        name = boxes[box].name
        return Announce(name) if announces else Write(name, position.legal.get(name, 0))

    def action_of(self, option: Option) -> int:
        """The reverse of `option_of`, with which any bot can take a seat."""
        if isinstance(option, Keep):
            dice = tuple(sorted(self.positions[self.agent_selection].dice))
            return sum(1 << at for at in hold_for(dice, option.faces))
        first: int = HOLDS + (len(self.rules.boxes) if isinstance(option, Announce) else 0)
        return first + self.rules.box(option.box).index

    def render(self) -> str:
        dice = " ".join(map(str, sorted(self.positions[self.agent_selection].dice)))
        sheets = (f"{agent}\n{position.sheet}" for agent, position in self.positions.items())
        return "\n\n".join([*sheets, f"{self.agent_selection}: {dice}"])

    def close(self) -> None:
        """There is nothing to release."""

    def _begin_turn(self, agent: str) -> None:
        self.agent_selection = agent
        self.positions[agent] = self.positions[agent].throw(roll(self._source))

    def _finish(self) -> None:
        self.terminations = dict.fromkeys(self.agents, True)
        if len(self.agents) > 1:
            best = max(position.sheet.total for position in self.positions.values())
            winners = [agent for agent, position in self.positions.items() if position.sheet.total == best]
            self.rewards.update(dict.fromkeys(winners, 1 / len(winners)))

    def _seats_from(self, agent: str) -> list[str]:
        seat = self.possible_agents.index(agent)
        return self.possible_agents[seat:] + self.possible_agents[:seat]

    def _seen_by(self, agent: str) -> list[float]:
        position = self.positions[agent]
        dice = sorted(position.dice) or [0] * DICE_COUNT
        seen: list[float] = [dice[at] == face for at in POSITIONS for face in FACES]
        seen += [position.throws == throws + 1 for throws in range(THROWS_PER_TURN)]
        seen += [position.sec]
        seen += [box.name == position.announced for box in self.rules.boxes if box.column.announce]
        return seen + [n for seat in self._seats_from(agent) for n in _numbers(self.positions[seat].sheet)]


def _numbers(sheet: Sheet) -> list[float]:
    boxes = sheet.rules.boxes
    shares = [sheet.get(box.name, 0) / (box.row.possible_points[-1] or 1) for box in boxes]
    extras = [sheet.extra_yams / len(boxes)] if sheet.rules.extra_yam else []
    return [*(box.name in sheet for box in boxes), *shares, *extras]
