"""Today's lesson: who is here, who sits where, and starting a table's game."""

from http import HTTPStatus

from starlette.responses import Response

from voice_balance.coach import seating
from voice_balance.coach.roster.classes import class_by_id
from voice_balance.coach.roster.errors import RosterError
from voice_balance.display.pages.saved_games import described
from voice_balance.display.visit import Visit, action, page
from voice_balance.language.language import load_language
from voice_balance.language.texts import texts
from voice_balance.rules.board import COLOURS
from voice_balance.store import database, pupils, saved

_RECENT = 30


def show_tables(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        school_class = class_by_id(db, visit.path["id"])
        everyone, plan = pupils.pupils(db, school_class.id), seating.load(db, school_class.id)
        tables, recent = seating.seats(db, school_class.id), saved.listed(db, school_class.id, _RECENT)
    return visit.render(
        "class/tables.html",
        school_class=school_class,
        pupils=everyone,
        seating=plan,
        tables=[[seating.describe(seat, visit.lang) for seat in table] for table in tables],
        waiting=[described(game, visit.lang) for game in recent if not game.summary.over],
        colours=[(colour, load_language(visit.lang).colour_word(colour)) for colour in COLOURS],
    )


def seat(visit: Visit) -> Response:
    choices = {name: visit.fields[name] for name in ("size", "rounds", "mode") if name in visit.fields}
    here = set(visit.fields.getlist("here"))
    with database.writing(visit.site.folder) as db:
        class_id = class_by_id(db, visit.path["id"]).id
        present = [pupil.id for pupil in pupils.pupils(db, class_id) if pupil.id in here]
        seating.seat(db, class_id, present, {**choices, "colours": visit.fields.getlist("colours")})
    return visit.redirect(f"/class/{class_id}", texts(visit.lang, "classes")("seated"))


def rotate(visit: Visit) -> Response:
    with database.writing(visit.site.folder) as db:
        class_id = class_by_id(db, visit.path["id"]).id
        seating.rotate(db, class_id)
    return visit.redirect(f"/class/{class_id}", texts(visit.lang, "classes")("rotated"))


def read_out(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        tables = seating.seats(db, class_by_id(db, visit.path["id"]).id)
    if not tables:
        raise RosterError("not_seated")
    visit.wait(visit.host.read_aloud(" ".join(seating.announcement(tables, visit.lang))))
    return Response(status_code=HTTPStatus.NO_CONTENT)


def play(visit: Visit) -> Response:
    usual = visit.host.snapshot().settings
    with database.reading(visit.site.folder) as db:
        class_id = class_by_id(db, visit.path["id"]).id
        setup, party = seating.game_at(db, class_id, visit.path["table"], usual)
    visit.wait(visit.host.start_game(setup, party, class_id))
    return visit.redirect("/")


ROUTES = (
    page("/class/{id}", show_tables),
    action("/class/{id}/seat", seat),
    action("/class/{id}/rotate", rotate),
    action("/class/{id}/read", read_out),
    action("/class/{id}/play/{table:int}", play),
)
