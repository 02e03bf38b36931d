"""The pages that follow the game, and the stream that keeps them up to date."""

import json
from collections.abc import AsyncIterator
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from voice_balance.web.requests.page_request import PageRequest, page
from voice_balance.web.views.site import Site

TEMPLATES = {
    "/": "live/table.html",
    "/scores": "live/scores.html",
    "/moves": "live/moves.html",
    "/look": "live/look.html",
}


def show(request: PageRequest) -> Response:
    request.site.looks.forget_pupils()
    return request.render(TEMPLATES[request.http.url.path])


def follow(request: PageRequest) -> Response:
    path = request.fields.get("page", "/")
    if path not in TEMPLATES:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return StreamingResponse(_events(request.site, path), media_type="text/event-stream")


def check_alive(request: PageRequest) -> Response:
    """Answers once the table's own thread does, with the serial that a page should be showing."""
    ping = request.control.ping()
    try:
        now = request.wait(ping)
    finally:
        ping.cancel()  # They must not pile up behind whatever holds the table.
    return Response(status_code=HTTPStatus.NO_CONTENT, headers={"X-Serial": str(now.serial)})


async def _events(site: Site, path: str) -> AsyncIterator[str]:
    """Each event is the whole page, so one that is missed costs nothing."""
    sent = ""
    async for _ in site.changes.follow():
        html = site.render(TEMPLATES[path], here=path, notice="")
        if html != sent:
            sent = html
            yield f"data: {json.dumps(html, ensure_ascii=False)}\n\n"


ROUTES = (*(page(path, show) for path in TEMPLATES), page("/events", follow), page("/alive", check_alive))
