"""Erasing pupils, classes and games for good: from the database, its backups and the other files."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from voice_balance.store import (
    backup_files,
    backups,
    database,
    identities,
    linking,
    loose_files,
    parties,
    pupils,
    returns,
    saved,
    table_names,
    unfinished_erasure,
)
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError, explained
from voice_balance.store.locks import Claim, exclusively
from voice_balance.store.merge import matching, record
from voice_balance.store.merge.questions import Questionnaire
from voice_balance.store.merge.record import ClassRecord
from voice_balance.store.table_names import PupilNames

_TRACES = (
    *((table, "id") for table in ("pupils", "classes", "facts", "games")),
    *((table, "pupil_id") for table in ("drills", "habits")),
    ("notes", "class_id"),
    ("entries", "game_id"),
)


@dataclass(frozen=True)
class _Today:
    """What the backups must agree with. `parties` are those of games that have a player with no name."""

    erased: Sequence[str]
    records: Sequence[ClassRecord]
    parties: Sequence[Mapping[str, str]]

    @classmethod
    def of(cls, db: Database) -> "_Today":
        nameless = """SELECT id, party FROM games WHERE instr(party, '"name":null')"""
        return cls(
            _erased_ids(db),
            [record.read(db, each.id) for each in record.classes(db)],
            list(map(dict, db.execute(nameless))),
        )


def erase(folder: Path, ids: Collection[str] = ()) -> list[Path]:
    """Erases these, and finishes what was cut off. Returns the files that could not be cleaned."""
    with explained(folder), exclusively(folder, backups.LOCK, database.WAIT_SECONDS):
        with closing(database.connect(folder)) as db:
            unfinished_erasure.add(folder, *ids)
            doomed = unfinished_erasure.ids(folder)
            gone = _pupils_among(db, doomed)
            their_ids = [each for pupil in gone for each in identities.all_ids(db, pupil.id)]
            # First, while their names are still known.
            uncleaned = loose_files.clean(folder, gone, [*their_ids, *_erased_ids(db)])
            _erase_in(db, doomed)
        uncleaned += clean_backups(folder)
        unfinished_erasure.end(folder)
    return uncleaned


def delete_game(folder: Path, game_id: str) -> list[Path]:
    """Refuses while a table has it open."""
    with database.reading(folder) as db:
        if saved.length(db, game_id) is None:
            raise StoreError("no_such_game")
    claim = Claim(folder, game_id)
    try:
        return erase(folder, [game_id])
    finally:
        claim.release()


def clean_backups(folder: Path) -> list[Path]:
    """Of all that is erased in the database. The caller holds the backups' lock."""
    with database.reading(folder) as db:
        today = _Today.of(db)
    backups.drop_unfinished(folder)
    copies = [backup.path for backup in backup_files.daily(folder) + backup_files.reserved(folder)]
    return [path for path in copies if not _clean(path, today)]


def purge(db: Database, ids: Collection[str]) -> None:
    """Leaves only their ids and marks. A pupil's games stay, for the other players."""
    own_ids = dict.fromkeys(identities.resolve(db, each) for each in ids)
    doomed = [each for each in own_ids if not identities.is_erased(db, each)]
    gone = _pupils_among(db, doomed)
    linking.take_names_away(db, gone, of_classes=doomed)
    with_the_class = {pupil.id for pupil in gone if pupil.class_id in doomed}
    for own_id in dict.fromkeys([*with_the_class, *doomed]):
        returns.note_erasure(db, own_id, with_the_class=own_id in with_the_class)
        db.execute(
            "INSERT INTO erased VALUES (:id, coalesce("
            "(SELECT class_id FROM pupils WHERE id = :id), (SELECT id FROM classes WHERE id = :id)))",
            {"id": own_id},
        )
        for table, column in _TRACES:
            db.execute(f"DELETE FROM {table} WHERE {column} = ?", (own_id,))
        db.execute("UPDATE games SET class_id = NULL WHERE class_id = ?", (own_id,))
        db.execute("DELETE FROM undo")
    for own_id in [*with_the_class, *doomed]:
        parties.follow(db, own_id)


def _pupils_among(db: Database, ids: Collection[str]) -> list[PupilNames]:
    """Those of these ids, and of these classes."""
    return [each for each in table_names.living(db) if each.id in ids or each.class_id in ids]


def _erased_ids(db: Database) -> list[str]:
    rows = db.execute("SELECT id FROM erased").fetchall()
    return [each for (own_id,) in rows for each in identities.all_ids(db, own_id)]


def _erase_in(db: Database, ids: Collection[str]) -> None:
    with database.transaction(db):
        purge(db, ids)
        pupils.show_all(db)
    # Old pages with the name lie in the write-ahead log until it is cut.
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _clean(path: Path, today: _Today) -> bool:
    try:
        with explained(path.parent), closing(database.open_file(path, "mode=rw")) as db:
            database.migrate(db)
            namesakes = [each for now in today.records for each in _under_other_ids(db, now)]
            _erase_in(db, [*today.erased, *namesakes])
            with database.transaction(db):
                # A backup may be older than the day on which a player was found to be that pupil.
                db.executemany(
                    "UPDATE games SET party = :party WHERE id = :id AND party != :party", today.parties
                )
                db.execute("DELETE FROM undo")
    except StoreError:
        return False
    return True


def _under_other_ids(backup: Database, today: ClassRecord) -> Iterator[str]:
    """The class may have been made again since the backup, from the same list."""
    for class_id in matching.own_classes(backup, today, Questionnaire()):
        same = matching.by_name(backup, class_id, today.pupils, Questionnaire())
        yield from (same[each.id] for each in today.pupils if each.is_erased and each.id in same)
