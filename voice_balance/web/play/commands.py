"""What is pressed or typed on a page goes to the table as the same commands as speech."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Annotated, Literal

from pydantic import BaseModel, Field, field_validator
from starlette.responses import Response

from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.rules.board import Colour
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.rules.setup import Allowance
from voice_balance.session.runner import Outcome
from voice_balance.session.session import Permit
from voice_balance.web.requests.page_request import PageRequest, action
from voice_balance.web.views.choices import find_choice
from voice_balance.web.views.rights import permit, wait_for

CellName = Annotated[str, Field(pattern="^[A-E][1-5]$")]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


class Press(BaseModel):
    """A player is named by a colour, which every player has and none shares. `name` is a new one.

    A roll that `replaces` takes the place of one that stands, as when the wrong die was pressed.
    """

    intent: Intent
    cell: CellName | None = None
    to: CellName | None = None
    colour: Colour | None = None
    roll: int | None = Field(default=None, ge=0, le=9)
    number: int | None = Field(default=None, ge=0, le=999)
    name: Name | None = None
    topic: Name | None = None
    replaces: bool = False
    allowed: Literal["spared", "helped", "by_yes_and_no", "head_start", "nothing"] | None = None

    @field_validator("intent")
    @classmethod
    def _is_for_the_table(cls, intent: Intent) -> Intent:
        if intent in (Intent.QUIT, Intent.VERBOSITY):
            raise ValueError("no button sends it")
        return intent

    @property
    def command(self) -> Command:
        spot, to = (Spot.at(cell) if cell else Spot() for cell in (self.cell, self.to))
        colours = (self.colour,) if self.colour else ()
        names = (" ".join(self.name.split()),) if self.name else ()
        command = Command(self.intent, spot, to, colours, names, self.roll, self.number, self.topic)
        if self.allowed == "nothing":
            return replace(command, withdrawn=frozenset(vars(Allowance())))
        return replace(command, allowed=frozenset({self.allowed} if self.allowed else ()))


class Sight(BaseModel):
    """`seen` is the revision that the page was showing. Without it, a command is for the game as it is."""

    seen: int | None = None


def press(request: PageRequest) -> Response:
    pressed, game = request.read(Press), request.control.snapshot().scene.game
    if pressed.intent == Intent.ROLL and pressed.replaces and game and game.roll:
        pressed = pressed.model_copy(update={"intent": Intent.CORRECT_ROLL})
    return _carry_out(request, partial(request.control.press, pressed.command))


def choose(request: PageRequest) -> Response:
    choice = find_choice(request.control.snapshot().scene, request.fields.get("choice", ""))
    return _carry_out(request, partial(request.control.press, choice.command))


def type_text(request: PageRequest) -> Response:
    return _carry_out(request, partial(request.control.type, request.fields.get("text", ""), "page"))


def hush(request: PageRequest) -> Response:
    """A touch on one pupil's board must not cut short what another is being told."""
    if wait_for(request.control.snapshot().conversation, request.site.viewer) != "turn":
        request.control.hush()
    return Response(status_code=HTTPStatus.NO_CONTENT)


def talk(request: PageRequest) -> Response:
    request.control.talk()
    return Response(status_code=HTTPStatus.NO_CONTENT)


def _carry_out(request: PageRequest, send: Callable[[int | None, Permit], Outcome]) -> Response:
    """The answer itself reaches every open page by its stream. This tells which revision to wait for."""
    after = request.wait(send(request.read(Sight).seen, partial(permit, request.site.viewer)))
    return Response(status_code=HTTPStatus.NO_CONTENT, headers={"X-Revision": str(after.revision)})


ROUTES = (
    action("/press", press),
    action("/choose", choose),
    action("/type", type_text),
    action("/hush", hush),
    action("/talk", talk),
)
