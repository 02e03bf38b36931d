"""Which microphone and loudspeaker each table has: found by voice, or chosen from lists."""

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.classroom.plan import Station
from voice_balance.classroom.sound_setup import sound_devices
from voice_balance.errors import UserError
from voice_balance.language.texts import explain, texts
from voice_balance.web.lesson_servers import lesson_servers
from voice_balance.web.requests.page_request import PageRequest, action, page

MAX_NAME_LENGTH = 300


class _Devices(BaseModel):
    microphone: str = Field(default="", max_length=MAX_NAME_LENGTH)
    loudspeaker: str = Field(default="", max_length=MAX_NAME_LENGTH)


def show_sound(request: PageRequest) -> Response:
    numbers, problem = list(lesson_servers(request).lesson.tables), ""
    try:
        microphones, loudspeakers = sound_devices()
    except UserError as error:
        microphones, loudspeakers, problem = [], [], explain(error, request.lang)
    return request.render(
        "room/sound.html",
        numbers=numbers,
        plan=lesson_servers(request).classroom.plan.now,
        microphones=[device.name for device in microphones],
        loudspeakers=[device.name for device in loudspeakers],
        problem=problem,
    )


def set_up_by_voice(request: PageRequest) -> Response:
    lesson_servers(request).classroom.set_sound_up()
    return request.redirect("/room")


def choose_devices(request: PageRequest) -> Response:
    number, chosen = request.path["table"], request.read(_Devices)
    if number not in lesson_servers(request).lesson.tables:
        raise UserError("seats", "no_such_table", number=number)
    lesson_servers(request).classroom.give_station(
        number, Station(**dict(chosen)) if chosen.microphone else None
    )
    return request.redirect("/room/sound", texts(request.lang, "room")("saved"))


ROUTES = (
    page("/room/sound", show_sound),
    action("/room/sound", set_up_by_voice),
    action("/room/sound/{table:int}", choose_devices),
)
