"""Setting a game up in one form, for those who would rather not be asked step by step."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from http import HTTPStatus
from typing import Literal, get_args

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.dialogue.scene import Scene
from voice_balance.errors import UserError
from voice_balance.game.players import entrant, seat_players
from voice_balance.language.language import Language, load_language
from voice_balance.language.texts import explain, read_data
from voice_balance.language.wording.narration import refusal_words
from voice_balance.rules.compass import SIDES, Side
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import MAX_PLAYERS, Terms
from voice_balance.web.requests.page_request import PageRequest, action, page

Length = Literal["minutes", "rounds", "target", "little", "together"]
USUAL_MINUTES = 20


class Place(BaseModel):
    """One player's part of the form. With nothing in it, nobody sits there."""

    number: int
    name: str | None = None
    colour: str | None = None
    second: str | None = None
    seat: Side | None = None

    @property
    def colours(self) -> list[str]:
        return [colour for colour in (self.colour, self.second) if colour]


class Agreement(BaseModel):
    length: Length = "target"
    minutes: int = 0
    rounds: int = 0
    target: int = 0
    starter: int = Field(default=1, ge=1, le=MAX_PLAYERS)


def show_form(request: PageRequest) -> Response:
    scene = request.control.snapshot().scene
    return _form(request, _players(scene) | _length(scene.game.terms if scene.game else None))


def start(request: PageRequest) -> Response:
    """A refused form comes back as it was sent, since a browser may have posted it without our script."""
    try:
        _start(request)
    except UserError as error:
        return _form(request, request.fields, explain(error, request.lang))
    except Refusal as refusal:
        return _form(request, request.fields, refusal_words(request.control.snapshot().scene.naming, refusal))
    return request.redirect("/")


def _form(request: PageRequest, values: Mapping[str, object], problem: str = "") -> Response:
    lists = read_data(request.lang)["lists"]
    return request.render(
        "new_game.html",
        status=HTTPStatus.BAD_REQUEST if problem else HTTPStatus.OK,
        values=dict(values),
        problem=problem,
        lengths=get_args(Length),
        shades=lists["colour"],
        landmarks=lists["landmark"],
    )


def _players(scene: Scene) -> dict[str, object]:
    """The form starts from the players who are at the table now."""
    naming, game = scene.naming, scene.game
    if naming.setup is None or scene.kind not in ("game", "setup", "offer"):
        return {"player1.colour": naming.colour("red"), "player2.colour": naming.colour("blue")}
    values: dict[str, object] = {str(side): landmark for side, landmark in naming.party.landmarks.items()}
    present = [one for one in game.seating if one not in game.away] if game else naming.setup.players
    for number, player in enumerate(present, 1):
        person, hand = naming.party.people[player], map(naming.colour, naming.setup.colours[player])
        own = {"name": person.name, "seat": person.seat} | dict(zip(("colour", "second"), hand, strict=False))
        values |= {f"player{number}.{name}": value or "" for name, value in own.items()}
    return values


def _length(last: Terms | None) -> dict[str, object]:
    """As in the last game, or else one that fits a lesson."""
    terms = last or Terms(minutes=USUAL_MINUTES)
    scored = "minutes" if terms.minutes else "rounds" if terms.rounds else "target"
    return {
        "length": scored if terms.kind == "scored" else terms.kind,
        "minutes": terms.minutes or USUAL_MINUTES,
        "rounds": terms.rounds or 1,
        "target": terms.target,
    }


def _start(request: PageRequest) -> None:
    language, agreed, places = load_language(request.lang), request.read(Agreement), list(_places(request))
    entrants = [entrant(language, place.name, place.colours) for place in places]
    setup, party = seat_players(language, entrants, _terms(request.settings.terms, agreed))
    numbers = [place.number for place in places]
    if agreed.starter not in numbers:
        raise UserError("display", "no_such_starter", number=agreed.starter)
    # A name that the form came with is still that pupil's, even if a classmate shares it.
    before = {one.name: one.pupil for one in request.control.snapshot().scene.naming.party.people if one.name}
    people = tuple(
        replace(one, seat=place.seat, pupil=before.get(one.name or ""))
        for one, place in zip(party.people, places, strict=True)
    )
    party = replace(party, people=people, landmarks=_landmarks(request, language))
    request.wait(request.control.start_game(replace(setup, starter=numbers.index(agreed.starter)), party))


def _places(request: PageRequest) -> Iterator[Place]:
    for number in range(1, MAX_PLAYERS + 1):
        place = request.read(Place, prefix=f"player{number}.", number=number)
        if place.colours:
            yield place
        elif place.name:
            raise UserError("display", "colour_needed", name=place.name[:MAX_NAME_LENGTH])


def _terms(usual: Terms, agreed: Agreement) -> Terms:
    match agreed.length:
        case "minutes":
            return replace(usual, minutes=agreed.minutes)
        case "rounds":
            return replace(usual, rounds=agreed.rounds)
        case "target":
            return replace(usual, target=agreed.target)
        case "little" | "together":
            return usual.of_kind(agreed.length)


def _landmarks(request: PageRequest, language: Language) -> dict[Side, str]:
    """The usual ones, or any other that these players have already told."""
    told = request.control.snapshot().scene.naming.party.landmarks.values()
    chosen = {side: landmark for side in SIDES if (landmark := request.fields.get(side))}
    if not all(f"{landmark}_name" in language.say or landmark in told for landmark in chosen.values()):
        raise UserError("display", "bad_form")
    if len(set(chosen.values())) < len(chosen):
        raise Refusal("landmark_taken")
    return chosen


ROUTES = (page("/new-game", show_form), action("/new-game", start))
