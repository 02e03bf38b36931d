"""The play session's store. Saving never raises: what can't be written waits in memory."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.errors import Notice, Notify, trouble
from voice_balance.rules.actions import Cause
from voice_balance.rules.history import Entry
from voice_balance.rules.party import LastPlayers, Party
from voice_balance.rules.setup import Allowance, Setup
from voice_balance.store import database, habits, linking, open_falls, parties, saved, solo_records
from voice_balance.store.backup_files import Backup
from voice_balance.store.connection import GuardedConnection
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError
from voice_balance.store.locks import Claim, is_claimed
from voice_balance.store.saved import Heading, SavedGame

if TYPE_CHECKING:
    from voice_balance.store.pupils import Pupil


@dataclass
class _Held:
    """A game of this copy, whole, so that it can be written again to a new database.

    `party_written` is its party as the table had it at the last write. The stored one may be newer.
    """

    game: SavedGame
    claim: Claim
    row_id: str
    party_written: Party
    over: bool = False
    written: int = 0


class GameStore:
    """For one thread. `notify` is told once of each trouble, and of its end.

    `last_class` is that of the latest game here that had one.
    """

    def __init__(self, folder: Path, notify: Notify) -> None:
        self._folder = folder
        self.last_class: str | None = None
        self._held: dict[str, _Held] = {}  # The current game is last. Those before it are not saved yet.
        self._connection = GuardedConnection(folder, notify, self._write)
        self._connection.save()

    @property
    def offered_backup(self) -> Backup | None:
        """Set once this copy has found the database damaged or gone, until the backup is restored."""
        return self._connection.offered_backup

    def restore_backup(self) -> None:
        self._connection.restore_backup()

    def create(self, lang: str, setup: Setup, party: Party, class_id: str | None = None) -> str:
        game = SavedGame(database.new_id(), lang, setup, party, class_id, database.now(), aside=False)
        self._held[game.id] = _Held(game, Claim(self._folder, game.id), game.id, Party(()))
        self._save()
        return game.id

    def resume(self, game_id: str) -> SavedGame:
        """Claims the game for this copy. Raises if another is playing it, or it can't be read."""
        held = self._hold(game_id)
        held.game = replace(held.game, aside=False)
        self._save()
        return self._as_today(held)

    def append(self, game_id: str, entry: Entry, source: str, over: bool) -> None:
        held = self._hold(game_id)
        game = held.game
        held.game = replace(
            game, entries=(*game.entries, entry), sources=(*game.sources, source), aside=False
        )
        held.over = over
        self._save()
        if over:
            self._connection.want_backup()

    def set_party(self, game_id: str, party: Party) -> None:
        held = self._hold(game_id)
        held.game = replace(held.game, party=party)
        self._save()

    def put_aside(self, game_id: str) -> None:
        held = self._hold(game_id)
        held.game = replace(held.game, aside=True)
        self._save()
        self._connection.want_backup()

    def release(self) -> None:
        """Lets another table take the current game over, if all of it is saved."""
        if self._connection.save():
            for held in self._held.values():
                held.claim.release()
            self._held.clear()

    def load(self, game_id: str) -> SavedGame:
        if game_id in self._held:
            return self._as_today(self._held[game_id])
        with database.reading(self._folder) as db:
            return saved.load(db, game_id)

    def heading(self, game_id: str) -> Heading | None:
        return self._connection.read(lambda db: saved.heading(db, game_id))

    def unfinished(self) -> SavedGame | None:
        """The latest game, if it was broken off and no other copy is playing it."""
        game = self._latest(unfinished=True)
        return game if game and (game.id in self._held or not is_claimed(self._folder, game.id)) else None

    def latest(self) -> SavedGame | None:
        return self.load(list(self._held)[-1]) if self._held else self._latest(unfinished=False)

    def last_players(self) -> LastPlayers | None:
        """Cheaper than `latest`: the first prompt needs to know only that there is one."""
        if self._held:
            held = list(self._held.values())[-1]
            game = held.game
            return lambda: (game.setup, self._party_today(held))
        game_id = self._connection.read(saved.latest_id)

        def players() -> tuple[Setup, Party] | None:
            heading = self.heading(str(game_id))
            return (heading.setup, heading.party) if heading else None

        return players if game_id else None

    def as_enrolled(self, party: Party) -> Party:
        """A pupil may be renamed or erased while their game is open. This is the party as it now is."""
        if not any(person.pupil for person in party.people):
            return party
        return self._connection.read(lambda db: parties.as_enrolled(db, party)) or party

    def habits(self, pupil_id: str) -> str | None:
        return self._connection.read(lambda db: habits.load(db, pupil_id))

    def keep_habits(self, pupil_id: str, value: str) -> None:
        self._connection.change(lambda db: habits.save(db, pupil_id, value))

    def open_fall(self, game_id: str) -> Cause | None:
        return self._connection.read(lambda db: open_falls.load(db, game_id))

    def keep_open_fall(self, game_id: str, cause: Cause | None) -> None:
        self._connection.change(lambda db: open_falls.save(db, game_id, cause))

    def catch_up(self) -> None:
        """Saves what is waiting, and makes a backup in the background if one is due."""
        self._connection.tend()

    def pupil(self, pupil_id: str) -> "Pupil | None":
        """Through the connection that is open anyway, since this is asked at every move."""
        from voice_balance.store import pupils

        return self._connection.read(lambda db: pupils.pupil(db, pupil_id))

    def allowance(self, pupil_id: str) -> Allowance | None:
        from voice_balance.store.journal import PupilPage

        return self._connection.read(lambda db: PupilPage.load(db, pupil_id).allowance)

    def record_of(self, party: Party) -> int:
        """Safe from any thread. A child can play though the record can't be read."""
        with suppress(StoreError), database.reading(self._folder) as db:
            return solo_records.record_of(db, party.people[0])
        return 0

    def close(self) -> Notice | None:
        """What must be told if some moves could never be saved."""
        is_saved = self._connection.close()
        has_lost = not is_saved and any(held.written < len(held.game.entries) for held in self._held.values())
        for held in self._held.values():
            held.claim.release()
        self._held.clear()
        return trouble("store", "never_saved") if has_lost else None

    def _as_today(self, held: _Held) -> SavedGame:
        today = replace(held.game, party=self._party_today(held))
        if held.game.party == held.party_written:
            held.game, held.party_written = today, today.party
        return today

    def _party_today(self, held: _Held) -> Party:
        """The teacher may have said who a player is, or erased them."""
        party = self._connection.read(lambda db: parties.as_enrolled(db, _reconciled(db, held)))
        return party or held.game.party

    def _latest(self, unfinished: bool) -> SavedGame | None:
        try:
            with database.reading(self._folder) as db:
                game_id = saved.latest_id(db, unfinished)
                return saved.load(db, game_id) if game_id else None
        except StoreError as error:
            self._connection.failed_to_read(error)
        return None

    def _hold(self, game_id: str) -> _Held:
        """Makes this the current game."""
        held = self._held.pop(game_id, None)
        if held is None:
            claim = Claim(self._folder, game_id)
            try:
                game = self.load(game_id)
            except StoreError:
                claim.release()
                raise
            held = _Held(game, claim, game_id, game.party, game.history().game.over, len(game.entries))
        self._held[game_id] = held
        return held

    def _save(self) -> None:
        for held in self._held.values():
            self.last_class = held.game.class_id or self.last_class
        if self._connection.save():
            current = list(self._held)[-1:]
            for game_id in [key for key, held in self._held.items() if key not in current or held.game.aside]:
                self._held.pop(game_id).claim.release()

    def _write(self, db: Database) -> None:
        for held in self._held.values():
            with database.transaction(db):
                _write_game(db, held)
            held.written, held.party_written = len(held.game.entries), held.game.party


def _write_game(db: Database, held: _Held) -> None:
    party, old_id = _reconciled(db, held), held.row_id
    if held.game.party != held.party_written or saved.length(db, old_id) is None:
        party = linking.linked(db, party, held.game.class_id)
    if _has_diverged(db, held):
        held.row_id = database.new_id()
    saved.save(db, replace(held.game, id=held.row_id, party=party), at_rest=held.over or held.game.aside)
    if held.row_id != old_id:
        saved.mark_as_version(db, held.row_id, of=old_id)
    saved.mark_played(db, held.row_id)


def _reconciled(db: Database, held: _Held) -> Party:
    stored = parties.stored(db, held.row_id, expected=held.party_written)
    return parties.reconciled(held.game.party, held.party_written, stored)


def _has_diverged(db: Database, held: _Held) -> bool:
    """Whether someone else added to the game while it could not be claimed. Then both versions are kept."""
    if saved.length(db, held.row_id) in (None, held.written):
        return False
    return not saved.continues(held.game, saved.load(db, held.row_id))
