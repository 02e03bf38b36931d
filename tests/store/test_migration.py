"""format-1/ was made with the first release's commands, on two computers. Never make it anew.

Both added one list, with «Ана» misspelt. The table's computer played a game and changed her settings. The
teacher's merged that, mended her name, erased Лев and began a game. Then the table changed them again.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.school import THREE, Computer
from voice_balance.store import database, migration, recovery, saved

OLD = Path(__file__).with_name("format-1")


@pytest.fixture
def teacher(folder):
    folder.mkdir()
    shutil.copy(OLD / database.FILE_NAME, folder)
    return Computer(folder, names=())


def stored_format(path):
    with closing(sqlite3.connect(path)) as db:
        return database.format_of(db)


def assert_whole(computer):
    assert computer.names == list(THREE)
    assert computer.tables == [["Анна", "Борис", "Вера"]]
    scores = [[share.score for share in game.summary.shares] for game in computer.read(saved.listed)]
    assert scores == [[0, 0, 0], [8, -10, 0, 0]]


def test_reading_leaves_the_file_as_it_was(teacher):
    assert_whole(teacher)
    assert (teacher.folder / database.FILE_NAME).read_bytes() == (OLD / database.FILE_NAME).read_bytes()


def test_the_first_start_migrates_it_to_the_schema_of_a_new_one(teacher, start, told):
    def schema(db):
        tables = db.execute("SELECT type, name FROM sqlite_master WHERE sql NOT NULL").fetchall()
        return {(kind, name, *map(tuple, db.execute(f"PRAGMA table_info({name})"))) for kind, name in tables}

    assert len(start().unfinished().entries) == 2
    assert (stored_format(teacher.folder / database.FILE_NAME), told) == (database.FORMAT, [])
    assert_whole(teacher)
    with closing(database.in_memory()) as new:
        assert teacher.read(schema) == schema(new)


def test_a_migration_that_is_broken_off_changes_nothing(teacher, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(migration, "_drills", lambda _: 1 / 0)
        database.connect(teacher.folder)
    assert stored_format(teacher.folder / database.FILE_NAME) == 1
    assert_whole(teacher)


def test_an_old_file_brings_its_edits_but_not_the_old_name_or_the_erased(teacher):
    merged = teacher.merge((OLD / "table.balance").read_bytes())
    anna = teacher.pupils[0]
    assert (anna.spoken, anna.rate, anna.patience, merged.games) == ("Анна", 0.6, 2, {"known": 1})
    assert_whole(teacher)


def test_the_old_list_adds_no_twin(teacher):
    assert teacher.import_list("Иванова Ана", *THREE[1:]).added == 0


def test_a_migrated_class_travels(teacher, tmp_path):
    other = Computer(tmp_path / "other", names=())
    other.merge(teacher.export())
    assert_whole(other)


def test_an_old_backup_is_restored_and_cleaned_of_an_erased_name(folder):
    (folder / "backups").mkdir(parents=True)
    shutil.copy(OLD / database.FILE_NAME, folder / "backups" / "000001 2020-01-01 1000.sqlite3")
    recovery.restore(folder)
    teacher = Computer(folder, names=())
    assert_whole(teacher)
    assert teacher.erase("Вера") == teacher.files_with("Вера") == []
