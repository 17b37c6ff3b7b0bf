"""An evening's link, and what a history makes of it."""

import base64
import datetime
import hashlib
import json
import random
from collections import Counter
from pathlib import Path

from tests.browser.static_host import SHORT
from tests.club.playing import NOW_MS, ODD_NAMES, play, start
from tests.engine.judge import bare_kit
from tests.engine.node import run_node
from tests.web.sharing.asking import HERE, SIMPLE_KIT, ask, ask_all, link_of, records
from yam import Command, load_rules
from yam.rules import BUILT_IN_RULES, rules_from_dict
from yam.store.results import Result

RELEASED = Path(__file__).parents[2] / "formats/3/evening.json"


def signed(body):
    return f"{body}.{hashlib.sha256(body.encode()).hexdigest()[:8]}"


def test_phones_that_play_correct_delete_and_swap_links_agree():
    kits = [
        bare_kit(rules_from_dict({**SHORT, "columns": columns})) for columns in (["libre"], ["libre", "sec"])
    ]
    met = json.loads(run_node(HERE / "swapping.js", [kits, list(range(12)), 80]))
    assert min(met[outcome] for outcome in ("added", "corrected", "known", "deleted")) > 10


def test_ten_games_of_three_fit_in_a_message_with_their_sheets_and_twelve_may_play():
    kits = [bare_kit(load_rules(name)) for name in BUILT_IN_RULES]
    twelve = [f"Joueuse {number}" for number in range(12)]
    three, full_table = ask_all(
        ("lengths", kits, ["Marie-Hélène", "Margaux", "Anne-Sophie"]), ("lengths", [SIMPLE_KIT], twelve)
    )
    assert all(length < 2000 and whole for length, whole in three), three
    assert full_table[0][1]


def test_a_link_gives_the_clubs_own_figures_and_totals_alone_without_the_rules():
    left = play(start(ODD_NAMES), turns=5)
    games = [
        play(start(["Zoé"], bots=["queen"])),
        play(left.play(Command("leave", 1), at_ms=left.table.at_ms)),
    ]
    link = link_of(*games)
    (known,), (unknown,) = ask_all(("read", [SIMPLE_KIT], [link]), ("read", [], [link]))
    by_origin = {result.origin: result for result in (Result.of("", game) for game in games)}
    for game, bare in zip(known, unknown, strict=True):
        right = by_origin.pop(game["origin"])
        assert (game["day"], game["elapsed_ms"], game["from"]) == (right.date, right.elapsed_ms, "Zoé")
        assert bare["title"] == "Le Yam des reines"
        for seat, bare_seat, score in zip(game["seats"], bare["seats"], right.scores, strict=True):
            totals = ["name", "bot", "total", "rank"]
            keys = totals + ["yams", "bonuses", "played_ms"] * bool(score.rank)
            assert [seat[key] for key in keys] == [getattr(score, key) for key in keys]
            assert seat.get("sheet") == (score.rank and score.sheet(right.rules).to_dict())
            assert [bare_seat[key] for key in totals] == [seat[key] for key in totals]
            assert "sheet" not in bare_seat
    assert not by_origin


