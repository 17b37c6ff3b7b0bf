"""Several servers on one PostgreSQL database."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.serving import Server, greedy_move, refusal, wait_until
from yam import Record
from yam.store import UnavailableError, open_database, schema

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def twins(postgres, tmp_path_factory):
    """They start together on an empty database, so both try to migrate it. Its URL holds spaces."""
    url = postgres.new_database().replace("yam@", "yam:two%20words@") + "?options=-c%20work_mem%3D8MB"
    flags = ("--database", url, "--bot-pace", "0")
    servers = [Server(tmp_path_factory.mktemp("twin"), *flags, warm=True).launch() for _ in range(2)]
    try:
        yield [server.wait_until_ready() for server in servers]
    finally:
        for server in servers:
            server.close()
    assert not any("Traceback" in server.log for server in servers)


def hold_across(near, far):
    """A hold as the far socket hears it. It is lost until the two processes have heard of each other."""

    def try_once():
        near.send(type="hold", seat=0, step=0, hold=[2])
        heard = far.next(where=lambda message: message["type"] in ("hold", "heartbeat"))
        return heard["type"] == "hold" and heard

    return wait_until(try_once)


def test_any_process_takes_any_command_and_all_sockets_hear(twins):
    host = twins[0].new_game(["Zoé"], rules="simple", start=False)
    guest = host.on(twins[1]).invite("Inès")
    with host.socket() as near, guest.socket() as far:
        state = host.on(twins[1]).do("start")
        while state["active"]:
            player = (host, guest)[state["active"][0]].on(twins[state["seq"] // 3 % 2])
            state = player.do(**greedy_move(state))
        assert near.state(lambda s: s["status"] == "finished") == far.state(
            lambda s: s["status"] == "finished"
        )


def test_the_same_tap_through_both_applies_once(twins):
    host = twins[0].new_game()
    with ThreadPoolExecutor(2) as threads:
        for _ in range(10):
            state = host.state()
            command = {"id": str(state["seq"]), **greedy_move(state)}
            answers = threads.map(lambda s, c=command: host.on(s).post("commands", c).json()["seq"], twins)
            assert list(answers) == [state["seq"] + 1] * 2


def test_rematches_asked_for_together_make_one_game_with_one_host(twins):
    host = twins[0].new_game(["Zoé"], start=False)
    players = [host, *(host.invite(name).on(twins[n % 2]) for n, name in enumerate("ABC"))]
    with ThreadPoolExecutor(4) as threads:
        for _ in range(4):
            assert [one.send("abandon", step=0).status_code for one in players].count(200) == 1
            asks = threads.map(
                lambda one, lobby: one.do("rematch", step=0, lobby=lobby), players, [True, False] * 2
            )
            (next_id,) = {state["next"] for state in asks}
            players = [one.in_game(next_id) for one in players]
            assert sorted(seat["host"] for seat in players[0].state()["seats"]) == [False] * 3 + [True]


def test_a_lobbys_new_rules_cross_over(twins):
    host = twins[0].new_game(start=False)
    with host.on(twins[1]).socket() as socket:
        assert socket.state()["rules"] == "reines"
        host.post("settings", {"rules": "yatzy"}).raise_for_status()
        assert len(socket.state(lambda state: state["rules"] == "yatzy")["seats"][0]["next_boxes"]) == 15


def test_holds_and_handovers_cross_over(twins):
    host = twins[0].new_game(["Zoé"], start=False)
    guest = host.invite("Inès").on(twins[1])
    host.do("start")
    with host.socket() as near, guest.socket() as far:
        assert far.next("you")["seats"] == [1]
        assert hold_across(near, far)["hold"] == [2]
        for hold in (holds := [[1], [], [1]] * 3):
            near.send(type="hold", seat=0, step=0, hold=hold)
        assert [far.next("hold", lambda told: told["hold"] != [2])["hold"] for _ in holds] == holds
        host.post("seats/1/handover")
        assert refusal(guest.send("break", 1, step=0)) == (401, "bad_token")
        assert far.next("you")["seats"] == []


def test_a_skip_happens_once(twins):
    host = twins[0].new_game("ABC", clock_s=2)
    with host.socket(), host.on(twins[1]).socket() as far:
        far.state(lambda state: state["seats"][1]["skips"])
    events = host.record()["events"][5:8]
    assert [(event["type"], event.get("seat")) for event in events] == [
        ("go", None),
        ("skip", 0),
        ("skip", 1),
    ]
    assert events[2]["at"] - events[1]["at"] >= 2900


def test_a_process_that_loads_a_game_late_does_not_show_more_time_than_there_is(twins):
    host = twins[0].new_game(clock_s=600)
    with host.socket() as socket:
        socket.state(lambda state: state["active"])
        wait_until(lambda: host.state()["seats"][0]["clock_ms"] < 599_500)
        host.on(twins[1]).state()
        assert socket.state()["seats"][0]["clock_ms"] > 599_500


def test_a_process_that_freezes_in_mid_commit_lets_go_of_its_game(twins):
    host = twins[0].new_game()
    with open_database(twins[0].flags[1]) as frozen, pytest.raises(UnavailableError), frozen.write() as stuck:
        stuck.execute(schema.games.update().where(schema.games.c.id == host.id).values(status="playing"))
        state = host.do("throw")
    assert state["seats"][0]["throws"] == 1


def test_a_bots_move_happens_once(twins):
    host = twins[0].new_game(["Zoé"], rules="simple", bots=["queen"])
    with host.on(twins[1]).socket():
        host.finish()
    record = Record.from_dict(host.record())
    assert record.verify() >= 24
    assert [len(seat.sheet) for seat in record.table.seats] == [12, 12]


def test_when_a_process_dies_its_players_get_more_time_and_carry_on(twins, start_server):
    doomed = start_server(*twins[0].flags)
    host = doomed.new_game(clock_s=600)
    with host.on(twins[0]).socket() as far:
        with host.socket() as near:
            far.state(lambda state: state["active"])
            hold_across(near, far)
        state = host.do("throw")
        far.state(lambda told: told["seq"] == state["seq"])
        doomed.kill()
        far.state(lambda told: told["seats"][0]["clock_ms"] > 600_000)
        state = host.on(twins[1]).do(**greedy_move(state))
    assert (state["seats"][0]["skips"], state["active"]) == (0, [1])
