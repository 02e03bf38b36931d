"""Reads a class file of format 1, which counted a pupil's edits and had no clock."""

from pydantic import Field

from voice_balance.classes.names import tidy
from voice_balance.classes.seating.arrangement import Seating
from voice_balance.store import clock, names, notes
from voice_balance.store.codec import decode, encode
from voice_balance.store.drills import DrillResult, Sitting
from voice_balance.store.facts import Fact
from voice_balance.store.merge.games import Packed
from voice_balance.store.merge.record import MAX_PUPILS, ClassRecord, Identity
from voice_balance.store.model import Stored
from voice_balance.store.pupils import EDITABLE, Id, Pupil, SchoolClass
from voice_balance.store.saved import Heading, SavedGame


class _Pupil(Pupil):
    revision: int = Field(default=0, ge=0, lt=2**31)


class _Cover(Stored):
    """`aliases` leads from another computer's id of a pupil to the one used in this file."""

    school_class: SchoolClass
    pupils: tuple[_Pupil, ...] = Field(max_length=MAX_PUPILS)
    aliases: dict[Id, Id] = Field(default={}, max_length=20 * MAX_PUPILS)
    drills: tuple[DrillResult, ...]
    seating: Seating | None


def record(line: str) -> ClassRecord:
    cover = _Cover.model_validate_json(line)
    name = tidy(cover.school_class.name)
    known = {"name": Fact(name, 0)}
    if cover.seating:
        known[notes.SEATING] = Fact(cover.seating.model_dump_json(), clock.reading_at(cover.seating.made))
    return ClassRecord(
        school_class=Identity(
            ids=(cover.school_class.id,), marks=(names.mark(names.class_key(name)),), facts=known
        ),
        pupils=tuple(_identity(pupil, position, cover) for position, pupil in enumerate(cover.pupils)),
        drills=tuple(
            Sitting(result=each, clock=clock.reading_at(each.made) + number)
            for number, each in enumerate(cover.drills)
        ),
    )


def game(line: str) -> Packed:
    whole = decode(SavedGame, line)
    if whole.started.tzinfo is None:
        raise ValueError("a time with no offset")
    lines = list(zip(map(encode, whole.entries), whole.sources, strict=True))
    return Packed.of(decode(Heading, line), clock.reading_at(whole.started), lines, None)


def _identity(pupil: _Pupil, position: int, cover: _Cover) -> Identity:
    values = pupil.model_dump(include=set(EDITABLE), exclude_none=True)
    values |= {"name": tidy(pupil.name), "spoken": tidy(pupil.spoken)}
    own_ids = {each.id for each in cover.pupils}
    aliases = (alias for alias, meant in cover.aliases.items() if meant == pupil.id and alias not in own_ids)
    return Identity(
        ids=(pupil.id, *aliases),
        marks=(names.mark(names.pupil_key(pupil.name)),),
        facts={"position": Fact(position, 0)}
        | {field: Fact(value, pupil.revision) for field, value in values.items()},
    )
