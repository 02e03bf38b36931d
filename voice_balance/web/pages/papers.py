"""The paperwork: what only the teacher can tell, and the documents."""

from collections.abc import Mapping
from http import HTTPStatus

from babel.dates import get_day_names
from pydantic import ValidationError
from starlette.responses import Response

from voice_balance.classes.exchange.class_news import file_name
from voice_balance.classes.register import class_by_id
from voice_balance.errors import UserError
from voice_balance.language.texts import explain, texts
from voice_balance.papers.dates import holidays
from voice_balance.papers.term import Term
from voice_balance.reports.dates import typed_day
from voice_balance.store import database, pupils
from voice_balance.store.journal import MAX_LINE, MAX_NOTE, ClassPage, PupilPage
from voice_balance.web.requests.page_request import MAX_FORM_BYTES, PageRequest, action, download, page

_PAPERS = ("programme", "plan", "register", "results", "parents")
_OF_A_PUPIL = ("note", "goal")


def show_papers(request: PageRequest, typed: Mapping[str, str] | None = None, problem: str = "") -> Response:
    with database.reading(request.site.folder) as db:
        school_class = class_by_id(db, request.path["id"])
        everyone, values = pupils.pupils(db, school_class.id), dict(ClassPage.load(db, school_class.id))
        for pupil in everyone:
            values |= {f"{pupil.id}-{field}": value for field, value in PupilPage.load(db, pupil.id)}
    return request.render(
        "class/papers.html",
        HTTPStatus.BAD_REQUEST if problem else HTTPStatus.OK,
        school_class=school_class,
        pupils=everyone,
        values=values | dict(typed or {}),
        problem=problem,
        papers=_PAPERS,
        weekdays=sorted((str(day + 1), name) for day, name in get_day_names(locale=request.lang).items()),
        longest={"note": MAX_NOTE, "line": MAX_LINE},
    )


def save(request: PageRequest) -> Response:
    """Every button keeps what was typed first. A refused form comes back as it was sent."""
    typed = {name: " ".join(value.split()) for name, value in request.fields.items()}
    typed["weekdays"] = "".join(request.fields.getlist("weekdays"))
    try:
        _keep(request, typed)
        if typed.get("paper") in (*_PAPERS, "all"):
            return _document(request, typed["paper"])
    except UserError as error:
        return show_papers(request, typed, explain(error, request.lang))
    if "quietly" in typed:
        return Response(status_code=HTTPStatus.NO_CONTENT)
    return request.redirect(request.http.url.path, texts(request.lang, "papers")("kept"))


def _keep(request: PageRequest, typed: Mapping[str, str]) -> None:
    """The notes first and apart, so that a mistyped date can't lose them."""
    try:
        with database.writing(request.site.folder) as db:
            class_id = class_by_id(db, request.path["id"]).id
            for pupil in pupils.pupils(db, class_id):
                own = {field: typed[key] for field in _OF_A_PUPIL if (key := f"{pupil.id}-{field}") in typed}
                PupilPage.change(db, pupil.id, **own)
        if "school" in typed:
            holidays(typed.get("holidays", ""))
            term = {field: typed.get(field, "") for field in ("school", "teacher", "weekdays", "holidays")}
            with database.writing(request.site.folder) as db:
                ClassPage.change(db, class_id, first_day=typed_day(typed.get("first_day")), **term)
    except ValidationError:
        raise UserError("papers", "too_long", note=MAX_NOTE, line=MAX_LINE) from None


def _document(request: PageRequest, name: str) -> Response:
    from voice_balance.papers import bundle  # Late: its library is slow to load.

    with database.reading(request.site.folder) as db:
        school_class = class_by_id(db, request.path["id"])
        term = Term.of(db, school_class, request.lang, request.settings.rest_minutes)
    if name == "all":
        return download(bundle.everything(term), file_name(school_class.name, ".zip"))
    title = f"{school_class.name} {term.words(f'name_{name}')}"
    return download(bundle.paper(term, name), file_name(title, ".docx"))


ROUTES = (page("/class/{id}/papers", show_papers), action("/class/{id}/papers", save, 8 * MAX_FORM_BYTES))
