"""Three friends keep one history with a group chat, and a member's phone passes it on to her club."""

import datetime
import re

from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import guests, sit
from tests.club.playing import play, start
from tests.serving import Player
from tests.web.sharing.asking import link_of

MONDAY = datetime.datetime(2026, 3, 9, 20, tzinfo=datetime.UTC)
SHARE_SHEET = "() => { navigator.share = async ({text}) => { window.shared = text } }"
KEEP_STORAGE_BUSY = """() => new Promise(done => indexedDB.open("yam").onsuccess = ({target}) => {
    const shelf = target.result.transaction("received", "readwrite").objectStore("received");
    const again = () => done(shelf.count().onsuccess = again);
    again();
}).then(() => {})"""


def look(page):
    assert_nothing_clipped(page)
    assert_accessible(page)


def enter(page, box, points, sheet=".sheet[data-viewed]"):
    page.locator(f'{sheet} [data-box="libre.{box}"]').first.click()
    page.click(f'#keys [value="{points}"]')


def play_game(page, chances):
    """A game of three boxes, which Chance decides."""
    for box in ("6", "yam", "chance"):
        for _ in chances:
            name = page.get_attribute(".sheet[data-viewed]", "aria-label")
            enter(page, box, chances[name] if box == "chance" else 0)
            page.wait_for_function(
                "name => document.querySelector('#results') || "
                "document.querySelector('.sheet[data-viewed]').ariaLabel !== name",
                arg=name,
            )


def begin(page, site, day, chances):
    page.clock.set_system_time(MONDAY + datetime.timedelta(day))
    page.goto(f"{site}#names={','.join(chances)}&rules=Éclair&dice=real")
    page.click("#play")
    play_game(page, chances)


def share(page, owner=None):
    page.click("#share")
    if owner:
        page.locator(".owner-form").get_by_role("button", name=owner).click()
        expect(page.locator(".owner-form")).to_have_count(0)
    return page.text_content("#message")


def link_in(message):
    return message.split()[-1]


def add(page, message, outcome):
    page.goto(link_in(message))
    page.click("#accept")
    expect(page.locator("#outcome")).to_contain_text(outcome)


def test_the_friends_week(open_page, site):
    zoe, ines, piotr = (open_page(None, NARROW, timezone_id="Europe/Paris") for _ in range(3))

    begin(zoe, site, 0, {"Zoé": 20, "<i>Inès": 15, "Piotr": 10})
    first_game = zoe.url
    zoe.click("#rematch")
    zoe.wait_for_selector("#game[data-status=playing]")
    play_game(zoe, {"Zoé": 25, "<i>Inès": 12, "Piotr": 11})
    second_game, monday = zoe.url, share(zoe, "Zoé")
    assert re.search(
        r"9\smars.*Zoé gagne.*Zoé 25 · <i>Inès 12 · Piotr 11.*2 victoires, 45 points", monday, re.S
    )
    zoe.click("#share-code")
    expect(zoe.locator("#evening-code .qr")).to_be_visible()
    look(zoe)

    ines.goto(link_in(monday)[:-12])
    expect(ines.locator("#refusal")).to_contain_text("coupé ou abîmé")
    ines.goto(link_in(monday))
    expect(ines.locator("#offer h2")).to_have_text("Zoé vous envoie 2 parties")
    ines.locator("#games summary").first.click()
    expect(ines.locator('#games [data-box="libre.chance"]')).to_have_text(["25", "12", "11"])
    look(ines)
    ines.click("#accept")
    ines.click("#undo")
    expect(ines.locator("#accept")).to_have_text("Ajouter à mon historique")
    add(ines, monday, "2 parties ajoutées")

    # On Wednesday she is asked about a slip, and plays on all the same.
    ines.goto(f"{site}#names=Zoé,Piote")
    expect(ines.locator(".name-query")).to_contain_text("Piotr")
    ines.goto(f"{site}rules.html")
    begin(ines, site, 2, {"<i>Inès": 22, "Zoé": 8, "Piote": 9})
    ines.evaluate(SHARE_SHEET)
    ines.click("#share")
    ines.locator("#whose-phone").get_by_role("button", name="<i>Inès").click()
    wednesday = ines.wait_for_function("window.shared").json_value()

    # Zoé corrects Monday's first game, which Piotr had won.
    zoe.goto(first_game)
    enter(zoe, "chance", 30, '.sheet[aria-label="Piotr"]')
    expect(zoe.locator("#results h2")).to_have_text("Piotr gagne !")
    zoe.goto(second_game)
    expect(zoe.locator(".evening tbody tr")).to_have_text(["Zoé2145", "Piotr2141", "<i>Inès2027"])
    corrected = share(zoe)

    # Piotr's app opens no link: he pastes the messages, the latest first.
    for message in (corrected, wednesday):
        piotr.goto(f"{site}history.html")
        piotr.fill("#pasted", message)
        piotr.click("#paste button")
        piotr.click("#accept")
        piotr.wait_for_selector("#undo")
    piotr.goto(link_in(monday))
    expect(piotr.locator("#remarks")).to_have_text("2 parties sont déjà dans votre historique.")
    begin(piotr, site, 5, {"Piotr": 28, "Zoé": 7, "<i>Inès": 6})
    saturday = share(piotr, "Piotr")

    add(zoe, wednesday, "1 partie ajoutée")
    add(ines, corrected, "1 partie mise à jour")
    for page in (zoe, ines):
        add(page, saturday, "1 partie ajoutée")
    rankings = set()
    for page in (zoe, ines, piotr):
        page.goto(f"{site}history.html")
        page.locator(".name-query").get_by_role("button", name="c’est Piotr").click()
        expect(page.locator("#games > li .name")).to_contain_text(
            ["Piotr 28", "Piotr 9", "Zoé 25", "Piotr 30"]
        )
        rankings.add((page.inner_text("#champion"), page.inner_text("#ranking")))
    assert [champion for champion, _ in rankings] == ["Piotr"]
    expect(zoe.locator("#games > li").first).to_contain_text("envoyée par Piotr")
    zoe.click("#people summary")
    look(zoe)
    zoe.click("#people .separate")
    expect(zoe.locator("#ranking")).to_contain_text("Piote")

    # What she deleted stays deleted, on her next phone too, which knows her name.
    zoe.locator("#games > li button").first.click()
    zoe.click("#confirm [value=yes]")
    expect(zoe.locator("#games > li")).to_have_count(3)
    with zoe.expect_download() as saving:
        zoe.click("#save")
    new_phone = open_page(f"{site}history.html")
    new_phone.set_input_files("#load input", saving.value.path())
    expect(new_phone.locator("#games > li")).to_have_count(3)
    expect(new_phone.locator("#outcome")).to_have_text("3 parties ajoutées.")
    expect(new_phone.locator("#owner")).to_contain_text("Zoé")
    new_phone.goto(link_in(saturday))
    expect(new_phone.locator("#remarks")).to_contain_text("supprimée")


