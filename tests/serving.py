"""A real `yam serve` process, and players for it."""

import json
import os
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.warm import WarmProcess

PATIENCE_S = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(check, what="it"):
    """The first true result of `check`."""
    give_up_at = time.monotonic() + PATIENCE_S
    while not (result := check()):
        assert time.monotonic() < give_up_at, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return result


class Server:
    """It keeps its port and its folder when it is killed and started again."""

    python = sys.executable

    def __init__(self, home, *flags, env=None, warm=False):
        """A `warm` one skips its imports, so its start-up and its memory are not a user's."""
        self.home, self.flags, self.env, self.warm = Path(home), flags, env or {}, warm
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # It speaks plain HTTP, and loading the certificates would take longer than most tests.
        self.client = httpx.Client(base_url=self.url, timeout=PATIENCE_S, trust_env=False, verify=False)
        self.log_file = self.home / f"serve-{self.port}.log"
        self.process = None

    @property
    def log(self):
        return self.log_file.read_text()

    def launch(self):
        self.home.mkdir(parents=True, exist_ok=True)
        arguments = ["serve", "--no-browser", f"--port={self.port}", *map(str, self.flags)]
        env = {**os.environ, "YAM_HOME": str(self.home), **self.env}
        self.log_file.touch()
        if self.warm:
            self.process = WarmProcess(arguments, env, self.log_file)
        else:
            with self.log_file.open("a") as log:
                command = [self.python, "-m", "yam", *arguments]
                self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        return self

    def wait_until_ready(self):
        wait_until(self._is_ready, "the server")
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE_S)

    def close(self):
        self.client.close()
        if self.process:
            self.stop()

    def new_game(self, players=("Zoé", "Inès"), **options):
        """A game under way, unless `start=False`, whose host holds every seat."""
        answer = self.client.post("/api/games", json={"players": list(players), "start": True, **options})
        assert answer.status_code == 201, answer.text
        return Player(self, answer.json()["id"], answer.json()["token"])

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        try:
            return self.client.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False


class Player:
    """One token at one game, over HTTP."""

    def __init__(self, server, game_id, token):
        self.server, self.id, self.token = server, game_id, token
        self.path = f"/api/games/{game_id}"
        self.headers = {"Authorization": f"Bearer {token}"}

    def on(self, server):
        return Player(server, self.id, self.token)

    def in_game(self, game_id):
        return Player(self.server, game_id, self.token)

    def state(self):
        return self.server.client.get(self.path).raise_for_status().json()

    def record(self):
        return self.server.client.get(f"{self.path}/record").raise_for_status().json()

    def invite(self, name):
        answer = self.server.client.post(f"{self.path}/seats", json={"name": name}).raise_for_status()
        return Player(self.server, self.id, answer.json()["token"])

    def post(self, route, body=None, **headers):
        return self.server.client.post(f"{self.path}/{route}", json=body, headers=self.headers | headers)

    def send(self, do, seat=0, **more):
        """Send a command with a new id and the current step, and return the answer."""
        body = {"id": uuid.uuid4().hex, "do": do, "seat": seat, **more}
        if "step" not in body:
            seats = self.state()["seats"]
            body["step"] = seats[seat]["step"] if seat < len(seats) else 0
        return self.post("commands", body)

    def do(self, do, seat=0, **more):
        """Send a command that must succeed, and return the state."""
        answer = self.send(do, seat, **more)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def finish(self):
        """Play every person greedily to the end, and return the state."""
        state = self.state()
        while state["status"] == "playing":
            people = [number for number in state["active"] if not state["seats"][number]["bot"]]
            state = self.do(**greedy_move(state, people[0])) if people else self.state()
        return state

    def socket(self, *, hello=True, **options):
        return Socket(self.server, f"{self.path}/live", self.token if hello else None, **options)


def greedy_move(state, number=None):
    number = state["active"][0] if number is None else number
    seat = state["seats"][number]
    move = {"seat": number, "step": seat["step"]}
    if "choices" in seat:
        box, points = next(iter(seat["choices"].items()))
        return {**move, "do": "write", "box": box, "points": points[len(points) // 2]}
    if not seat["throws"]:
        return {**move, "do": "throw", "hold": []}
    return {**move, "do": "write", "box": max(seat["legal"], key=seat["legal"].get)}


class Socket:
    def __init__(self, server, path, token=None, **options):
        self._opening = connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None, max_queue=None, **options)
        self.raw = self._opening.__enter__()
        if token:
            self.send(type="hello", token=token)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def next(self, kind=None, where=lambda message: True):
        """The next message of this kind, passing over others."""
        give_up_at = time.monotonic() + PATIENCE_S
        while True:
            message = json.loads(self.raw.recv(max(0, give_up_at - time.monotonic())))
            if kind in (None, message["type"]) and where(message):
                return message

    def state(self, where=lambda state: True):
        return self.next("state", lambda message: where(message["state"]))["state"]


def refusal(answer):
    """An answer's status and error code."""
    assert answer.json()["error"]["message"]
    return answer.status_code, answer.json()["error"]["code"]
