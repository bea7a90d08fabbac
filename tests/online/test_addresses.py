"""The address in an invitation, on machines with made-up network interfaces."""

import ifaddr
import pytest

from cardtable.cli.serve import reach
from cardtable.online.invitation import Invitation
from cardtable.online.listening import advertised_host

HOME = "192.168.1.20"


def with_interfaces(monkeypatch, found):
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, 24, name)]
        )
        for name, ip in {"lo": "127.0.0.1", **found}.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("found", "best"),
    [
        ({"tun0": "10.8.0.2", "docker0": "172.17.0.1", "wlan0": HOME}, HOME),
        ({"utun3": "192.168.200.4", "bridge100": "192.168.64.1", "en0": "10.0.0.7"}, "10.0.0.7"),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Intel(R) Wi-Fi": HOME}, HOME),
        ({"tailscale0": "100.101.1.2", "eth0": "198.51.100.7"}, "198.51.100.7"),
        ({"eth0": "198.51.100.7", "wlan0": "172.20.10.2"}, "172.20.10.2"),
        ({"wg0": "10.8.0.2"}, "10.8.0.2"),
        ({"eth0": "169.254.3.4"}, "127.0.0.1"),
    ],
)
def test_the_home_networks_address_comes_first(monkeypatch, found, best):
    with_interfaces(monkeypatch, found)
    assert advertised_host("0.0.0.0") == best


def test_the_command_names_the_other_addresses_or_says_that_there_is_none(monkeypatch):
    with_interfaces(monkeypatch, {"tun0": "10.8.0.2", "wlan0": HOME})
    assert reach("0.0.0.0", Invitation(HOME))[0] == "  or http://10.8.0.2:23107/ (tun0)"
    assert "--host 0.0.0.0" in reach("127.0.0.1", Invitation("127.0.0.1"))[0]
    assert reach(HOME, Invitation(HOME)) == []
    with_interfaces(monkeypatch, {})
    assert "no network" in reach("::", Invitation("127.0.0.1"))[0]
