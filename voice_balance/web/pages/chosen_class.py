"""The class that the learn page is for. The browser remembers it, since a link must change nothing."""

from starlette.responses import Response

from voice_balance.language.texts import texts
from voice_balance.store import database, pupils
from voice_balance.web.requests.page_request import PageRequest

_COOKIE = "learn_class"
_NO_CLASS = "none"
_A_YEAR = 365 * 24 * 60 * 60


def chosen_class(request: PageRequest) -> str | None:
    """The one named, or the one before, or the only one. One that has been erased counts as none."""
    with database.reading(request.site.folder) as db:
        known = [each.id for each in pupils.classes(db)]
    before = request.http.cookies.get(_COOKIE)
    usual = before if before in (*known, _NO_CLASS) else known[0] if len(known) == 1 else ""
    chosen = request.fields.get("class", usual)
    return chosen if chosen in known else None


def remembering(request: PageRequest, response: Response) -> Response:
    if "class" in request.fields:
        chosen = chosen_class(request) or _NO_CLASS
        response.set_cookie(_COOKIE, chosen, _A_YEAR, path="/learn", httponly=True, samesite="strict")
    return response


def back_to_learn(request: PageRequest, notice: str, **values: object) -> Response:
    class_id = chosen_class(request)
    address = f"/learn?class={class_id}" if class_id else "/learn"
    return request.redirect(address, texts(request.lang, "learn")(notice, **values))
