"""Saying who played: the unclear names of a class, and the players of any one game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from starlette.responses import Response

from voice_balance.classes import players
from voice_balance.classes.exchange import class_news
from voice_balance.classes.register import class_by_id
from voice_balance.language.texts import texts
from voice_balance.reports import records
from voice_balance.store import database, pupils
from voice_balance.store.database import Database
from voice_balance.store.pupils import SchoolClass
from voice_balance.store.saved import Heading
from voice_balance.store.summary import Summary
from voice_balance.web.requests.page_request import PageRequest, action, page

AT_ONCE = 50
_FIELD = re.compile(r"who\.([0-9a-f]{24})\.(\d{1,2})", re.ASCII)


@dataclass(frozen=True)
class Asked:
    """One list to choose from. `options` are pairs of a value and its label."""

    label: str
    field: str
    options: Sequence[tuple[str, str]]
    chosen: str = ""


def about_game(db: Database, game: Heading, summary: Summary, lang: str) -> list[Asked]:
    """Each list starts with how things stand."""
    own_first = sorted(pupils.classes(db), key=lambda each: each.id != game.class_id)
    words, options = texts(lang, "records"), _options(db, own_first, lang)
    asked = []
    for player, name in enumerate(records.players(game, summary, lang)[: len(game.party.people)]):
        person = game.party.people[player]
        now = dict(options).get(players.GUEST if person.is_guest else person.pupil or "", words("not_known"))
        asked.append(Asked(name, _field(game, player), [("", now), *(o for o in options if o[1] != now)]))
    return asked


def show_unclear(request: PageRequest) -> Response:
    words = texts(request.lang, "records")
    with database.reading(request.site.folder) as db:
        school_class = class_by_id(db, request.path["id"])
        unclear, options = players.unclear(db, school_class.id), _options(db, [school_class], request.lang)
    asked = [
        Asked(
            records.who_is(each, request.lang),
            _field(each.game, each.player),
            [("", words("not_known")), *sorted(options, key=lambda option: option[0] not in each.likely)],
            each.likely[0] if len(each.likely) == 1 and not each.is_renamed else "",
        )
        for each in unclear[:AT_ONCE]
    ]
    return request.render("class/players.html", school_class=school_class, asked=asked)


def answer_for_class(request: PageRequest) -> Response:
    return _answer(request, f"/class/{request.path['id']}/players")


def answer_for_game(request: PageRequest) -> Response:
    return _answer(request, f"/games/{request.path['id']}")


def _answer(request: PageRequest, next_page: str) -> Response:
    given = ((_FIELD.fullmatch(name), value) for name, value in request.fields.items() if value)
    answers = {(field[1], int(field[2])): value for field, value in given if field}
    uncleaned = class_news.of_uncleaned(players.answer(request.site.folder, answers), request.lang)
    return request.redirect(next_page, "\n".join([texts(request.lang, "classes")("saved"), *uncleaned]))


def _field(game: Heading, player: int) -> str:
    return f"who.{game.id}.{player}"


def _options(db: Database, classes: Sequence[SchoolClass], lang: str) -> list[tuple[str, str]]:
    words = texts(lang, "records")
    everyone = [
        (pupil.id, pupil.name if len(classes) == 1 else f"{pupil.name}, {each.name}")
        for each in classes
        for pupil in pupils.pupils(db, each.id)
    ]
    return [*everyone, *((each, words(each)) for each in (players.GUEST, players.NAMELESS))]


ROUTES = (
    page("/class/{id}/players", show_unclear),
    action("/class/{id}/players", answer_for_class),
    action("/games/{id}/players", answer_for_game),
)
