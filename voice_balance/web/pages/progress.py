"""The progress of a class or a pupil, and its exports."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.responses import Response

from voice_balance.classes.exchange.class_news import file_name
from voice_balance.classes.register import class_by_id, pupil_by_id
from voice_balance.language.texts import explain
from voice_balance.reports import dates
from voice_balance.reports.exports import EXPORTS
from voice_balance.reports.figures import Period, Progress, gather
from voice_balance.reports.page import sections
from voice_balance.reports.report import report, title
from voice_balance.store import database, pupils
from voice_balance.web.requests.page_request import PageRequest, download, page


def show_progress(request: PageRequest) -> Response:
    try:
        progress = _gathered(request, _period(request))
    except dates.BadDates as error:
        return _refuse(request, error)
    shown = sections(report(progress, request.lang))
    period = progress.period
    return _render(request, progress, str(period.first or ""), str(period.last or ""), sections=shown)


def export(request: PageRequest) -> Response:
    suffix = request.path["suffix"]
    if suffix not in EXPORTS:
        raise HTTPException(404)
    try:
        progress = _gathered(request, _period(request))
    except dates.BadDates as error:
        return _refuse(request, error)
    name = file_name((progress.pupil or progress.school_class).name, f".{suffix}")
    return download(EXPORTS[suffix](progress, request.lang), name)


def _refuse(request: PageRequest, error: dates.BadDates) -> Response:
    """The form stays as it was typed, with no figures that could be taken for those of its dates."""
    first, last = (request.fields.get(name, "") for name in ("first", "last"))
    problem = explain(error, request.lang)
    return _render(request, _gathered(request, Period()), first, last, problem=problem)


def _render(
    request: PageRequest, progress: Progress, first: str, last: str, sections: str = "", problem: str = ""
) -> Response:
    with database.reading(request.site.folder) as db:
        everyone = pupils.pupils(db, progress.school_class.id)
    return request.render(
        "class/progress.html",
        HTTPStatus.BAD_REQUEST if problem else HTTPStatus.OK,
        school_class=progress.school_class,
        pupils=everyone,
        title=title(progress, request.lang),
        chosen={"pupil": progress.pupil.id if progress.pupil else "", "first": first, "last": last},
        sections=sections,
        problem=problem,
        unclear=len(progress.unclear),
    )


def _period(request: PageRequest) -> Period:
    return dates.period(request.fields.get("first"), request.fields.get("last"))


def _gathered(request: PageRequest, period: Period) -> Progress:
    with database.reading(request.site.folder) as db:
        progress = gather(db, class_by_id(db, request.path["id"]), period)
        pupil_id = request.fields.get("pupil")
        return progress.of(pupil_by_id(db, pupil_id)) if pupil_id else progress


ROUTES = (page("/class/{id}/progress", show_progress), page("/class/{id}/progress.{suffix}", export))
