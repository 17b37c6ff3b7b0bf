"""Each reader refuses its input in words, or takes it, and what it takes can then be used.

Each function gives the refusal's code, or "taken".
"""

import io
import json
import random
from functools import wraps

from rich.console import Console

from tests.club.playing import add, boards, found_club, past
from tests.engine.node import run_node
from yam import Record, challenge_link, replay_link
from yam.cli.board_text import print_board
from yam.club.exporting import export
from yam.club.wording import Wording
from yam.i18n import LANGUAGES, language
from yam.i18n.refusals import SENTENCES
from yam.live.keys import new_id
from yam.paper import read_games, total_range
from yam.rules import (
    BUILT_IN_RULES,
    Solitaire,
    YamError,
    load_rules,
    rules_from_dict,
    rules_from_toml,
    rules_to_toml,
)
from yam.rules.text import decode
from yam.store import games
from yam.web.kits import kit_of

LONGEST_REFUSAL = 1000


def reader(read):
    """`read` yields once its input is taken: from then on, nothing may be refused."""

    @wraps(read)
    def outcome(*arguments):
        steps = read(*arguments)
        try:
            next(steps)
        except YamError as error:
            assert error.code in SENTENCES
            assert all(len(language(code).explain(error).encode()) < LONGEST_REFUSAL for code in LANGUAGES)
            return error.code
        next(steps, None)
        return "taken"

    return outcome


@reader
def read_rules(data):
    rules, chance = rules_from_dict(data), random.Random(0)
    yield
    assert rules_from_toml(rules_to_toml(rules)) == rules
    json.dumps(kit_of(rules), ensure_ascii=False).encode()
    position = Solitaire.start(rules)
    while not position.finished:
        position = position.throw(
            [chance.randint(1, 6)] * 5 if chance.random() < 0.3 else chance.choices(range(1, 7), k=5)
        )
        position = position.write(chance.choice([*position.legal]))
    assert position.sheet.total in total_range(rules)


@reader
def read_rule_file(content):
    rules_from_toml(decode(content), "Ours")
    yield


@reader
def read_backup(database, content):
    club, copy = (found_club(database, new_id(), 1) for _ in range(2))
    add(database, club, content, "backup.json")
    yield
    results, words = past(database, club), Wording(language("fr"))
    for result in results:
        assert words.date(result.date) and games.load_record(database, result.id).table.over
    for board in boards(database, club):
        print_board(Console(file=io.StringIO(), markup=False), board, words.lang)
    export(database, club, "csv", words.lang)
    assert add(database, copy, export(database, club, "zip", words.lang).content, "c.zip") == (
        len(results),
        0,
    )


@reader
def read_link(text):
    record = replay_link(text)
    yield
    assert challenge_link(record).partition("#")[2] in text
    assert Record.from_dict(json.loads(record.to_json())).verify()


@reader
def read_workbook(content):
    reading = read_games(content, "book.xlsx")
    yield
    assert all(language("fr").explain(warning) for warning in reading.warnings)
    assert all(one.total == one.sheet.total for game in reading.games for one in game.players if one.sheet)


def read_on_a_phone(backups=(), links=()):
    """The outcomes of the backups, and those of the links."""
    kits = [kit_of(load_rules(name)) for name in BUILT_IN_RULES] if links else []
    texts = [content.decode(errors="replace") for content in backups]
    outcomes = json.loads(
        run_node("../fuzz/phone.js", {"backups": texts, "links": list(links), "kits": kits})
    )
    assert {code for codes in outcomes for code in codes} <= {"taken", *SENTENCES}
    return outcomes
