"""Saved games as rows of the database."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from voice_balance.rules.history import Entry, History
from voice_balance.rules.party import Party
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Setup
from voice_balance.store import clock, identities, parties
from voice_balance.store.codec import decode, decode_entries, encode
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError
from voice_balance.store.summary import Summary, summarise

Line = tuple[str, str]
"""An entry as JSON, and its source."""


@dataclass(frozen=True)
class Heading:
    """What is known of a game without reading its entries."""

    id: str
    lang: str
    setup: Setup
    party: Party
    class_id: str | None
    started: datetime
    aside: bool


@dataclass(frozen=True)
class SavedGame(Heading):
    """`sources` tells how each of the `entries` came: typed, page, spoken or confirmed."""

    entries: tuple[Entry, ...] = ()
    sources: tuple[str, ...] = ()

    def history(self) -> History:
        return History.replay(self.setup, self.entries)


@dataclass(frozen=True)
class ListedGame(Heading):
    summary: Summary


def load(db: Database, game_id: str) -> SavedGame:
    return with_lines(heading(db, game_id), lines(db, game_id))


def heading(db: Database, game_id: str) -> Heading:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise StoreError("no_such_game")
    with readable():
        return _heading(row)


def lines(db: Database, game_id: str) -> list[Line]:
    rows = db.execute("SELECT entry, source FROM entries WHERE game_id = ? ORDER BY number", (game_id,))
    return [(entry, source) for entry, source in rows]


def with_lines(about: Heading, stored: Sequence[Line]) -> SavedGame:
    with readable():
        game = parsed(about, stored)
        summarise(game.history())  # Damage that still parses must show here, not in the middle of play.
    return game


def parsed(about: Heading, stored: Sequence[Line]) -> SavedGame:
    entries = decode_entries(entry for entry, _ in stored)
    return SavedGame(**vars(about), entries=entries, sources=tuple(source for _, source in stored))


def listed(db: Database, class_id: str | None = None, limit: int = -1, skip: int = 0) -> list[ListedGame]:
    """The games in which anything was done, newest first. One that can't be read is left out."""
    rows = db.execute(
        "SELECT * FROM games WHERE length > 0 AND (:class IS NULL OR class_id = :class)"
        " ORDER BY clock DESC, id DESC LIMIT :limit OFFSET :skip",
        {"class": class_id, "limit": limit, "skip": skip},
    )
    return from_rows(db, rows)


def listed_by_id(db: Database, game_id: str) -> ListedGame | None:
    row = db.execute("SELECT * FROM games WHERE length > 0 AND id = ?", (game_id,)).fetchone()
    return _listed(db, row) if row else None


def from_rows(db: Database, rows: Iterable[sqlite3.Row]) -> list[ListedGame]:
    return [game for row in rows if (game := _listed(db, row))]


def waiting(db: Database, class_id: str) -> list[ListedGame]:
    """Every game of the class that can go on, however old. Newest first."""
    rows = db.execute(
        "SELECT * FROM games WHERE length > 0 AND class_id = ?"
        " AND NOT instr(coalesce(summary, ''), '\"over\":true') ORDER BY clock DESC, id DESC",
        (class_id,),
    )
    return [game for game in from_rows(db, rows) if not game.summary.over]


def count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM games WHERE length > 0").fetchone()[0])


def latest_id(db: Database, unfinished: bool = False) -> str | None:
    row = db.execute("SELECT * FROM games WHERE played IS NOT NULL ORDER BY played DESC LIMIT 1").fetchone()
    if row is None or (unfinished and (row["summary"] or row["aside"] or not row["length"])):
        return None
    return str(row["id"])


def length(db: Database, game_id: str) -> int | None:
    """How many entries the game has, if it is here."""
    row = db.execute("SELECT length FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def save(db: Database, game: SavedGame, at_rest: bool) -> None:
    """Writes the heading and the entries that are not there yet. A game `at_rest` gets its summary."""
    known = length(db, game.id)
    summary = summarise(game.history()) if at_rest else None
    save_heading(db, game, len(game.entries), summary, clock.tick(db) if known is None else 0)
    added = zip(map(encode, game.entries[known:]), game.sources[known:], strict=True)
    add_lines(db, game.id, known or 0, added)


def save_heading(db: Database, game: Heading, entries: int, summary: Summary | None, began: int) -> None:
    """`began` is a reading of the clock. A game that is here keeps its own."""
    party = parties.as_enrolled(db, game.party)
    class_id = game.class_id and identities.resolve(db, game.class_id)
    if class_id and identities.is_erased(db, class_id):
        class_id = None
    db.execute(
        "INSERT INTO games"
        " VALUES (:id, :lang, :setup, :party, :class_id, :started, :length, :aside, NULL, :summary, :clock)"
        " ON CONFLICT (id) DO UPDATE SET setup = :setup, party = :party, length = :length, aside = :aside,"
        " summary = :summary, class_id = coalesce(class_id, :class_id)",
        {
            **vars(game),
            # Pupils who play "the same as last time" still play in their class.
            "class_id": class_id or parties.class_of(db, party),
            "setup": encode(game.setup),
            "party": encode(party),
            "started": game.started.isoformat(),
            "length": entries,
            "summary": summary and encode(summary),
            "clock": began,
        },
    )


def add_lines(db: Database, game_id: str, first: int, added: Iterable[Line]) -> None:
    rows = ((game_id, number, *line) for number, line in enumerate(added, first))
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)


def mark_as_version(db: Database, game_id: str, of: str) -> None:
    """The versions of a game are known by having begun at one reading of the clock."""
    db.execute("UPDATE games SET clock = (SELECT clock FROM games WHERE id = ?) WHERE id = ?", (of, game_id))


def mark_played(db: Database, game_id: str) -> None:
    db.execute(
        "UPDATE games SET played = (SELECT coalesce(max(played), 0) + 1 FROM games) WHERE id = ?", (game_id,)
    )


def continues(game: SavedGame, earlier: SavedGame) -> bool:
    return game.setup == earlier.setup and game.entries[: len(earlier.entries)] == earlier.entries


def _heading(row: sqlite3.Row) -> Heading:
    setup, party = decode(Setup, row["setup"]), decode(Party, row["party"])
    started = datetime.fromisoformat(row["started"])
    return Heading(row["id"], row["lang"], setup, party, row["class_id"], started, bool(row["aside"]))


def _listed(db: Database, row: sqlite3.Row) -> ListedGame | None:
    try:
        with readable():
            kept = row["summary"]
            summary = decode(Summary, kept) if kept else summarise(load(db, row["id"]).history())
            return ListedGame(**vars(_heading(row)), summary=summary)
    except StoreError:
        return None


@contextmanager
def readable() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, IndexError, Refusal) as error:
        raise StoreError("game_unreadable") from error
