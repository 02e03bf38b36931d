"""The teacher's page of a lesson: every table at a glance, and what can be done to them all."""

from pydantic import BaseModel
from starlette.responses import Response

from voice_balance.classes.register import class_by_id
from voice_balance.classroom.glance import glance
from voice_balance.classroom.lesson import Lesson
from voice_balance.classroom.openings import games_to_resume
from voice_balance.classroom.orders import at_tables, report
from voice_balance.classroom.stored_lesson import Order
from voice_balance.errors import UserError
from voice_balance.language.texts import texts
from voice_balance.store import database, pupils, saved
from voice_balance.store.database import Database
from voice_balance.store.pupils import SchoolClass
from voice_balance.web.course_tables import CourseTables
from voice_balance.web.lesson_servers import LessonServers, lesson_servers
from voice_balance.web.pages.class_choices import keep_choices, seated_anew
from voice_balance.web.requests.page_request import PageRequest, action, page


class _Start(BaseModel):
    """`instead_of` is the id of the class whose lesson the teacher has agreed to cut short."""

    resume: bool = False
    instead_of: str = ""


class _ForAll(BaseModel):
    order: Order


def show_overview(request: PageRequest) -> Response:
    servers = lesson_servers(request)
    lesson = servers.classroom.lesson
    with database.reading(request.site.folder) as db:
        school_class, aside = _current_class(db, servers), _put_aside(db, lesson) if lesson else {}
    if lesson is None:
        return request.render("room/broken_off.html", school_class=school_class)
    return request.render(
        "room/tables.html",
        school_class=school_class,
        tables=[glance(servers.classroom, lesson, table, request.lang) for table in lesson.tables.values()],
        aside=aside,
        network=servers.network.urls,
        is_in_the_course=CourseTables.in_use(request.control) is not None,
        is_setting_up=lesson.set_up is not None,
    )


def start(request: PageRequest) -> Response:
    servers, asked = lesson_servers(request), request.read(_Start)
    with database.reading(request.site.folder) as db:
        school_class, current = class_by_id(db, request.path["id"]), _current_class(db, servers)
    if keep_choices(request, school_class.id):
        return seated_anew(request, school_class.id)
    other, lesson = current if current and current.id != school_class.id else None, servers.classroom.lesson
    cuts_short = not asked.resume and lesson and any(each.is_in_mid_game for each in lesson.tables.values())
    if current and asked.instead_of != current.id and (other or cuts_short):
        return request.render(
            "room/really_start.html", school_class=school_class, other=other, resume=asked.resume
        )
    with database.reading(request.site.folder) as db:
        games = games_to_resume(db, school_class.id, servers.classroom.plan.now) if asked.resume else {}
    anew, words = sorted(number for number in games if not games[number]), texts(request.lang, "room")
    servers.start(school_class.id, asked.resume)
    return request.redirect("/room", at_tables(anew, words("began_anew"), request.lang) if anew else "")


def order_all(request: PageRequest) -> Response:
    order = request.read(_ForAll).order
    return request.redirect("/room", report(order, lesson_servers(request).lesson.order(order), request.lang))


def take_back(request: PageRequest) -> Response:
    number, lesson = request.path["table"], lesson_servers(request).lesson
    if number not in lesson.tables:
        raise UserError("room", "table_not_in_lesson", number=number)
    return request.redirect("/room", report("take_back", {number: lesson.take_back(number)}, request.lang))


def end(request: PageRequest) -> Response:
    if tables := CourseTables.in_use(request.control):
        tables.end()
        return request.redirect("/")
    class_id = lesson_servers(request).classroom.plan.now.lesson
    lesson_servers(request).end()
    with database.reading(request.site.folder) as db:
        is_known = any(each.id == class_id for each in pupils.classes(db))
    return request.redirect(
        f"/class/{class_id}" if is_known else "/class", texts(request.lang, "room")("ended")
    )


def _current_class(db: Database, servers: LessonServers) -> SchoolClass | None:
    """The class whose lesson is not ended, unless it has been erased."""
    return next((each for each in pupils.classes(db) if each.id == servers.classroom.plan.now.lesson), None)


def _put_aside(db: Database, lesson: Lesson) -> dict[int, str]:
    """The games that were put aside at tables which have begun no other."""
    idle = (table for table in lesson.tables.values() if not table.control.snapshot().scene.game)
    games = {table.number: table.stored.game for table in idle}
    waiting = {game.id for game in saved.waiting(db, lesson.class_id) if game.aside} if games else set()
    return {number: game_id for number, game_id in games.items() if game_id and game_id in waiting}


ROUTES = (
    page("/room", show_overview),
    action("/class/{id}/serve", start),
    action("/room/all", order_all),
    action("/room/table/{table:int}/take_back", take_back),
    action("/room/end", end),
)
