"""Merges games. No move that stands on either computer is ever dropped."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from voice_balance.rules.actions import Roll
from voice_balance.rules.history import Step
from voice_balance.rules.party import Party
from voice_balance.store import clock, identities, saved
from voice_balance.store.codec import decode, encode
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError
from voice_balance.store.locks import is_claimed
from voice_balance.store.saved import Heading, Line, SavedGame
from voice_balance.store.summary import Summary

MAX_UNPACKED_BYTES = 5_000_000

Fate = Literal["added", "continued", "known", "named", "forked", "in_play", "deleted"]
"""A game is `named` if only the other computer knew who some of its players were."""


@dataclass(frozen=True)
class Packed:
    """Small enough to hold thousands at once. `moves` is deflated text: a source and an entry a line."""

    heading: Heading
    clock: int
    moves: bytes
    summary: Summary | None = None

    @classmethod
    def of(cls, heading: Heading, began: int, lines: Sequence[Line], summary: Summary | None) -> "Packed":
        text = "\n".join(f"{source} {entry}" for entry, source in lines)
        return cls(heading, began, zlib.compress(text.encode()), summary)

    def lines(self) -> list[Line]:
        """Raises `zlib.error` or `ValueError` if they are damaged or too many."""
        inflater = zlib.decompressobj()
        text = inflater.decompress(self.moves, MAX_UNPACKED_BYTES).decode()
        if not inflater.eof:
            raise ValueError("the moves are cut short or too long")
        parts = (line.partition(" ") for line in text.split("\n") if line)
        return [(entry, source) for source, _, entry in parts]

    def unpack(self) -> SavedGame:
        return saved.with_lines(self.heading, self.lines())

    def under(self, game_id: str) -> "Packed":
        return replace(self, heading=replace(self.heading, id=game_id))


def pack(db: Database, game_id: str) -> Packed:
    heading = saved.heading(db, game_id)
    began, summary = db.execute("SELECT clock, summary FROM games WHERE id = ?", (game_id,)).fetchone()
    with saved.readable():
        return Packed.of(heading, began, saved.lines(db, game_id), summary and decode(Summary, summary))


def find(db: Database, game_id: str) -> Packed | None:
    return None if saved.length(db, game_id) is None else pack(db, game_id)


def merge(db: Database, folder: Path, theirs: Packed) -> Fate:
    fate, changed = plan(db, folder, theirs, {})
    for game in changed:
        _write(db, game)
    # A game's versions are known by their one clock, but format 1 gave it a reading on each computer.
    clock.witness(db, theirs.clock)
    db.execute(
        "UPDATE games SET clock = :clock WHERE id = :id AND clock < :clock",
        {"id": theirs.heading.id, "clock": theirs.clock},
    )
    return fate


def plan(
    db: Database, folder: Path, theirs: Packed, planned: Mapping[str, Packed]
) -> tuple[Fate, list[Packed]]:
    """What becomes of a game, and the games to write for that. Those `planned` count as written."""
    if identities.is_erased(db, theirs.heading.id):
        return "deleted", []
    try:
        own = planned.get(theirs.heading.id) or find(db, theirs.heading.id)
        if own is None:
            return "added", [theirs]
        if own.moves == theirs.moves:
            return _named(own, theirs)
        ours = own.unpack()
    except StoreError:  # Ours is damaged, and theirs mends it.
        return "continued", [theirs]
    other = theirs.unpack()
    if _replaces(ours, other):
        return _named(own, theirs)
    if is_claimed(folder, ours.id):
        return "in_play", []
    if _replaces(other, ours):
        party = _with_identities(other.party, known=ours.party)
        return "continued", [replace(theirs, heading=replace(theirs.heading, party=party))]
    # Every computer must give the same version the same new id.
    step, our_step = next((a, b) for a, b in zip_longest(_texts(other), _texts(ours), fillvalue="") if a != b)
    stays, leaves = (own, theirs) if our_step < step else (theirs, own)
    new_id = hashlib.sha256(f"{ours.id} {max(step, our_step)}".encode()).hexdigest()[:24]
    version = replace(leaves.under(new_id), clock=max(own.clock, theirs.clock))
    fate, changed = plan(db, folder, version, planned)
    if stays is own or fate in ("in_play", "deleted"):
        return "forked" if fate == "added" else fate, changed
    return "forked", [*changed, theirs]


def _replaces(game: SavedGame, other: SavedGame) -> bool:
    """Whether it goes on from the other, or has every move that stands in it: a stray roll is no move."""
    if saved.continues(game, other) or saved.continues(other, game):
        return len(game.entries) >= len(other.entries)
    ours, theirs = _standing(game), _standing(other)
    if game.setup != other.setup or ours[: len(theirs)] != theirs:
        return False
    return len(ours) > len(theirs) or list(map(encode, game.entries)) > list(map(encode, other.entries))


def _standing(game: SavedGame) -> list[Step]:
    steps = [moment.step for moment in game.history().moments()][::-1]
    while steps and isinstance(steps[-1].action, Roll):
        steps.pop()
    return steps


def _texts(game: SavedGame) -> Iterator[str]:
    """Each tells a step with all that came before it."""
    digest = hashlib.sha256()
    for part in (game.setup, *_standing(game)):
        digest.update(encode(part).encode())
        yield digest.hexdigest()


def _named(own: Packed, theirs: Packed) -> tuple[Fate, list[Packed]]:
    party = _with_identities(own.heading.party, known=theirs.heading.party)
    if party == own.heading.party:
        return "known", []
    return "named", [replace(own, heading=replace(own.heading, party=party))]


def _with_identities(party: Party, known: Party) -> Party:
    """A player who was identified on only one computer, or erased on only one, stays known."""
    for player, (person, there) in enumerate(zip(party.people, known.people, strict=False)):
        is_news = there.pupil not in {each.pupil for each in party.people} if there.pupil else person.name
        if there.is_identified and not person.is_identified and is_news:
            party = party.with_person(player, there)
    return party


def _write(db: Database, game: Packed) -> None:
    game_id, lines = game.heading.id, game.lines()
    db.execute("DELETE FROM entries WHERE game_id = ?", (game_id,))
    clock.witness(db, game.clock)
    saved.save_heading(db, game.heading, len(lines), game.summary, game.clock)
    saved.add_lines(db, game_id, 0, lines)
