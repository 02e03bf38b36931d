"""The sheets to print."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.responses import Response

from voice_balance.language.language import load_language
from voice_balance.lessons.sheets.pages import NAMES, STYLESHEET, sheet
from voice_balance.store import database, saved
from voice_balance.web.requests.page_request import PageRequest, page


def show_sheet(request: PageRequest) -> Response:
    name, game = request.path["name"], None
    if name not in NAMES:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    if game_id := request.fields.get("game"):
        with database.reading(request.site.folder) as db:
            game = saved.load(db, game_id)
    made = sheet(name, load_language(request.lang), request.settings.terms, game)
    return request.render("sheet.html", sheet=made)


def send_stylesheet(_: PageRequest) -> Response:
    return Response(STYLESHEET.read_bytes(), media_type="text/css")


ROUTES = (page("/print/sheets.css", send_stylesheet), page("/print/{name}", show_sheet))
