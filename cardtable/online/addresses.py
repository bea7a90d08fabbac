"""This module finds the addresses under which other machines may reach this one."""

import re
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
_HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""Routers give out these addresses, the first most often."""
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]br|podman|cni|nordlynx)"
    r"|vpn|tunnel|wireguard|tailscale|zerotier|anyconnect|docker|virtual|vmware",
    re.IGNORECASE,
)
"""The interfaces of VPNs, containers and virtual machines have such names."""


class Address(NamedTuple):
    """Holds an IPv4 address of this machine, and the name of its network interface."""

    ip: str
    interface: str


def interfaces() -> list[Address]:
    """Return every IPv4 address of this machine."""
    found = (each for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [Address(str(each.ip), each.nice_name) for each in found if each.is_IPv4]


def _rank(address: Address) -> tuple[bool, list[bool]]:
    outside = [ip_address(address.ip) not in network for network in _HOME_NETWORKS]
    return bool(_VIRTUAL.search(address.interface)), outside


def network_addresses() -> list[Address]:
    """Return the addresses that others may reach, with the home network's first."""
    found = ((each, ip_address(each.ip)) for each in interfaces())
    usable = (each for each, ip in found if not (ip.is_loopback or ip.is_link_local))
    return sorted(usable, key=_rank)


def local_address() -> str:
    """Return the best address for an invitation, or loopback if this machine is in no network."""
    return next((each.ip for each in network_addresses()), LOOPBACK)
