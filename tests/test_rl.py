import warnings

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from yam import YamError, rl
from yam.solver import Announce, Keep, Write


def played(env, seed):
    """Each agent's rewards over a game of random legal actions."""
    env.reset(seed)
    source, rewards = np.random.default_rng(seed), dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        rewards[agent] += reward
        env.step(None if over else source.choice(np.flatnonzero(seen["action_mask"])))
    return rewards


@pytest.mark.parametrize(("rules", "players"), [("reines", 1), ("yamb", 2), ("americain", 3)])
def test_it_passes_pettingzoos_api_test(rules, players):
    with warnings.catch_warnings():
        # PettingZoo spares its own masked games these, by name.
        warnings.filterwarnings("ignore", "Observation is not a NumPy array|Observation space for each agent")
        warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")
        api_test(rl.env(rules, players=players), num_cycles=200)


def test_a_seed_decides_the_dice():
    seed_test(lambda: rl.env("simple", players=2), num_cycles=30)


def test_alone_the_rewards_add_up_to_the_total_and_together_to_one_win():
    alone, together = rl.env("cinq"), rl.env("simple", players=3, render_mode="ansi")
    assert played(alone, 1) == {"player_0": alone.unwrapped.positions["player_0"].sheet.total}
    rewards = played(together, 2)
    totals = {agent: position.sheet.total for agent, position in together.unwrapped.positions.items()}
    assert sum(rewards.values()) == rewards[max(totals, key=totals.get)] == 1
    assert f"player_2\nsimple: {totals['player_2']}" in together.render()


def test_the_mask_is_what_the_rules_allow_and_an_illegal_action_changes_nothing():
    env = rl.env("yamb").unwrapped
    env.reset(3)
    for move in (Announce("annonce.full"), Keep(()), Keep(()), None):
        position, mask = env.positions["player_0"], env.observe("player_0")["action_mask"]
        for action, allowed in enumerate(mask):
            if allowed:
                option = env.option_of(action)
                assert env.option_of(env.action_of(option)) == option
                position.play(option)
            else:
                with pytest.raises(YamError):
                    env.step(action)
        assert env.positions["player_0"] is position
        env.step(env.action_of(move or Write("annonce.full", 0)))
    assert list(env.positions["player_0"].sheet) == ["annonce.full"]
    for refused in (lambda: env.step(-1), lambda: env.step(None), lambda: rl.env(players=13)):
        with pytest.raises(YamError):
            refused()
