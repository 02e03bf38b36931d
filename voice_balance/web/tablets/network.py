"""Opening the tablets' server to the classroom's network, and closing it."""

import threading
import time
from contextlib import suppress

from starlette.types import Receive, Scope, Send

from voice_balance.errors import UserError
from voice_balance.web.requests.crowd import ListeningSocket
from voice_balance.web.requests.guards import client_address
from voice_balance.web.requests.web_server import WebServer, listen, port_of
from voice_balance.web.tables.venue import Venue
from voice_balance.web.tablets.addresses import local_addresses
from voice_balance.web.tablets.door import Door

# Time to pick a tablet up, scan the code and pass the browser's warning.
SECONDS_TO_ARRIVE = 60


class Network:
    """Safe from any thread. `urls` are empty while it is off."""

    def __init__(self, venue: Venue) -> None:
        self._venue, self._plan = venue, venue.classroom.plan
        self._lock = threading.RLock()
        self._server: WebServer | None = None
        self._waits_since: float | None = None
        self.urls: tuple[str, ...] = ()

    @property
    def is_unreached(self) -> bool:
        """Nothing has come since it was turned on. A firewall gives no other sign of itself."""
        since = self._waits_since
        return bool(self.urls) and since is not None and time.monotonic() >= since + SECONDS_TO_ARRIVE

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
            self._waits_since = time.monotonic()
            self._server = WebServer(sockets, self._watched_door, certificate, self._is_a_tablet)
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

    def _is_a_tablet(self, address: str) -> bool:
        return address in map(self._venue.classroom.pairing.address_of, self._plan.now.tablets)

    def _watched_door(self) -> Door:
        door = Door(self._venue, self.urls)
        answer = door.app

        async def note_arrival(scope: Scope, receive: Receive, send: Send) -> None:
            if client_address(scope) != scope["server"][0]:  # Our own browser passes no firewall.
                self._waits_since = None
            await answer(scope, receive, send)

        door.app = note_arrival
        return door

    def _listen(self, addresses: list[str]) -> list[ListeningSocket]:
        sockets = []
        for address in addresses:
            with suppress(OSError):  # An adapter that is switched off may still list its address.
                sockets.append(listen(self._venue.folder, address, "tablets"))
        if not sockets:
            raise UserError("room", "no_network")
        return sockets
