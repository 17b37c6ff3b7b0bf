"""The manual's nginx configuration, with HTTPS, in front of a real server."""

import json
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from websockets.sync.client import connect

from tests.documents import examples
from tests.serving import free_port, wait_until

NAME = "yam.example.org"


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture
def proxy(server, tmp_path):
    """Its port, and a TLS context that trusts its certificate."""
    port = free_port()
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -days 1"
    names = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME},IP:127.0.0.1"]
    subprocess.run([*certify.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    (site,) = examples("docs/hosts/hosting.md", "nginx")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8765", f":{server.port}")
    site = site.replace(f"/etc/letsencrypt/live/{NAME}", str(tmp_path))
    scratch = "".join(f"{use}_temp_path .;" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{alone} http {{ access_log off; {scratch} {site} }}")
    command = [shutil.which("nginx") or "/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            wait_until(lambda: is_listening(port), "nginx")
            yield port, ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        finally:
            nginx.terminate()


def test_links_cookies_and_sockets_are_right_over_https(proxy):
    port, tls = proxy
    origin = f"https://{NAME}:{port}"
    headers = {"Host": f"{NAME}:{port}", "Origin": origin}
    with httpx.Client(
        base_url=f"https://127.0.0.1:{port}", verify=tls, headers=headers, trust_env=False
    ) as client:
        made = client.post("/api/games", json={"players": ["Zoé"]})
        game = made.json()
        assert {"secure", "httponly"} <= set(made.headers["set-cookie"].lower().split("; "))
        invitation = client.get(f"/api/games/{game['id']}/invitation").json()
    assert invitation["link"] == f"{origin}/g/{game['id']}"
    assert invitation["qr"].startswith("data:image/svg+xml")

    address, link = (
        f"wss://{NAME}:{port}/api/games/{game['id']}/live",
        socket.create_connection(("127.0.0.1", port)),
    )
    with connect(address, sock=link, ssl=tls, origin=origin, proxy=None) as live:
        live.send(json.dumps({"type": "hello", "token": game["token"]}))
        live.send(json.dumps({"type": "command", "id": "1", "do": "start"}))
        kinds = (json.loads(live.recv(30))["type"] for _ in range(30))
        assert "ack" in kinds
