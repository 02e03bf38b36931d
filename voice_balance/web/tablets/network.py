"""Opening the tablets' server to the classroom's network, and closing it."""

import socket
import threading
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from voice_balance.errors import UserError
from voice_balance.web.requests.web_server import WebServer, listen, port_of
from voice_balance.web.tables.venue import Venue
from voice_balance.web.tablets.door import Door

# In the order of their likelihood to reach a tablet. The first is that of Windows' own hotspot.
_LOCAL = tuple(map(IPv4Network, ("192.168.137.0/24", "192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def local_addresses() -> list[str]:
    """This computer's addresses in local networks. A public one is never served."""
    own = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return list(dict.fromkeys(str(address) for network in _LOCAL for address in own if address in network))


class Network:
    """Safe from any thread. `urls` are empty while it is off."""

    def __init__(self, venue: Venue) -> None:
        self._venue, self._plan = venue, venue.classroom.plan
        self._lock = threading.RLock()
        self._server: WebServer | None = None
        self.urls: tuple[str, ...] = ()

    def turn_on(self) -> None:
        try:
            from voice_balance.web.tablets.certificate import certificate_for
        except ImportError:
            raise UserError("room", "no_encryption") from None
        with self._lock:
            self.close()
            addresses = local_addresses()
            if not addresses:
                raise UserError("room", "no_network")
            certificate, sockets = certificate_for(self._venue.folder, addresses), self._listen(addresses)
            self.urls = tuple(f"https://{each.getsockname()[0]}:{port_of(each)}" for each in sockets)
            self._server = WebServer(sockets, partial(Door, self._venue, self.urls), certificate)
            self._server.start()
            self._plan.change(network=True)

    def restore(self) -> None:
        """A lesson that is resumed gets its tablets back. If it can't, the page says that they are off."""
        if self._plan.now.network and not self.urls:
            try:
                self.turn_on()
            except UserError:
                self._plan.change(network=False)

    def turn_off(self) -> None:
        with self._lock:
            self.close()
            self._venue.classroom.pairing.withdraw()
            self._plan.change(network=False)

    def close(self) -> None:
        with self._lock:
            if self._server:
                self._server.close()
            self._server, self.urls = None, ()

    def _listen(self, addresses: list[str]) -> list[socket.socket]:
        sockets = []
        for address in addresses:
            with suppress(OSError):  # An adapter that is switched off may still list its address.
                sockets.append(listen(self._venue.folder, address, "tablets"))
        if not sockets:
            raise UserError("room", "no_network")
        return sockets
