"""Whatever went wrong in a game is still so after a restart, and can still be undone."""

import shutil
from pathlib import Path

from tests.support.running import running
from voice_balance.dialogue.protocol import state_report
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.language.wording.commentary import commentary
from voice_balance.language.wording.naming import Naming
from voice_balance.reports.records import score_table
from voice_balance.rules import falls
from voice_balance.rules.actions import Fall, Place
from voice_balance.rules.history import Change, History
from voice_balance.rules.setup import Setup, Terms
from voice_balance.store import database, saved
from voice_balance.store.codec import decode, encode

COMMANDS = (
    Command(Intent.MISSED, Spot.at("A1"), Spot.at("B3"), colours=("blue",)),
    Command(Intent.JOIN, colours=("pink",), names=("Dan",), topic="Ann"),
    Command(Intent.RENAME, names=("Dan", "Daniel")),
    Command(Intent.LEAVE, names=("Bob",)),
    Command(Intent.FALL, names=("Cara",)),
    Command(Intent.CORRECT_FALL),
    Command(Intent.COME_BACK),
    Command(Intent.ROLL, roll=2),
    Command(Intent.ROLLED_AGAIN, roll=3),
    Command(Intent.MINUTES, number=5),
    Command(Intent.BELL),
)


def resume(runner):
    runner.lobby.resume(runner.lobby.last_open())


def state(table):
    return state_report(table.snapshot().scene) | {"seconds_left": None}


def test_each_mishap_is_kept_and_then_undone_and_redone(tmp_path):
    with running(tmp_path) as table:
        table.enter("A3", "B3")
        states = [state(table)]
        for command in COMMANDS:
            assert table.press(command).reply.effects, command
            states.append(state(table))
    with running(tmp_path, resume) as table:
        for expected in reversed(states[1:]):
            assert state(table) == expected
            table.enter("undo")
    with running(tmp_path, resume) as table:
        for expected in states:
            assert state(table) == expected
            table.enter("redo")


def test_the_score_table_of_a_saved_game_has_a_column_for_a_newcomer(tmp_path):
    with running(tmp_path) as table:
        table.enter("C3", "Bob toppled it", "Dan joins with yellow", "Dan plus four")
    with database.reading(tmp_path) as db:
        scores = score_table(saved.load(db, saved.latest_id(db)), "en")
    assert (scores.headings[-1], scores.rows[-1]) == ("Dan", ("Total", 3, -10, 0, 4))


def test_the_clock_goes_on_from_the_last_command():
    history = History(Setup((("red",), ("blue",)), Terms(minutes=10)))
    first = history.plan(Place("C3"))
    second = history.push(first).after_seconds(90).plan(Place("A1"))
    stored = [decode(Change, encode(change)) for change in (first, second)]
    assert History.replay(history.setup, stored).seconds_left == 510


def test_a_game_of_the_first_release_is_told_move_by_move(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "store" / "format-1.sqlite3", tmp_path / database.FILE_NAME)
    with running(tmp_path, lambda runner: runner.lobby.go_home()), database.reading(tmp_path) as db:
        games = [saved.load(db, game.id) for game in saved.listed(db)]
    game = max(games, key=lambda game: len(game.entries))
    lines = commentary(game.history(), Naming(load_language("ru"), game.party, game.setup))
    assert lines[-1].scores == (-20, 8, 13)
    assert all(line.text and bool(line.why) == (line.points > 0) for line in lines if line.number)


def test_a_fall_of_the_first_release_gives_its_piece_back_to_a_new_culprit():
    history = History(Setup((("red",), ("blue",))))
    history = history.push(history.plan(Fall(0, "topple", "C3")))
    assert history.push(falls.correct(history, Fall(1, "topple"))).game.scores == (3, -10)
