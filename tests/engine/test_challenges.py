"""Both engines throw a challenge's dice alike, and write and read its link alike."""

import json
import random
from collections import Counter

import pytest

from tests.engine.judge import bare_kit
from tests.engine.node import run_node
from tests.table.test_challenge import SHORT, played, signed
from yam import Challenge, YamError, challenge_link, load_rules, replay_link
from yam.rules import BUILT_IN_RULES

pytestmark = pytest.mark.slow

KITS = {name: bare_kit(load_rules(name)) for name in BUILT_IN_RULES}


def ask(question, *arguments):
    return json.loads(run_node("challenges.js", [question, *arguments]))


def fragment(game):
    return challenge_link(game).partition("#")[2]


def replayed(text):
    try:
        return replay_link(text).to_dict()["events"]
    except YamError as error:
        return error.code


def test_whole_challenges_of_every_built_in_rule_set():
    names = ["Zoé", "🎲" * 40, "<b>Œ</b> >>>???"]
    games = [
        played(Challenge(f"Seed_{at}", load_rules(rules)), at, names[at % 3], retry=at % 2 == 1)
        for at, rules in enumerate(BUILT_IN_RULES)
    ]
    links = list(map(fragment, games))
    assert ask("links", [[KITS[game.table.rules.name], game.record.to_dict()] for game in games]) == links
    right = list(map(replayed, links))
    assert ask("replays", list(KITS.values()), links) == right
    assert all(isinstance(events, list) for events in right)


def test_both_take_and_refuse_the_same_mangled_links():
    source, link = random.Random(1), fragment(played(SHORT, 1))
    body = link.rpartition(".")[0]

    def mangled(text):
        for _ in range(source.choice((1, 1, 2, 5))):
            at = source.randrange(len(text) + 1)
            scrap = source.choice(
                ["", *"AZaz019-_..", "é", "#", " ", "\n", "%23", "\ufeff", "77u_", "_w", "🎲"]
            )
            text = text[:at] + scrap + text[at + source.choice((0, 1, 1, 3, 50)) :]
        return text

    # With a right check, only the replay stands between a forgery and the page.
    texts = [*(mangled(link) for _ in range(200)), *(signed(mangled(body)) for _ in range(500))]
    texts += ["", "#", "1.", signed("1"), signed("1.simple"), "1" + "." * 3999, "🎲" * 4000, "🎲" * 4001]
    right = list(map(replayed, texts))
    assert ask("replays", list(KITS.values()), texts) == right
    met = Counter(found if isinstance(found, str) else "taken" for found in right)
    assert set(met) == {"taken", "link_damaged", "link_newer", "link_too_long", "not_a_challenge_link"}


def test_two_tabs_share_the_first_try_and_any_later_one_is_marked():
    assert ask("tries", KITS["simple"]) == [[0, False], [0, False], [2, True], [3, False], [4, True]]
