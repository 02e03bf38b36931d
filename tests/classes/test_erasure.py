"""An erased name is in no file; a deleted game stays deleted; an erased class can come back."""

from itertools import count
from shutil import copytree

import numpy as np
import pytest

from tests.support.class_table import class_table
from tests.support.cutting_off import cut_off
from tests.support.damaged_copies import damaged_copies
from tests.support.school import Computer
from voice_balance.classes import players
from voice_balance.classes.exchange import last_deed
from voice_balance.cli.main import main
from voice_balance.hearing.listener import Heard
from voice_balance.store import backup_files, backups, database, erasure, pupils, recovery, saved
from voice_balance.store.errors import StoreError

CLASS = ("Ann Lee", "Bob Ray", "Cara Fox", "Ivy Moss", "Daniel Hill")


@pytest.fixture
def here(tmp_path):
    return Computer(tmp_path / "here", CLASS, "3B")


def back_up_as_of_last_week(computer):
    backups.make(computer.folder)
    latest = backup_files.daily(computer.folder)[0]
    latest.path.rename(latest.path.with_name(f"{latest.number:06} 2026-09-01 1200.sqlite3"))


def lose_and_restore(computer):
    (computer.folder / database.FILE_NAME).write_bytes(b"rubbish" * 100)
    recovery.restore(computer.folder)


def overhear(table, text):
    table.session.change_settings({"keep_utterances": True})
    table.session.hear(Heard(text, (), np.zeros(1600, np.float32)))


@pytest.mark.parametrize(
    ("who", "name", "lines"),
    [
        ("Moss", "Ivy", ["Ivy joins with blue"]),
        ("Moss", "Ivy", ["Ivy joins with blue", "undo"]),
        ("Moss", "Ivy", ["rename Bob to Ivy", "undo"]),
        ("Moss", "Ivy", ["rename Bob to Ivy"]),
        ("Daniel", "Dan", ["Dan joins with blue"]),
    ],
)
def test_a_name_that_was_given_at_the_table_is_erased_though_play_goes_on(here, tmp_path, who, name, lines):
    with class_table(here) as table:
        table.seat("Ann", "Bob", "Cara")
        table.say(*lines, "A1")
        back_up_as_of_last_week(here)
        old_file = here.export()
        assert here.erase(who) == []
        table.say("A2")
        table.lobby.follow_class_list()
        assert name not in table.say("what's the score")
    assert here.files_with(name) == []
    assert name.encode() not in here.export()
    fresh = Computer(tmp_path / "fresh", (), "3B")
    fresh.merge(here.export())
    for each in (here, fresh):
        each.merge(old_file)
        assert (each.files_with(name), each.games_of("Ann")) == ([], 1)


def test_the_home_page_stops_offering_an_erased_name_and_a_deleted_game(here):
    with class_table(here) as table:
        table.seat("Ann", "Ivy")
        table.say("A1")
    with class_table(here) as table:
        table.lobby.go_home()
        assert "Ivy" in table.scene.text
        here.erase("Ivy")
        table.lobby.follow_class_list()
        assert "Ann" in table.scene.text and "Ivy" not in table.scene.text
        erasure.delete_game(here.folder, *here.games)
        table.lobby.follow_class_list()
        assert not table.scene.text


def test_an_old_file_does_not_bring_an_unlinked_name_back(here, tmp_path):
    there = Computer(tmp_path / "there", CLASS, "3B")
    there.unlink(there.add_game(), "Ivy")
    here.erase("Ivy")
    here.merge(there.export())
    assert (here.files_with("Ivy"), here.games_of("Ann")) == ([], 1)


def test_a_namesake_in_another_class_keeps_the_name(here):
    other = Computer(here.folder, ("Ivy Stone", "Zoe Hill", "Eve Park"), "4A")
    game = other.add_game()
    other.unlink(game, "Ivy")
    here.erase("Ivy")
    assert here.read(saved.load, game.id).party.names == ("Ivy", "Zoe", "Eve")


@pytest.mark.parametrize("how", ["as the pupil", "as a name", "with the class"])
def test_a_name_that_is_like_nobodys_is_erased_from_older_backups(here, how):
    with class_table(here) as table:
        table.seat("Ann", "Bob", "Cara")
        table.say("Zoe joins with blue", "A1")
        seat = table.lobby.game_id, 3
    back_up_as_of_last_week(here)
    if how == "with the class":
        erasure.erase(here.folder, [here.school_class.id])
    elif how == "as a name":
        players.answer(here.folder, {seat: players.NAMELESS})
    else:
        here.enrol("Zoe Park")
        players.answer(here.folder, {seat: here.pupil("Zoe").id})
        here.erase("Zoe")
    assert here.files_with("Zoe") == []


def test_utterances_of_her_games_and_any_that_name_her_go_and_the_others_stay(tmp_path):
    here = Computer(tmp_path, ("Иванова Анна", "Петров Борис", "Орлова Вера"))
    with class_table(here, "ru") as table:
        table.seat("Борис", "Вера")
        for text in ("позови аню", "это анне", "банан"):
            overhear(table, text)
        table.seat("Анна", "Борис")
        overhear(table, "привет")
        here.erase("Анна")
        overhear(table, "пока")
    sound, note = sorted((tmp_path / "utterances").iterdir())
    assert (sound.stem, "банан" in note.read_text("utf-8")) == (note.stem, True)


