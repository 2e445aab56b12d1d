"""This computer's addresses, read from its interfaces without connecting anywhere."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Adapters go by their device's name on Linux and macOS, and by a description on Windows.
_TO_GUESTS = re.compile(
    r"^(docker|br-[0-9a-f]{12}|veth(?!ernet)|virbr|lx[cd]br|incusbr|podman|cni|flannel|bridge1\d\d)"
    r"|vboxnet|vmnet|vnic|host-only|\b(wsl|default switch|dockernat)\b",
    re.IGNORECASE,
)
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|cscotun|gpd|ham\d)"
    r"|vpn|wireguard|wintun|tailscale|zerotier|nordlynx|mullvad|proton|anyconnect|pangp|hamachi|warp",
    re.IGNORECASE,
)
_HOME_ROUTERS = IPv4Network("192.168.0.0/16")


@dataclass(frozen=True)
class Address:
    ip: IPv4Address
    adapter: str
    is_tunnel: bool
    leads_to_guests: bool
    """Its network holds only this computer's containers or virtual machines."""

    def __str__(self) -> str:
        return f"{self.ip} ({self.adapter})"


def own_addresses() -> list[Address]:
    return [
        _address(adapter, ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]


def addresses_for_a_phone() -> list[Address]:
    """Those that another device may be able to reach, the likeliest first."""
    reachable = [
        address
        for address in own_addresses()
        if not (address.ip.is_loopback or address.ip.is_link_local or address.leads_to_guests)
    ]
    return sorted(
        reachable,
        key=lambda each: (each.is_tunnel, not each.ip.is_private, each.ip not in _HOME_ROUTERS),
    )


def _address(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> Address:
    names = (adapter.nice_name, ip.nice_name)
    has_no_neighbours = ip.network_prefix == 32
    return Address(
        IPv4Address(ip.ip),
        ip.nice_name,
        is_tunnel=has_no_neighbours or any(map(_TUNNEL.search, names)),
        leads_to_guests=any(map(_TO_GUESTS.search, names)),
    )
