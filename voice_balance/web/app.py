"""The whole site: every page, behind the guards."""

from pathlib import Path

from starlette.types import ASGIApp, Receive, Scope, Send

from voice_balance.classroom.classroom import Classroom
from voice_balance.session.remote import RemoteControl
from voice_balance.web.course_tables import CourseTables
from voice_balance.web.lesson_servers import LessonServers
from voice_balance.web.pages import (
    class_tables,
    classes,
    course,
    home,
    learn,
    new_game,
    overview,
    papers,
    progress,
    saved_games,
    settings,
    sheets,
    table_games,
    table_sound,
    tablets,
)
from voice_balance.web.play import assets, commands, live, look
from voice_balance.web.requests.guards import loopback_origins
from voice_balance.web.requests.page_key import PageKey
from voice_balance.web.requests.site_app import open_site, site_app
from voice_balance.web.tables.venue import Venue
from voice_balance.web.views.viewer import Viewer

PAGES = (
    classes,
    class_tables,
    course,
    papers,
    overview,
    table_games,
    table_sound,
    tablets,
    progress,
    saved_games,
    learn,
    sheets,
    assets,
    commands,
    live,
    look,
    new_game,
    settings,
    home,
)


class WholeSite:
    def __init__(
        self, control: RemoteControl, folder: Path, classroom: Classroom, port: int, key: PageKey
    ) -> None:
        self._site, self._close_site = open_site(control, folder, Viewer())
        venue = Venue(classroom, folder, lambda: control.snapshot().lang, loopback_origins(port)[0], key)
        self._servers = LessonServers(venue)
        self._pages = site_app(route for module in PAGES for route in module.ROUTES)
        self.app: ASGIApp = venue.guarded(self._answer, port)

    def tick(self) -> None:
        if tables := CourseTables.in_use(self._site.control):
            tables.tick()
        viewer = Viewer(way_out=self._servers.link())
        if viewer != self._site.viewer:
            self._site.viewer = viewer
            self._site.changes.announce()

    def close(self) -> None:
        self._close_site()
        self._servers.close()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._pages(
            {**scope, "state": {"site": self._site, "lesson_servers": self._servers}}, receive, send
        )
