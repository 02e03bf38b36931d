"""The list of classes, one class and its pupils."""

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.classes import players, register, twins
from voice_balance.classes.exchange import class_file, class_news
from voice_balance.classes.exchange.last_deed import LastDeed, last_deed
from voice_balance.classes.seating import arrangement
from voice_balance.course.today import Today
from voice_balance.errors import UserError
from voice_balance.language.texts import texts
from voice_balance.rules.setup import MAX_HEAD_START
from voice_balance.store import database, erasure, pupils
from voice_balance.store.journal import PupilPage
from voice_balance.web.pages import class_changes
from voice_balance.web.requests.page_request import PageRequest, action, download, page


class _Allowed(BaseModel):
    spared: bool = False
    helped: bool = False
    by_yes_and_no: bool = False
    head_start: int = Field(default=0, ge=0, le=MAX_HEAD_START)


def show_classes(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        sized = [(each, len(pupils.pupils(db, each.id))) for each in pupils.classes(db)]
        deed = last_deed(db)
    return request.render("class/all.html", classes=sized, undo=_undo(deed, request.lang))


def export_class(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        school_class = register.class_by_id(db, request.path["id"])
        data = class_file.export(db, school_class)
    return download(data, class_news.file_name(school_class.name, class_file.SUFFIX))


def show_pupils(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        school_class = register.class_by_id(db, request.path["id"])
        everyone, deed = pupils.pupils(db, school_class.id), last_deed(db)
        unclear = len(players.unclear(db, school_class.id))
    undo = _undo(deed, request.lang) if deed and school_class.id in deed.classes else None
    return request.render(
        "class/pupils.html", school_class=school_class, pupils=everyone, undo=undo, unclear=unclear
    )


def _undo(deed: LastDeed | None, lang: str) -> tuple[str, str, str] | None:
    """The deed's id, the button's label, and what it does."""
    return (deed.id, *class_news.of_deed(deed, lang)) if deed else None


def rename_class(request: PageRequest) -> Response:
    with database.writing(request.site.folder) as db:
        school_class = register.class_by_id(db, request.path["id"])
        register.rename_class(db, school_class.id, request.fields.get("name", ""))
    return request.redirect(f"/class/{school_class.id}/pupils", texts(request.lang, "classes")("saved"))


def erase_class(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        school_class = register.class_by_id(db, request.path["id"])
    return _erase(request, school_class.id, "/class")


def show_pupil(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        pupil = register.pupil_by_id(db, request.path["id"])
        school_class = register.class_by_id(db, pupil.class_id)
        others = [each for each in pupils.pupils(db, pupil.class_id) if each != pupil]
        journal = PupilPage.load(db, pupil.id)
    return request.render(
        "class/pupil.html", school_class=school_class, pupil=pupil, others=others, journal=journal
    )


def play_alone(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        pupil = register.pupil_by_id(db, request.path["id"])
        game = arrangement.game_alone(db, pupil, request.settings.terms)
    request.wait(request.control.start_game(*game, pupil.class_id))
    return request.redirect("/")


def join_pupils(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        pupil = register.pupil_by_id(db, request.path["id"])
    twins.join(request.site.folder, pupil.id, request.fields.get("twin") or pupil.id)
    news = texts(request.lang, "classes")("joined", name=pupil.name)
    return request.redirect(f"/class/{pupil.class_id}/pupils", news)


def edit_pupil(request: PageRequest) -> Response:
    changes = {field: request.fields[field] for field in pupils.EDITABLE if field in request.fields}
    with database.writing(request.site.folder) as db:
        pupil = register.edit(db, register.pupil_by_id(db, request.path["id"]), changes)
        if "head_start" in request.fields:
            PupilPage.change(db, pupil.id, **dict(request.read(_Allowed)))
    return request.redirect(f"/class/{pupil.class_id}/pupils", texts(request.lang, "classes")("saved"))


def erase_pupil(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        pupil = register.pupil_by_id(db, request.path["id"])
    return _erase(request, pupil.id, f"/class/{pupil.class_id}/pupils")


def _erase(request: PageRequest, doomed_id: str, next_page: str) -> Response:
    if not request.fields.get("sure"):
        raise UserError("classes", "tick_to_erase")
    class_changes.forget(request)
    if isinstance(request.control.snapshot().conversation.activity, Today):  # Its steps hold names.
        request.wait(request.control.go_home())
    return request.redirect(
        next_page, class_news.of_erasure(erasure.erase(request.site.folder, [doomed_id]), request.lang)
    )


ROUTES = (
    page("/class", show_classes),
    *class_changes.ROUTES,
    page("/class/{id}/export", export_class),
    page("/class/{id}/pupils", show_pupils),
    action("/class/{id}/rename", rename_class),
    action("/class/{id}/erase", erase_class),
    page("/pupil/{id}", show_pupil),
    action("/pupil/{id}/edit", edit_pupil),
    action("/pupil/{id}/alone", play_alone),
    action("/pupil/{id}/join", join_pupils),
    action("/pupil/{id}/erase", erase_pupil),
)
