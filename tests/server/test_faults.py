"""Crashes, a full disk and a database that goes away."""

import random
import resource
import signal
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.postgres import Postgres
from tests.server.test_sockets import closing_code
from tests.serving import greedy_move, refusal, wait_until
from yam import Record

pytestmark = pytest.mark.slow

KILLS = 10


def play_through_crashes(player, stop, answered):
    """Play as a phone does, resending until answered. Each answered move joins `answered`."""
    state = player.state()
    while not stop.is_set():
        move = greedy_move(state) if state["active"] else {"do": "rematch"}
        command = {"id": uuid.uuid4().hex, **move}
        while True:
            try:
                state = player.post("commands", command).raise_for_status().json()
                if state["next"]:
                    following = player.in_game(state["next"])
                    state, player = following.state(), following
                else:
                    answered.append((player, move, state))
                break
            except httpx.TransportError:
                time.sleep(0.03)


def test_kills_lose_no_answered_command_and_double_none(start_server):
    server = start_server()
    stop, chance, killed, answered = threading.Event(), random.Random(1), set(), []
    players = [server.new_game("ABC") for _ in range(3)]
    with ThreadPoolExecutor(3) as phones:
        plays = [phones.submit(play_through_crashes, player, stop, answered) for player in players]
        try:
            for _ in range(KILLS):
                goal = len(answered) + chance.randint(2, 10)
                wait_until(lambda goal=goal: len(answered) >= goal, "play to go on")
                killed.add(server.process.pid)
                server.kill()
                server.start()
        finally:
            stop.set()
    for play in plays:
        play.result()
    assert len(answered) > len(killed) == KILLS
    records = {player.id: player for player, _, _ in answered}
    records = {game_id: player.record() for game_id, player in records.items()}
    for player, move, state in answered:
        event = records[player.id]["events"][state["seq"] - 1]
        assert (event["type"], event["seat"], event.get("box")) == (move["do"], move["seat"], move.get("box"))
        assert event.get("dice", []) == state["seats"][move["seat"]]["dice"]
    counts = Counter(player.id for player, _, _ in answered)
    for game_id, record in records.items():
        assert sum(seat.step for seat in Record.from_dict(record).table.seats) == counts[game_id]


def workers_of(server):
    return [
        child
        for child in psutil.Process(server.process.pid).children()
        if "spawn_main" in " ".join(child.cmdline())
    ]


def wait_until_ended(workers):
    assert workers
    wait_until(lambda: not any(worker.is_running() and worker.status() != "zombie" for worker in workers))


def test_after_a_crash_a_turn_and_a_bot_resume_and_no_worker_is_left(start_server):
    server = start_server("--bot-pace", "10")
    clocked = server.new_game(clock_s=600)
    with_bot = server.new_game(["Zoé"], rules="simple", bots=["novice"], hints=True)
    with_bot.do("throw")
    with_bot.post("seats/0/hint").raise_for_status()
    wait_until(lambda: clocked.state()["active"])
    before, workers = clocked.do("throw")["seats"][0], workers_of(server)
    assert with_bot.do("write", box="libre.1")["active"] == [1]
    server.kill()
    wait_until_ended(workers)
    server.flags = ("--bot-pace", "0")
    server.start()
    after = clocked.state()["seats"][0]
    assert (after["dice"], after["step"], after["skips"]) == (before["dice"], before["step"], 0)
    assert after["clock_ms"] > 590_000
    assert wait_until(lambda: with_bot.state()["seats"][1]["sheet"])


def check_outage(server, fail, repair):
    host = server.new_game(clock_s=600)
    wait_until(lambda: host.state()["active"])
    with host.socket() as socket:
        before = host.do("throw")
        socket.state(lambda told: told["seq"] == before["seq"])
        fail()
        write = {"id": "w", "seat": 0, "step": 1, "do": "write", "box": "libre.plus"}
        answer = host.post("commands", write)
        assert refusal(answer) in ((503, "database_unavailable"), (503, "disk_full"))
        assert "nobody loses a turn" in answer.json()["error"]["message"]
        assert server.client.get("/healthz").status_code == 503
        assert host.state()["seq"] == before["seq"]
        repair()
        wait_until(lambda: server.client.get("/healthz").is_success)
        afresh = socket.state()
        assert (afresh["seq"], afresh["seats"][0]["clock_ms"] > 599_500) == (before["seq"], True)
        state = host.post("commands", write).json()
        assert (list(state["seats"][0]["sheet"]), state["seats"][0]["skips"]) == (["libre.plus"], 0)
        assert socket.state(lambda told: told["seats"][0]["sheet"])["seq"] == state["seq"]
    assert "Traceback" not in server.log


def test_a_full_disk_is_said_clearly_and_play_resumes_when_there_is_room(start_server):
    server = start_server()

    def limit_files(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    check_outage(server, lambda: limit_files(4096), lambda: limit_files(resource.RLIM_INFINITY))


def test_a_database_that_goes_away_or_freezes_is_said_clearly_and_play_resumes_when_it_is_back(start_server):
    with Postgres() as postgres:
        server = start_server("--database", postgres.new_database())
        check_outage(server, postgres.crash, postgres.start)

        def freeze():
            postgres.signal(signal.SIGSTOP)
            wait_until(lambda: server.log.count("clocks are stopped") == 2)  # With nobody playing.

        try:
            check_outage(server, freeze, lambda: postgres.signal(signal.SIGCONT))
        finally:
            postgres.signal(signal.SIGCONT)


def test_a_second_server_on_one_sqlite_file_is_refused(server, run_yam):
    second = run_yam("serve", "--no-browser", "--port=0", "--database", server.home / "yam.db")
    assert (second.returncode, "already serving" in second.stderr) == (1, True)


def test_sigterm_closes_sockets_workers_and_the_database_cleanly(start_server):
    server = start_server(warm=False)
    host = server.new_game(["Zoé"], rules="simple", hints=True)
    host.do("throw")
    host.post("seats/0/hint").raise_for_status()
    workers = workers_of(server)
    with host.socket() as socket:
        socket.state()
        assert server.stop() == 0
        assert closing_code(socket) == 1012
    wait_until_ended(workers)
    assert not (server.home / "yam.db-wal").exists()
    assert server.log.endswith("at every move.\n")
