"""Sites that reach one table of a lesson, and nothing else."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from voice_balance.classroom.table import ClassTable
from voice_balance.web.play import assets, commands, live, look
from voice_balance.web.requests.site_app import open_site, site_app
from voice_balance.web.views.site import Site
from voice_balance.web.views.viewer import Viewer

TABLE_ROUTES = (*assets.ROUTES, *commands.ROUTES, *live.ROUTES, *look.ROUTES)


class Seat(NamedTuple):
    """The table that somebody is at now, and how it is shown to them."""

    table: ClassTable
    viewer: Viewer


class _Open(NamedTuple):
    seat: Seat
    site: Site
    close: Callable[[], None]


class TableSites:
    """A site for each key, for as long as `seat_of` gives it the same seat. For the server's thread."""

    def __init__(
        self, folder: Path, seat_of: Callable[[str], Seat | None], more_routes: Iterable[Route] = ()
    ) -> None:
        self._folder, self._seat_of = folder, seat_of
        self._pages = site_app((*TABLE_ROUTES, *more_routes))
        self._open: dict[str, _Open] = {}

    def site(self, key: str) -> Site | None:
        seat = self._seat_of(key)
        if key in self._open and self._open[key].seat != seat:
            self._open.pop(key).close()
        if seat and key not in self._open:
            self._open[key] = _Open(seat, *open_site(seat.table.control, self._folder, seat.viewer))
        return self._open[key].site if seat else None

    async def answer(self, scope: Scope, receive: Receive, send: Send, **state: object) -> None:
        await self._pages({**scope, "state": state}, receive, send)

    def tick(self) -> None:
        """Ends the streams of pages that have lost their seat."""
        for key in list(self._open):
            self.site(key)

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()