def test_a_damaged_database_loses_her_names_and_keeps_the_rest(here):
    here.add_game()
    backups.make(here.folder)
    path = here.folder / database.FILE_NAME
    path.write_bytes(b"rubbish" + path.read_bytes()[7:])
    recovery.restore(here.folder)
    here.edit("Ivy", name="Iris Stone")
    assert here.erase("Iris") == []
    assert here.files_with("Ivy") == here.files_with("Moss") == []
    assert b"Bob Ray" in damaged_copies(here.folder)[0].read_bytes()


def test_an_erasure_that_is_killed_anywhere_is_finished_at_the_next_start(here, tmp_path, monkeypatch):
    here.unlink(here.add_game(), "Ivy")
    for _ in range(2):
        back_up_as_of_last_week(here)
    ivy, half_done = here.pupil("Ivy").id, 0
    for after in count(0, 41):
        copy = Computer(copytree(here.folder, tmp_path / str(after)), (), "3B")
        if not cut_off(lambda folder=copy.folder: erasure.erase(folder, [ivy]), after):
            break
        half_done += "Ivy Moss" not in copy.names and bool(copy.files_with("Ivy"))
        monkeypatch.setenv("VOICE_BALANCE_HOME", str(copy.folder))
        assert main(["class"]) == 0
        assert copy.files_with("Ivy") == [] or (after == 0 and copy.names == list(CLASS))
    assert half_done > 2


def test_what_an_older_program_left_of_an_erased_pupil_goes_too(tmp_path, monkeypatch):
    here = Computer(tmp_path, ("Ann", "Bob", "Ivy"), "3B")
    game = here.add_game()
    here.erase("Ivy")
    here.unlink(game, "Ivy")
    backups.make(here.folder)
    here.write(lambda db: db.execute("PRAGMA user_version = 2"))
    here.seat()
    monkeypatch.setenv("VOICE_BALANCE_HOME", str(tmp_path))
    assert main(["class"]) == 0
    assert here.files_with("Ivy") == []


def test_a_deleted_game_comes_back_neither_from_a_file_nor_from_a_backup(here):
    deleted, kept = here.add_game(), here.add_game()
    back_up_as_of_last_week(here)
    old_file = here.export()
    erasure.delete_game(here.folder, deleted.id)
    assert here.merge(old_file).games == {"deleted": 1, "known": 1}
    lose_and_restore(here)
    assert (list(here.games), here.games_of("Ann")) == ([kept.id], 1)


def test_only_a_game_that_no_table_has_open_is_deleted(here):
    with class_table(here) as table:
        table.seat("Ann", "Bob")
        table.say("A1")
        game_id = table.lobby.game_id
        for wrong, reason in ((game_id, "in_play"), (here.pupil("Ann").id, "no_such_game")):
            with pytest.raises(StoreError, match=reason):
                erasure.delete_game(here.folder, wrong)
        table.lobby.let_go(game_id)
        erasure.delete_game(here.folder, game_id)
    assert (here.games, here.names) == ({}, list(CLASS))


def test_one_who_arrived_as_erased_does_not_come_back_with_the_class(here, tmp_path):
    old_file = here.export()
    here.erase("Ivy")
    there = Computer(tmp_path / "there", (), "3B")
    there.merge(here.export())
    erasure.erase(there.folder, [there.school_class.id])
    there.merge(old_file, bring_back=True)
    assert (len(there.names), there.files_with("Ivy")) == (4, [])


@pytest.mark.parametrize("listed_there", [(), CLASS])
def test_an_erased_class_comes_back_with_its_results_and_stays(here, tmp_path, listed_there):
    here.add_game()
    here.add_drill("Bob")
    there = Computer(tmp_path / "there", listed_there, "3B")
    there.merge(here.export())
    here.merge(there.export())
    here.erase("Ivy")
    erasure.erase(here.folder, [here.school_class.id])
    back_up_as_of_last_week(here)
    here.merge(there.export(), bring_back=False)
    assert here.read(pupils.classes) == []
    here.merge(there.export(), bring_back=True)
    for _ in range(2):
        assert here.names == [name for name in CLASS if name != "Ivy Moss"]
        assert (here.games_of("Bob"), len(here.progress().drills), here.files_with("Ivy")) == (1, 1, [])
        lose_and_restore(here)


def test_bringing_a_class_back_can_be_undone(here):
    here.add_game()
    old_file = here.export()
    erasure.erase(here.folder, [here.school_class.id])
    here.merge(old_file, bring_back=True)
    back_up_as_of_last_week(here)
    assert last_deed.take_back(here.folder).new_classes == ["3B"]
    assert here.files_with("Bob") == []
    here.merge(old_file, bring_back=True)
    assert here.games_of("Bob") == 1
