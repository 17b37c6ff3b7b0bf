"""Both engines throw a challenge's dice alike, and write and read its link alike."""

import datetime
import json
import random
from collections import Counter
from pathlib import Path

import pytest

from tests.cli.in_process import yam
from tests.engine import node
from tests.engine.judge import bare_kit
from tests.table.test_challenge import DAY, SHORT, played, signed
from yam import Challenge, Record, YamError, challenge_link, load_rules, replay_link
from yam.rules import BUILT_IN_RULES
from yam.store.results import Result

pytestmark = pytest.mark.slow

KITS = {name: bare_kit(load_rules(name)) for name in BUILT_IN_RULES}
RELEASED = Path(__file__).parents[1] / "formats/2/challenges"


def ask(question, *arguments):
    return json.loads(node.run_node("challenges.js", [question, *arguments]))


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
    assert {event["type"] for events in right for event in events} >= {"throw", "announce", "write"}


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


def test_both_know_the_days_challenges():
    seeds = [
        "2026-03-14",
        "2026-03-14-short",
        "2026-03-14-x",
        "2026-02-30",
        "2026-W11-6",
        "20260314",
        "0",
        "a",
    ]
    challenges = [Challenge(seed, load_rules(rules)) for seed in seeds for rules in ("reines", "simple")]
    days, dailies = ask("days", list(map(named, challenges)), "2026-03-14")
    assert days == [challenge.day and str(challenge.day) for challenge in challenges]
    assert dailies == [named(Challenge.of_day(DAY, short=short)) for short in (False, True)]


def named(challenge):
    return {"seed": challenge.seed, "rules": challenge.rules.name}


def test_the_day_is_the_phones_own():
    zones = ["Europe/Paris", "America/Martinique", "Pacific/Noumea"]
    assert ask("dates", "2026-03-14T23:01Z", zones) == ["2026-03-15", "2026-03-14", "2026-03-15"]


def test_a_streak_is_of_first_tries_finished_in_time():
    def game(days, hour=12, short=False, **more):
        day = DAY + datetime.timedelta(days)
        ended = datetime.datetime.combine(day, datetime.time(), datetime.UTC) + datetime.timedelta(hours=hour)
        kept = {"status": "finished", "retry": False, "finished_at": ended.timestamp() * 1000}
        return named(Challenge.of_day(day, short=short)) | kept | more

    cases = [
        (0, []),
        (3, [game(0), game(0, short=True), game(-1, short=True), game(-2), game(-4)]),
        (2, [game(0, status="playing"), game(-1), game(-2)]),
        (0, [game(-2), game(-3)]),
        (1, [game(0), game(-1, status="abandoned"), game(-1, retry=True), game(-2)]),
        (2, [game(0), game(-1, hour=35), game(-2, hour=37), game(-3)]),
        (1, [game(0), game(1), game(400), game(-1, rules="yatzy")]),
    ]
    assert ask("streaks", [[games, str(DAY)] for _, games in cases]) == [days for days, _ in cases]


def test_released_links_records_and_backups_still_open():
    expected = json.loads((RELEASED / "expected.json").read_text("utf-8"))
    links = [one["link"] for one in expected]
    for one, events in zip(expected, ask("replays", list(KITS.values()), links), strict=True):
        record = replay_link(one["link"])
        seat = record.table.seats[0]
        assert (seat.name, seat.total, record.verify()) == (one["name"], one["total"], one["throws"])
        assert record.to_dict()["events"] == events
    backup, stored = ((RELEASED / name).read_text("utf-8") for name in ("backup.json", "stored.json"))
    for found in node.ask("restored", backup), node.ask("stored", json.loads(stored)):
        (kept,), record = found["summaries"], Record.from_dict(json.loads(found["records"][0]))
        assert (kept["seed"], kept["retry"]) == (SHORT.seed, False)
        assert challenge_link(record, "https://example.org/") == links[0]
    result = json.loads((RELEASED / "result.json").read_text("utf-8"))
    assert Result.from_dict("id", 1, SHORT.rules, result).challenge_day == DAY
    assert json.loads(yam("verify", links[0], "--json").out)["seed"] == SHORT.seed
