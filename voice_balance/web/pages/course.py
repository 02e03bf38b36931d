"""The way into today's lesson of the course."""

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.classes.register import class_by_id
from voice_balance.course.club import Club
from voice_balance.course.outline import PLANS
from voice_balance.errors import UserError
from voice_balance.store import database
from voice_balance.web.course_tables import CourseTables
from voice_balance.web.lesson_servers import lesson_servers
from voice_balance.web.pages.class_choices import keep_choices
from voice_balance.web.requests.page_request import PageRequest, action


class _Wish(BaseModel):
    lesson: int = Field(ge=min(PLANS), le=max(PLANS))


def begin(request: PageRequest) -> Response:
    """New seats need no second look here: the lesson reads them aloud."""
    servers, folder, number = lesson_servers(request), request.site.folder, request.read(_Wish).lesson
    with database.reading(folder) as db:
        club = Club(folder, class_by_id(db, request.path["id"]).id, number)
    if servers.classroom.lesson and servers.classroom.lesson.class_id != club.class_id:
        raise UserError("room", "another_lesson")
    keep_choices(request, club.class_id)
    request.wait(CourseTables(club, servers, request.control).begin(club.meet()))
    return request.redirect("/")


ROUTES = (action("/class/{id}/course", begin),)
