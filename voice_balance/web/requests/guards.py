"""Keeps the game private: only its own pages may ask, and only so often."""

import time
from collections.abc import Callable, Collection
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REQUESTS_PER_SECOND = 50
REQUESTS_IN_A_BURST = 300
MAX_REQUEST_BYTES = 64 * 2**20
MAX_CLIENTS = 256
READING_METHODS = ("GET", "HEAD")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # With "no-referrer", a browser would send our own forms with the origin "null".
    "Referrer-Policy": "same-origin",
    # Children's names stay out of the browser's cache.
    "Cache-Control": "no-store",
}


def loopback_origins(port: int) -> tuple[str, ...]:
    return f"http://127.0.0.1:{port}", f"http://localhost:{port}"


def client_address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


class Allowance:
    """A token bucket."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._checked, self._left = clock, clock(), float(REQUESTS_IN_A_BURST)

    def take(self) -> bool:
        now = self._clock()
        self._left = min(REQUESTS_IN_A_BURST, self._left + (now - self._checked) * REQUESTS_PER_SECOND)
        self._checked = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Guards:
    """Stands before every route. `explain` puts the key of a refusal into the user's language."""

    def __init__(
        self,
        app: ASGIApp,
        origins: Collection[str],
        explain: Callable[[str], str],
        max_bytes: int = MAX_REQUEST_BYTES,
    ) -> None:
        self._app, self._explain, self._max_bytes = app, explain, max_bytes
        self._origins = {urlsplit(origin).netloc: origin for origin in origins}
        # One for each address, so that no tablet can use up another's.
        self._allowance = lru_cache(MAX_CLIENTS)(lambda _address: Allowance())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        status = self._refusal(scope["method"], Headers(scope=scope), client_address(scope))
        answer = PlainTextResponse(self._explain(f"error_{status.value}"), status) if status else self._app
        await answer(scope, receive, send_with_policy)

    def _refusal(self, method: str, headers: Headers, address: str) -> HTTPStatus | None:
        # Strangers are turned away first, so that they can't use up the players' allowance.
        if not self._is_ours(method, headers):
            return HTTPStatus.FORBIDDEN
        if "transfer-encoding" in headers:
            return HTTPStatus.LENGTH_REQUIRED
        if int(headers.get("content-length", 0)) > self._max_bytes:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        return None if self._allowance(address).take() else HTTPStatus.TOO_MANY_REQUESTS

    def _is_ours(self, method: str, headers: Headers) -> bool:
        host, origins = headers.get("host", "").lower(), headers.getlist("origin")
        if host not in self._origins:
            return False
        if origins or method not in READING_METHODS:
            return origins == [self._origins[host]]
        # Another site's pictures and scripts come with no Origin. A link that the user follows is harmless.
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return not from_elsewhere or headers.get("sec-fetch-dest") == "document"
