"""Who sits where, and with which colours."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, Field, ValidationError, field_validator

from voice_balance.classes import attendance
from voice_balance.classes.errors import MAX_PUPILS
from voice_balance.classes.seating.chosen import Wish, arrange, fitted
from voice_balance.classes.seating.mixing import Tables, propose
from voice_balance.classes.seating.seat import SIDES_FOR, Seat
from voice_balance.errors import UserError
from voice_balance.language.language import load_language
from voice_balance.language.texts import texts
from voice_balance.rules.board import Colour
from voice_balance.rules.compass import Side
from voice_balance.rules.party import Party, Person
from voice_balance.rules.setup import MAX_MINUTES, MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS, Kind, Setup, Terms
from voice_balance.store import notes, pupils
from voice_balance.store.database import Database, now, writing
from voice_balance.store.errors import StoreError
from voice_balance.store.journal import PupilPage
from voice_balance.store.model import Stored
from voice_balance.store.pupils import Pupil

_NOTE = "seating"
_REMEMBERED = 12


class Arrangement(Stored):
    """The teacher's choices, which last from lesson to lesson. `colours` are those of the box.

    With `minutes`, a game is timed, and `rounds` are not counted.
    """

    size: int = Field(default=MAX_PLAYERS, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    rounds: int = Field(default=2, ge=1, le=MAX_ROUNDS)
    minutes: int | None = Field(default=None, ge=1, le=MAX_MINUTES)
    mode: Kind = "scored"
    colours: tuple[Colour, Colour, Colour, Colour] = ("red", "yellow", "green", "blue")

    @field_validator("colours")
    @classmethod
    def _differ(cls, colours: tuple[Colour, ...]) -> tuple[Colour, ...]:
        if len(set(colours)) < len(colours):
            raise ValueError("a colour is repeated")
        return colours


class Place(Stored):
    side: Side
    colours: tuple[Colour, ...] = Field(min_length=1, max_length=2)


def _once_each(tables: Tables) -> Tables:
    """Two records may have been joined since. The later seat stays, as the later of two `places` does."""
    seats = {each: (number, at) for number, table in enumerate(tables) for at, each in enumerate(table)}
    return tuple(
        tuple(each for at, each in enumerate(table) if seats[each] == (number, at))
        for number, table in enumerate(tables)
    )


_SeatedOnce = Annotated[Tables, AfterValidator(_once_each)]


class Chosen(Stored):
    """Seats that the teacher made by hand. `places` are by pupil's id."""

    tables: _SeatedOnce = Field(default=(), max_length=MAX_PUPILS)
    places: Mapping[str, Place] = Field(default={}, max_length=MAX_PUPILS)

    @classmethod
    def of(cls, tables: Sequence[Sequence[Seat]]) -> "Chosen":
        seats = [seat for table in tables for seat in table]
        return cls(
            tables=tuple(tuple(seat.pupil.id for seat in table) for table in tables),
            places={seat.pupil.id: Place(side=seat.side, colours=seat.colours) for seat in seats},
        )


class Seating(Stored):
    """A stored format. It has `places`, by pupil's id, while the class sits as the teacher chose.

    `chosen` are those seats as they were made, with anyone who is absent now. They outlast other seatings.
    """

    arrangement: Arrangement = Field(default_factory=Arrangement)
    tables: _SeatedOnce = Field(default=(), max_length=MAX_PUPILS)
    places: Mapping[str, Place] = Field(default={}, max_length=MAX_PUPILS)
    earlier: tuple[Tables, ...] = Field(default=(), max_length=_REMEMBERED)
    made: AwareDatetime = Field(default_factory=now)
    chosen: Chosen | None = None

    @property
    def last_chosen(self) -> Chosen:
        """Before format 3 they were kept only while in use."""
        return self.chosen or Chosen(tables=self.tables if self.places else (), places=self.places)

    @property
    def present(self) -> set[str]:
        return {pupil_id for table in self.tables for pupil_id in table}

    @property
    def is_todays(self) -> bool:
        return bool(self.tables) and self.made.date() == now().date()


def load(db: Database, class_id: str) -> Seating:
    kept = notes.note(db, class_id, _NOTE)
    return Seating.model_validate_json(kept) if kept else Seating()


def save(db: Database, class_id: str, seating: Seating) -> None:
    notes.set_note(db, class_id, _NOTE, seating.model_dump_json())
    attendance.follow(db, class_id, seating.present)


