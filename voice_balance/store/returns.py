"""What must be remembered for an erased class to be brought back, and to stay so. Only ids, as notes."""

from voice_balance.store import notes
from voice_balance.store.database import Database

_ALONE, _WITH_THE_CLASS, _BACK = "alone", "with the class", "back"


def note_erasure(db: Database, own_id: str, with_the_class: bool) -> None:
    notes.set_note(db, None, _key(own_id), _WITH_THE_CLASS if with_the_class else _ALONE)


def can_return(db: Database, pupil_id: str, class_id: str) -> bool:
    """One who was erased before their class does not come back with it. Older formats did not tell."""
    pupil, school_class = (notes.note(db, None, _key(each)) for each in (pupil_id, class_id))
    return pupil == _WITH_THE_CLASS or school_class is None


def bring_back(db: Database, own_id: str) -> None:
    db.execute("DELETE FROM erased WHERE id = ?", (own_id,))
    notes.set_note(db, None, _key(own_id), _BACK)


def has_returned(db: Database, own_id: str) -> bool:
    """Then an older backup, in which they are erased, must not erase them again."""
    return notes.note(db, None, _key(own_id)) == _BACK


def _key(own_id: str) -> str:
    return f"erased {own_id}"
