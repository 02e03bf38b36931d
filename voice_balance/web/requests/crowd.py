"""Keeps room for everyone's connections, however many one device opens and leaves idle."""

import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# Windows can watch 512 sockets in all, and those that are being closed still count.
MAX_CONNECTIONS = 200
ACCEPTED_AT_ONCE = 50
# A browser opens six, and may have left as many behind when the Wi-Fi dropped.
CONNECTIONS_OF_A_FRIEND = 12


class Crowd:
    """When it is full, the address with the most connections loses its oldest. A friend's go last."""

    def __init__(self, is_friend: Callable[[str], bool]) -> None:
        self._is_friend = is_friend
        self._addresses: dict[socket.socket, str] = {}

    def admit(self, connection: socket.socket, address: str) -> None:
        self._addresses = {each: at for each, at in self._addresses.items() if each.fileno() >= 0}
        if len(self._addresses) >= MAX_CONNECTIONS:
            self._make_room()
        self._addresses[connection] = address

    def _make_room(self) -> None:
        held = Counter(self._addresses.values())
        greediest = max(held, key=lambda at: held[at] - CONNECTIONS_OF_A_FRIEND * self._is_friend(at))
        oldest = next(each for each, at in self._addresses.items() if at == greediest)
        del self._addresses[oldest]
        with suppress(OSError):
            oldest.shutdown(socket.SHUT_RDWR)  # The server then sees its end, and closes it.


class ListeningSocket(socket.socket):
    """Counts a connection as it is accepted. One that never ends its TLS handshake gets no further."""

    crowd: Crowd

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self.crowd.admit(connection, address[0])
        return connection, address
