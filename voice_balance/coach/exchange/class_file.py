"""The class file: JSON Lines, with the class on the first line and then one game a line. A stored format."""

import codecs
import io
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from pydantic import Field

from voice_balance.coach import seating
from voice_balance.coach.exchange.soundness import is_sound
from voice_balance.coach.roster.errors import MAX_PUPILS, MEGABYTE, RosterError
from voice_balance.coach.seating import Seating
from voice_balance.rules.refusal import Refusal
from voice_balance.store import aliases, drills, pupils, saved
from voice_balance.store.codec import decode, encode
from voice_balance.store.database import Database
from voice_balance.store.drills import DrillResult
from voice_balance.store.pupils import Id, Pupil, Record, SchoolClass
from voice_balance.store.saved import SavedGame

FORMAT = 1
SUFFIX = ".balance"
MAX_FILE_BYTES = 60 * MEGABYTE
_MAX_LINE_LENGTH = 5 * MEGABYTE


class _Stamp(Record):
    product: Literal["voice-balance"]
    format: int = Field(ge=1)


class Cover(_Stamp):
    """`games` tells how many lines follow, so that a file cut short is noticed.

    `aliases` leads from another computer's id of a pupil to the one used in this file.
    """

    school_class: SchoolClass
    pupils: tuple[Pupil, ...] = Field(max_length=MAX_PUPILS)
    aliases: dict[Id, Id] = Field(default={}, max_length=20 * MAX_PUPILS)
    drills: tuple[DrillResult, ...]
    seating: Seating | None
    games: int


def export(db: Database, school_class: SchoolClass) -> bytes:
    everyone, seats = pupils.pupils(db, school_class.id), seating.load(db, school_class.id)
    games = [encode(saved.load(db, game.id)) for game in reversed(saved.listed(db, school_class.id))]
    cover = Cover(
        product="voice-balance",
        format=FORMAT,
        school_class=school_class,
        pupils=tuple(everyone),
        aliases={alias: pupil.id for pupil in everyone for alias in aliases.foreign_ids(db, pupil.id)},
        drills=tuple(result for pupil in everyone for result in drills.results(db, pupil.id)),
        seating=seats if seats.tables else None,
        games=len(games),
    )
    return "\n".join([cover.model_dump_json(), *games, ""]).encode()


def checked_cover(data: bytes) -> Cover:
    """Reads the whole file, one game at a time, and raises unless all of it is sound."""
    if len(data) > MAX_FILE_BYTES:
        raise RosterError("export_too_large", limit=MAX_FILE_BYTES // MEGABYTE)
    try:
        first = next(_lines(data), "")
        if _Stamp.model_validate_json(first).format > FORMAT:
            raise RosterError("newer_export")
        cover, count = Cover.model_validate_json(first), 0
        for count, game in enumerate(games(data), 1):
            if count > cover.games or not is_sound(game):
                raise RosterError("not_an_export")
    except (ValueError, Refusal) as error:
        raise RosterError("not_an_export") from error
    if count != cover.games or len({pupil.id for pupil in cover.pupils}) < len(cover.pupils):
        raise RosterError("not_an_export")
    return cover


def games(data: bytes) -> Iterator[SavedGame]:
    return (decode(SavedGame, line) for line in islice(_lines(data), 1, None))


def _lines(data: bytes) -> Iterator[str]:
    """Forgives what Notepad does to a file: a byte-order mark, UTF-16, and other line ends."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    file = io.TextIOWrapper(io.BytesIO(data), "utf-16" if is_wide else "utf-8-sig")
    return filter(str.strip, iter(lambda: file.readline(_MAX_LINE_LENGTH), ""))
