"""The sheets to print."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.responses import Response

from voice_balance.coach.sheets.pages import NAMES, STYLESHEET, sheet
from voice_balance.display.pages.learn import settings_of
from voice_balance.display.visit import Visit, page
from voice_balance.language.language import load_language
from voice_balance.store import database, saved


def show_sheet(visit: Visit) -> Response:
    name, game = visit.path["name"], None
    if name not in NAMES:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    if game_id := visit.fields.get("game"):
        with database.reading(visit.site.folder) as db:
            game = saved.load(db, game_id)
    made = sheet(name, load_language(visit.lang), settings_of(visit).terms, game)
    return visit.render("sheet.html", sheet=made)


def send_stylesheet(_: Visit) -> Response:
    return Response(STYLESHEET.read_bytes(), media_type="text/css")


ROUTES = (page("/print/sheets.css", send_stylesheet), page("/print/{name}", show_sheet))
