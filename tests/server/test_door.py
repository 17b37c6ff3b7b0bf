"""Letting phones in. Adapters are made up, and 127.0.0.2 stands for this computer's address on the Wi-Fi."""

import asyncio
import os
import socket
from contextlib import closing
from types import SimpleNamespace

import httpx
import ifaddr
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.serving import refusal, wait_until
from yam.rules import YamError
from yam.server import door
from yam.server.adapters import Address, lan_addresses
from yam.server.listener import Listener

HOME, VPN = Address("192.168.1.20", "Wi-Fi"), Address("10.8.0.2", "tun0")


def press(server, wanted=True, **headers):
    return server.client.post("/api/door", json={"open": wanted}, headers={"Origin": server.url} | headers)


def phone_of(server):
    transport = httpx.HTTPTransport(local_address="127.0.0.3", verify=False)
    return httpx.Client(base_url=f"http://127.0.0.2:{server.port}", transport=transport, trust_env=False)


def gets_in(server):
    with phone_of(server) as phone:
        try:
            return phone.get("/healthz").is_success
        except httpx.ConnectError:
            return False


@pytest.mark.slow
def test_the_button_lets_phones_in_and_shuts_them_out_while_the_game_goes_on(start_server):
    server = start_server()
    host = server.new_game()
    with host.socket() as own:
        for _ in range(2):
            assert not gets_in(server)
            assert press(server).is_success and press(server).is_success
            assert gets_in(server)
            with connect(f"ws://127.0.0.2:{server.port}{host.path}/live", proxy=None) as phone:
                assert server.client.get("/api/door").json()["reached"]
                assert press(server, False).is_success
                with pytest.raises(ConnectionClosed):
                    while phone.recv(30):
                        pass
            assert not server.client.get("/api/door").json()["reached"]
        host.do("throw")
        own.state(lambda state: state["seats"][0]["throws"] == 1)
    assert not gets_in(server)
    assert (server.stop(), "Traceback" in server.log) == (0, False)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://rebound.test:{port}", "Host": "rebound.test:{port}"},
        {"Origin": "http://localhost:1", "Host": "localhost:1"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Host": "yam.test"},
        {"X-Real-IP": "127.0.0.3"},
        {"Forwarded": "for=127.0.0.3"},
        {"Via": "1.1 proxy"},
    ],
)
def test_no_other_site_and_no_proxy_can_press_it(server, headers):
    answer = press(server, **{name: value.format(port=server.port) for name, value in headers.items()})
    assert answer.status_code == 403
    assert not gets_in(server)


def test_nor_can_a_program_that_is_no_page_or_a_proxy_with_no_settings(server):
    assert refusal(server.client.post("/api/door", json={"open": True})) == (403, "own_screen_only")
    with socket.create_connection(("127.0.0.1", server.port)) as proxy, proxy.makefile("rb") as answer:
        proxy.sendall(f"GET /api/door HTTP/1.0\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
        assert answer.read().endswith(b"null")


def test_a_phone_can_neither_press_it_nor_list_the_addresses(start_server):
    server = start_server("--lan")
    disguise = {"Origin": server.url, "Host": f"127.0.0.1:{server.port}"}
    with phone_of(server) as phone:
        assert phone.get("/api/door", headers=disguise).json() is None
        answer = phone.post("/api/door", json={"open": False}, headers=disguise)
    assert refusal(answer) == (403, "own_screen_only")
    assert gets_in(server)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flag", "code"),
    [("--public-url=https://yam.test", "own_screen_only"), ("--host=127.0.0.1", "address_fixed")],
)
def test_a_server_that_was_given_its_address_keeps_it(start_server, flag, code):
    server = start_server(flag)
    assert refusal(press(server)) == (403, code)
    assert not gets_in(server)


