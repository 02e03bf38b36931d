import pytest

from tests.support import talk
from tests.support.pupil import Sitting
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.practice.learner import Group
from voice_balance.practice.menu import Menu
from voice_balance.rules.setup import Terms


def wait(table, seconds):
    """All that is said meanwhile."""
    said = []
    for _ in range(seconds // 5):
        table.conversation = table.conversation.pass_time(5)
        said += filter(None, [table.conversation.reply.say])
    return said


def after_ten_minutes(**settings):
    table = talk.table(terms=Terms(minutes=30), **settings)
    table.type("C3")
    assert wait(table, 600) == []
    return table


def test_a_rest_waits_for_the_end_of_the_turn_and_stops_the_clock():
    table = after_ten_minutes()
    assert "rest" not in table.type("I rolled two")
    assert "close your eyes" in table.type("north")
    left = table.state["seconds_left"]
    far, hands, over = wait(table, 60)
    assert ("far away" in far, "hands" in hands, over.endswith("Cara's turn.")) == (True, True, True)
    assert table.state["seconds_left"] == left
    assert "rest" not in table.type("A1")


def test_a_table_that_plays_on_is_not_held_up():
    table = after_ten_minutes()
    table.type("A1")
    table.say("green on level two north")
    assert (table.board["C2"], wait(table, 60)) == (["green"], [])


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "my eyes are tired"), ("ru", "перерыв"), ("ru", "глаза устали")]
)
def test_a_child_can_ask_for_one_and_the_clicker_ends_it(lang, words):
    table = talk.table(lang)
    table.say(words)
    assert table.conversation.rest
    assert table.conversation.command(Command(Intent.NEXT), "page").rest is None


def test_an_open_question_is_asked_again_afterwards():
    table = talk.table()
    table.type("C3", "it fell", "my eyes are tired")
    assert "Who toppled it?" in wait(table, 60)[-1]


def test_the_teacher_chooses_the_exercises():
    table = after_ten_minutes(rest_close_eyes=False, rest_look_far=False, rest_text="Stretch like a cat.")
    said = " ".join([table.type("A1"), *wait(table, 60)])
    assert "eyes" not in said
    assert "Stretch like a cat." in said


def test_whoever_closed_their_eyes_is_told_to_open_them_and_may_rest_longer():
    table = talk.table()
    assert "close your eyes" in table.type("I need a break", "my eyes still hurt")
    assert table.type("all better").startswith("Open your eyes. The rest is over.")


def test_with_rests_off_none_comes_unasked_and_none_has_exercises():
    table = after_ten_minutes(rest_minutes=0)
    assert "rest" not in table.type("A1")
    assert table.type("my eyes are tired").endswith("rest quietly.")


def test_a_pause_is_a_rest_too():
    table = after_ten_minutes()
    table.type("pause")
    wait(table, 60)
    assert "rest" not in table.type("play", "A1")


def test_in_a_drill_the_next_question_waits_and_chatter_does_not_answer_it():
    sitting = Sitting(Menu(load_language("en"), Group(), first="level"))
    wait(sitting, 600)
    said = sitting.type(str(sitting.question.answer))
    assert said.startswith("Correct")
    assert "Which level" not in said
    assert sitting.say("two") == ""
    assert wait(sitting, 60)[-1] == f"The rest is over. {sitting.question.text}"
