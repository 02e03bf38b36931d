"""Keeps the names in games true to the class lists."""

from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from voice_balance.rules.party import Party, Person
from voice_balance.store import identities
from voice_balance.store.codec import decode, encode
from voice_balance.store.errors import StoreError


def as_enrolled(db: Connection, party: Party) -> Party:
    """With today's spoken names. Of an erased pupil only the seat is left."""
    people: list[Person] = []
    for person in party.everyone:
        pupil_id = person.pupil and identities.resolve(db, person.pupil)
        row = db.execute("SELECT spoken FROM pupils WHERE id = ?", (pupil_id,)).fetchone()
        # Two pupils of one game may since have been taken for the same child.
        if pupil_id and (identities.is_erased(db, pupil_id) or any(pupil_id == p.pupil for p in people)):
            people.append(Person(seat=person.seat))
        else:
            is_as_listed = row and not person.other_names  # Not renamed at the table.
            people.append(replace(person, name=row[0] if is_as_listed else person.name, pupil=pupil_id))
    seated = len(party.people)
    return replace(party, people=tuple(people[:seated]), unseated=tuple(people[seated:]))


def class_of(db: Connection, party: Party) -> str | None:
    rows = (
        db.execute("SELECT class_id FROM pupils WHERE id = ?", (person.pupil,)).fetchone()
        for person in party.people
    )
    return next((str(row[0]) for row in rows if row), None)


def stored(db: Connection, game_id: str, expected: Party) -> Party | None:
    """None if the game is not there, or can't be read."""
    row = db.execute("SELECT party FROM games WHERE id = ?", (game_id,)).fetchone()
    with suppress(ValueError):
        # Decoding needs a library that the first moves must not wait for.
        return row and (expected if row[0] == encode(expected) else decode(Party, row[0]))
    return None


def reconciled(ours: Party, before: Party, theirs: Party | None) -> Party:
    """A table and the teacher may both change a party. Whom the table left as `before` is as in `theirs`."""
    people = list(ours.everyone)
    for player, (was, there) in enumerate(zip(before.everyone, (theirs or before).everyone, strict=False)):
        if player < len(people) and replace(people[player], seat=was.seat) == was:
            people[player] = replace(there, seat=people[player].seat)
    return replace(ours, people=tuple(people), unseated=()).for_players(len(ours.people))


def rewrite(db: Connection, game_id: str, party: Party) -> None:
    """The game goes to the class of its pupils, if it has any."""
    db.execute(
        "UPDATE games SET party = ?, class_id = coalesce(?, class_id) WHERE id = ?",
        (encode(as_enrolled(db, party)), class_of(db, party), game_id),
    )


def follow(db: Connection, pupil_id: str) -> None:
    """Brings the games of a pupil who was renamed or erased up to date."""
    rows = db.execute("SELECT id, party FROM games WHERE instr(party, ?)", (pupil_id,)).fetchall()
    for game_id, text in rows:
        try:
            party = decode(Party, text)
        except ValueError as error:
            raise StoreError("game_unreadable") from error
        rewrite(db, game_id, party)
