"""The addresses at which tablets may find this computer."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_WINDOWS_HOTSPOT = IPv4Network("192.168.137.0/24")
# In the order of their likelihood to reach a tablet.
_LOCAL = (_WINDOWS_HOTSPOT, *map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Adapters of virtual machines, containers and tunnels: as Windows describes them, then as Unix names them.
_VIRTUAL = re.compile(
    r"virtual|vmware|vpn|tunnel|wireguard|wintun|zerotier|kaspersky|infotecs|loopback|bluetooth"
    r"|^(docker|br-|virbr|lx[cd]br|podman|veth|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)",
    re.IGNORECASE,
)


def local_addresses() -> list[str]:
    """This computer's addresses in local networks, the likeliest first. A public one is never served."""
    ranked = [
        # The hotspot's own adapter is called virtual too.
        (network != _WINDOWS_HOTSPOT and bool(_VIRTUAL.search(adapter.nice_name)), place, str(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for place, network in enumerate(_LOCAL)
        if ip.is_IPv4 and IPv4Address(ip.ip) in network
    ]
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))
