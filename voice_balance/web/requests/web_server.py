"""A web server on a thread of its own."""

import logging
import socket
import threading
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from voice_balance.web.requests.crowd import ACCEPTED_AT_ONCE, Crowd, ListeningSocket

if TYPE_CHECKING:
    from starlette.types import ASGIApp

LOOPBACK = "127.0.0.1"
# Below the ports that systems hand out by themselves, and clear of those that browsers refuse.
USUAL_PORTS = range(20_000, 30_000)
PORTS_TO_TRY = 5
SECONDS_TO_CLOSE = 3


class Service(Protocol):
    """What a server serves. It is made, ticked and closed on the server's thread."""

    app: "ASGIApp"

    def tick(self) -> None:
        """Is called ten times a second."""

    def close(self) -> None:
        """Ends the streams of open pages."""


class WebServer:
    """With `certificate`, a file that holds the key too, it serves HTTPS.

    `is_friend` tells the addresses whose connections are the last to be closed in a crowd.
    """

    def __init__(
        self,
        sockets: Sequence[ListeningSocket],
        make: Callable[[], Service],
        certificate: Path | None = None,
        is_friend: Callable[[str], bool] = lambda _address: False,
    ) -> None:
        self._sockets, self._make, self._certificate = list(sockets), make, certificate
        crowd = Crowd(is_friend)
        for each in sockets:
            each.crowd = crowd
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="web server", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.ident is None:
            self._close_sockets()
        else:
            self._thread.join(SECONDS_TO_CLOSE)

    def _close_sockets(self) -> None:
        for each in self._sockets:
            each.close()

    def _serve(self) -> None:
        import asyncio

        try:
            # Windows' usual loop stops accepting for good when a connection is dropped at the wrong moment.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._run())
        except Exception:
            logging.getLogger(__name__).exception("A web server has stopped")
        finally:
            self._close_sockets()

    async def _run(self) -> None:
        # Late, and on this thread: the keyboard prompt must not wait for the web libraries.
        import uvicorn

        service, closing = self._make(), self._closing

        class Server(uvicorn.Server):
            async def on_tick(self, counter: int) -> bool:
                is_closing = closing.is_set()
                if is_closing:
                    service.close()
                else:
                    service.tick()
                return is_closing

        config = uvicorn.Config(
            service.app,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=ACCEPTED_AT_ONCE,
            timeout_graceful_shutdown=1,
            ssl_certfile=self._certificate,
        )
        await Server(config).serve(list(self._sockets))


def listen(folder: Path, address: str = LOOPBACK, purpose: str = "") -> ListeningSocket:
    """One data folder gets the same port each time, so that a page left open finds its game again."""
    first = zlib.crc32(bytes(folder) + purpose.encode()) % len(USUAL_PORTS)
    for port in USUAL_PORTS[first : first + PORTS_TO_TRY]:
        with suppress(OSError):
            return _listen_at(address, port)
    return _listen_at(address, 0)


def _listen_at(address: str, port: int) -> ListeningSocket:
    listening = ListeningSocket(fileno=socket.create_server((address, port)).detach())
    # Or an answer's body waits 40 ms behind its headers. Connections inherit this. asyncio sets it
    # only on a socket that names its protocol, and whether this one does depends on the system.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def port_of(listening: socket.socket) -> int:
    return int(listening.getsockname()[1])
