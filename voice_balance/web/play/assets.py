"""Styles, scripts and pictures."""

from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

from voice_balance.web.requests.page_request import PageRequest, page

STATIC = Path(__file__).parents[1] / "static"
# Not guessed: the Windows registry often calls a script plain text, and a browser then won't run it.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def asset_at(address: str) -> Response | None:
    for path in STATIC.iterdir() if address.startswith("/static/") else ():
        if address == f"/static/{path.name}" and path.suffix in MEDIA_TYPES:
            return Response(path.read_bytes(), media_type=MEDIA_TYPES[path.suffix])
    return None


def send_asset(request: PageRequest) -> Response:
    if asset := asset_at(request.http.scope["path"]):
        return asset
    raise HTTPException(HTTPStatus.NOT_FOUND)


ROUTES = (page("/static/{name}", send_asset),)
