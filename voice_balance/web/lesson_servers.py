"""The servers of a lesson's tables and tablets, started and ended with it by the teacher's pages."""

import threading
import time
from functools import partial

from voice_balance.classes.seating.arrangement import Arrangement
from voice_balance.classroom.lesson import Lesson
from voice_balance.errors import UserError
from voice_balance.language.texts import texts
from voice_balance.web.requests.page_request import PageRequest
from voice_balance.web.requests.web_server import WebServer, listen, port_of
from voice_balance.web.tables.local import LocalTableSite
from voice_balance.web.tables.venue import Venue
from voice_balance.web.tablets.network import Network
from voice_balance.web.views.viewer import Link

# A tablet asks this often whether its table plays. Cut off sooner, it would show the end as a fault.
SECONDS_TO_TELL_TABLETS = 3.5


class LessonServers:
    """Safe from any thread."""

    def __init__(self, venue: Venue) -> None:
        self._venue, self.classroom = venue, venue.classroom
        self.network = Network(venue)
        self._lock = threading.Lock()
        self._table_pages: dict[int, tuple[WebServer, str]] = {}
        if self.classroom.lesson:
            self._restore()

    @property
    def lesson(self) -> Lesson:
        if lesson := self.classroom.lesson:
            return lesson
        raise UserError("room", "no_lesson")

    def start(self, class_id: str, resume: bool, instead: Arrangement | None = None) -> None:
        self.classroom.start(class_id, resume, instead)
        if self.network.urls and not self.classroom.plan.now.network:
            self._leave_tablets()
        self._restore()

    def end(self) -> None:
        self.classroom.end()
        self._leave_tablets()

    def link(self) -> Link | None:
        """For the menu of every page, so that an open network is never out of sight."""
        if not (self.classroom.lesson or self.classroom.plan.now.lesson):
            return None
        return Link(
            "/room",
            texts(self._venue.lang(), "room")("nav_network_on" if self.network.urls else "nav_lesson"),
        )

    def table_url(self, number: int) -> str:
        with self._lock:
            if number not in self._table_pages:
                listening = listen(self._venue.folder, purpose=f"table {number}")
                server = WebServer(
                    [listening], partial(LocalTableSite, self._venue, number, port_of(listening))
                )
                self._table_pages[number] = server, self._venue.key.url(port_of(listening))
                server.start()
            return self._table_pages[number][1]

    def close(self) -> None:
        self.network.close()
        for server, _ in self._table_pages.values():
            server.close()

    def _leave_tablets(self) -> None:
        tablets, pairing = self.classroom.plan.now.tablets, self.classroom.pairing
        if self.network.urls and any(map(pairing.address_of, tablets)):
            time.sleep(SECONDS_TO_TELL_TABLETS)
        self.network.turn_off()

    def _restore(self) -> None:
        """Pages that were left open, here or on tablets, find their tables again."""
        self.network.restore()
        for number in self.lesson.tables:
            self.table_url(number)


def lesson_servers(request: PageRequest) -> LessonServers:
    """Only the computer's own site has them."""
    servers: LessonServers = request.http.state.lesson_servers
    return servers
