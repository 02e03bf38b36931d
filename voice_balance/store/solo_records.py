"""The most pieces that have stood for someone who plays alone."""

from voice_balance.rules.party import Person
from voice_balance.store import names, saved
from voice_balance.store.database import Database


def record_of(db: Database, person: Person) -> int:
    """A pupil is known by id, and a child at home by name."""
    rows = db.execute(
        "SELECT * FROM games WHERE length > 0"
        " AND json_valid(setup) AND json_array_length(setup, '$.colours') = 1"
    )
    games = saved.from_rows(db, rows)
    theirs = (game for game in games if any(_is_the_same(person, each) for each in game.party.people[:1]))
    return max((game.summary.record for game in theirs), default=0)


def _is_the_same(one: Person, other: Person) -> bool:
    if one.pupil and other.pupil:
        return one.pupil == other.pupil
    return names.words_of(one.name or "") == names.words_of(other.name or "")
