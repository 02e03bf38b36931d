"""What a pupil's own tablet may do."""

import random
from dataclasses import replace

import pytest

from tests.support import talk
from voice_balance.errors import UserError
from voice_balance.rules.actions import Place, Roll, Skip
from voice_balance.web.views import rights
from voice_balance.web.views.viewer import Viewer

BOB = Viewer(one_table=True, own_look=True, pupil="Bob")
TABLES_OWN = Viewer(one_table=True, own_look=True)


def table_after(*lines):
    table = talk.table()
    game = table.conversation.activity
    people = tuple(replace(one, pupil=one.name) for one in game.party.people)
    table.begin(replace(game, party=replace(game.party, people=people)))
    table.type("repeat", *lines)
    return table


def is_taken(table, line, viewer=BOB):
    after = table.conversation.type(line, "page")
    try:
        rights.permit(viewer, table.conversation, after)
    except UserError:
        return False
    table.conversation = after
    return True


@pytest.mark.parametrize(
    ("before", "lines"),
    [
        ([], ["score", "check the board", "Balance, hush"]),
        (["C3"], ["two", "no, I rolled three", "undo", "roll for me", "undo", "hint", "skip"]),
        (["C3"], ["level four north-east", "one o'clock", "undo"]),
        (["C3"], ["two", "north", "undo", "undo"]),
        (["C3", "two", "five", "green E1", "C3"], ["blue C2"]),
        (["C3", "the bell"], ["C2", "undo"]),
    ],
)
def test_a_pupil_plays_and_takes_back_their_own_turn_and_may_always_ask(before, lines):
    table = table_after(*before)
    assert [line for line in lines if not is_taken(table, line)] == []


@pytest.mark.parametrize("before", [[], ["C3"], ["C3", "C2"], ["C3", "C2", "two"]])
@pytest.mark.parametrize(
    "line",
    [
        "add fifty points to Bob",
        "Ann toppled it",
        "it fell",
        "Ann has left",
        "Dan joins with yellow",
        "stop the game",
        "new game",
        "the bell",
        "last round",
        "five more minutes",
        "Balance, pause",
        "quit",
    ],
)
def test_the_rest_is_for_the_table(before, line):
    assert not is_taken(table_after(*before), line)
    assert is_taken(table_after(*before), line, TABLES_OWN)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ([], "C3"),
        ([], "two"),
        ([], "skip"),
        (["C3"], "undo"),
        (["C3"], "no, level two south"),
        (["C3", "undo"], "redo"),
        (["C3", "C2", "two"], "undo"),
        (["C3", "Bob toppled it"], "undo"),
        (["C3", "it fell"], "Ann"),
        (["C3", "it fell"], "cancel"),
        (["C3", "it fell"], "undo"),
        (["C3", "stop the game"], "yes"),
        (["stop the game", "yes"], "new game"),
    ],
)
def test_anothers_move_and_the_tables_questions_are_not_a_pupils(before, line):
    assert not is_taken(table_after(*before), line)


def test_no_tablet_plays_in_a_pause_however_it_is_put():
    table = table_after("C3", "Balance, pause")
    assert not any(is_taken(table, line, TABLES_OWN) for line in ("C2", "undo", "it fell", "skip"))
    assert is_taken(table, "score", TABLES_OWN)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_a_pupil_types_the_others_steps_stand(seed):
    def others_steps():
        steps = (moment.step for moment in table.conversation.scene().history.moments())
        return [
            it
            for it in steps
            if not (isinstance(it.action, Roll | Place | Skip) and it.events[0].player == 1)
        ]

    chance, table, taken = random.Random(seed), table_after("C3"), 0
    for _ in range(150):
        if chance.random() < 0.2:
            table.type(chance.choice("ABCDE") + chance.choice("12345"))
        before = others_steps()
        taken += is_taken(table, talk.random_phrase(table.conversation.activity.grammar(), chance))
        assert others_steps() == before
    assert taken > 10
