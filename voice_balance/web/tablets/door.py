"""All that the network can reach: a page for joining, and for a tablet that has joined, its own table."""

from collections.abc import Sequence
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qs

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from voice_balance.classroom.pairing import TabletLook, TooSoon
from voice_balance.errors import UserError
from voice_balance.language.texts import explain, texts
from voice_balance.web.play.assets import asset_at
from voice_balance.web.requests.guards import Guards, client_address
from voice_balance.web.tables.outside import Outside
from voice_balance.web.tables.sites import Seat, TableSites
from voice_balance.web.tables.venue import Venue
from voice_balance.web.tablets import sound
from voice_balance.web.views.viewer import Viewer

COOKIE = "__Host-tablet"
COOKIE_SECONDS = 365 * 24 * 3600
# A second of sound at the highest rate, and far more than any form.
MAX_REQUEST_BYTES = 2 * sound.MAX_RATE
_MOVES = ("/press", "/choose", "/type")


class Door:
    def __init__(self, venue: Venue, origins: Sequence[str]) -> None:
        self._venue, self._classroom, self._pairing = venue, venue.classroom, venue.classroom.pairing
        self._sites = TableSites(venue.folder, self._seat, sound.ROUTES)
        self._outside = Outside(venue.folder, venue.lang)
        self.tick, self.close = self._sites.tick, self._sites.close
        self.app: ASGIApp = Guards(self._answer, origins, venue.refusal, MAX_REQUEST_BYTES)

    def _seat(self, tablet_id: str) -> Seat | None:
        tablet = self._pairing.find(tablet_id)
        table = self._classroom.table_for(tablet) if tablet else None
        if tablet is None or table is None:
            return None
        title = texts(self._venue.lang(), "room")("table", number=table.number)
        extra = "tablet/voice.html" if tablet.table else "tablet/board.html"
        look = TabletLook(self._pairing, tablet_id)
        return Seat(
            table,
            Viewer(
                one_table=True, title=title, pupil=tablet.pupil, own_look=True, kept_look=look, extra=extra
            ),
        )

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, lesson = Request(scope, receive), self._classroom.lesson
        tablet = self._pairing.recognise(request.cookies.get(COOKIE, ""), client_address(scope))
        answer: ASGIApp
        if scope["path"] == "/join":
            answer = await self._join(request)
        elif asset := asset_at(scope["path"]):
            answer = asset
        elif tablet is None:
            answer = self._outside.page("join", HTTPStatus.FORBIDDEN, code="", problem="")
        elif lesson is None or (site := self._sites.site(tablet.id)) is None:
            answer = self._outside.waiting()
        elif scope["path"] in _MOVES and lesson.is_paused and site.control.snapshot().conversation.paused:
            answer = PlainTextResponse(texts(self._venue.lang(), "tablet")("paused"), HTTPStatus.CONFLICT)
        else:
            answer = partial(self._sites.answer, site=site, line=lesson.wiring.lines.get(tablet.table or 0))
        await answer(scope, receive, send)

    async def _join(self, request: Request) -> Response:
        """A link only fills the code in: programs that preview links must not use it up."""
        if request.method != "POST":
            return self._outside.page("join", code=request.query_params.get("code", ""), problem="")
        try:
            code = parse_qs((await request.body()).decode(errors="replace")).get("code", [""])[0]
            before = request.cookies.get(COOKIE, "")
            secret = await run_in_threadpool(self._pairing.join, code, client_address(request.scope), before)
        except ClientDisconnect:
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        except UserError as error:
            status = HTTPStatus.TOO_MANY_REQUESTS if isinstance(error, TooSoon) else HTTPStatus.FORBIDDEN
            return self._outside.page("join", status, code="", problem=explain(error, self._venue.lang()))
        await run_in_threadpool(self._classroom.rewire)
        joined = RedirectResponse("/", HTTPStatus.SEE_OTHER)
        joined.set_cookie(COOKIE, secret, COOKIE_SECONDS, secure=True, httponly=True, samesite="lax")
        return joined
