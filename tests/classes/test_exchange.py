import base64
import json
import zlib
from pathlib import Path

import pytest

from tests.support.saved_games import random_entries
from tests.support.school import THREE, Computer
from voice_balance.classes.errors import ClassError
from voice_balance.classes.exchange.class_file import MAX_FILE_BYTES
from voice_balance.errors import UserError
from voice_balance.reports.figures import Totals
from voice_balance.rules.actions import Roll
from voice_balance.rules.history import History, Undo
from voice_balance.store import drills, erasure, saved
from voice_balance.store.games import GameStore


@pytest.fixture
def teacher(tmp_path):
    return Computer(tmp_path / "teacher")


@pytest.fixture
def table(tmp_path, teacher):
    """A table's computer that got the class from the teacher's."""
    computer = Computer(tmp_path / "table", names=())
    computer.merge(teacher.export())
    return computer


def tampered(data, old, new):
    """The last `old` is replaced, in the file's text or else in the moves of its last game."""
    head, found, tail = data.decode().rpartition(old)
    if found:
        return f"{head}{new}{tail}".encode()
    packed = json.loads(data.splitlines()[-1])["moves"].encode()
    head, found, tail = zlib.decompress(base64.b64decode(packed)).decode().rpartition(old)
    assert found
    before, _, after = data.rpartition(packed)
    return before + base64.b64encode(zlib.compress(f"{head}{new}{tail}".encode())) + after


def games_of(computer, name):
    return Totals.of(computer.progress().of(computer.pupil(name)).plays).games


def test_the_class_goes_out_with_its_seats_and_settings(teacher, table):
    teacher.seat(rounds=3)
    teacher.edit("Анна", spoken="Аня", patience="2")
    table.merge(teacher.export())
    assert table.pupils == teacher.pupils
    assert table.tables == [["Аня", "Борис", "Вера"]]


def test_games_and_drills_come_back_and_merging_twice_changes_nothing(teacher, table):
    table.enrol("Ким Лев")
    table.seat()
    game = table.add_game()
    table.add_drill("Лев")
    merged = teacher.merge(table.export())
    assert (merged.changes.added, merged.drills, merged.games) == (["Ким Лев"], 1, {"added": 1})
    assert teacher.read(saved.load, game.id) == game
    once = teacher.dump()
    again = teacher.merge(table.export())
    teacher.merge(teacher.export())
    assert (again.changes.added, again.drills, again.games) == ([], 0, {"known": 1})
    assert teacher.dump() == once


def test_a_list_imported_on_each_computer_is_one_class(teacher, tmp_path):
    other = Computer(tmp_path / "other", THREE[::-1], "3 б")
    other.add_game()
    teacher.merge(other.export())
    teacher.edit("Анна", name="Смирнова Анна")
    other.add_game()
    teacher.merge(other.export())
    assert [pupil.name for pupil in teacher.pupils] == ["Смирнова Анна", *THREE[1:]]
    assert games_of(teacher, "Анна") == 2
    other.merge(teacher.export())
    assert (len(other.pupils), games_of(other, "Смирнова")) == (3, 2)


def test_a_game_continued_next_week_is_updated_and_never_shortened(teacher, table):
    whole = Computer(table.folder.with_name("scratch")).add_game().entries
    game = table.add_game(whole[:6])
    first_week = table.export()
    teacher.merge(first_week)
    table.add_game(whole, game_id=game.id)
    assert teacher.merge(table.export()).games == {"continued": 1}
    assert teacher.merge(first_week).games == {"known": 1}
    assert teacher.read(saved.load, game.id).entries == whole


def test_a_game_continued_in_two_places_is_kept_both_ways_and_counts_once(teacher, table):
    game = table.add_game()
    other = tuple(entry for entry, _ in random_entries(game.setup, seed=1))
    teacher.add_game(other, game_id=game.id)
    assert teacher.merge(table.export()).games == {"forked": 1}
    assert teacher.merge(table.export()).games == {"known": 1}
    table.merge(teacher.export())
    assert teacher.games == table.games
    assert set(teacher.games.values()) == {game.entries, other}
    assert games_of(teacher, "Анна") == games_of(table, "Анна") == 1
    assert Totals.of(teacher.progress().plays) == Totals.of(table.progress().plays)
    [counted] = {play.game_id for play in teacher.progress().plays}
    assert len(teacher.games[counted]) == max(map(len, teacher.games.values()))
    erasure.delete_game(teacher.folder, counted)
    teacher.merge(table.export())
    assert (len(teacher.games), games_of(teacher, "Анна")) == (1, 1)


