"""Today's lesson: who is here, and who sits where."""

from collections.abc import Callable, Iterable
from functools import partial
from http import HTTPStatus

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.classes import players
from voice_balance.classes.errors import MAX_PUPILS
from voice_balance.classes.register import class_by_id
from voice_balance.classes.seating import arrangement
from voice_balance.classes.seating.chosen import Wish, arrange, making_way
from voice_balance.classroom.openings import can_resume
from voice_balance.course.outline import PLANS
from voice_balance.errors import UserError
from voice_balance.language.language import load_language
from voice_balance.language.texts import texts
from voice_balance.rules.board import COLOURS, Colour
from voice_balance.rules.compass import Side
from voice_balance.rules.setup import MIN_PLAYERS
from voice_balance.store import database, pupils, saved, versions
from voice_balance.store.database import Database
from voice_balance.store.journal import ClassPage
from voice_balance.web.lesson_servers import lesson_servers
from voice_balance.web.pages.class_choices import keep_choices, ticked_at_first
from voice_balance.web.pages.saved_games import described
from voice_balance.web.requests.page_request import PageRequest, action, page


class _Chosen(BaseModel):
    """With no table, the pupil is absent."""

    table: int | None = Field(default=None, ge=1, le=MAX_PUPILS)
    side: Side | None = None
    colour: Colour | None = None


def show_tables(request: PageRequest) -> Response:
    classroom = lesson_servers(request).classroom
    lesson = classroom.lesson
    with database.reading(request.site.folder) as db:
        school_class = class_by_id(db, request.path["id"])
        everyone, plan = pupils.pupils(db, school_class.id), arrangement.load(db, school_class.id)
        tables, waiting = arrangement.seats(db, school_class.id), saved.waiting(db, school_class.id)
        is_resumable = can_resume(db, school_class.id, classroom.plan.now)
        at_tables = {} if lesson else classroom.hosts_table.waiting(db, school_class.id)
        journal = ClassPage.load(db, school_class.id)
        here = ticked_at_first(db, school_class.id, plan)
        unclear, spare = len(players.unclear(db, school_class.id)), versions.spare(db)
    in_play = lesson.games_in_play if lesson else set()
    return request.render(
        "class/tables.html",
        school_class=school_class,
        pupils=everyone,
        seating=plan,
        tables=[[arrangement.describe(seat, request.lang) for seat in table] for table in tables],
        unclear=unclear,
        waiting=[described(game, request.lang, spare) for game in waiting if game.id not in in_play],
        played_at=classroom.plan.now.lesson_of(school_class.id).played_at,
        at_tables={number: described(game, request.lang) for number, game in at_tables.items()},
        can_resume=is_resumable,
        ticked=here,
        journal=journal,
        plans=PLANS,
        is_in_progress=lesson is not None and lesson.class_id == school_class.id,
        colours=_named(COLOURS, request.lang),
    )


def _named(colours: Iterable[Colour], lang: str) -> list[tuple[Colour, str]]:
    return [(colour, load_language(lang).colour_word(colour)) for colour in colours]


def show_seats(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        school_class = class_by_id(db, request.path["id"])
        everyone, tables = pupils.pupils(db, school_class.id), arrangement.seats(db, school_class.id)
        box = arrangement.load(db, school_class.id).arrangement.colours
    return request.render(
        "class/seats.html",
        school_class=school_class,
        pupils=everyone,
        seats={seat.pupil.id: (number, seat) for number, table in enumerate(tables, 1) for seat in table},
        most_tables=max(len(everyone) // MIN_PLAYERS, len(tables), 1),
        colours=_named(box, request.lang),
    )


def choose_seats(request: PageRequest) -> Response:
    with database.writing(request.site.folder) as db:
        class_id = class_by_id(db, request.path["id"]).id
        chosen = ((pupil, request.read(_Chosen, f"{pupil.id}-")) for pupil in pupils.pupils(db, class_id))
        wishes = [Wish(pupil, seat.table, seat.side, seat.colour) for pupil, seat in chosen if seat.table]
        before = {seat.pupil.id: seat for table in arrangement.seats(db, class_id) for seat in table}
        box = arrangement.load(db, class_id).arrangement.colours
        arrangement.keep_chosen(db, class_id, arrange(making_way(wishes, before), box))
    return request.redirect(f"/class/{class_id}", texts(request.lang, "seats")("seated"))


def seat(request: PageRequest) -> Response:
    class_id = _class_id(request)
    keep_choices(request, class_id, seat_anew=True)
    return request.redirect(f"/class/{class_id}", texts(request.lang, "seats")("seated"))


def to_seats(request: PageRequest) -> Response:
    class_id = _class_id(request)
    keep_choices(request, class_id)
    return request.redirect(f"/class/{class_id}/seats")


def reseat(how: Callable[[Database, str], None], request: PageRequest) -> Response:
    class_id = _class_id(request)
    keep_choices(request, class_id)
    with database.writing(request.site.folder) as db:
        how(db, class_id)
    return request.redirect(f"/class/{class_id}", texts(request.lang, "seats")("rotated"))


def read_out(request: PageRequest) -> Response:
    class_id = _class_id(request)
    has_moved = keep_choices(request, class_id)
    with database.reading(request.site.folder) as db:
        tables = arrangement.seats(db, class_id)
    if not tables:
        raise UserError("seats", "not_seated")
    request.wait(request.control.read_aloud(" ".join(arrangement.announcement(tables, request.lang))))
    return (
        request.redirect(f"/class/{class_id}") if has_moved else Response(status_code=HTTPStatus.NO_CONTENT)
    )


def _class_id(request: PageRequest) -> str:
    with database.reading(request.site.folder) as db:
        return class_by_id(db, request.path["id"]).id


ROUTES = (
    page("/class/{id}", show_tables),
    action("/class/{id}/seat", seat),
    action("/class/{id}/choose", to_seats),
    page("/class/{id}/seats", show_seats),
    action("/class/{id}/seats", choose_seats),
    action("/class/{id}/rotate", partial(reseat, arrangement.rotate)),
    action("/class/{id}/chosen", partial(reseat, arrangement.back_to_chosen)),
    action("/class/{id}/read", read_out),
)
