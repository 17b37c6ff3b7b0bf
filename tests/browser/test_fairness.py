import random

import pytest
from playwright.sync_api import expect

from tests.browser.playing import sit, throw
from tests.bundling import load_into
from yam.rules import built_in_rules
from yam.table import Command, Game, Settings


@pytest.mark.parametrize("on_timeout", ["pass", "strike"])
def test_the_check_follows_holds_and_skips_and_catches_each_lie(open_page, on_timeout):
    settings, draw = Settings(clock_s=5, on_timeout=on_timeout), random.Random(2)
    game = Game.new(built_in_rules("simple"), ["Zoé", "Inès"], settings, secret="s" * 64)
    game = game.play(Command("salt", 1, salt="pepper")).play(Command("start")).end_countdown()
    while not game.table.over:
        number = game.table.active[0]
        position = game.table.seats[number].position
        if draw.random() < 0.2 and not game.table.seats[number].skips_in_a_row:
            game = game.time_out(number)
        elif position.can_throw:
            game = game.play(Command("throw", number, hold=tuple(draw.sample(range(5), position.throws))))
        else:
            game = game.play(Command("write", number, box=next(iter(position.legal))))
    page, record = open_page(), game.record.to_dict()
    seats = [{"player": seat.player, "salt": seat.salt} for seat in game.table.seats]
    load_into(page, "pages/table/results/check-dice.ts")
    throws = [event for event in record["events"] if event["type"] == "throw"]

    def check(commitment=game.table.commitment, salt="pepper", shown=throws[3]["dice"]):
        return page.evaluate(
            """([record, seats, seen]) =>
                checkDice(record, seats, {...seen, throws: new Map(seen.throws)})""",
            [
                record,
                seats,
                {
                    "commitment": commitment,
                    "salts": {seats[1]["player"]: salt},
                    "throws": [[throws[3]["seq"], shown]],
                },
            ],
        )

    assert check() == game.record.verify()
    assert (check(commitment="0" * 64), check(salt="other"), check(shown=[0] * 5)) == (None, None, None)
    throws[-1]["dice"][0] = throws[-1]["dice"][0] % 6 + 1
    assert check() is None


def test_the_page_trusts_only_the_commitment_that_it_saw(open_page, server):
    player = server.new_game(["Zoé"], rules="simple")
    page = sit(open_page, player)
    throw(page)
    commitment = player.finish()["commitment"]
    expect(page.locator("#fairness.success")).to_contain_text("a vérifié les 12 lancers")
    expect(open_page(f"/g/{player.id}").locator("#fairness")).to_contain_text("n’était pas là")
    page.evaluate(
        "seen => localStorage['yam.games'] = localStorage['yam.games'].replace(seen, '00')", commitment
    )
    page.reload()
    expect(page.locator("#fairness.error")).to_contain_text("ne correspondent PAS")
