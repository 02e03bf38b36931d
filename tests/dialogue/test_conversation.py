import random

import pytest

from tests.support import talk
from tests.support.talk import Talk
from voice_balance.dialogue.effects import Control
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.command import Command, Spot
from voice_balance.language.heard import Fit, Reading
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.session.situation import describe, restore


@pytest.mark.parametrize(
    ("lang", "typed", "question"),
    [
        ("en", "red on levle two nrth", "Did you mean: red on level two north?"),
        ("ru", "жолтый уровень два север", "Может быть, так: жёлтый уровень два север?"),
        ("ru", "ehjdtym ldf ctdth", "Может быть, так: уровень два север?"),
        ("ru", "С2", "Может быть, так: c 2?"),
    ],
)
def test_a_slip_of_the_finger_is_asked_about_and_never_guessed(lang, typed, question):
    table = talk.table(lang, "red,blue" if lang == "en" else "yellow,blue")
    assert table.type(typed) == question
    assert table.board == {}
    table.type({"en": "yes", "ru": "да"}[lang])
    assert list(table.board) == ["C2"]


def test_a_suggestion_that_was_passed_over_is_dropped(table):
    assert table.type("red on levle two nrth", "what a nice day") == "I didn't understand. Say or type: help."
    table.type("yes")
    assert table.board == {}


def test_other_words_altogether_get_no_suggestion():
    setting_up = Talk(Preparation(load_language("ru"), GameActivity), "ru")
    setting_up.type("красный, синий, зелёный, жёлтый", "кто ведёт")
    assert setting_up.events == ["refused"]


def test_a_doubtful_move_waits_for_a_yes(table):
    assert table.say("red level two north", chance=0.5) == "Red, level two north?"
    table.say("no")
    assert table.board == {}
    table.say("red level two north", chance=0.8)
    table.say("yes")
    assert (table.board, table.conversation.source) == ({"C2": ["red"]}, "confirmed")


def test_no_mends_the_doubtful_move_and_not_the_one_before(table):
    table.type("C3")
    table.say("level two north", chance=0.5)
    table.say("no level two south")
    assert table.board == {"C3": ["red"], "C4": ["blue"]}


def test_a_setting_confirms_each_spoken_move_but_no_roll_and_nothing_typed():
    table = talk.table(confirm_moves=True)
    assert table.say("two", "north") == "Red, level two north?"
    table.say("yes")
    table.type("C3")
    assert table.board == {"C2": ["red"], "C3": ["blue"]}


@pytest.mark.parametrize(
    "words", ["тихо", "быстрее", "слушай", "пауза", "да", "нет", "аня", "красный", "дальше"]
)
def test_what_a_teacher_says_all_day_gets_silence(words):
    table = talk.table("ru")
    assert (table.say(words), table.reply.effects) == ("", ())


def test_a_spoken_control_needs_the_wake_word_and_a_typed_one_does_not(table):
    table.say("balance slower")
    assert table.reply.effects == (Control("slower"),)
    table.type("faster")
    assert table.reply.effects == (Control("faster"),)


def test_in_a_pause_only_the_keyboard_and_play_are_heard(table):
    table.say("balance pause", "red in the center", "balance red in the center")
    table.type("A1")
    table.say("balance play", "blue in the center")
    assert table.board == {"A1": ["red"], "C3": ["blue"]}


def test_with_the_wake_word_on_only_an_answer_may_go_without_it():
    table = talk.table(wake_word=True)
    assert table.say("red in the center") == table.say("two") == ""
    table.say("balance level four north east", "two")
    assert table.board == {"E2": ["red"]}


def test_trying_a_command_changes_nothing(table):
    table.type("two")
    fit, north = table.conversation.expectation().fit, Command(Intent.MOVE, Spot(ways=("north",)))
    assert [fit(north), fit(Command(Intent.MOVE, Spot.at("A1")))] == [Fit.EXPECTED, Fit.ILLEGAL]
    assert [fit(Command(Intent.FALL)), fit(Command(Intent.YES))] == [Fit.INCOMPLETE, Fit.UNWANTED]
    assert table.conversation.hear([Reading("north", north)]).reply.say == "Red, level two north. Bob."
    assert table.board == {}


def test_a_situation_comes_back_with_its_open_question(table):
    table.type("C3", "level four north-east")
    assert restore(describe(table.conversation)).type("two").reply.say == table.type("two")


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("seed", range(3))
def test_a_random_conversation_never_fails_and_a_refusal_or_question_changes_nothing(lang, seed):
    chance, language = random.Random(seed), load_language(lang)
    table = (
        Talk(Preparation(language, GameActivity), lang)
        if seed == 0
        else talk.table(lang, "red+yellow,blue+pink" if seed == 1 else None)
    )
    for _ in range(500):
        before = table.state
        words = talk.random_phrase(table.conversation.activity.grammar(), chance).split()
        if chance.random() < 0.2:
            words[chance.randrange(len(words))] = chance.choice(
                ["", "9" * 30, "٣", "{0}", "<b>", "\0", "-1", "ё"]
            )
        chance.choice([table.type, table.say])(" ".join(words))
        if before["activity"] == table.state["activity"] and set(table.events) <= {
            "refused",
            "asked",
            "answered",
        }:
            assert table.state == before


def test_an_open_question_is_not_kept_for_repeat(table):
    said = table.type("two")
    assert table.hear([Reading("on the mumble", Command(Intent.UNCLEAR), chance=0.6)]) == "Where, Ann?"
    assert table.type("repeat") == said
