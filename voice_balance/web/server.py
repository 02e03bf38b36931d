"""The computer's own pages, on loopback."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.web.requests.page_key import PageKey
from voice_balance.web.requests.web_server import Service, WebServer, listen, port_of

if TYPE_CHECKING:
    from voice_balance.classroom.classroom import Classroom
    from voice_balance.session.remote import RemoteControl


class Display(WebServer):
    """`url` is the game's page, with its key. A browser may open it at once: it waits for `start`."""

    def __init__(self, control: "RemoteControl", folder: Path, classroom: Callable[[], "Classroom"]) -> None:
        listening = listen(folder)
        self._port, self._key = port_of(listening), PageKey(folder)
        self.url = self._key.url(self._port)

        def make() -> Service:
            from voice_balance.web.app import WholeSite

            return WholeSite(control, folder, classroom(), self._port, self._key)

        super().__init__([listening], make)

    def url_for_one_visit(self) -> str:
        return self._key.url_for_one_visit(self._port)
