"""The form of a class's page: who is here, and the games' terms. Every button there saves it first."""

from starlette.responses import Response

from voice_balance.classes.seating import arrangement
from voice_balance.classes.seating.arrangement import Seating
from voice_balance.language.texts import texts
from voice_balance.store import database, pupils
from voice_balance.store.database import Database
from voice_balance.web.requests.page_request import PageRequest


def ticked_at_first(db: Database, class_id: str, seating: Seating) -> list[str]:
    """On a new day everyone is taken to be here."""
    everyone = (pupil.id for pupil in pupils.pupils(db, class_id))
    return [each for each in everyone if not seating.is_todays or each in seating.present]


def keep_choices(request: PageRequest, class_id: str, seat_anew: bool = False) -> bool:
    """Whether the class was seated anew: as asked, or since who is here or the tables' size was changed."""
    fields = request.fields
    if "rounds" not in fields and not seat_anew:  # Pressed on another page.
        return False
    choices: dict[str, object] = {name: fields[name] for name in ("size", "rounds", "mode") if name in fields}
    choices |= {"minutes": fields.get("minutes", "").strip() or None, "colours": fields.getlist("colours")}
    with database.writing(request.site.folder) as db:
        before = arrangement.load(db, class_id)
        enrolled = [pupil.id for pupil in pupils.pupils(db, class_id)]
        present = [each for each in enrolled if each in fields.getlist("here")]
        keeps_size = fields.get("size") == str(before.arrangement.size)
        seated = [each for each in enrolled if each in before.present]
        if seat_anew or not keeps_size or present != seated:
            arrangement.seat(db, class_id, present, choices)
            return True
        arrangement.set_terms(db, class_id, choices)
        return False


def seated_anew(request: PageRequest, class_id: str) -> Response:
    """No game starts with seats that the teacher has not seen."""
    return request.redirect(f"/class/{class_id}", texts(request.lang, "seats")("seated_anew"))