def test_a_link_that_is_accepted_and_left_at_once_is_kept_and_counts_in_a_backup(open_page, site):
    fragment = link_of(play(start(["Maud", "Léa"]))).partition("#")[2]
    page = open_page(f"{site}evening.html#{fragment}", bouncing=True)
    page.wait_for_selector("#accept")
    page.evaluate(KEEP_STORAGE_BUSY)
    page.click("#accept")
    page.goto(f"{site}history.html")
    expect(page.locator("#games > li")).to_have_count(1)
    with page.expect_download() as saving:
        page.dblclick("#save")
    expect(page.locator("#outcome")).to_contain_text("1 partie sauvegardée")
    page.click("#undo")
    expect(page.locator("#games > li")).to_have_count(0)
    page.reload()
    page.wait_for_selector("#none")
    page.set_input_files("#load input", saving.value.path())
    expect(page.locator("#outcome")).to_have_text("1 partie ajoutée.")


def finish(players, plus):
    for box in ("1", "2", "3", "4", "5", "6", "carre", "full", "suite", "yam", "plus", "moins"):
        for seat, player in enumerate(players):
            points = {"plus": plus + seat, "moins": 9}.get(box, 0)
            player.do("write", seat=seat, box=f"libre.{box}", points=points)


def test_a_servers_evening_is_shared_and_a_member_passes_a_link_on(open_page, server, site):
    players = guests(server, ["Zoé", "Inès"], rules="simple", dice="real")
    guest = sit(open_page, players[1])
    guest.goto("/rules")  # She misses the first game's end.
    finish(players, 20)
    rematch = players[0].do("rematch")["next"]
    finish([Player(server, rematch, player.token) for player in reversed(players)], 25)
    players[0].do("correct", seat=0, box="libre.plus", points=30)
    guest.goto(f"/g/{rematch}#token={players[1].token}")
    expect(guest.locator(".evening tbody tr")).to_have_text(["Zoé2238", "Inès2028"])
    message = share(guest)
    guest.goto("/history.html")
    expect(guest.locator("#games > li")).to_contain_text(["Zoé 17 · Inès 16", "Zoé 21 · Inès 12"])
    friend = open_page(f"{site}evening.html#{message.partition('#')[2]}")
    expect(friend.locator("#offer h2")).to_have_text("Inès vous envoie 2 parties")

    elsewhere = play(start(["Maud", "Léa"]))
    link = "/evening.html#" + link_of(elsewhere).partition("#")[2]
    exported = "fetch('/club/export.csv').then(answer => answer.text())"
    member = open_page("/#names=Zoé")
    member.click("#play")
    member.wait_for_selector("#game[data-status=playing]")
    member.goto(link)
    with member.expect_response("**/club/import/shared"):
        member.click("#accept")
    assert "Maud" in member.evaluate(exported)
    member.click("#undo")
    expect(member.locator("#accept")).to_have_text("Ajouter à mon historique")
    assert "Maud" not in member.evaluate(exported)

    guest.goto(link)
    with guest.expect_response("**/club/standing") as standing:
        guest.click("#accept")
    assert standing.value.json()["club"] is None
