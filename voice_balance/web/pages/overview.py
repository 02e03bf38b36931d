"""The teacher's page of a lesson: every table at a glance, and what can be done to them all."""

from pydantic import BaseModel
from starlette.responses import Response

from voice_balance.classes.register import class_by_id
from voice_balance.classroom.glance import glance
from voice_balance.classroom.orders import Order
from voice_balance.errors import UserError
from voice_balance.language.texts import texts
from voice_balance.store import database, pupils
from voice_balance.web.lesson_servers import lesson_servers
from voice_balance.web.requests.page_request import PageRequest, action, page


class _Start(BaseModel):
    resume: bool = False


class _ForAll(BaseModel):
    order: Order


def show_overview(request: PageRequest) -> Response:
    servers = lesson_servers(request)
    lesson, plan = servers.classroom.lesson, servers.classroom.plan.now
    with database.reading(request.site.folder) as db:
        school_class = next((each for each in pupils.classes(db) if each.id == plan.lesson), None)
    if lesson is None:
        return request.render("room/broken_off.html", school_class=school_class)
    return request.render(
        "room/tables.html",
        school_class=school_class,
        tables=[glance(servers.classroom, lesson, table, request.lang) for table in lesson.tables.values()],
        network=servers.network.urls,
        is_setting_up=lesson.set_up is not None,
    )


def start(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        class_id = class_by_id(db, request.path["id"]).id
    lesson_servers(request).start(class_id, request.read(_Start).resume)
    return request.redirect("/room")


def order_all(request: PageRequest) -> Response:
    order = request.read(_ForAll).order
    lesson_servers(request).lesson.order(order)
    return request.redirect("/room", texts(request.lang, "room")(f"done_{order}"))


def open_table(request: PageRequest) -> Response:
    number = request.path["table"]
    if number not in lesson_servers(request).lesson.tables:
        raise UserError("seats", "no_such_table", number=number)
    return request.redirect(lesson_servers(request).table_url(number))


def end(request: PageRequest) -> Response:
    class_id = lesson_servers(request).classroom.plan.now.lesson
    lesson_servers(request).end()
    with database.reading(request.site.folder) as db:
        is_known = any(each.id == class_id for each in pupils.classes(db))
    return request.redirect(
        f"/class/{class_id}" if is_known else "/class", texts(request.lang, "room")("ended")
    )


ROUTES = (
    page("/room", show_overview),
    action("/class/{id}/serve", start),
    action("/room/all", order_all),
    action("/room/table/{table:int}", open_table),
    action("/room/end", end),
)
