"""What the teacher orders from the overview, and what the players' undo does to it."""

import random

import pytest

from tests.support import talk
from tests.support.commands import wait
from voice_balance.dialogue.effects import Record
from voice_balance.rules.history import Change, History
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Terms
from voice_balance.store.codec import decode, encode


def order(table, what):
    now = table.conversation
    table.reply = now.activity.obey(what, now.context("page"))
    table.conversation = now.tell(table.reply)


def game(table):
    return table.conversation.scene().game


@pytest.mark.parametrize(
    ("what", "stands"),
    [
        ("last_round", lambda game: game.last_round),
        ("bell", lambda game: game.last_lap),
        ("more_minutes", lambda game: game.deadline == 900),
    ],
)
def test_a_childs_undo_takes_back_the_move_and_leaves_the_teachers_order(what, stands):
    table = talk.table(terms=Terms(minutes=10))
    table.type("C3", "C2")
    order(table, what)
    assert "blue" in table.type("undo").lower()
    assert (list(table.board), stands(game(table))) == (["C3"], True)
    table.type("undo", "undo")
    assert (table.board, table.reply.refusal, stands(game(table))) == ({}, "nothing_to_undo", True)
    table.type("redo", "redo")
    assert (len(table.board), stands(game(table))) == (2, True)


def test_a_last_round_that_was_called_at_the_table_can_be_undone_there(table):
    table.type("C3", "last round", "undo")
    assert (list(table.board), game(table).last_round) == (["C3"], False)


def test_only_the_teacher_takes_back_the_teachers_ending(table):
    table.type("C3")
    order(table, "stop")
    assert "teacher" in table.type("undo")
    assert game(table).over
    order(table, "take_back")
    assert (game(table).over, list(table.board)) == (False, ["C3"])
    with pytest.raises(Refusal, match="nothing_to_undo"):
        order(table, "take_back")


def test_only_the_teacher_adds_time_after_the_teachers_bell(table):
    table.type("C3")
    order(table, "bell")
    table.type("C2", "five more minutes")
    assert (table.reply.refusal, game(table).last_lap) == ("bell_by_teacher", True)
    order(table, "more_minutes")
    table.type("five more minutes")
    assert table.state["seconds_left"] == 600


def test_a_game_in_which_nobody_moved_is_no_draw(table):
    order(table, "stop")
    assert table.reply.say.startswith("The game has ended before its first move.")
    assert "Ann" not in table.reply.say


def test_more_minutes_put_no_limit_on_a_game_that_has_none(table):
    with pytest.raises(Refusal, match="no_clock"):
        order(table, "more_minutes")


def test_more_minutes_reopen_a_game_that_the_clock_ended_and_outlast_an_undo():
    table = talk.table(terms=Terms(minutes=1))
    table.type("C3", "Ann plus two")
    wait(table, 60)
    table.type("C2", "A1")
    assert game(table).over
    order(table, "more_minutes")
    table.type("undo")
    assert (set(table.board), table.state["seconds_left"]) == ({"C3", "C2"}, 300)


def test_an_order_does_not_start_the_clock():
    table = talk.table(terms=Terms(minutes=10))
    order(table, "more_minutes")
    wait(table, 100)
    assert table.state["seconds_left"] == 900


@pytest.mark.parametrize("seed", range(5))
def test_no_mending_loses_the_last_round_and_the_journal_replays(seed):
    chance, table, journal = random.Random(seed), talk.table(), []
    lines = [
        "undo",
        "undo",
        "redo",
        "C3",
        "B2",
        "A1",
        "three",
        "no, D4",
        "Ann toppled it",
        "no, Bob toppled it",
    ]
    for step in range(40):
        if step == 8:
            order(table, "last_round")
        else:
            table.type(chance.choice(lines))
        journal += [effect.entry for effect in table.reply.effects if isinstance(effect, Record)]
        assert game(table).last_round == (step >= 8)
    stored = [decode(type(entry), encode(entry)) for entry in journal]
    assert History.replay(game(table).setup, stored).game == game(table)
    assert sum(isinstance(entry, Change) and entry.by_teacher for entry in stored) == 1
