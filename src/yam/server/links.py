"""Links that another device can follow, and their QR codes."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr
import segno
from starlette.requests import HTTPConnection

from yam.rules import MalformedError
from yam.server.context import services

_LONGEST_HOST = 260
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def lan_address() -> str | None:
    """This machine's likeliest address on the home network, read from its interfaces."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = ipaddress.IPv4Address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    candidates.append(
                        (virtual, not address.is_private, not ip.ip.startswith("192.168."), ip.ip)
                    )
    return min(candidates)[-1] if candidates else None


def is_loopback(host: str) -> bool:
    host = host.lower().rstrip(".")
    if host == "localhost" or host.endswith(".localhost"):
        return True
    try:
        # `inet_aton` also reads the short forms that browsers accept, such as 127.1.
        address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def origin_of(url: str) -> str:
    """The scheme and host of a public address, which must hold nothing else."""
    with suppress(ValueError):
        parts = urlsplit(url)
        bare = parts.scheme in ("http", "https") and not parts.path.strip("/") and not parts.query
        if bare and parts.hostname and not is_loopback(parts.hostname):
            return f"{parts.scheme}://{parts.netloc}"
    raise MalformedError("bad_public_url", url=url)


def public_base(connection: HTTPConnection) -> str | None:
    """The start of a link for another device; None if only this machine can reach the server."""
    addresses, url = services(connection).addresses, connection.url
    if addresses.public_url:
        return addresses.public_url
    reachable = addresses.lan_url or "x-forwarded-for" in connection.headers
    if reachable and len(url.netloc) <= _LONGEST_HOST and not is_loopback(url.hostname or "localhost"):
        return f"{'https' if url.is_secure else 'http'}://{url.netloc}"
    return addresses.lan_url


def qr_data_url(text: str) -> str:
    return str(segno.make_qr(text, error="m").svg_data_uri(border=3, light="#fff", omitsize=True))
