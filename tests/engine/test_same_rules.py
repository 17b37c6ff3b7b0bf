"""One set of rules: the browser's engine does what Python's does."""

import copy
import random
import sys
import unicodedata
from dataclasses import replace
from functools import partial
from itertools import islice

import pytest

from tests.engine.judge import (
    as_refusal,
    bare_kit,
    compare_engines,
    family_evenings,
    lively_evenings,
    short_evenings,
    whole_evenings,
)
from tests.engine.node import ask
from tests.families import family_rules, lucky_positions
from tests.solver.samples import FACE_ROWS, house
from tests.table.playing import SECRET, do, started, turn
from yam import Command, Game, Record, Sheet, Solitaire, YamError
from yam.i18n.refusals import moves
from yam.rules import BUILT_IN_RULES
from yam.rules.text import fold, tidy
from yam.table.events import KINDS
from yam.table.state import MAX_EVENTS
from yam.table.verbs import COMMANDS
from yam.web.kits import kit_of

pytestmark = pytest.mark.slow

VERBS_OF_A_SERVER = {"start", "reorder", "draw", "remove", "admit", "decline"}
EVENTS_OF_A_SERVER = {
    "reorder",
    "remove",
    "handover",
    "fill",
    "draw",
    "configure",
    "knock",
    "decline",
    "shared",
}
# No command can bring these about on one device.
REFUSALS_OF_RECORDS = {"bad_dice", "held_die_moved", "wrong_points", "wrong_skip"}
REFUSALS_OF_POSITIONS = {"bad_throw_count", "unreachable_throw", "unannounced_throw", "impossible_extra_yams"}
RARE_IN_GAMES = {"joker_forced", "announce_too_late", "not_announced"}
REFUSALS_OF_FAMILIES = {
    *("announce_too_late", "announce_first", "other_announced", "not_announced"),
    *("joker_forced", "extra_needs_yam", "not_five_alike"),
}
REFUSALS_MET_ELSEWHERE = {
    "too_many_events",
    "last_player",
    "face_not_thrown",
    *REFUSALS_OF_RECORDS,
    *REFUSALS_OF_POSITIONS,
}
REFUSALS_NOT_FOR_PHONES = {
    *("unknown_row", "unknown_action"),  # The library's.
    *("bad_order", "host_only"),  # The lobby's, and other devices'.
    *("not_understood", "nothing_to_resume"),  # The terminal's.
}


def names_met(met, prefix):
    return {name.removeprefix(prefix) for name in met if name.startswith(prefix)}


def refusal_of(action):
    try:
        action()
    except YamError as error:
        return as_refusal(error)
    return None


def test_thousands_of_short_games_meet_every_verb_event_and_refusal():
    met = compare_engines(*short_evenings(1600, seed=1))
    assert met["games"] >= 2000
    assert names_met(met, "tried ") == set(COMMANDS)
    assert names_met(met, "done ") == set(COMMANDS) - VERBS_OF_A_SERVER - {"announce"}
    assert names_met(met, "event ") == set(KINDS) - EVENTS_OF_A_SERVER - {"announce"}
    expected = set(moves.SENTENCES) - REFUSALS_MET_ELSEWHERE - REFUSALS_NOT_FOR_PHONES
    malformed = {"bad_request", "missing_key", "unknown_key", "bad_choice", "bad_number"}
    assert names_met(met, "refusal ") == (expected - REFUSALS_OF_FAMILIES) | {"extra_needs_yam"} | malformed
    assert min(met["timeouts"], met["bots' moves"]) > 100


def test_games_that_mix_other_families_rules():
    met = compare_engines(*family_evenings(80, seed=1))
    assert names_met(met, "refusal ") >= REFUSALS_OF_FAMILIES - RARE_IN_GAMES
    assert min(met["done announce"], met["extra Yams, real dice"]) > 10


def test_lively_tables():
    met = compare_engines(*lively_evenings(30, seed=1))
    assert min(met[f"done {verb}"] for verb in ("break", "back", "leave", "undo", "move", "skip")) >= 5
    assert met["timeouts"] >= 20


def test_whole_games_of_every_built_in_rule_set():
    met = compare_engines(*whole_evenings(1, seed=1))
    assert names_met(met, "finished ") == {*BUILT_IN_RULES, "random", "family"}


def test_the_comparison_fails_when_the_engines_differ():
    rules, evenings = whole_evenings(1, seed=1)
    kit = kit_of(rules[0])
    kit["layout"]["bonus"]["threshold"] += 1
    with pytest.raises(AssertionError, match="missing"):
        compare_engines(rules, evenings[:1], [kit])


