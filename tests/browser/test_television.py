import re

from playwright.sync_api import expect

from tests.browser.playing import advance, guests, sit


def test_the_tv_view_alone_shows_the_chances_while_the_game_runs(open_page, server):
    players = guests(server, ["Hélène", "Zoé", "Max"], rules="simple")
    phone, watch = sit(open_page, players[0]), players[0].state()["watch"]
    television = open_page(f"/w/{watch}", size=(1280, 720))
    bars = television.locator(".sheet .chance")
    expect(bars).to_have_text([re.compile(r"Victoire\s:\s33\s%")] * 3, timeout=120_000)

    advance(players, 12)
    players[2].do("leave", 2)
    expect(bars).to_have_count(2, timeout=30_000)
    chances = server.client.get(f"/api/watch/{watch}/chances").json()["chances"]
    shown = [float(bar.evaluate("bar => bar.style.getPropertyValue('--chance')")) for bar in bars.all()]
    assert ([*shown, 0], round(sum(chances), 2)) == (chances, 1)
    expect(phone.locator(".chance")).to_have_count(0)

    advance(players, 16)
    expect(bars).to_have_count(0)


def test_a_small_tv_shows_every_sheet_with_its_chances(open_page, server):
    player = server.new_game(["Élodie", "Zoé", "Max"])
    television = open_page(f"/w/{player.state()['watch']}", size=(960, 540))
    expect(television.locator(".sheet .chance")).to_have_count(3, timeout=120_000)
    for sheet in television.locator(".sheet").all():
        expect(sheet.locator(".box").last).to_be_in_viewport(ratio=0.99)
        expect(sheet.locator(".chance")).to_be_in_viewport(ratio=0.99)
