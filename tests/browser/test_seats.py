"""The table looks after itself: dead phones, latecomers, and rematches that leave nobody behind."""

from playwright.sync_api import expect

from tests.browser.playing import advance, expect_toast, guests, play_turns, sit, throw, use_menu, write_best
from tests.browser.static_host import SHORT

# The server of these tests finds a phone absent sooner than a page would speak again.
CHATTER = "setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 300)"
SMALL = (360, 560)


def test_the_host_vanishes_in_the_lobby_and_again_in_mid_turn(open_page, start_server):
    server = start_server(warm=True, env={"TEST_ABSENT_MS": "1500"})
    player = server.new_game(["Hélène"], start=False, rules=SHORT)
    guest = sit(open_page, player.invite("Zoé"))
    guest.evaluate(CHATTER)
    expect(guest.locator("#stand-in")).to_contain_text("Hélène ne répond plus")
    guest.click("#start")

    host = sit(open_page, player)
    host.evaluate(CHATTER)
    throw(host)
    expect(guest.locator("#notice")).to_be_hidden()
    guest.click("#open-menu")
    host.close()
    expect(guest.locator("#controls")).to_contain_text("Suspendre la partie")
    guest.keyboard.press("Escape")
    expect(guest.locator("#notice")).to_contain_text("Hélène ne répond plus")
    guest.click("#notice button")
    throw(guest)
    assert [(seat["away"], seat["throws"]) for seat in player.state()["seats"]] == [(True, 1), (False, 1)]
    write_best(guest)
    play_turns(guest, 2)
    guest.get_by_role("button", name="Finir sans attendre").click()
    expect(guest.locator("#prompt")).to_contain_text("sans classement pour Hélène")
    guest.click("#confirm")
    expect(guest.locator("#results h2")).to_contain_text("Zoé gagne")
    guest.close()  # Before its server, from which the results are still loading.


def test_a_latecomer_gets_a_seat_then_a_rematch_while_she_reads_another_page(open_page, server):
    player = server.new_game(["Hélène"], rules=SHORT)
    host = sit(open_page, player)
    advance([player], 1)
    late = open_page(f"/g/{player.id}")
    late.get_by_role("button", name="Demander une place").click()
    late.fill("#prompt input", "Zoéé")
    late.keyboard.press("Enter")
    place = host.locator("#sheets").bounding_box()
    expect(host.locator("#notice")).to_contain_text("Zoéé demande une place")
    assert host.locator("#sheets").bounding_box() == place
    host.get_by_role("button", name="Accepter").click()
    use_menu(late, "Corriger le prénom", "Zoéé")
    late.fill("#prompt input", "Zoé")
    late.click("#prompt .primary")
    expect_toast(host, "Prénom corrigé : Zoé")
    expect(host.locator("#players .name")).to_have_text(["Hélène", "Zoé"])
    player.do("throw", hold=[])
    player.do("abandon")
    expect(late.locator("#fairness")).to_contain_text("soit 1 sur 2")
    expect(late.locator("#more-challenges")).to_be_hidden()

    late.goto("/")
    expect(late.locator("#names input")).to_have_value("Zoé")
    host.click("#rematch")
    expect(late.locator("#resume")).to_contain_text("Zoé")
    expect(late.locator("#rematch-call")).to_be_visible()
    # Any link seats her, even on a phone that has not heard of this game.
    following = player.state()["next"]
    late.evaluate("id => localStorage['yam.games'] = localStorage['yam.games'].replace(id, 'x')", following)
    late.goto(f"/g/{following}")
    expect(late.locator("#action")).to_contain_text("Me revoilà")


def test_a_full_lobby_changes_its_rules_and_keeps_start_in_view(open_page, server):
    player = server.new_game([f"Reine {number}" for number in range(7)], start=False)
    host, guest = sit(open_page, player, size=SMALL), sit(open_page, player.invite("Zoé"))
    expect(host.locator("#start")).to_be_in_viewport(ratio=1)
    expect(host.locator("#seated")).to_contain_text("Reine 6, Zoé")
    expect(host.locator("#seated")).to_be_in_viewport(ratio=1)
    host.click("#change-terms")
    host.select_option("#prompt select", label="Yatzy")
    host.check("#prompt [name=clock_s][value='5']")
    host.check("#prompt [value=race]")
    host.click("#prompt .primary")
    expect(host.locator("#prompt .error")).to_contain_text("un téléphone par personne")
    host.check("#prompt [value=turns]")
    host.click("#prompt .primary")
    expect(guest.locator("#agreed h2")).to_have_text("Yatzy")
    expect(guest.locator("#agreed")).to_contain_text("5")
    expect(host.locator("#agreed h2")).to_have_text("Yatzy")
    host.click("#draw")
    expect_toast(guest, "Le sort a parlé")
    host.get_by_role("button", name="Retirer Zoé").click()
    expect(guest.locator("#removed")).to_be_visible()


def test_the_menu_sets_the_bots_pace_and_never_costs_a_turn(open_page, server):
    player = server.new_game(["Zoé"], start=False, bots=["novice"], clock_s=3, on_timeout="strike")
    page = sit(open_page, player)
    page.click("#open-menu")
    page.get_by_label("Immédiat").check()
    page.keyboard.press("Escape")
    page.evaluate("""() => new MutationObserver(() => {
        if (document.querySelector("#fuse:not([hidden])") && !window.menu) window["open-menu"].click();
    }).observe(game, {attributes: true, subtree: true})""")
    player.do("start")
    expect_toast(page, "Zoé")
    state = player.do("pause")
    assert (state["bot_pace_ms"], state["seats"][0]["away"], state["seats"][0]["skips"]) == (0, True, 0)


def test_changing_phones_waits_for_the_link_and_a_deleted_rematch_is_made_again(open_page, server):
    players = guests(server, ["Hélène", "Zoé"], rules=SHORT)
    old = sit(open_page, players[1])
    use_menu(old, "Changer de téléphone", "Zoé")
    link = old.get_by_label("Lien", exact=True).input_value()
    advance(players, 2)
    new = open_page(link)
    expect(old.locator("#notice")).to_contain_text("autre téléphone")
    old.reload()
    expect(old.locator("#notice")).to_contain_text("autre téléphone")
    new.goto("about:blank")
    players[0].do("abandon")
    following = players[0].in_game(players[0].do("rematch")["next"])
    following.do("abandon")
    server.client.delete(f"/club/games/{following.id}", headers=following.headers).raise_for_status()
    new.goto(f"/g/{players[0].id}")
    new.click("#rematch")
    expect(new.locator("#action.throw")).to_be_visible()
