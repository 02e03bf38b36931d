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
NONE, TABLET = ":none", ":tablet"
"""In place of a microphone's name. An empty name is the computer's main device, as in a `Station`."""


class _Devices(BaseModel):
    microphone: str = Field(default="", max_length=MAX_NAME_LENGTH)
    loudspeaker: str = Field(default="", max_length=MAX_NAME_LENGTH)

    @property
    def station(self) -> Station | None:
        return None if self.microphone == NONE else Station(**dict(self))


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
        NONE=NONE,
        TABLET=TABLET,
    )


def set_up_by_voice(request: PageRequest) -> Response:
    lesson_servers(request).classroom.set_sound_up()
    return request.redirect("/room")


def choose_devices(request: PageRequest) -> Response:
    """For all the tables at once, so that no choice is lost and two can swap their microphones."""
    classroom, numbers = lesson_servers(request).classroom, lesson_servers(request).lesson.tables
    sent = (number for number in numbers if f"{number}-microphone" in request.fields)
    forms = {number: request.read(_Devices, f"{number}-") for number in sent}
    for microphone in {form.microphone for form in forms.values()} - {NONE, TABLET}:
        sharing = [str(number) for number, form in forms.items() if form.microphone == microphone]
        if len(sharing) > 1:
            raise UserError("room", "same_microphone", numbers=sharing)
    # Only what was changed on the page: a tablet may have joined since it was opened.
    changed = {n: form for n, form in forms.items() if form != request.read(_Devices, f"was.{n}-")}
    classroom.give_stations({n: form.station for n, form in changed.items() if form.microphone != TABLET})
    return request.redirect("/room/sound", texts(request.lang, "room")("saved"))


ROUTES = (
    page("/room/sound", show_sound),
    action("/room/sound", set_up_by_voice),
    action("/room/sound/devices", choose_devices),
)
