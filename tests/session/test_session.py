import sqlite3

import pytest

from tests.support.running import Transcript, running
from tests.support.school import Computer
from voice_balance import Engine, Player
from voice_balance.classes.seating import arrangement
from voice_balance.dialogue.events import Noticed
from voice_balance.errors import UserError
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.lessons.opening import open_lesson
from voice_balance.lessons.rules import rules_lesson
from voice_balance.rules.events import Placed
from voice_balance.rules.setup import Terms
from voice_balance.store import database, saved

CENTRE = Command(Intent.MOVE, Spot.at("C3"))


@pytest.fixture
def table(tmp_path):
    with running(tmp_path) as table:
        yield table


def scores(table):
    return table.snapshot().scene.game.scores


def test_a_move_is_on_disk_before_it_is_announced(tmp_path):
    stored = []

    class Witness(Transcript):
        def show(self, heard, reply, scene):
            if reply.has(Placed):
                with database.reading(tmp_path) as db:
                    stored.append(saved.load(db, saved.latest_id(db)).history().game.board.stacks)

    with running(tmp_path, console=Witness()) as table:
        table.enter("red in the centre")
    assert stored == [{"C3": ("red",)}]


def test_what_was_published_never_changes(table):
    before = table.snapshot().conversation
    table.enter("red in the centre")
    assert before.scene().game.board.stacks == {}
    assert before.expectation().fit(CENTRE).name == "EXPECTED"


def test_two_presses_from_one_view_play_one_turn(table):
    seen = table.snapshot().revision
    table.press(CENTRE, seen)
    with pytest.raises(UserError, match="page_was_behind"):
        table.press(CENTRE, seen)
    assert table.snapshot().scene.game.board.stacks == {"C3": ("red",)}


def test_a_yes_left_on_a_page_does_not_answer_a_later_question(table):
    table.enter("C3", "end the game")
    seen = table.snapshot().revision
    table.enter("no", "new game")
    with pytest.raises(UserError, match="page_was_behind"):
        table.press(Command(Intent.YES), seen)
    assert table.snapshot().scene.kind == "game"


def test_a_page_that_is_behind_may_still_ask_and_is_not_put_behind_by_an_answer(table):
    seen = table.snapshot().revision
    table.enter("score")
    table.press(CENTRE, seen)
    assert "Ann" in table.press(Command(Intent.SCORE), seen).reply.say


def test_a_change_of_language_keeps_the_question_who_toppled_it(table):
    table.enter("C3", "it fell")
    assert table.change_settings({"lang": "ru"}).reply.say == "Кто уронил?"
    table.enter("красный")
    assert scores(table) == (-10, 0, 0)


def test_a_lesson_keeps_the_question_who_toppled_it(table, tmp_path):
    asked = table.enter("C3", "it fell")
    table.begin(lambda language: open_lesson(language, rules_lesson(language, Terms()), tmp_path, None, None))
    assert table.snapshot().scene.kind == "lesson"
    assert table.play().reply.say == asked
    table.enter("Ann")
    assert scores(table) == (-10, 0, 0)


def test_after_a_restart_home_offers_the_game_that_waits(tmp_path):
    with running(tmp_path) as table:
        table.enter("C3")
    with running(tmp_path, lambda runner: runner.lobby.go_home()) as table:
        scene = table.snapshot().scene
        assert scene.text == "A game is waiting: Ann, Bob and Cara."
        assert table.press(scene.choices[0].command).scene.game.board.stacks == {"C3": ("red",)}


def test_quitting_with_moves_that_could_not_be_saved_says_so(tmp_path):
    (tmp_path / "data").write_text("in the way")
    with running(tmp_path / "data") as table:
        table.enter("C3")
    assert table.console[-1].events == (Noticed("never_saved"),)


def test_a_pupil_s_own_settings_hold_on_their_turn_and_a_move_opens_no_database(tmp_path, monkeypatch):
    computer = Computer(tmp_path)
    computer.edit("Борис", patience="2")
    computer.seat()
    game = computer.read(arrangement.game_at, computer.school_class.id, 1, Terms())
    with running(tmp_path, lambda runner: runner.lobby.start(*game)) as table:
        patience, opened, connect = [], [], sqlite3.connect
        table.read_aloud("")
        monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: opened.append(a) or connect(*a, **k))
        for cell in ("C3", "A1", "E5"):
            patience.append(table.type(cell).conversation.expectation().settings.patience)
        assert patience == [2, 1, 1]
        assert [path for path, *_ in opened if database.FILE_NAME in str(path)] == []


def test_the_engine_is_brief_once_it_has_said_that_it_will_be():
    engine = Engine("en")
    engine.new([Player("Ann", ["red"]), Player("Bob", ["blue"])])
    engine.text("say less")
    assert engine.text("four").say == "Four."


@pytest.mark.parametrize(("answer", "is_open"), [((), True), (("cancel",), False), (("Bob", "undo"), False)])
def test_a_fall_that_waits_for_its_culprit_outlasts_a_restart(tmp_path, answer, is_open):
    with running(tmp_path) as table:
        table.enter("C3", "it fell", *answer)
    with running(tmp_path, lambda runner: runner.lobby.resume(runner.lobby.last_open())) as table:
        assert ("Who toppled it?" in table.snapshot().scene.text) == is_open
        table.enter("Bob")
        assert scores(table) == ((3, -10, 0) if is_open else (0, 0, 0))
