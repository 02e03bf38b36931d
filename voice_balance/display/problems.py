"""Whatever goes wrong in a request becomes one plain sentence on a page."""

import logging
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from voice_balance.display.visit import TooLarge, Visit
from voice_balance.errors import UserError
from voice_balance.language.narration import refusal_words
from voice_balance.rules.refusal import Refusal


def show_problem(request: Request, error: Exception) -> Response:
    visit = Visit(request)
    status, problem = _explained(visit, error)
    return visit.render("problem.html", status=status, problem=problem)


def _explained(visit: Visit, error: Exception) -> tuple[int, str]:
    match error:
        case TooLarge():
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, error.explain(visit.lang)
        case UserError():
            return HTTPStatus.BAD_REQUEST, error.explain(visit.lang)
        case Refusal():
            return HTTPStatus.BAD_REQUEST, refusal_words(visit.host.snapshot().scene.naming, error)
        case HTTPException(status_code=HTTPStatus.NOT_FOUND | HTTPStatus.METHOD_NOT_ALLOWED):
            return error.status_code, UserError("display", "no_such_page").explain(visit.lang)
        case HTTPException() | ClientDisconnect():
            return HTTPStatus.BAD_REQUEST, UserError("display", "bad_form").explain(visit.lang)
    logging.getLogger(__name__).error("A page failed", exc_info=error)
    return HTTPStatus.INTERNAL_SERVER_ERROR, UserError("display", "page_failed").explain(visit.lang)
