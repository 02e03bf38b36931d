"""Saved games as rows of the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime

from voice_balance.rules.history import Entry, History
from voice_balance.rules.party import LastCompany, Party, Person
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Setup
from voice_balance.store.aliases import is_erased
from voice_balance.store.codec import decode, encode
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError
from voice_balance.store.summary import Summary, summarise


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


@dataclass(frozen=True)
class _Journal:
    entries: tuple[Entry, ...]


def load(db: Database, game_id: str) -> SavedGame:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise StoreError("no_such_game")
    lines = db.execute(
        "SELECT entry, source FROM entries WHERE game_id = ? ORDER BY number", (game_id,)
    ).fetchall()
    with _readable():
        journal = decode(_Journal, f'{{"entries":[{",".join(line["entry"] for line in lines)}]}}')
        sources = tuple(line["source"] for line in lines)
        game = SavedGame(**vars(_heading(row)), entries=journal.entries, sources=sources)
        summarise(game.history())  # Damage that still parses must show here, not in the middle of play.
    return game


def listed(db: Database, class_id: str | None = None, limit: int = -1, skip: int = 0) -> list[ListedGame]:
    """The games in which anything was done, newest first. One that can't be read is left out."""
    rows = db.execute(
        "SELECT * FROM games WHERE length > 0 AND (:class IS NULL OR class_id = :class)"
        " ORDER BY started DESC, rowid DESC LIMIT :limit OFFSET :skip",
        {"class": class_id, "limit": limit, "skip": skip},
    )
    return [game for row in rows if (game := _listed(db, row))]


def count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM games WHERE length > 0").fetchone()[0])


def latest_id(db: Database, unfinished: bool = False) -> str | None:
    row = db.execute("SELECT * FROM games WHERE played IS NOT NULL ORDER BY played DESC LIMIT 1").fetchone()
    if row is None or (unfinished and (row["summary"] or row["aside"] or not row["length"])):
        return None
    return str(row["id"])


def last_company(db: Database) -> LastCompany | None:
    """The set-up and party of the latest game, decoded only if they are asked for."""
    row = db.execute("SELECT * FROM games WHERE id = ?", (latest_id(db),)).fetchone()

    def company() -> tuple[Setup, Party] | None:
        with suppress(StoreError), _readable():
            heading = _heading(row)
            return heading.setup, heading.party
        return None

    return company if row else None


def length(db: Database, game_id: str) -> int | None:
    """How many entries the game has, if it is here."""
    row = db.execute("SELECT length FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def save(db: Database, game: SavedGame, at_rest: bool) -> None:
    """Writes the heading and the entries that are not there yet. A game `at_rest` gets its summary."""
    known = length(db, game.id) or 0
    db.execute(
        "INSERT INTO games"
        " VALUES (:id, :lang, :setup, :party, :class_id, :started, :length, :aside, NULL, :summary)"
        " ON CONFLICT (id)"
        " DO UPDATE SET party = :party, length = :length, aside = :aside, summary = :summary",
        {
            **vars(game),
            "class_id": game.class_id or _class_of(db, game.party),
            "setup": encode(game.setup),
            "party": encode(_as_enrolled(db, game.party)),
            "started": game.started.isoformat(),
            "length": len(game.entries),
            "summary": encode(summarise(game.history())) if at_rest else None,
        },
    )
    numbers = range(known, len(game.entries))
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?)",
        ((game.id, number, encode(game.entries[number]), game.sources[number]) for number in numbers),
    )


def mark_played(db: Database, game_id: str) -> None:
    db.execute(
        "UPDATE games SET played = (SELECT coalesce(max(played), 0) + 1 FROM games) WHERE id = ?", (game_id,)
    )


def continues(game: SavedGame, earlier: SavedGame) -> bool:
    return game.setup == earlier.setup and game.entries[: len(earlier.entries)] == earlier.entries


def rename(db: Database, pupil_id: str, name: str | None) -> None:
    """Gives the pupil this name in all their games. With None, they are no longer known in them."""
    for game_id, text in db.execute(
        "SELECT id, party FROM games WHERE instr(party, ?)", (pupil_id,)
    ).fetchall():
        with _readable():
            party = decode(Party, text)
        people = (
            Person(name, person.seat, name and pupil_id) if person.pupil == pupil_id else person
            for person in party.people
        )
        db.execute(
            "UPDATE games SET party = ? WHERE id = ?", (encode(replace(party, people=tuple(people))), game_id)
        )


def _as_enrolled(db: Database, party: Party) -> Party:
    """A pupil may be renamed or erased while their game is in play."""

    def today(person: Person) -> Person:
        if person.pupil and is_erased(db, person.pupil):
            return Person(seat=person.seat)
        row = db.execute("SELECT spoken FROM pupils WHERE id = ?", (person.pupil,)).fetchone()
        return replace(person, name=row[0]) if row else person

    return replace(party, people=tuple(map(today, party.people)))


def _class_of(db: Database, party: Party) -> str | None:
    """Pupils who play "the same as last time" still play in their class."""
    rows = (
        db.execute("SELECT class_id FROM pupils WHERE id = ?", (person.pupil,)).fetchone()
        for person in party.people
    )
    return next((str(row[0]) for row in rows if row), None)


def _heading(row: sqlite3.Row) -> Heading:
    setup, party = decode(Setup, row["setup"]), decode(Party, row["party"])
    started = datetime.fromisoformat(row["started"])
    return Heading(row["id"], row["lang"], setup, party, row["class_id"], started, bool(row["aside"]))


def _listed(db: Database, row: sqlite3.Row) -> ListedGame | None:
    try:
        with _readable():
            kept = row["summary"]
            summary = decode(Summary, kept) if kept else summarise(load(db, row["id"]).history())
            return ListedGame(**vars(_heading(row)), summary=summary)
    except StoreError:
        return None


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, IndexError, Refusal) as error:
        raise StoreError("game_unreadable") from error
