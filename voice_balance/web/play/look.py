"""Changing the scheme, the size of the text and the turn of the board."""

from http import HTTPStatus

from starlette.responses import Response

from voice_balance.web.requests.page_request import PageRequest, action
from voice_balance.web.views.appearance import Appearance


def change_look(request: PageRequest) -> Response:
    site = request.site
    try:
        site.looks.change(request.read(Appearance).model_dump(exclude_unset=True))
    finally:
        site.changes.announce()
    return Response(status_code=HTTPStatus.NO_CONTENT)


ROUTES = (action("/look", change_look),)
