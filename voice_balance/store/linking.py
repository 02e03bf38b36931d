"""Finds the pupils among players who were given by name, and takes an erased pupil's name away from them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from voice_balance.rules.party import Party, Person
from voice_balance.store import identities, parties, table_names
from voice_balance.store.codec import decode, encode
from voice_balance.store.table_names import PupilNames

# One common name could be anybody's.
_NAMES_THAT_TELL_A_CLASS = 2
_HAS_A_NAME_OF_ITS_OWN = """instr(party, '"pupil":null') OR party GLOB '*"other_names":[[]["n]*'"""


def linked(db: Connection, party: Party, class_id: str | None) -> Party:
    """A name is linked if just one pupil of the game's class bears it. The rest is the teacher's to say."""
    if not any(person.name for person in party.people if not person.is_identified):
        return party
    party, everyone = parties.as_enrolled(db, party), table_names.living(db)
    class_id = identities.resolve(db, class_id) if class_id else parties.class_of(db, party)
    return _linked(party, class_id, everyone)


def link_all(db: Connection) -> None:
    """For games that were stored before names were linked, and before an erasure reached such names."""
    take_names_away(db, table_names.erased(db))
    everyone = table_names.living(db)
    for game_id, class_id, party in with_own_names(db) if everyone else ():
        if (found := _linked(party, class_id, everyone)) != party:
            parties.rewrite(db, game_id, found)


def take_names_away(db: Connection, gone: Sequence[PupilNames], of_classes: Collection[str] = ()) -> None:
    """Those that may be theirs, and every name in the games `of_classes`."""
    everyone = table_names.living(db)
    for game_id, class_id, party in with_own_names(db) if gone or of_classes else ():
        if class_id in of_classes:
            rest = party.with_each(lambda person: Person(seat=person.seat))
        else:
            rest = without_names(party, class_id, gone, everyone)
        if rest != party:
            db.execute("UPDATE games SET party = ? WHERE id = ?", (encode(rest), game_id))


def without_names(
    party: Party, class_id: str | None, gone: Sequence[PupilNames], everyone: Sequence[PupilNames]
) -> Party:
    """In doubt a name goes. It stays where it is known to be someone else's."""

    def kept(name: str | None, person: Person) -> str | None:
        if name is None or not (classes := {each.class_id for each in gone if each.may_be(name)}):
            return name
        bearers = [each for each in everyone if each.may_be(name)]
        if person.pupil:
            is_anothers = any(each.id == person.pupil for each in bearers)
        elif class_id in classes:
            is_anothers = person.is_guest
        else:
            is_anothers = any(each.class_id == class_id for each in bearers)
        return name if is_anothers else None

    return party.with_each(
        lambda person: replace(
            person,
            name=kept(person.name, person),
            other_names=tuple(kept(name, person) for name in person.other_names),
        )
    )


def with_own_names(db: Connection) -> Iterator[tuple[str, str | None, Party]]:
    """The id, class and party of each game in which not every name is a class list's. Newest first."""
    query = f"SELECT id, class_id, party FROM games WHERE {_HAS_A_NAME_OF_ITS_OWN} ORDER BY clock DESC, id"
    for game_id, class_id, text in db.execute(query).fetchall():
        with suppress(ValueError):  # One unreadable game must not hold the others back.
            yield game_id, class_id, decode(Party, text)


def _linked(party: Party, class_id: str | None, everyone: Sequence[PupilNames]) -> Party:
    class_id = class_id or _class_by_names(party, everyone)
    return _among(party, [each for each in everyone if each.class_id == class_id])


def _class_by_names(party: Party, everyone: Sequence[PupilNames]) -> str | None:
    """The only class that has someone for every name."""
    called = [person.name for person in party.people if person.name and not person.is_guest]
    if len(called) < _NAMES_THAT_TELL_A_CLASS:
        return None
    fitting = set.intersection(
        *({each.class_id for each in everyone if each.may_be(name)} for name in called)
    )
    found = _among(party, [each for each in everyone if {each.class_id} == fitting])
    is_told = sum(bool(person.pupil) for person in found.people) >= _NAMES_THAT_TELL_A_CLASS
    return fitting.pop() if is_told else None


def _among(party: Party, classmates: Sequence[PupilNames]) -> Party:
    for player, person in enumerate(party.people):
        if person.name and not person.is_identified:
            playing = {each.pupil for each in party.people}
            bearers = [each for each in classmates if each.id not in playing and each.bears(person.name)]
            if len(bearers) == 1 and bearers[0].answers_to(person.name):
                party = party.with_person(player, person.as_pupil(bearers[0].id, bearers[0].spoken))
    return party
