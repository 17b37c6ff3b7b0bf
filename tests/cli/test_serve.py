import webbrowser

import psutil
import pytest

from yam.cli import group
from yam.i18n import language
from yam.server.adapters import is_loopback


def test_by_default_it_listens_on_loopback_alone_and_offers_no_qr_code(server):
    listening = [
        c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    assert "--lan" in server.log
    host = server.new_game(start=False)
    invitation = server.client.get(f"{host.path}/invitation", headers={"Host": "yam.test"}).json()
    assert invitation == dict.fromkeys(("link", "qr", "watch_link", "watch_qr")) | {
        "code": host.state()["code"]
    }


def test_with_lan_it_prints_the_address_that_invitations_hold(start_server):
    server = start_server("--lan")
    host = server.new_game(start=False)
    link = server.client.get(f"{host.path}/invitation").json()["link"]
    if "not connected" in server.log:
        assert link is None
    else:
        base = link.removesuffix(f"/g/{host.id}")
        assert f"For phones: {base}\n" in server.log
        assert "▄" in server.log
        assert "//127." not in base


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST.", "a.localhost", "127.1", "0.0.0.0", "::1", "::ffff:127.0.0.2"]
)
def test_every_spelling_of_loopback_is_known(host):
    assert is_loopback(host)
    assert not is_loopback("yam.example.org")


@pytest.mark.slow
def test_a_taken_port_an_unwritable_folder_and_a_bad_address_get_a_helpful_line(server, run_yam, tmp_path):
    (tmp_path / "file").touch()
    for refused, advice in (
        (run_yam("--port", server.port, "--no-browser"), f"--port {server.port + 1}"),
        (run_yam("--port", 0, "--no-browser", YAM_HOME=str(tmp_path / "file" / "home")), "Set YAM_HOME"),
        (run_yam("--public-url", "http://localhost:8000"), "phones can reach"),
    ):
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert advice in refused.stderr


def test_a_second_start_opens_the_yam_that_is_running(server, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    group.main(["serve", f"--port={server.port}"], standalone_mode=False, obj=language("en"))
    assert opened == [server.url]
