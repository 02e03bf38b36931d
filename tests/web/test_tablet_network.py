"""Whether a tablet finds the computer, and what the teacher is told if none does."""

import socket
import sys

import httpx
import ifaddr
import pytest

from voice_balance.folders import FIREWALL_SCRIPT
from voice_balance.web.requests.crowd import Crowd
from voice_balance.web.requests.web_server import listen
from voice_balance.web.tablets import network
from voice_balance.web.tablets.addresses import local_addresses

WI_FI = "Intel(R) Dual Band Wireless-AC 3165"


def adapters(addresses):
    """Each has an IPv6 address first, as ifaddr gives them."""
    return [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter #2",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "docker0",
        "virbr0",
        "utun3",
    ],
)
def test_a_virtual_adapter_comes_after_the_wi_fi_and_a_public_address_never(virtual, monkeypatch):
    found = adapters({virtual: "192.168.56.1", "Realtek PCIe GbE": "203.0.113.5", WI_FI: "172.20.10.2"})
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert local_addresses() == ["172.20.10.2", "192.168.56.1"]


def test_windows_own_hotspot_comes_first_although_it_is_called_virtual(monkeypatch):
    found = adapters({WI_FI: "192.168.1.5", "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1"})
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert local_addresses() == ["192.168.137.1", "192.168.1.5"]


def test_small_answers_are_sent_at_once(tmp_path):
    with listen(tmp_path) as listening, socket.create_connection(listening.getsockname()):
        listening.crowd = Crowd(bool)
        accepted = listening.accept()[0]
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_the_teacher_is_told_of_the_firewall_until_another_device_gets_through(school, tmp_path, monkeypatch):
    def page():
        return school.teacher.get("/room/tablets").text

    own_browser, _ = school.invite(table=1)
    assert "firewall" not in page()
    monkeypatch.setattr(network, "SECONDS_TO_ARRIVE", 0)
    own_browser.get("/")
    assert f"port {own_browser.base_url.port} of this program" in page()

    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / FIREWALL_SCRIPT).touch()
    assert "Run as administrator" in page() and str(tmp_path / FIREWALL_SCRIPT) in page()

    from_elsewhere = httpx.HTTPTransport(verify=False, local_address="127.0.0.2")
    school.client(str(own_browser.base_url), transport=from_elsewhere).get("/")
    assert "firewall" not in page()
