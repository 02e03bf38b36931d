"""One table's own pages on this computer, for mending its game or showing it on a second screen."""

from starlette.types import ASGIApp, Receive, Scope, Send

from voice_balance.language.texts import texts
from voice_balance.web.play.assets import asset_at
from voice_balance.web.tables.outside import Outside
from voice_balance.web.tables.sites import Seat, TableSites
from voice_balance.web.tables.venue import Venue
from voice_balance.web.views.viewer import Link, Viewer


class LocalTableSite:
    """It has a port of its own, so that the pages need no table's number in their addresses."""

    def __init__(self, venue: Venue, number: int, port: int) -> None:
        self._venue, self._number = venue, number
        self._sites, self._outside = TableSites(venue.folder, self._seat), Outside(venue.folder, venue.lang)
        self.tick, self.close = self._sites.tick, self._sites.close
        self.app: ASGIApp = venue.guarded(self._answer, port)

    def _seat(self, _key: str) -> Seat | None:
        lesson, words = self._venue.classroom.lesson, texts(self._venue.lang(), "room")
        table = lesson.tables.get(self._number) if lesson else None
        if table is None or not table.is_running:
            return None
        way_out = Link(f"{self._venue.origin}/room", words("all_tables"))
        return Seat(table, Viewer(one_table=True, way_out=way_out, title=words("table", number=table.number)))

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        if site := self._sites.site(""):
            await self._sites.answer(scope, receive, send, site=site)
        else:
            await (asset_at(scope["path"]) or self._outside.waiting())(scope, receive, send)
