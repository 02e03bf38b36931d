"""format-2/ was written by the last release that knew no gaps. Never make it anew."""

import shutil
from pathlib import Path

import pytest

from tests.support.school import THREE, Computer
from voice_balance.rules import gaps
from voice_balance.rules.actions import Place
from voice_balance.store import database, saved

OLD = Path(__file__).with_name("format-2")


@pytest.fixture
def teacher(folder):
    folder.mkdir()
    shutil.copy(OLD / database.FILE_NAME, folder)
    return Computer(folder, names=())


def assert_whole(computer):
    assert computer.names == list(THREE)
    games = [computer.read(saved.load, game.id).history().game for game in computer.read(saved.listed)]
    assert sorted(list(game.scores) for game in games) == [[0, 0, 0], [5, -3, 0]]


def test_it_is_raised_to_the_new_format_only_by_writing(teacher):
    assert_whole(teacher)
    assert (teacher.folder / database.FILE_NAME).read_bytes() == (OLD / database.FILE_NAME).read_bytes()
    assert teacher.write(database.format_of) == database.FORMAT
    assert_whole(teacher)


def test_its_class_file_merges(tmp_path):
    other = Computer(tmp_path, names=())
    other.merge((OLD / "class.balance").read_bytes())
    assert_whole(other)


def test_a_gap_in_its_game_survives_a_restart_and_travels(teacher, start, told, tmp_path):
    store = start()
    game = store.resume(next(key for key, entries in teacher.games.items() if len(entries) == 1))
    store.append(game.id, gaps.play_on(game.history(), 1, Place("E1"), 5, {}), "spoken", over=False)
    [gap] = start().load(game.id).history().game.gaps
    assert (gap.player, gap.roll, told) == (0, 2, [])
    other = Computer(tmp_path / "other", names=())
    other.merge(teacher.export())
    assert other.games == teacher.games