def test_a_cut_or_altered_link_is_refused_and_a_forged_one_is_refused_or_sound():
    source, link = random.Random(1), link_of(play(start(["Zoé", "Inès"])), play(start(["Zoé"])))
    head, _, fragment = link.partition("#")
    data = fragment.split(".")[1]

    def forged():
        content = bytearray(base64.urlsafe_b64decode(data + "=="))
        at = source.randrange(len(content))
        content[at : at + source.choice((0, 1, 1, 9))] = source.choice(
            [source.randbytes(1), b"\xff" * 9, b""]
        )
        return signed("e1." + base64.urlsafe_b64encode(content).decode().rstrip("="))

    cut = [link[:length] for length in range(len(head) + 4, len(link))]
    altered = [f"{head}#e1.{data[:at]}{'AB'[data[at] == 'A']}{fragment[4 + at :]}" for at in range(len(data))]
    others = {
        "": "not_a_shared_link",
        head: "not_a_shared_link",
        signed("e1."): "evening_damaged",
        signed(f"e2.{data}"): "evening_newer",
        link + "A" * 200_000: "evening_too_long",
    }
    pasted = [f"Bravo !\n{link}", f"({link}).", link.replace("#", "%23"), f"{link}...Et toi ?", fragment]
    damaged, refused, taken, forgeries = ask_all(
        *(
            ("read", [SIMPLE_KIT], texts)
            for texts in (cut + altered, [*others], pasted, [forged() for _ in range(800)])
        )
    )
    assert set(damaged) == {"evening_damaged"}
    assert refused == list(others.values())
    assert [len(games) for games in taken] == [2] * len(pasted)
    met = Counter(found if isinstance(found, str) else "taken" for found in forgeries)
    assert set(met) == {"taken", "evening_damaged"}
    for game in (game for found in forgeries if not isinstance(found, str) for game in found):
        datetime.date.fromisoformat(game["day"])
        assert all(seat["name"].strip() for seat in game["seats"])


def test_a_game_from_a_clock_years_ahead_takes_the_day_of_its_arrival():
    link = link_of(play(start(["Zoé"])))
    data = base64.urlsafe_b64decode(link.split(".")[-2] + "==")
    ((game,),) = ask("read", [SIMPLE_KIT], [link])

    def written(number):
        return bytes([number]) if number < 128 else bytes([128 + number % 128]) + written(number // 128)

    ahead = data.replace(written(2 * game["played_at"]), written(2 * (NOW_MS + 75 * 365 * 86_400_000)))
    assert ahead != data
    again, (day,) = ask(
        "days", SIMPLE_KIT, signed("e1." + base64.urlsafe_b64encode(ahead).decode().rstrip("="))
    )
    assert again == ["known"]
    assert abs(datetime.date.fromisoformat(day) - datetime.date.today()).days <= 1


def test_games_stored_before_links_existed_are_not_doubled_and_get_their_sheets():
    games = records(play(start(["Zoé", "Inès"])), play(start(["Zoé"], dice="real")))
    outcomes, upgraded, right = ask("upgraded", SIMPLE_KIT, games)
    assert (outcomes, upgraded) == (["known", "known"], right)


def test_the_senders_last_word_on_a_name_stands_in_any_order():
    (record,) = records(play(start(["Zoé", "Piote"])))
    orders = [(0, 1), (1, 0), (0, 1, 2), (2, 1, 0)]
    answers = ask_all(*(("renamed", SIMPLE_KIT, record, order) for order in orders))
    assert answers == [[["Zoé", name]] for name in ("Piotr", "Piotr", "Piote", "Piote")]


def test_a_backup_carries_received_games_and_deletions_and_a_damaged_one_stops_no_other():
    link = link_of(play(start(["Zoé", "Inès"])), play(start(["Zoé"])))
    whole, damaged = ask_all(
        ("restored", SIMPLE_KIT, link, []), ("restored", SIMPLE_KIT, link, [{"seats": 3}])
    )
    for (refusal, outcomes, restored, right), code in ((whole, None), (damaged, "bad_list")):
        assert (refusal, outcomes, restored) == (code, ["deleted", "known"], right)


def test_a_released_link_still_opens():
    released = json.loads(RELEASED.read_text("utf-8"))
    kits = [bare_kit(load_rules("reines"))]
    assert ask("read", kits, [released["link"]]) == [released["games"]]


def test_a_game_that_is_reopened_for_a_latecomer_stays_the_same_game():
    shared = reopened = play(start(["Zoé", "Inès"], dice="real"))
    for command in (Command("undo", 1), Command("add_player", name="Maud")):
        reopened = reopened.play(command, at_ms=shared.table.at_ms)
    games = [shared, play(reopened)]
    before, after = (ask("read", [SIMPLE_KIT], [link_of(game)])[0][0] for game in games)
    assert [seat["name"] for seat in after["seats"]] == ["Zoé", "Inès", "Maud"]
    assert {before["origin"], after["origin"], *(Result.of("", game).origin for game in games)} == {
        before["origin"]
    }