def take_attendance(folder: Path, class_id: str) -> None:
    """Games can begin even if nothing can be saved, and the tables will say so."""
    with suppress(StoreError), writing(folder) as db:
        attendance.take(db, class_id, load(db, class_id).present)


def seat(db: Database, class_id: str, present: Sequence[str], choices: Mapping[str, object]) -> None:
    """`choices` change the arrangement. On the same day, with the same pupils, nobody has to move.

    Seats that the teacher chose stay from day to day, unless the size of the tables is changed.
    """
    if len(present) < MIN_PLAYERS:
        raise UserError("seats", "too_few_present")
    before = load(db, class_id)
    arrangement = _arranged(before.arrangement, choices)
    after = _today(before).model_copy(update={"arrangement": arrangement})
    keeps_size = arrangement.size == before.arrangement.size
    if keeps_size and before.places:
        after = _as_chosen(db, class_id, after, present)
    elif not (keeps_size and before.is_todays and set(present) == before.present):
        after = _as_proposed(after, present)
    save(db, class_id, after)


def set_terms(db: Database, class_id: str, choices: Mapping[str, object]) -> None:
    """Changes the games to come, and moves nobody."""
    before = load(db, class_id)
    after = before.model_copy(update={"arrangement": _arranged(before.arrangement, choices)})
    present = _still_present(db, class_id, before)
    if before.places and after.arrangement.colours != before.arrangement.colours and present[1:]:
        after = _as_chosen(db, class_id, after, present)
    if after != before:
        save(db, class_id, after)


def keep_chosen(db: Database, class_id: str, tables: Sequence[Sequence[Seat]]) -> None:
    """Seat the class as the teacher has chosen."""
    chosen = Chosen.of(tables)
    save(db, class_id, _today(load(db, class_id)).model_copy(update={**dict(chosen), "chosen": chosen}))


def back_to_chosen(db: Database, class_id: str) -> None:
    before = load(db, class_id)
    present = _still_present(db, class_id, before)
    if len(present) < MIN_PLAYERS:
        raise UserError("seats", "not_seated")
    save(db, class_id, _as_chosen(db, class_id, _today(before), present))


def rotate(db: Database, class_id: str) -> None:
    before = load(db, class_id)
    present = _still_present(db, class_id, before)
    if len(present) < MIN_PLAYERS:
        raise UserError("seats", "not_seated")
    after = _today(before).model_copy(update={"earlier": _with_current(before)})
    save(db, class_id, _as_proposed(after, present))


def seat_in_order(db: Database, class_id: str, best_first: Sequence[str]) -> None:
    """At tables of the same sizes, with the best together. Anyone who is not named comes last."""
    before = _today(load(db, class_id))
    queue = iter(dict.fromkeys(it for it in chain(best_first, *before.tables) if it in before.present))
    tables = tuple(tuple(islice(queue, len(table))) for table in before.tables)
    save(db, class_id, before.model_copy(update={"tables": tables, "places": {}}))


def seat_latecomer(db: Database, class_id: str, pupil_id: str, number: int) -> None:
    """One who was absent: at the table of this number if it has room, and otherwise where there is some."""
    before, tables = load(db, class_id), dict(enumerate(seats(db, class_id), 1))
    pupil = next((each for each in pupils.pupils(db, class_id) if each.id == pupil_id), None)
    wishes = [Wish(each.pupil, at, each.side, each.colours[0]) for at in tables for each in tables[at]]
    if pupil is None or pupil_id in before.present or not wishes:
        return
    present, box = [*(wish.pupil for wish in wishes), pupil], before.arrangement.colours
    if 0 < len(tables.get(number, ())) < MAX_PLAYERS:
        wishes.append(Wish(pupil, number))
    after = Chosen.of(arrange(fitted(wishes, present, MAX_PLAYERS, box), box))
    places = after.places if before.places else {}
    changes = {"tables": after.tables, "places": places, "chosen": before.last_chosen}
    save(db, class_id, before.model_copy(update=changes))


def seats(db: Database, class_id: str) -> list[list[Seat]]:
    """Each table, without anyone erased since. One left too small is empty, so no number changes."""
    seating = load(db, class_id)
    enrolled = {pupil.id: pupil for pupil in pupils.pupils(db, class_id)}
    tables = ([enrolled[each] for each in table if each in enrolled] for table in seating.tables)
    return [_seats(table, seating) if len(table) in SIDES_FOR else [] for table in tables]


