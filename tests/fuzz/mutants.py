"""Good files, spoilt at random: a value, a stretch of bytes, or a move of a game."""

import base64
import copy
import hashlib
import io
import json
import re
import zipfile
from functools import cache

from tests.club.playing import SHEETS, play, start
from tests.families import family_file
from tests.paper.samples import HISTORIES
from tests.table.test_challenge import played
from yam import Challenge, Command, challenge_link, load_rules
from yam.rules import BUILT_IN_RULES, YamError, rules_to_dict
from yam.table import Game, Settings, events
from yam.table.codec import entry_from_dict
from yam.table.replay import replay
from yam.web.kits import kit_of

NUMBERS = [-1, 0, 1, 2, 3, 5, 6, 7, 20, 30, 105, 500, 501, 1.0, 0.5, 10**9, -(10**9), 2**63, 10**400, 1e308]
NUMBERS += [-2_208_988_800_000, 253_370_764_800_000]
TEXTS = ["", " ", "\0", "\ud800", "é" * 40, "x" * 5000, "<b>", "=1+1", "{n}", "__proto__", "constructor", "1"]
OTHERS = [None, True, False, [], {}, [[]], [0] * 300, {"": None}]
RULE_KEYS = {
    "announce": True, "order": "middle", "weight": 3, "scores": {"11111": 500}, "pattern": "rigole",
    "at_most": 5, "steps": [{"threshold": 5, "points": 500}], "per_point": 10, "joker": "free",
    "difference": {"times": "1", "floor": -25}, "extra_yam": 500, "base": "yamb",
    "change": {"yam": {"points": 0}},
}  # fmt: skip
EVENTS = [
    *({"type": kind} for kind in ("start", "pause", "resume", "abandon", "rematch", "go")),
    *({"type": kind, "seat": 0} for kind in ("break", "back", "leave", "remove", "skip", "hint", "draw")),
    {"type": "join", "player": "p", "name": "Bot", "host": True, "bot": "queen"},
    {"type": "admit", "player": "q", "name": "Late"},
    {"type": "rename", "seat": 0, "name": "=Zoé"},
    {"type": "handover", "seat": 0, "host": False},
    {"type": "fill", "seat": 0, "sheet": {}, "total": 100},
    {"type": "correct", "seat": 0, "box": "libre.yam", "points": 50},
    {"type": "erase", "seat": 0, "box": "libre.yam"},
]


def places(data):
    """Every holder and key, at any depth. Long lists are cut, or they would get every change."""
    keys = data if isinstance(data, dict) else range(min(len(data), 12)) if isinstance(data, list) else ()
    return [place for key in keys for place in ((data, key), *places(data[key]))]


def with_values_changed(data, chance, new_keys=None):
    data = copy.deepcopy(data)
    for _ in range(chance.choice([1, 1, 2, 4])):
        if not (found := places(data)):
            break
        (holder, key), (other, other_key), way = chance.choice(found), chance.choice(found), chance.random()
        if way < 0.1:
            del holder[key]
        elif way < 0.25:
            holder[key] = copy.deepcopy(other[other_key])
        elif way < 0.55 and new_keys:
            name, tables = chance.choice([*new_keys]), [one for one, _ in found if isinstance(one, dict)]
            chance.choice([data, chance.choice(tables)])[name] = copy.deepcopy(new_keys[name])
        else:
            alike = TEXTS if isinstance(holder[key], str) else NUMBERS
            holder[key] = copy.deepcopy(
                chance.choice(chance.choice([alike, alike, NUMBERS + TEXTS + OTHERS]))
            )
    return data


def with_bytes_changed(content, chance):
    at, other = chance.randrange(len(content) + 1), chance.randrange(len(content) + 1)
    patch = chance.choice([b"", chance.randbytes(chance.choice([1, 4])), b"\xff" * 4, content[other:][:40]])
    return content[:at] + patch + content[at + chance.choice([0, len(patch), len(patch), 30, 10**9]) :]


def rule_file(chance):
    built_in = rules_to_dict(load_rules(chance.choice(BUILT_IN_RULES)))
    sources = [family_file(chance), built_in, {"base": built_in["name"]}]
    return with_values_changed({**chance.choice(sources), "name": "Ours"}, chance, RULE_KEYS)


