"""Whatever goes wrong in a request becomes one plain sentence on a page."""

import logging
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from voice_balance.errors import UserError
from voice_balance.language.texts import explain
from voice_balance.language.wording.narration import refusal_words
from voice_balance.rules.refusal import Refusal
from voice_balance.web.requests.page_request import PageRequest, TooLarge


def show_problem(http: Request, error: Exception) -> Response:
    request = PageRequest(http)
    status, problem = _explained(request, error)
    return request.render("problem.html", status=status, problem=problem)


def _explained(request: PageRequest, error: Exception) -> tuple[int, str]:
    match error:
        case TooLarge():
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, explain(error, request.lang)
        case UserError():
            return HTTPStatus.BAD_REQUEST, explain(error, request.lang)
        case Refusal():
            return HTTPStatus.BAD_REQUEST, refusal_words(request.control.snapshot().scene.naming, error)
        case HTTPException(status_code=HTTPStatus.NOT_FOUND | HTTPStatus.METHOD_NOT_ALLOWED):
            return error.status_code, explain(UserError("display", "no_such_page"), request.lang)
        case HTTPException() | ClientDisconnect():
            return HTTPStatus.BAD_REQUEST, explain(UserError("display", "bad_form"), request.lang)
    logging.getLogger(__name__).error("A page failed", exc_info=error)
    return HTTPStatus.INTERNAL_SERVER_ERROR, explain(UserError("display", "page_failed"), request.lang)
