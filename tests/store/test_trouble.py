import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path, PureWindowsPath

import pytest

from tests.support.damaged_copies import damaged_copies
from tests.support.saved_games import play, random_entries
from tests.support.school import Computer
from voice_balance.store import backup_files, backups, database, recovery, saved
from voice_balance.store.errors import StoreError

GAME = list(random_entries())
ENTRIES = tuple(entry for entry, _ in GAME)


def finished_game(start):
    store = start()
    game_id = play(store, GAME)
    store.close()
    return game_id


def listed_ids(folder):
    with database.reading(folder) as db:
        return {game.id for game in saved.listed(db)}


@contextmanager
def another_writer(folder):
    with closing(database.connect(folder)) as db, database.transaction(db):
        yield


def test_a_full_disk_is_told_once_and_saving_catches_up(start, told, monkeypatch):
    finished_game(start)
    connect = database.connect

    def connect_to_full_disk(*arguments):
        db = connect(*arguments)
        db.execute("PRAGMA max_page_count = 1")  # SQLite then fails with SQLITE_FULL rather than grow.
        return db

    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", connect_to_full_disk)
        store = start()
        ids = [play(store, GAME), play(store, GAME)]
        store.catch_up()
        assert told == ["unsaved_disk_full"]
    store.catch_up()
    assert told == ["unsaved_disk_full", "caught_up"]
    assert [start().load(game_id).entries for game_id in ids] == [ENTRIES, ENTRIES]


def test_a_folder_that_cannot_be_made_is_told_and_saving_catches_up(start, folder, told):
    folder.write_text("in the way")
    store = start()
    assert store.unfinished() is None
    game_id = play(store, GAME[:9])
    assert store.load(game_id).entries == ENTRIES[:9]
    folder.unlink()
    store.catch_up()
    assert told == ["unsaved_cannot_write", "caught_up"]
    assert start().load(game_id).entries == ENTRIES[:9]


def test_moves_that_were_never_saved_are_told_at_the_end(start, folder, told):
    folder.write_text("in the way")
    store = start()
    play(store, GAME[:2])
    assert (store.close().key, told) == ("never_saved", ["unsaved_cannot_write"])


def test_a_long_write_by_another_copy_only_delays_saving(start, folder, told):
    store = start()
    game_id = play(store, GAME[:2])
    with another_writer(folder):
        play(store, GAME[2:6], game_id)
    store.catch_up()
    assert told == ["unsaved", "caught_up"]
    assert start().load(game_id).entries == ENTRIES[:6]


def test_a_game_that_was_continued_twice_is_kept_twice(start, folder):
    store = start()
    game_id = play(store, GAME[:2])
    with database.writing(folder) as db:
        db.execute("INSERT INTO entries VALUES (?, 2, '{\"type\":\"undo\"}', 'typed')", (game_id,))
        db.execute("UPDATE games SET length = 3")
    play(store, GAME[2:6], game_id)
    assert sorted(len(start().load(each).entries) for each in listed_ids(folder)) == [3, 6]


def test_newer_data_is_left_untouched(start, folder, told):
    finished_game(start)
    path = folder / database.FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = path.read_bytes()
    store = start()
    assert store.unfinished() is None
    play(store, GAME)
    assert store.close().key == "never_saved"
    with pytest.raises(StoreError, match="newer"):
        recovery.restore(folder)
    assert told == ["unsaved_newer"]
    assert path.read_bytes() == before


