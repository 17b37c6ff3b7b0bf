"""This computer's addresses, the one that phones are likeliest to reach first."""

import ipaddress
import re
import socket
from dataclasses import dataclass

import ifaddr
import psutil

# Names start so on Linux and macOS. Windows gives a description, which may hold the word anywhere.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|anyconnect|bluetooth|fortinet|hamachi|nordlynx|pangp|tailscale|tap-|tunnel|virtual|vpn|wintun|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan", re.IGNORECASE)


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def lan_addresses() -> list[Address]:
    """Names only suggest what an adapter is, so the unlikely ones come last but are not left out."""
    # Windows goes on listing the address of an adapter that is disconnected.
    down = {name for name, facts in psutil.net_if_stats().items() if not facts.isup}
    doubts = {}
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str) or ip.nice_name in down:
                continue
            address, names = ipaddress.IPv4Address(ip.ip), f"{adapter.nice_name} {ip.nice_name}"
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                doubts[Address(ip.ip, ip.nice_name)] = (
                    bool(_VIRTUAL.search(names)) or ip.network_prefix == 32,
                    not address.is_private,
                    not _WIRELESS.search(names),
                    not ip.ip.startswith("192.168."),
                    address,
                )
    return sorted(doubts, key=doubts.__getitem__)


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