@pytest.mark.parametrize("stray", [1, 2, 3, 4, 5, 6])
def test_a_stray_undone_roll_does_not_block_a_game(teacher, table, stray):
    game = table.add_game()
    begun = game.entries[:4]
    roll = History.replay(game.setup, begun).plan(Roll(stray))
    teacher.add_game((*begun, roll, Undo()), game_id=game.id)
    assert table.merge(teacher.export()).games == {"known": 1}
    assert teacher.merge(table.export()).games == {"continued": 1}
    assert teacher.games == table.games == {game.id: game.entries}


def test_a_game_that_is_damaged_here_is_mended_by_the_file(teacher, table):
    game = table.add_game()
    teacher.merge(table.export())
    teacher.write(lambda db: db.execute("UPDATE entries SET entry = '{' WHERE number = 3"))
    assert teacher.merge(table.export()).games == {"continued": 1}
    assert teacher.games == {game.id: game.entries}


def test_a_game_that_is_open_here_is_left_until_it_is_closed(teacher, table):
    game = table.add_game()
    teacher.add_game(game.entries[:4], game_id=game.id)
    store = GameStore(teacher.folder, pytest.fail)
    store.resume(game.id)
    assert teacher.merge(table.export()).games == {"in_play": 1}
    store.close()
    assert teacher.merge(table.export()).games == {"continued": 1}


def test_a_drill_that_went_on_is_updated(teacher, table):
    result = table.add_drill("Анна", asked=2, correct=1)
    teacher.merge(table.export())
    table.write(drills.record, result.model_copy(update={"asked": 6, "correct": 5}))
    teacher.merge(table.export())
    assert [(each.asked, each.correct) for each in teacher.progress().drills] == [(6, 5)]


def test_an_erased_pupil_or_class_does_not_come_back(teacher, table):
    table.add_game()
    table.add_drill("Анна")
    erasure.erase(teacher.folder, [teacher.pupil("Анна").id])
    teacher.merge(table.export())
    assert not any("Анна" in line for line in teacher.dump())
    assert games_of(teacher, "Борис") == 1
    erasure.erase(teacher.folder, [teacher.school_class.id])
    with pytest.raises(UserError, match="answer_first"):
        teacher.merge(table.export())


def test_a_file_saved_again_by_notepad_still_merges(teacher, table):
    table.add_game()
    resaved = table.export().decode().replace("\n", "\r\n\r\n").encode("utf-8-sig")
    assert teacher.merge(resaved).games == {"added": 1}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"format":3', '"format":4', "newer_export"),
        ('"games":2', '"games":3', "not_an_export"),
        ('"player":1', '"player":7', "not_an_export"),
        ('"cell":"', '"cell":"Z', "not_an_export"),
        ('"drop":0', '"drop":-1', "not_an_export"),
        ('"games":2', '"games":1', "not_an_export"),
        ('"games":2', '"games":20001', "export_too_large"),
        ("typed {", 'typed {"type":"redo"}\ntyped {', "not_an_export"),
        ('"moves":"', '"moves":"AAAA', "not_an_export"),
        ('"value":"Лев"', '"value":""', "not_an_export"),
        ('"spoken":{', '"shoe":{', "not_an_export"),
        ('"landmarks":{}', '"landmarks":{"north":"a\\nb"}', "not_an_export"),
        ('"lang":"ru"', '"lang":"../ru"', "not_an_export"),
        ('"starter":0', '"starter":9', "not_an_export"),
    ],
)
def test_an_unsound_file_adds_nothing_at_all(teacher, table, old, new, reason):
    table.enrol("Ким Лев")
    table.add_game()
    table.add_game()
    data = tampered(table.export(), old, new)
    before = teacher.dump()
    with pytest.raises(ClassError, match=reason):
        teacher.merge(data)
    assert teacher.dump() == before


@pytest.mark.parametrize("data", [b"", b"[" * 100_000, json.dumps({"pupils": []}).encode(), b"\xff\xfe\x00"])
def test_other_files_are_refused(teacher, data):
    with pytest.raises(ClassError, match="not_an_export"):
        teacher.merge(data)


def test_a_file_past_the_limit_is_refused(teacher):
    with pytest.raises(ClassError, match="export_too_large"):
        teacher.merge(bytes(MAX_FILE_BYTES + 1))


def test_a_file_of_format_1_still_merges(tmp_path):
    data = (Path(__file__).parent / "class_lists" / "format-1.balance").read_bytes()
    merged = Computer(tmp_path, names=()).merge(data)
    assert (merged.school_class.name, len(merged.changes.added), merged.drills, merged.games) == (
        "3Б",
        3,
        1,
        {"added": 2},
    )
