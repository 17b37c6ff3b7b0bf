import re

from playwright.sync_api import expect

from tests.browser.playing import (
    MY_SHEET,
    advance,
    expect_toast,
    faces,
    guests,
    held,
    save_rules,
    sit,
    throw,
    totals,
    write_best,
)
from tests.browser.static_host import SHORT
from yam.rules import Sheet, ranks, rules_from_dict
from yam.table import Record


def test_three_phones_join_and_finish_a_game(open_page, server):
    host = open_page()
    save_rules(host, SHORT)
    host.goto("/?rules=Éclair")
    host.fill("#names input", "Hélène")
    host.click("#invite")
    code = host.locator("#code").filter(has_text=re.compile(r"\w")).text_content()
    by_link, by_code = open_page(host.url), open_page()
    by_code.fill("#code", f" {code.lower()}")
    by_code.press("#code", "Enter")
    phones = [host, by_link, by_code]
    for number, name in ((1, "Zoé"), (2, "Inès")):
        phones[number].fill("#join-form input", name)
        phones[number].click("#join-form button")
        expect(host.locator("#seats li")).to_have_count(number + 1)
    host.click("#start")

    visits = []
    host.on("request", lambda request: "/club/tables/" in request.url and visits.append(request))
    rules, sheets = rules_from_dict(SHORT), [{}, {}, {}]
    for _ in rules.boxes:
        for phone, sheet in zip(phones, sheets, strict=True):
            throw(phone)
            dice = faces(phone)
            name, points = write_best(phone)
            assert points == rules.score(name, dice)
            sheet[name] = points

    right = [Sheet(rules, sheet).total for sheet in sheets]
    for phone in phones:
        expect(phone.locator("#ranking b")).to_have_text([str(total) for total in sorted(right)[::-1]])
        expect(phone.locator("#ranking .rank")).to_have_text([str(rank) for rank in sorted(ranks(right))])
        expect(phone.locator("#fairness")).to_contain_text("a vérifié les 9 lancers")
        expect(phone.locator(".sheet:visible .box[data-state=empty]")).to_have_count(0)
        expect(phone.locator(".sheet:visible")).to_have_count(3)
    record = Record.from_dict(server.client.get(f"/api/games/{host.url.split('/')[-1]}/record").json())
    assert record.verify() == 9
    assert len(visits) <= 3  # The club is visited at the start and at the end, and not at each move.
    assert all(seat.salt for seat in record.table.seats)


def test_a_keyboard_alone_plays_a_whole_game_and_hears_it(open_page):
    page = open_page("/?rules=simple", size=(1024, 700), lang="en")
    page.focus("#names input")
    page.keyboard.type("Zoé\n\n")
    for turn in range(12):
        expect(page.locator("#action.throw")).to_contain_text("Your turn")
        page.keyboard.press("Space")
        expect(page.locator("#dice")).not_to_have_attribute("data-blank", "")
        first = faces(page)
        expect(page.locator("#spoken")).to_contain_text(f"Zoé throws {', '.join(map(str, first))}.")
        page.keyboard.press("Digit1")
        page.keyboard.press("Digit3")
        assert held(page) == [0, 2]
        expect(page.locator("#spoken")).to_contain_text(f"Held: {first[0]}, {first[2]}.")
        expect(page.get_by_role("button", name=f"Die 3: {first[2]}", pressed=True)).to_be_visible()
        page.keyboard.press("Space")
        expect(page.locator("#action")).to_contain_text("last throw")
        assert faces(page)[0:3:2] == first[0:3:2]
        page.keyboard.press("ArrowDown")
        expect(page.locator(".box:focus")).to_have_accessible_name(re.compile(r"^\w\D+: write \d+"))
        page.keyboard.press("Enter")
        expect(page.locator(".box:is([data-state=written], [data-state=struck])")).to_have_count(turn + 1)
    expect(page.locator("#results h2")).to_be_focused()


def test_no_name_is_needed_for_a_game_against_the_queen(open_page):
    page = open_page()
    page.select_option("#add-bot", "queen")
    page.click("#play")
    expect(page.locator("#players .name")).to_have_text(["Moi", "La Reine"])
    throw(page)
    write_best(page)
    expect(page.locator("#note")).to_contain_text("La Reine", timeout=120_000)
    expect(page.locator("#action.throw")).to_be_visible()


def test_a_rematch_brings_everyone_along_and_makes_an_evening(open_page, server):
    players = guests(server, ["Hélène", "Zoé"], rules=SHORT, clock_s=600)
    phones = [sit(open_page, player) for player in players]
    television = open_page(f"/w/{players[0].state()['watch']}")
    expect(television.locator(MY_SHEET)).to_be_visible()
    first = advance(players, 6)

    phones[1].click("#rematch")
    for page in (*phones, television):
        expect(page.locator("#players .name")).to_have_text(["Zoé", "Hélène"])
        assert totals(page) == [0, 0]
    for player in players:
        player.id = player.state()["next"]
        player.path = f"/api/games/{player.id}"
    second = advance(players[::-1], 6)
    assert (second["rules"], second["settings"]) == (first["rules"], first["settings"])
    points = first["seats"][0]["total"] + second["seats"][1]["total"]
    wins = (first["seats"][0]["rank"] == 1) + (second["seats"][1]["rank"] == 1)
    line = phones[0].locator("#results .evening tr", has_text="Hélène").locator("td")
    expect(line).to_have_text(["2", str(wins), str(points)])

    assert phones[0].evaluate("scrollY") == 0

    phones[0].click("#change-players")
    expect_toast(phones[1], "Hélène propose une revanche en changeant la tablée")
    phones[1].get_by_role("button", name="Retirer Zoé").click()
    expect(phones[0].locator("#seats li")).to_have_count(1)
    newcomer = open_page(phones[1].url)
    newcomer.fill("#join-form input", "Inès")
    newcomer.click("#join-form button")
    expect(phones[0].locator("#seats .name")).to_contain_text(["Hélène", "Inès"])
    phones[0].click("#start")
    expect(newcomer.locator("#players .name")).to_have_text(["Hélène", "Inès"])

    # Coming back to read an earlier game does not throw her forward again.
    phones[0].goto(f"/g/{first['id']}")
    expect(phones[0].locator("#next-game")).to_be_visible()


def test_a_phone_that_slept_through_the_rematch_catches_up(open_page, server):
    players = guests(server, ["Hélène", "Zoé"])
    page = sit(open_page, players[1])
    page.goto("about:blank")
    players[0].do("abandon")
    following = players[0].do("rematch")["next"]
    page.goto(f"/g/{players[1].id}", wait_until="commit")
    expect(page.locator("#action")).to_contain_text("Me revoilà")
    expect_toast(page, "Hélène a lancé la revanche")
    assert page.url.endswith(following)