def game_at(
    db: Database, class_id: str, number: int, usual: Terms, instead: Arrangement | None = None
) -> tuple[Setup, Party]:
    """A game for the table of this number, from 1, by the teacher's choices or those `instead`."""
    tables, arrangement = seats(db, class_id), instead or load(db, class_id).arrangement
    if not 1 <= number <= len(tables) or not tables[number - 1]:
        raise UserError("seats", "no_such_table" if tables else "not_seated", number=number)
    table = tables[number - 1]
    rounds = None if arrangement.minutes else arrangement.rounds
    terms = replace(usual, rounds=rounds, minutes=arrangement.minutes, finish=Terms.finish)
    people = tuple(Person(seat.pupil.spoken, seat.side, seat.pupil.id) for seat in table)
    allowances = tuple(PupilPage.load(db, seat.pupil.id).allowance for seat in table)
    colours = tuple(seat.colours for seat in table)
    return Setup(colours, terms.of_kind(arrangement.mode), allowances=allowances), Party(people)


def game_alone(db: Database, pupil: Pupil, usual: Terms) -> tuple[Setup, Party]:
    colour, allowance = (
        load(db, pupil.class_id).arrangement.colours[0],
        PupilPage.load(db, pupil.id).allowance,
    )
    setup = Setup(((colour,),), usual.of_kind("together"), allowances=(allowance,))
    return setup, Party((Person(pupil.spoken, pupil=pupil.id),))


def announcement(tables: Sequence[Sequence[Seat]], lang: str) -> list[str]:
    """One paragraph for each table."""
    words = texts(lang, "seats")
    return [
        words("table_aloud", number=number, seats=" ".join(describe(seat, lang) for seat in table))
        for number, table in enumerate(tables, 1)
        if table
    ]


def describe(seat: Seat, lang: str) -> str:
    words = texts(lang, "seats")
    colours = [load_language(lang).colour_word(colour) for colour in seat.colours]
    return words("seat", name=seat.pupil.spoken, side=words(f"side_{seat.side}"), colours=colours)


def _arranged(arrangement: Arrangement, choices: Mapping[str, object]) -> Arrangement:
    try:
        return Arrangement.model_validate({**arrangement.model_dump(), **choices})
    except ValidationError as error:
        raise UserError("seats", f"bad_{error.errors()[0]['loc'][0]}", minutes=MAX_MINUTES) from error


def _seats(table: Sequence[Pupil], seating: Seating) -> list[Seat]:
    if all(pupil.id in seating.places for pupil in table):
        return [Seat(pupil=pupil, **dict(seating.places[pupil.id])) for pupil in table]
    each, box = 2 if len(table) == 2 else 1, seating.arrangement.colours
    return [
        Seat(pupil=pupil, side=side, colours=box[index * each : (index + 1) * each])
        for index, (pupil, side) in enumerate(zip(table, SIDES_FOR[len(table)], strict=True))
    ]


def _with_current(seating: Seating) -> tuple[Tables, ...]:
    return (*seating.earlier, seating.tables)[-_REMEMBERED:]


def _today(seating: Seating) -> Seating:
    """The same seats, made now. Those of another day are remembered."""
    earlier = seating.earlier if seating.is_todays else _with_current(seating)
    return seating.model_copy(update={"earlier": earlier, "made": now(), "chosen": seating.last_chosen})


def _as_proposed(seating: Seating, present: Sequence[str]) -> Seating:
    tables = propose(present, seating.arrangement.size, seating.earlier)
    return seating.model_copy(update={"tables": tables, "places": {}})


def _as_chosen(db: Database, class_id: str, seating: Seating, present: Sequence[str]) -> Seating:
    enrolled, chosen = {pupil.id: pupil for pupil in pupils.pupils(db, class_id)}, seating.last_chosen
    wishes = [
        Wish(enrolled[each], number, place.side, place.colours[0])
        for number, table in enumerate(chosen.tables, 1)
        for each in table
        if each in enrolled and (place := chosen.places.get(each))
    ]
    size, box = seating.arrangement.size, seating.arrangement.colours
    tables = arrange(fitted(wishes, [enrolled[each] for each in present], size, box), box)
    return seating.model_copy(update={**dict(Chosen.of(tables)), "chosen": chosen})


def _still_present(db: Database, class_id: str, seating: Seating) -> list[str]:
    return [pupil.id for pupil in pupils.pupils(db, class_id) if pupil.id in seating.present]
