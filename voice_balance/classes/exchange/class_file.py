"""The class file: JSON Lines, with the class on the first line and then one game a line. A stored format."""

import base64
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field

from voice_balance.classes.errors import MEGABYTE, ClassError
from voice_balance.classes.exchange import format_1
from voice_balance.classes.exchange.soundness import can_go_on, is_sound, is_sound_record
from voice_balance.rules.refusal import Refusal
from voice_balance.store import clock, saved
from voice_balance.store.codec import decode, encode
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError
from voice_balance.store.merge import games, record
from voice_balance.store.merge.games import Packed
from voice_balance.store.merge.record import ClassRecord
from voice_balance.store.model import Stored
from voice_balance.store.pupils import SchoolClass
from voice_balance.store.saved import Heading
from voice_balance.store.summary import summarise

FORMAT = 3
SUFFIX = ".balance"
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_GAMES = 20_000
MAX_ENTRIES = 5_000_000
_MAX_LINE_LENGTH = 50 * MEGABYTE


class _Stamp(Stored):
    product: Literal["voice-balance"]
    format: int = Field(ge=1)
    games: int = 0
    """How many lines follow, so that a file cut short is noticed."""


class _Cover(_Stamp):
    record: ClassRecord


@dataclass(frozen=True)
class _GameLine:
    heading: Heading
    clock: int
    moves: str


@dataclass(frozen=True)
class ClassFile:
    """Read whole, and found sound."""

    record: ClassRecord
    games: tuple[Packed, ...]


def export(db: Database, school_class: SchoolClass) -> bytes:
    """It never writes a file that is too large to merge. A game that can't be read is left out."""
    lines, entries = [], 0
    for listed in reversed(saved.listed(db, school_class.id)):
        with suppress(StoreError):
            game = games.pack(db, listed.id)
            entries += len(game.unpack().entries)
            lines.append(encode(_GameLine(game.heading, game.clock, base64.b64encode(game.moves).decode())))
    about = record.read(db, school_class.id)
    cover = _Cover(product="voice-balance", format=FORMAT, games=len(lines), record=about).model_dump_json()
    data = "\n".join([cover, *lines, ""]).encode()
    _check_size(len(data), len(lines), entries)
    return data


def read(data: bytes) -> ClassFile:
    _check_size(len(data))
    try:
        lines = _lines(data)
        stamp = _Stamp.model_validate_json(first := next(lines, ""))
        if stamp.format > FORMAT:
            raise ClassError("newer_export")
        _check_size(count=stamp.games)
        is_old = stamp.format == 1
        about = format_1.record(first) if is_old else _Cover.model_validate_json(first).record
        if not is_sound_record(about):
            raise ValueError("an unsound class")
        found = map(format_1.game if is_old else _game, lines)
        counted = (game for _, game in zip(range(stamp.games), found, strict=True))
        return ClassFile(about, tuple(_checked(counted)))
    except (ValueError, OverflowError, Refusal, StoreError, zlib.error) as error:
        raise ClassError("not_an_export") from error


def _game(line: str) -> Packed:
    found = decode(_GameLine, line)
    return Packed(found.heading, found.clock, base64.b64decode(found.moves, validate=True))


def _checked(found: Iterator[Packed]) -> Iterator[Packed]:
    entries = 0
    for packed in found:
        with saved.readable():
            game = saved.parsed(packed.heading, packed.lines())
            if not (
                0 <= packed.clock < clock.LIMIT and is_sound(game) and can_go_on(history := game.history())
            ):
                raise ValueError("an unsound game")
            summary = summarise(history)
        _check_size(entries=(entries := entries + len(game.entries)))
        yield replace(packed, summary=summary)


def _check_size(size: int = 0, count: int = 0, entries: int = 0) -> None:
    if size > MAX_FILE_BYTES or count > MAX_GAMES or entries > MAX_ENTRIES:
        raise ClassError("export_too_large", limit=MAX_FILE_BYTES // MEGABYTE, games=MAX_GAMES)


def _lines(data: bytes) -> Iterator[str]:
    """Forgives what Notepad does to a file: a byte-order mark, and other line ends."""
    file = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig")
    return filter(str.strip, iter(lambda: file.readline(_MAX_LINE_LENGTH), ""))
