"""The computer's own pages open only to whoever has their key."""

import zlib
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from voice_balance.web.requests.page_key import PageKey

COOKIE_SECONDS = 365 * 24 * 3600


class Locked:
    """The key is the first part of a path. It is then left in a cookie, so that no link needs it."""

    def __init__(self, app: ASGIApp, key: PageKey, explain: Callable[[str], str]) -> None:
        self._app, self._key, self._explain = app, key, explain
        # All ports share their cookies, and another data folder's pages may be open too.
        self._cookie = f"key-{zlib.crc32(key.secret.encode()):x}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                terms = f"Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
                cookie = f"{self._cookie}={self._key.secret}; {terms}"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        first, _, rest = scope["path"].removeprefix("/").partition("/")
        if self._key.fits(first):
            await self._app({**scope, "path": f"/{rest}"}, receive, send_with_cookie)
        elif self._key.take_ticket(first):
            await RedirectResponse(f"/{self._key.secret}/{quote(rest)}")(scope, receive, send)
        # Styles and scripts are the same for everyone.
        elif first == "static" or self._key.fits(HTTPConnection(scope).cookies.get(self._cookie, "")):
            await self._app(scope, receive, send)
        else:
            await PlainTextResponse(self._explain("no_key"), HTTPStatus.FORBIDDEN)(scope, receive, send)
