"""The Caddyfile and the manual's nginx configuration, with HTTPS on loopback, in front of a real server."""

import json
import os
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
import pytest
from websockets.sync.client import connect

from tests.documents import ROOT, examples
from tests.programs import find_program
from tests.serving import PATIENCE_S, free_port, greedy_move, wait_until
from yam.live.connection import SOCKETS_PER_GAME

pytestmark = pytest.mark.slow

NAME = "yam.example.org"


class Proxy:
    def __init__(self, port, authority, log_file):
        self.port, self.authority, self.log_file = port, authority, log_file
        self.origin = f"https://{NAME}:{port}"

    def is_ready(self):
        with suppress(OSError):
            self.tls = ssl.create_default_context(cafile=self.authority)
            with self.link():
                return True

    def link(self):
        plain = socket.create_connection(("127.0.0.1", self.port), PATIENCE_S)
        return self.tls.wrap_socket(plain, server_hostname=NAME)

    def ask(self, method, path, headers=(), caller="127.0.0.1", **more):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=caller)
        headers = {"Host": f"{NAME}:{self.port}", "Origin": self.origin, **dict(headers)}
        with httpx.Client(
            transport=transport, headers=headers, timeout=PATIENCE_S, trust_env=False
        ) as client:
            url = f"https://127.0.0.1:{self.port}{path}"
            return client.request(method, url, extensions={"sni_hostname": NAME}, **more)

    def socket(self, game_id):
        address, plain = f"wss://{NAME}:{self.port}/api/games/{game_id}/live", ("127.0.0.1", self.port)
        return connect(
            address,
            sock=socket.create_connection(plain),
            ssl=self.tls,
            origin=self.origin,
            open_timeout=PATIENCE_S,
        )


@contextmanager
def running(command, folder, port, authority, env=None):
    proxy = Proxy(port, folder / authority, folder / "proxy.log")
    with (
        proxy.log_file.open("a") as log,
        subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log) as process,
    ):
        try:
            wait_until(lambda: process.poll() or proxy.is_ready(), "the proxy")
            assert process.poll() is None, proxy.log_file.read_text()
            assert {end.laddr.ip for end in psutil.Process(process.pid).net_connections()} == {"127.0.0.1"}
            yield proxy
        finally:
            process.kill()


def nginx(server, folder):
    port = free_port()
    certify = (
        f"{find_program('openssl')} req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    )
    files = f"-keyout privkey.pem -out fullchain.pem -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    subprocess.run(f"{certify} {files}".split(), cwd=folder, check=True, capture_output=True)
    main, site = examples("docs/hosts/hosting.md", "nginx")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8765", f":{server.port}")
    site = site.replace(f"/etc/letsencrypt/live/{NAME}", str(folder))
    scratch = "".join(f"{use}_temp_path .;" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    alone = "daemon off; master_process off; pid nginx.pid; error_log stderr;"
    (folder / "nginx.conf").write_text(f"{alone} {main} http {{ access_log proxy.log; {scratch} {site} }}")
    command = [find_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return running(command, folder, port, "fullchain.pem")


def caddy(server, folder):
    port = free_port()
    at_home = "local_certs", "skip_install_trust", "default_bind 127.0.0.1", "auto_https disable_redirects"
    options = "\n".join(["{", *at_home, f"https_port {port}", f"http_port {free_port()}"])
    text = (ROOT / "Caddyfile").read_text().replace("{", options, 1).replace(":8765", f":{server.port}")
    (folder / "Caddyfile").write_text(text)
    env = {"PATH": os.environ["PATH"], "YAM_DOMAIN": NAME, "HOME": str(folder)}
    return running(
        [find_program("caddy"), "run"], folder, port, ".local/share/caddy/pki/authorities/local/root.crt", env
    )


@pytest.mark.parametrize("start_proxy", [nginx, caddy])
def test_a_game_over_https_with_the_right_addresses_and_no_secret_in_the_log(
    start_proxy, start_server, tmp_path
):
    server = start_server()
    with start_proxy(server, tmp_path) as proxy:
        made = proxy.ask("POST", "/api/games", json={"players": ["Zoé"], "rules": "simple", "start": True})
        game_id, token = made.json()["id"], made.json()["token"]
        assert {"secure", "httponly"} <= set(made.headers["set-cookie"].lower().split("; "))
        link = proxy.ask("GET", f"/api/games/{game_id}/invitation").json()["link"]
        assert link == f"{proxy.origin}/g/{game_id}"

        with proxy.socket(game_id) as live:
            heard = (json.loads(live.recv(PATIENCE_S)) for _ in range(1000))
            for state in (message["state"] for message in heard if message["type"] == "state"):
                if state["status"] == "finished":
                    break
                live.send(json.dumps({"id": str(state["seq"]), "token": token, **greedy_move(state)}))
        assert state["status"] == "finished"

        def guess(caller, claim):
            return proxy.ask("GET", "/api/codes/IIIII", {"X-Forwarded-For": claim}, caller).status_code

        assert 429 in (guess("127.0.0.2", f"192.0.2.{number}") for number in range(30))
        assert guess("127.0.0.3", "127.0.0.2") == 404

        server.stop()
        secrets = {"Authorization": f"Bearer {token}", "Referer": link, "Idempotency-Key": token}
        assert proxy.ask("POST", f"/api/games/{game_id}/commands", secrets).status_code == 502
    log = proxy.log_file.read_text()
    assert game_id not in log and token not in log
    assert start_proxy is nginx or "connection refused" in log


def test_nginx_holds_more_sockets_than_it_does_by_default(server, tmp_path):
    upgrade = f"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
    with nginx(server, tmp_path) as proxy, ExitStack() as links:
        for game in (server.new_game() for _ in range(7)):
            request = (
                f"GET {game.path}/live HTTP/1.1\r\nHost: {NAME}\r\n{upgrade}Sec-WebSocket-Version: 13\r\n\r\n"
            )
            crowd = [links.enter_context(proxy.link()) for _ in range(SOCKETS_PER_GAME)]
            for link in crowd:
                link.sendall(request.encode())
            assert {link.recv(12) for link in crowd} == {b"HTTP/1.1 101"}