@cache
def _records():
    simple, real = load_rules("simple"), play(start(["Ada", "Bea"], dice="real"))
    paper = Game.new(simple, ["Ada"], Settings(dice="real")).after([events.Start(), events.Fill(0, {}, 150)])
    games = [play(start(["Ada"], load_rules("americain"))), play(start(["Ada"], bots=["novice"]), turns=3)]
    games += [real, real.play(Command("undo", 0)), paper, played(Challenge("seed", simple), 1)]
    return [(game.table.rules, {**game.record.to_dict(), "secret": game.secret}) for game in games]


def _with_another_event(rules, record, chance):
    """Numbers and totals are put right, so that it gets past the first checks."""
    moves = record["events"]
    at = chance.choice([chance.randint(1, min(5, len(moves))), chance.randint(1, len(moves)), len(moves)])
    ending = chance.choice([moves[at:], moves[at + 1 :], [{"type": "abandon"}], []])
    moves = [*moves[:at], chance.choice(EVENTS), *ending]
    moves = [{"at": moves[0]["at"], **move, "seq": seq} for seq, move in enumerate(moves, 1)]
    try:
        seats = replay(rules, map(entry_from_dict, moves)).seats
    except YamError:
        return {**record, "events": moves}
    listed = [{"player": seat.player, "name": seat.name, "total": seat.total} for seat in seats]
    return {**record, "events": moves, "seats": listed}


def backup_file(chance):
    (rules, record), way = chance.choice(_records()), chance.random()
    kit = json.loads(json.dumps(kit_of(rules)))
    if way < 0.4:
        for _ in range(chance.randint(1, 2)):
            record = _with_another_event(rules, record, chance)
    elif way < 0.65:
        record = with_values_changed(record, chance)
    elif way < 0.8:
        kit = with_values_changed(kit, chance)
    backup = {"yam_backup": 1, "games": [{"id": "a" * 22, "record": record}], "rule_sets": [kit]}
    content = json.dumps(with_values_changed(backup, chance) if 0.8 < way < 0.9 else backup).encode()
    return with_bytes_changed(content, chance) if way > 0.9 else content


@cache
def _links():
    return [
        challenge_link(played(Challenge("2026-03-14", load_rules(name)), 1)) for name in ("simple", "yamb")
    ]


def link(chance):
    """Mostly with its check digits put right."""
    text = chance.choice(_links())
    if chance.random() < 0.2:
        return with_bytes_changed(text.encode(), chance).decode(errors="replace")
    fields = text.partition("#")[2].split(".")[:-1]
    name = base64.urlsafe_b64encode(
        chance.choice([*TEXTS, "Zoé ", "\ufeffA", "🎲"]).encode(errors="surrogatepass")
    )
    at = chance.choice([*range(len(fields)), 3, 5, 5, 5])
    spot, digit = chance.randint(0, len(fields[at])), chance.choice("AB_-9f")
    near = [fields[at][:spot] + digit + fields[at][spot + 1 :]] * 6 + [fields[at][:spot], fields[at] * 2]
    fields[at] = chance.choice([*near, name.decode().rstrip("="), chance.choice(BUILT_IN_RULES), "2", "a.b"])
    body = ".".join(fields)
    return f"Voilà ! challenge.html#{body}.{hashlib.sha256(body.encode()).hexdigest()[:8]}"


def workbook(chance):
    names = ("05-copied-tab.xlsx", "16-libreoffice.ods", "17-excel-97.xls")
    content = chance.choice(
        [SHEETS / "family-workbook.xlsx", *(HISTORIES / name for name in names)]
    ).read_bytes()
    if not content.startswith(b"PK") or chance.random() < 0.2:
        return with_bytes_changed(content, chance)
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    name = chance.choice(
        [name for name in parts if re.search(r"sheet\d|content\.xml|workbook|Strings", name)]
    )
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<>]+', parts[name]))
    start, end = chance.choice(values).span()
    value = str(chance.choice([*NUMBERS, *TEXTS, "XFD1048576", "A0", "NaN", "9999-99-99"])).encode(
        errors="replace"
    )
    changed = parts[name][:start] + value + parts[name][end:]
    parts[name] = changed if chance.random() < 0.8 else with_bytes_changed(parts[name], chance)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, part in parts.items():
            new.writestr(name, part)
    return file.getvalue()
