"""The ways into a table's game. Each leads to the game that is there, and none starts a second one."""

from pydantic import BaseModel
from starlette.responses import Response

from voice_balance.classes.register import class_by_id
from voice_balance.classroom.glance import glance
from voice_balance.classroom.lesson import Lesson
from voice_balance.errors import UserError
from voice_balance.store import database, saved
from voice_balance.web.lesson_servers import lesson_servers
from voice_balance.web.pages.class_choices import keep_choices, seated_anew
from voice_balance.web.requests.page_request import PageRequest, action


class _Play(BaseModel):
    anew: bool = False


class _Where(BaseModel):
    table: int | None = None


def go_to_the_game(request: PageRequest) -> Response:
    lesson = lesson_servers(request).classroom.lesson
    if lesson is None:
        request.wait(request.control.play())
        return request.redirect("/")
    return _to_table(request, *lesson.tables) if len(lesson.tables) == 1 else request.redirect("/room")


def play_at_table(request: PageRequest) -> Response:
    classroom, number = lesson_servers(request).classroom, request.path["table"]
    with database.reading(request.site.folder) as db:
        class_id = class_by_id(db, request.path["id"]).id
    has_moved, lesson = keep_choices(request, class_id), classroom.lesson
    if lesson and lesson.class_id != class_id:
        raise UserError("room", "another_lesson")
    if lesson:
        return _to_table(request, number)
    if has_moved:
        return seated_anew(request, class_id)
    request.wait(classroom.hosts_table.play(class_id, number, request.read(_Play).anew))
    return request.redirect("/")


def open_table(request: PageRequest) -> Response:
    return _to_table(request, request.path["table"])


def go_on(request: PageRequest) -> Response:
    """In its class's lesson, a saved game goes on at a table. Otherwise the computer itself plays it."""
    classroom = lesson_servers(request).classroom
    with database.reading(request.site.folder) as db:
        game = saved.heading(db, request.path["id"])
    lesson = classroom.lesson
    if lesson is None or lesson.class_id != game.class_id:
        request.wait(classroom.hosts_table.take_up(game))
        return request.redirect("/")
    number = lesson.record.now.table_with(game.id) or request.read(_Where).table or _free_own(lesson, game.id)
    if number is None:
        return request.render(
            "room/which_table.html",
            game_id=game.id,
            own=lesson.record.now.played_at.get(game.id),
            tables=[glance(classroom, lesson, table, request.lang) for table in lesson.tables.values()],
        )
    answer, table = _to_table(request, number), lesson.tables[number]
    if table.runner.lobby.game_id != game.id:
        request.wait(table.take_up(game.id))
    return answer


def _free_own(lesson: Lesson, game_id: str) -> int | None:
    """The table at which the game was played, unless another is under way there."""
    table = lesson.tables.get(lesson.record.now.played_at.get(game_id, 0))
    return table.number if table and table.is_running and not table.is_in_mid_game else None


def _to_table(request: PageRequest, number: int) -> Response:
    servers = lesson_servers(request)
    if number not in servers.lesson.tables:
        raise UserError("room", "table_not_in_lesson", number=number)
    if not servers.lesson.tables[number].is_running:
        servers.start(servers.lesson.class_id, resume=True)
    return request.redirect(servers.table_url(number))


ROUTES = (
    action("/play", go_to_the_game),
    action("/class/{id}/play/{table:int}", play_at_table),
    action("/room/table/{table:int}", open_table),
    action("/games/{id}/resume", go_on),
)
