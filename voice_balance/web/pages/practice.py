"""The learn page's practice: who takes part, and the landmarks of their room."""

from pydantic import BaseModel
from starlette.responses import Response

from voice_balance.errors import UserError
from voice_balance.language.texts import texts
from voice_balance.practice import groups
from voice_balance.practice.exercises import ASSESSMENTS
from voice_balance.practice.learner import Group
from voice_balance.practice.menu import EXERCISES, Menu
from voice_balance.rules.compass import SIDES
from voice_balance.store import database, pupils
from voice_balance.web.pages.chosen_class import back_to_learn, chosen_class
from voice_balance.web.requests.page_request import PageRequest, action

TABLE = "table-"


class Wish(BaseModel):
    """`pupil` is a pupil's id, or a table's number after TABLE."""

    exercise: str
    pupil: str = ""


def begin_practice(request: PageRequest) -> Response:
    wish = request.read(Wish)
    if wish.exercise not in (*EXERCISES, *ASSESSMENTS):
        raise UserError("display", "bad_form")
    group = _group(request, wish.pupil)
    request.wait(request.control.begin(lambda language: Menu(language, group, first=wish.exercise)))
    return request.redirect("/")


def choose_landmarks(request: PageRequest) -> Response:
    """All four, or none for the compass."""
    chosen = {side: landmark for side in SIDES if (landmark := request.fields.get(side))}
    if (class_id := chosen_class(request)) is None:
        raise UserError("display", "bad_form")
    if chosen and len(set(chosen.values())) < len(SIDES):
        raise UserError("learn", "four_landmarks")
    with database.writing(request.site.folder) as db:
        if set(chosen.values()) - {*usual_landmarks(request.lang), *groups.landmarks(db, class_id).values()}:
            raise UserError("display", "bad_form")
        groups.choose_landmarks(db, class_id, chosen)
    return back_to_learn(request, "landmarks_saved")


def usual_landmarks(lang: str) -> dict[str, str]:
    """Those that the language can decline, with their names."""
    say = texts(lang, "game")
    keys = (key.removesuffix("_between") for key in say.catalogue.say if key.endswith("_between"))
    return {key: say(f"{key}_name") for key in keys if f"{key}_name" in say}


def _group(request: PageRequest, who: str) -> Group:
    folder, class_id, number = request.site.folder, chosen_class(request), who.removeprefix(TABLE)
    if class_id and who.startswith(TABLE) and number.isdecimal() and len(number) < 4:
        return groups.at_table(folder, class_id, int(number))
    with database.reading(folder) as db:
        pupil = pupils.pupil(db, who) if who else None
    if who and pupil is None:
        raise UserError("display", "bad_form")
    return groups.alone(folder, class_id, pupil)


ROUTES = (action("/learn/practice", begin_practice), action("/learn/landmarks", choose_landmarks))
