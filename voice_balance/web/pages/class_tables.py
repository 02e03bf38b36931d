"""Today's lesson: who is here, who sits where, and starting a table's game."""

from collections.abc import Iterable
from http import HTTPStatus

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.classes.errors import MAX_PUPILS
from voice_balance.classes.register import class_by_id
from voice_balance.classes.seating import arrangement
from voice_balance.classes.seating.chosen import Wish, arrange, making_way
from voice_balance.classroom.openings import waiting_games
from voice_balance.errors import UserError
from voice_balance.language.language import load_language
from voice_balance.language.texts import texts
from voice_balance.rules.board import COLOURS, Colour
from voice_balance.rules.compass import Side
from voice_balance.rules.setup import MIN_PLAYERS
from voice_balance.store import database, pupils, saved
from voice_balance.web.lesson_servers import lesson_servers
from voice_balance.web.pages.saved_games import described
from voice_balance.web.requests.page_request import PageRequest, action, page


class _Chosen(BaseModel):
    """With no table, the pupil is absent."""

    table: int | None = Field(default=None, ge=1, le=MAX_PUPILS)
    side: Side | None = None
    colour: Colour | None = None


def show_tables(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        school_class = class_by_id(db, request.path["id"])
        everyone, plan = pupils.pupils(db, school_class.id), arrangement.load(db, school_class.id)
        tables, waiting = arrangement.seats(db, school_class.id), saved.waiting(db, school_class.id)
        can_resume = bool(waiting_games(db, school_class.id, lesson_servers(request).classroom.plan.now))
    lesson = lesson_servers(request).classroom.lesson
    return request.render(
        "class/tables.html",
        school_class=school_class,
        pupils=everyone,
        seating=plan,
        tables=[[arrangement.describe(seat, request.lang) for seat in table] for table in tables],
        waiting=[described(game, request.lang) for game in waiting],
        can_resume=can_resume,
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
    choices: dict[str, object] = {
        name: request.fields[name] for name in ("size", "rounds", "mode") if name in request.fields
    }
    choices["minutes"] = request.fields.get("minutes", "").strip() or None
    here = set(request.fields.getlist("here"))
    with database.writing(request.site.folder) as db:
        class_id = class_by_id(db, request.path["id"]).id
        present = [pupil.id for pupil in pupils.pupils(db, class_id) if pupil.id in here]
        arrangement.seat(db, class_id, present, {**choices, "colours": request.fields.getlist("colours")})
    return request.redirect(f"/class/{class_id}", texts(request.lang, "seats")("seated"))


def rotate(request: PageRequest) -> Response:
    with database.writing(request.site.folder) as db:
        class_id = class_by_id(db, request.path["id"]).id
        arrangement.rotate(db, class_id)
    return request.redirect(f"/class/{class_id}", texts(request.lang, "seats")("rotated"))


def read_out(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        tables = arrangement.seats(db, class_by_id(db, request.path["id"]).id)
    if not tables:
        raise UserError("seats", "not_seated")
    request.wait(request.control.read_aloud(" ".join(arrangement.announcement(tables, request.lang))))
    return Response(status_code=HTTPStatus.NO_CONTENT)


def play(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        class_id = class_by_id(db, request.path["id"]).id
        setup, party = arrangement.game_at(db, class_id, request.path["table"], request.settings.terms)
    request.wait(request.control.start_game(setup, party, class_id))
    return request.redirect("/")


ROUTES = (
    page("/class/{id}", show_tables),
    action("/class/{id}/seat", seat),
    page("/class/{id}/seats", show_seats),
    action("/class/{id}/seats", choose_seats),
    action("/class/{id}/rotate", rotate),
    action("/class/{id}/read", read_out),
    action("/class/{id}/play/{table:int}", play),
)