def test_both_take_and_refuse_the_same_typed_positions():
    source = random.Random(1)
    rules = house(columns=["montee", "sec", "annonce"], rows=FACE_ROWS[:2], bonus=False, sec="all_five")
    cases = [
        (
            {box.name: source.choice([0, 2, 2, 4] * 4 + [5]) for box in source.sample(rules.boxes, size)}
            | ({"extra_yams": 1} if source.random() < 0.05 else {}),
            source.choices([1, 2] * 20 + [7], k=5),
            source.choice([0, 1, 1, 2, 2, 3, 3, 4]),
            source.random() < 0.5,
            source.choice([None] * 5 + ["annonce.1", "annonce.2", "sec.1"]),
        )
        for size in [0, 1, 2, 3, 4, 5, 6] * 80
    ]

    def judged(points, dice, throws, all_five, announced):
        def position():
            return Solitaire.at(Sheet(rules, points), dice, throws, all_five=all_five, announced=announced)

        return refusal_of(position) or position().legal

    right = [judged(*case) for case in cases]
    assert ask("positions", kit_of(rules), cases) == right
    assert {found.get("code") for found in right} >= {
        None,
        "out_of_order",
        "sheet_full",
        *REFUSALS_OF_POSITIONS,
    }


def test_both_make_the_same_of_five_alike_and_of_announcements():
    source, cases, right = random.Random(1), [], []
    for _ in range(40):
        rules = family_rules(source, most_columns=2)
        positions = list(islice(lucky_positions(source, rules), 30))
        typed = [(p.sheet.to_dict(), p.dice, p.throws, p.sec, p.announced) for p in positions]
        cases.append((bare_kit(rules), typed))
        for position in positions:
            boxes = [
                [
                    refusal_of(partial(position.write, box.name)) or position.write(box.name).sheet.total,
                    refusal_of(partial(position.announce, box.name)),
                ]
                for box in rules.boxes
            ]
            right.append([boxes, list(position.forfeit())])
    assert ask("moves", cases) == right
    assert all(code in str(right) for code in RARE_IN_GAMES)
    assert any("extra_yams" in points for _, typed in cases for points, *_ in typed)


def test_both_stop_a_game_that_has_too_many_events():
    game = started(1, "simple")
    commands = [{"do": "pause"}, {"do": "throw", "seat": 0, "step": 0}, {"do": "abandon"}]
    seqs = (MAX_EVENTS - 1, MAX_EVENTS, 2 * MAX_EVENTS - 3, 2 * MAX_EVENTS - 2)
    cases = [(seq, command) for seq in seqs for command in commands]
    right = [
        refusal_of(lambda: Game(replace(game.table, seq=seq), SECRET).play(Command(**command)))  # noqa: B023
        for seq, command in cases
    ]
    assert sum(map(bool, right)) == 4
    assert (
        ask("longGame", kit_of(game.table.rules), game.record.to_dict() | {"secret": SECRET}, cases) == right
    )


def test_both_refuse_the_same_damaged_records():
    game = turn(started(2, "simple", clock_s=5, on_timeout="strike", hints=True))
    game = do(do(game, "throw", 1), "throw", 1, hold=(0,)).time_out(1)
    game = do(do(game, "move", 0, box="libre.yam"), "break", 0, left_ms=3000)
    record = do(game, "abandon").record.to_dict()

    def changed(path, value):
        holder = damaged = copy.deepcopy(record)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value
        return damaged

    values = [None, -1, 1, 7, "libre.2", "write", "", [], [1], [6, 6, 6, 6, 6], [0, 1, 2, 3, 4], {}]
    paths = [("events", at, key) for at, event in enumerate(record["events"]) for key in event]
    paths += [("format",), ("secret",), ("seats",), ("events",), ("seats", 0, "total"), ("seats", 1, "name")]
    cases = [(path, value) for path in paths for value in values]
    # The twin reads what a phone writes, which always has a round.
    cases.remove((("events", 0, "round"), None))
    records = [record, *(changed(*case) for case in cases)]
    found = ask("records", kit_of(game.table.rules), records)
    right = [refusal_of(lambda data=data: Record.from_dict(data).verify()) for data in records]

    assert found[0] is None
    for case, mine, theirs in zip(cases, found[1:], right[1:], strict=True):
        # The twin checks dice as it goes, so it may find a fault sooner; and it lists fewer types of event.
        if mine and theirs and (mine["code"] in ("wrong_dice", "wrong_secret") or case[0][-1] == "type"):
            continue
        assert mine == theirs, case
    causes = {refusal["details"].get("cause", refusal)["code"] for refusal in found if refusal}
    assert causes >= REFUSALS_OF_RECORDS | {"wrong_dice", "wrong_secret", "seats_disagree", "newer_format"}


def test_both_tidy_and_fold_every_letter_alike():
    letters = [chr(point) for point in range(sys.maxunicode + 1)]
    plain = ("Cn", "Co", "Lo", "So")
    letters = [c for c in letters if unicodedata.category(c) not in plain or unicodedata.decomposition(c)]
    texts = [f"a{letter}b" for letter in letters] + ["ΟΔΟΣ οδος", " \x1c a \x00 b\u202e ", "e\x00\u0301"]
    found = ask("texts", texts)
    assert [tidied for _, tidied in found] == list(map(tidy, texts))
    # Folded names are only ever compared, so it is enough that the same ones are equal.
    pairs = {(folded, fold(text)) for (folded, _), text in zip(found, texts, strict=True)}
    assert len(pairs) == len({mine for mine, _ in pairs}) == len({theirs for _, theirs in pairs})
