"""The computer's own pages, on loopback."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.web.requests.web_server import LOOPBACK, Service, WebServer, listen, port_of

if TYPE_CHECKING:
    from voice_balance.classroom.classroom import Classroom
    from voice_balance.session.remote import RemoteControl


class Display(WebServer):
    """`url` is the game's page. A browser may open it at once: it waits until `start` has done its work."""

    def __init__(self, control: "RemoteControl", folder: Path, classroom: Callable[[], "Classroom"]) -> None:
        listening = listen(folder)
        port = port_of(listening)
        self.url = f"http://{LOOPBACK}:{port}/"

        def make() -> Service:
            from voice_balance.web.app import WholeSite

            return WholeSite(control, folder, classroom(), port)

        super().__init__([listening], make)
