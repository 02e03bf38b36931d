"""`classroom.json` from run to run. format-1.json is as its release wrote it, with ids to fill in."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.classroom import classroom, eventually, seated_class, stalled, start
from tests.support.command_line import COMMAND, QUIET, run
from voice_balance.classes.seating import arrangement
from voice_balance.classroom.plan import FILE_NAME, Station, load_plan
from voice_balance.classroom.table import ClassTable

FORMAT_1 = Path(__file__).with_name("format-1.json")


def boards(tables):
    return [list(table.ping().scene.game.board.stacks) for table in tables.values()]


@pytest.fixture
def computer(tmp_path):
    """Its lesson of three tables was broken off, and the plan is in format 1."""
    computer = seated_class(tmp_path, 3)
    with classroom(tmp_path) as room:
        for table, cell in zip(start(room, computer).values(), ("A1", "B2", "C3"), strict=True):
            table.enter(cell)
        ids = {f"GAME{number}": game_id for number, game_id in room.lesson.record.now.games.items()}
    text = FORMAT_1.read_text(encoding="utf-8")
    for name, value in (ids | {"CLASS": computer.school_class.id, "PUPIL": computer.pupil("Eve").id}).items():
        text = text.replace(name, value)
    (tmp_path / FILE_NAME).write_text(text, encoding="utf-8")
    return computer


def test_format_1_opens_whole(computer, tmp_path):
    computer.write(arrangement.rotate, computer.school_class.id)
    with classroom(tmp_path) as room:
        assert boards(start(room, computer, resume=True)) == [["A1"], ["B2"], ["C3"]]
        assert [room.table_for(tablet).number for tablet in room.plan.now.tablets] == [3, 2]
        room.lesson.order("pause")
    plan = load_plan(tmp_path)
    assert json.loads((tmp_path / FILE_NAME).read_bytes())["format"] == 2
    assert plan.stations == {
        1: Station(),
        2: Station(microphone="Микрофон (2- USB)", loudspeaker="Динамики (2- USB)"),
    }
    assert (plan.gains, plan.network, plan.tablet_at(3).id) == ({1: -2.5, 2: 2.5}, True, "ab" * 32)


def test_after_a_lesson_that_format_1_ended_its_games_and_tablets_are_still_found(computer, tmp_path):
    ended = json.loads((tmp_path / FILE_NAME).read_bytes()) | {"lesson": None, "games": {}, "network": False}
    (tmp_path / FILE_NAME).write_text(json.dumps(ended))
    with classroom(tmp_path) as room:
        assert boards(start(room, computer, resume=True)) == [["A1"], ["B2"], ["C3"]]
        assert room.plan.now.tablet_at(3)


def test_a_table_whose_game_is_gone_starts_a_new_one(computer, tmp_path):
    game_id = load_plan(tmp_path).lesson_of(computer.school_class.id).games[2]
    computer.write(lambda db: db.execute("DELETE FROM games WHERE id = ?", (game_id,)))
    with classroom(tmp_path) as room:
        assert boards(start(room, computer, resume=True)) == [["A1"], [], ["C3"]]


def test_a_table_that_was_stuck_writes_nothing_into_the_next_lesson(tmp_path, monkeypatch):
    computer = seated_class(tmp_path, 1)
    with classroom(tmp_path) as room:
        table, stuck = start(room, computer)[1], room.lesson.tables[1]
        monkeypatch.setattr(stuck, "wait", lambda: None)
        with stalled(table):
            stuck.control.type("pause")
            start(room, computer)
            before = room.plan.now
        ClassTable.wait(stuck)
        assert (stuck.control.snapshot().conversation.paused, room.plan.now) == (True, before)


def test_a_killed_program_goes_on_as_it_was_and_no_second_game_starts_beside_it():
    home = Path(os.environ["VOICE_BALANCE_HOME"])
    computer = seated_class(home, 2)
    command = [*COMMAND, "class", "serve", "3B", "--lang", "en", *QUIET]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        try:
            print("2: A1", "2: pause", "1: C3", "1: it fell", sep="\n", file=program.stdin, flush=True)
            assert any("Who toppled it?" in line for line in program.stdout)
            eventually(lambda: load_plan(home).lesson_of(computer.school_class.id).tables[2].paused)
            second = run("class", "play", "3B", "--lang", "en", *QUIET)
        finally:
            program.kill()
    assert (second.returncode, "another window" in second.stderr) == (1, True)
    computer.write(arrangement.rotate, computer.school_class.id)
    with classroom(home) as room:
        tables = start(room, computer, resume=True)
        assert boards(tables) == [["C3"], ["A1"]]
        assert "Who toppled it?" in tables[1].snapshot().scene.text
        assert tables[2].snapshot().conversation.paused
