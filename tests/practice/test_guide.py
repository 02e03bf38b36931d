import pytest

from tests.support.pupil import Sitting
from voice_balance.dialogue.activity import Context
from voice_balance.dialogue.effects import Record, StartGame
from voice_balance.language.language import load_language
from voice_balance.practice.guide import Guide
from voice_balance.practice.learner import Group
from voice_balance.practice.menu import Menu
from voice_balance.settings import Settings


@pytest.fixture
def table():
    sitting = Sitting(Menu(load_language("en"), Group(class_id="3B"), first="round"))
    sitting.type("two players", "Ann red", "Bob blue", "yes", "skip", "Ann starts")
    return sitting


def test_the_game_is_saved_as_one_of_the_class(table):
    assert [effect.class_id for effect in table.reply.effects if isinstance(effect, StartGame)] == ["3B"]
    table.say("i rolled two")
    assert [type(effect) for effect in table.reply.effects] == [Record]


def test_prompts_grow_shorter_and_then_stop(table):
    heard = []
    for first, second in [("north", "south"), ("east", "west"), ("north", "south"), ("east", "west")]:
        heard.append(table.say("i rolled two"))
        table.say(f"level two {first}", "i rolled two", f"level two {second}")
    assert all(said.startswith("Two") for said in heard)
    assert "like this: “red, level two north”" in heard[0]
    assert all(
        said.endswith(". Put a piece on, and say where.") and "like" not in said for said in heard[1:3]
    )
    assert "piece" not in heard[3]


def test_a_slip_brings_the_prompts_back_for_that_player_only(table):
    table.type(*["C2", "C4", "B3", "D3"] * 2)
    assert "Count the levels from the top" in table.type("I rolled two", "level five north west")
    assert table.type("north").endswith("Bob next.")
    assert table.type("C4").endswith("Roll the die.")


def test_a_players_first_points_are_explained(table):
    first = table.type("A3", "B3", "D3", "E3", "C3")
    reasons = table.type("why")
    assert reasons in first
    again = table.type("A1", "B3")
    assert table.type("why") not in again


def test_questions_and_talk_get_no_prompt(table):
    assert "Roll" not in table.say("what's the score")
    assert table.say("yes") == ""


def test_the_clock_runs_in_a_guided_game(table):
    table.type("play for ten minutes")
    context = Context("typed", Settings(), roll_die=lambda: 1)
    guide = table.conversation.activity.pass_time(60, context).then
    assert (type(guide), guide.scene().seconds_left) == (Guide, 540)
