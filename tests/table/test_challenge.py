import datetime
import hashlib
import hmac
import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.table.playing import do, finish, refusal, started
from yam import Challenge, Record, Settings, Solitaire, challenge_link, load_rules, replay_link
from yam.rules import rules_from_dict
from yam.table import events
from yam.table.fair import seeded_dice
from yam.table.links import MAX_MESSAGE
from yam.table.verbs import may

DAY = datetime.date(2026, 3, 14)
SHORT = Challenge.of_day(DAY, short=True)


def played(challenge, seed, name="Zoé", retry=False):
    """A whole game of random moves."""
    source, game = random.Random(seed), challenge.game(name, retry=retry)
    while game.table.active:
        seat = game.table.seats[0]
        position = seat.position
        if seat.before_write and source.random() < 0.2:
            if others := sorted(set(seat.before_write.legal) - {seat.last_box}):
                game = do(game, "move", 0, box=source.choice(others))
        elif position.announceable and source.random() < 0.3:
            game = do(game, "announce", 0, box=source.choice(position.announceable))
        elif position.can_throw and (not position.throws or source.random() < 0.7):
            hold = source.sample(range(5), source.randrange(5)) if position.can_hold else ()
            game = do(game, "throw", 0, hold=tuple(hold))
        else:
            game = do(game, "write", 0, box=source.choice(list(position.legal)))
    return game


def signed(body):
    return f"{body}.{hashlib.sha256(body.encode()).hexdigest()[:8]}"


def test_the_faces_follow_the_documented_formula_and_are_even():
    def face(turn, throw, place):
        digest = hmac.digest(b"2026-03-14", f"challenge:{turn}:{throw}:{place}:0".encode(), "sha256")
        return next(byte % 6 + 1 for byte in digest if byte < 252)

    runs = {(turn, n): seeded_dice("2026-03-14", turn, n) for turn in range(1, 201) for n in (1, 2, 3)}
    assert all(run == tuple(face(*moment, place) for place in range(5)) for moment, run in runs.items())
    assert sum((n - 500) ** 2 / 500 for n in Counter(sum(runs.values(), ())).values()) < 20.5


def test_whoever_rethrows_three_dice_gets_the_same_three():
    first, run = SHORT.throw(Solitaire.start(SHORT.rules)), seeded_dice(SHORT.seed, 1, 2)
    for hold in itertools.combinations(range(5), 2):
        dice = SHORT.throw(first, hold).dice
        assert tuple(face for at, face in enumerate(dice) if at not in hold) == run[:3]
        game = do(do(SHORT.game("Zoé"), "throw", 0, salt="pepper"), "throw", 0, hold=hold)
        assert game.table.seats[0].position.dice == dice


def test_the_days_challenges():
    full = Challenge.of_day(DAY)
    assert (full.seed, full.rules.name, SHORT.rules.name) == ("2026-03-14", "reines", "simple")
    assert (full.day, SHORT.day) == (DAY, DAY)
    others = [replace(full, seed=seed) for seed in ("2026-02-30", "2026-W11-6", SHORT.seed, "20260314", "x")]
    assert {other.day for other in (*others, replace(full, rules=SHORT.rules))} == {None}
    for seed in ("", "é", "a.b", "a\n", "a" * 33, 7):
        assert refusal(Challenge, seed, full.rules) == "bad_seed"


def test_a_challenge_is_played_alone_and_unaided():
    game = do(SHORT.game("Zoé"), "throw", 0)
    assert refusal(do, game, "add_player", name="Inès") == "challenge_is_solo"
    assert refusal(game.after, [events.Hint(0)]) == "hints_off"
    for over, verb in ((game, "add_player"), (finish(game), "rematch")):
        assert verb not in may(over.table, [over.table.seats[0].player], 0)["table"]
    for terms in (Settings(hints=True), Settings(clock_s=5), Settings(dice="real")):
        first = replace(game.entries[0], event=replace(game.entries[0].event, settings=terms))
        with pytest.raises(Exception, match="challenge_is_solo"):
            _ = Record(SHORT.rules, (first,)).table


def test_its_record_verifies_under_its_own_seed_alone():
    data = played(SHORT, 1).record.to_dict()
    assert Record.from_dict(data).verify() == sum(event["type"] == "throw" for event in data["events"])
    data["events"][0]["seed"] = "2026-03-15-short"
    assert refusal(Record.from_dict(data).verify) == "wrong_dice"
    assert "seed" not in started().record.to_dict()["events"][0]


def test_a_link_gives_back_the_game_from_within_a_message():
    game = played(Challenge.of_day(DAY), 2, "Zoé #1. 🎲", retry=True)
    link = challenge_link(game, "https://example.org/yam/")
    assert len(link) < 240
    record = replay_link(f"Zoé #1. 🎲 : 612 points\n{link}.")
    ours, theirs = game.table.seats[0], record.table.seats[0]
    assert (theirs.name, list(theirs.sheet.items())) == (ours.name, list(ours.sheet.items()))
    assert (record.table.seed, record.table.retry, record.verify()) == (
        "2026-03-14",
        True,
        game.record.verify(),
    )


def test_a_link_cut_or_changed_anywhere_is_refused():
    fragment = challenge_link(played(SHORT, 3)).partition("#")[2]
    assert {refusal(replay_link, fragment[:end]) for end in range(2, len(fragment))} == {"link_damaged"}
    changed = (f"{fragment[:at]}7{fragment[at + 1 :]}" for at in range(2, len(fragment)))
    assert {refusal(replay_link, text) for text in changed if text != fragment} == {"link_damaged"}
    body = fragment.rpartition(".")[0]
    assert refusal(replay_link, signed(body[:-3] + body[-6:-3])) == "link_damaged"  # One box, twice.
    assert refusal(replay_link, signed("2" + body[1:])) == "link_newer"
    assert refusal(replay_link, signed(body.replace("simple", "futur"))) == "link_newer"
    assert refusal(replay_link, "https://example.org/challenge.html") == "not_a_challenge_link"
    assert refusal(replay_link, " " * MAX_MESSAGE + fragment) == "link_too_long"


def test_what_has_no_link():
    assert refusal(challenge_link, SHORT.game("Zoé")) == "link_needs_challenge"
    assert refusal(challenge_link, finish(started(1, "simple"))) == "link_needs_challenge"
    house = rules_from_dict({"name": "maison", "base": "simple", "bonus": {"points": 1, "threshold": 60}})
    for rules in (house, replace(house, name=load_rules("simple").name)):
        assert (
            refusal(challenge_link, finish(Challenge("a", rules).game("Zoé"))) == "link_needs_built_in_rules"
        )