def listening(story):
    """Run a story on a listener that greets each caller."""

    class Greeter(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hello")
            transport.close()

    async def run():
        with closing(Listener("127.0.0.1", 0)) as listener:
            listener.start(Greeter)
            await story(listener)
            reader, writer = await asyncio.open_connection("127.0.0.1", listener.port)
            assert await asyncio.wait_for(reader.read(), 30) == b"hello"
            writer.close()
            await listener.stop()

    asyncio.run(run())


def test_a_caller_who_hangs_up_during_the_accept_does_not_end_the_listening():
    failures = [ConnectionResetError(), OSError(22, "The specified network name is no longer available")]

    async def story(_):
        loop = asyncio.get_running_loop()
        accept = loop.sock_accept

        async def as_on_windows(listening):
            if failures:
                raise failures.pop()
            return await accept(listening)

        loop.sock_accept = as_on_windows

    listening(story)
    assert not failures


def test_if_the_port_is_taken_on_the_wifi_the_computer_keeps_its_game():
    async def story(listener):
        with socket.create_server(("127.0.0.2", listener.port)), pytest.raises(YamError) as refused:
            await listener.move("0.0.0.0")
        assert (refused.value.code, listener.host) == ("port_taken", "127.0.0.1")

    listening(story)


def test_a_restart_reopens_only_that_evening_on_that_network(monkeypatch, tmp_path):
    found = [VPN, HOME]
    monkeypatch.setenv("YAM_HOME", str(tmp_path))
    monkeypatch.setattr(door, "lan_addresses", lambda: list(found))

    async def story(listener):
        ours, port = door.Door(listener, None, fixed=False), listener.port
        assert (door.left_open_at(port), ours.lan_url) == (None, None)
        await ours.open(HOME.ip)
        assert (door.left_open_at(port), ours.lan_url) == (HOME.ip, f"http://{HOME.ip}:{port}")
        found.remove(HOME)
        assert door.left_open_at(port) is None
        await ours.open("not.ours.test")
        assert (door.left_open_at(port), ours.lan_url) == (VPN.ip, f"http://{VPN.ip}:{port}")
        (note,) = tmp_path.iterdir()
        os.utime(note, (0, note.stat().st_mtime - 13 * 3600))
        assert door.left_open_at(port) is None
        await ours.open(None)
        await ours.close()
        assert (door.left_open_at(port), ours.lan_url) == (None, None)

    listening(story)


async def watch_until_shut(watched):
    watch = asyncio.create_task(watched.keep_watch())
    await asyncio.to_thread(wait_until, lambda: not watched.is_open)
    await watched.close()  # It waits its turn, so the listener has moved.
    watch.cancel()


def test_it_shuts_on_another_network_but_not_when_the_wifi_drops_for_a_moment(monkeypatch, tmp_path):
    found = [HOME]
    monkeypatch.setenv("YAM_HOME", str(tmp_path))
    monkeypatch.setattr(door, "lan_addresses", lambda: list(found))
    monkeypatch.setattr(door, "_WATCH_S", 0)

    async def story(listener):
        ours = door.Door(listener, None, fixed=False)
        await ours.open(None)
        for found[:] in ([HOME, VPN], [VPN], [], [HOME], []):
            await ours.look_again()
            assert ours.is_open
        found.append(Address("10.20.0.77", "Wi-Fi"))
        await watch_until_shut(ours)

    listening(story)


WINDOWS = """
Ethernet | Realtek PCIe GbE Family Controller | 192.168.0.7/24 | down
Ethernet 2 | VirtualBox Host-Only Ethernet Adapter | 192.168.56.1/24
Ethernet 3 | TAP-Windows Adapter V9 | 10.8.0.6/24
Wi-Fi | Intel(R) Wireless-AC 9560 | 172.20.10.2/28
Ethernet 4 | USB Ethernet | 169.254.3.3/16
"""
MAC = """
lo0 | lo0 | 127.0.0.1/8
bridge100 | bridge100 | 192.168.2.1/24
utun4 | utun4 | 100.64.0.3/32
en0 | en0 | 10.0.0.12/24
"""
LINUX = """
office | office | 192.168.9.2/32
docker0 | docker0 | 172.17.0.1/16 | down
eth0 | eth0 | 192.168.0.4/24
wlp2s0 | wlp2s0 | 192.168.1.20/24
"""


@pytest.mark.parametrize(
    ("table", "offered"),
    [
        (WINDOWS, ["Wi-Fi", "Ethernet 2", "Ethernet 3"]),
        (MAC, ["en0", "bridge100", "utun4"]),
        (LINUX, ["wlp2s0", "eth0", "office"]),
    ],
    ids=["windows", "mac", "linux"],
)
def test_the_wifi_comes_first_virtual_adapters_last_and_disconnected_ones_never(monkeypatch, table, offered):
    adapters, facts = [], {}
    for line in table.strip().splitlines():
        name, description, network, *down = line.split(" | ")
        ip, prefix = network.split("/")
        ips = [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, int(prefix), name)]
        adapters.append(ifaddr.Adapter(name, description, ips))
        facts[name] = SimpleNamespace(isup=not down)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: facts)
    assert [address.adapter for address in lan_addresses()] == offered