DAMAGE = {
    "header": lambda data: b"\xff" * 100 + data[100:],
    "schema": lambda data: data.replace(b"CREATE TABLE games", b"CREATE T\xff\xfeLE games"),
    "cut short": lambda data: data[: len(data) // 2],
    "pages": lambda data: data[:4096] + bytes(len(data) - 4096),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_backup_restores_it(start, folder, told, damage):
    old = finished_game(start)
    path = folder / database.FILE_NAME
    damaged = DAMAGE[damage](path.read_bytes())
    path.write_bytes(damaged)
    store = start()
    assert store.unfinished() is None
    assert told == ["set_aside"]
    assert [copy.read_bytes() for copy in damaged_copies(folder)] == [damaged]
    assert store.offered_backup.made <= datetime.now()
    new = play(store, GAME[:3])
    store.restore_backup()
    store.close()
    assert listed_ids(folder) == {old, new}
    assert start().unfinished().id == new
    assert start().load(old).entries == ENTRIES


def test_a_second_damaged_database_does_not_overwrite_the_first(start, folder):
    folder.mkdir()
    for rubbish in (b"first" * 100, b"second" * 100):
        (folder / database.FILE_NAME).write_bytes(rubbish)
        start().close()
    assert [copy.read_bytes()[:5] for copy in damaged_copies(folder)] == [b"first", b"secon"]


def test_damage_deep_in_the_file_is_found_by_the_backup_and_the_game_in_play_survives(start, folder, told):
    old = finished_game(start)
    with database.reading(folder) as db:
        page = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'drills'").fetchone()[0]
    with (folder / database.FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    store = start()
    new = play(store, GAME)
    store.close()
    assert told == ["set_aside"]
    assert listed_ids(folder) == {new}
    recovery.restore(folder)
    assert listed_ids(folder) == {old, new}


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_database_gets_the_offer_too(start, folder, told, lose):
    old = finished_game(start)
    lose(folder / database.FILE_NAME)
    store = start()
    assert told == ["missing"]
    store.restore_backup()
    assert listed_ids(folder) == {old}


def test_a_class_added_after_a_loss_does_not_push_the_backup_out(start, folder):
    old = finished_game(start)
    (folder / database.FILE_NAME).unlink()
    Computer(folder)
    backups.make(folder)
    recovery.restore(folder)
    assert listed_ids(folder) == {old}


def test_a_declined_backup_outlives_later_ones(start, folder):
    old = finished_game(start)
    (folder / database.FILE_NAME).write_bytes(b"rubbish" * 100)
    later = {finished_game(start) for _ in range(2)}
    recovery.restore(folder)
    assert listed_ids(folder) == {old, *later}
    assert recovery.on_offer(folder) is None


def test_a_damaged_backup_gives_way_to_the_one_before(start, folder):
    old = finished_game(start)
    (folder / "backups" / "000009 2030-01-01 1000.sqlite3").write_bytes(b"rubbish" * 100)
    (folder / database.FILE_NAME).write_bytes(b"rubbish" * 100)
    assert recovery.restore(folder).number == 1
    assert listed_ids(folder) == {old}


def test_one_backup_a_day_is_kept_for_seven_days(start, folder):
    finished_game(start)
    for day in range(1, 11):
        newest = backup_files.daily(folder)[0]
        newest.path.rename(newest.path.with_name(f"{newest.number:06} 2020-01-{day:02} 1000.sqlite3"))
        backups.make(folder)
    backups.make(folder)
    assert [backup.made.day for backup in backup_files.daily(folder)[1:]] == [10, 9, 8, 7, 6, 5]


def test_an_unreadable_game_is_told_and_spares_the_others(start, folder, told):
    whole = finished_game(start)
    store = start()
    broken = play(store, GAME[:4])
    store.close()
    with database.writing(folder) as db:
        db.execute("UPDATE entries SET entry = '{\"type\":' WHERE game_id = ?", (broken,))
    assert start().unfinished() is None
    assert told == ["game_unreadable"]
    assert listed_ids(folder) == {whole}


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"C:\Users\Я #1\games", "file:///C:/Users/%D0%AF%20%231/games"),
        (r"\\school\home\games", "file:////school/home/games"),
    ],
)
def test_windows_paths_become_uris_with_no_authority(path, uri):
    class WindowsPath(PureWindowsPath):
        def absolute(self):
            return self

    assert database.uri(WindowsPath(path)) == uri
