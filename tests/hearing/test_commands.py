"""What is meant for the product is carried out as it was said."""

import numpy as np
import pytest
import soxr

from tests.support.listening import Players
from tests.support.speech import RATE, recording, speech
from tests.support.talk import Talk, table
from tests.support.wordings import YES
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import load_language


@pytest.mark.parametrize(
    ("lang", "words", "event"),
    [
        ("en", "red on level two, north", "placed C2"),
        ("en", "red, level three, south-east", "placed D4"),
        ("en", "red on level four, two o'clock", "placed E2"),
        ("en", "red on level four, east-north-east", "placed E2"),
        ("en", "red in the centre", "placed C3"),
        ("en", "red, row two, column three", "placed C2"),
        ("en", "level five, top left", "placed A1"),
        ("en", "I rolled a four", "rolled 4"),
        ("en", "four", "rolled 4"),
        ("en", "well, four", "rolled 4"),
        ("en", "five, five", "rolled 5"),
        ("en", "what's the score", "answered score"),
        ("en", "Balance, slower", "answered slower"),
        ("ru", "красный на уровень два, север", "placed C2"),
        ("ru", "красную на третий уровень, юго-восток", "placed D4"),
        ("ru", "уровень четыре, один час", "placed D1"),
        ("ru", "в серединку", "placed C3"),
        ("ru", "левый верхний угол", "placed A1"),
        ("ru", "выпала четвёрка", "rolled 4"),
        ("ru", "четыре", "rolled 4"),
        ("ru", "ну, четыре", "rolled 4"),
        ("ru", "пять, пять", "rolled 5"),
        ("ru", "чей ход", "answered turn"),
        ("ru", "чего", "answered repeat"),
        ("ru", "Баланс, пауза", "answered pause"),
    ],
)
def test_a_command_is_carried_out(lang, words, event):
    assert Players(lang).say(words) == [event]


@pytest.mark.parametrize(
    ("lang", "parts"),
    [
        ("en", ["red on", 1.8, "level two", 1.5, "north"]),
        ("en", ["red", 1.0, "red on level two, north"]),
        ("en", ["um, red on level two, north, please"]),
        ("ru", ["красный на", 1.8, "второй уровень", 1.5, "север"]),
        ("ru", ["красный", 1.0, "красный на второй уровень, север"]),
        ("ru", ["ну, красный на второй уровень, север, пожалуйста"]),
    ],
)
def test_a_child_may_hesitate(lang, parts):
    assert Players(lang).say(*parts) == ["placed C2"]


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "red on level three"), ("ru", "красный на третий уровень")]
)
def test_a_missing_direction_is_asked_for_and_never_guessed(lang, words):
    sound = recording(words, lang=lang)
    noise = np.random.default_rng(1).normal(0, 0.015, len(sound)).astype(np.float32)
    players = Players(lang)
    assert players.sound(sound + noise) == ["asked"]
    assert players.say({"en": "south-west", "ru": "юго-запад"}[lang]) == ["placed B4"]


def test_a_pupil_may_be_given_longer():
    parts = "red on level two", 3.5, "north"
    assert Players().say(*parts)[0] == "asked"
    assert Players(patience=2).say(*parts) == ["placed C2"]


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", "I rolled two, red north"),
        ("en", "two, red north"),
        ("ru", "выпало два, красный на север"),
        ("ru", "два, красный на север"),
    ],
)
def test_roll_and_move_in_one_breath(lang, words):
    assert Players(lang).say(words) == ["rolled 2", "placed C2"]


def test_each_utterance_is_heard_in_the_position_that_the_last_one_left():
    said = "I rolled two", 1.0, "north", 1.0, "blue in the centre"
    assert Players().say(*said) == ["rolled 2", "placed C2", "placed C3"]


def test_an_abandoned_command_does_not_spoil_the_next():
    assert Players().say("red on level", 1.2, "whose turn is it") == ["answered turn"]


@pytest.mark.parametrize(
    ("lang", "roll", "words"),
    [
        ("en", "I rolled two", "red on level three, north"),
        ("en", "I rolled two", "blue on level two, north"),
        ("ru", "выпало два", "красный на третий уровень, север"),
        ("ru", "выпало два", "синий на второй уровень, север"),
    ],
)
def test_an_illegal_move_is_refused_and_not_bent(lang, roll, words):
    players = Players(lang)
    players.talk.type(roll)
    assert players.say(words) == ["refused"]


@pytest.mark.parametrize(
    ("lang", "move", "answer", "event"),
    [
        ("en", "red in the centre", "yes", "placed C3"),
        ("en", "red in the centre", "no", "answered cancel"),
        ("en", "red in the centre", "cancel", "answered cancel"),
        ("ru", "красный в центр", "да", "placed C3"),
        ("ru", "красный в центр", "нет", "answered cancel"),
        ("ru", "красный в центр", "отмена", "answered cancel"),
    ],
)
def test_a_lone_answer_is_heard_only_when_asked_for(lang, move, answer, event):
    players = Players(lang, table(lang, confirm_moves=True))
    assert players.say(answer) == []
    assert players.say(move) == ["asked"]
    assert players.say(answer) == [event]


@pytest.mark.parametrize(("lang", "fall", "name"), [("en", "it fell", "Bob"), ("ru", "упало", "Боря")])
def test_a_name_is_heard_when_asked_for(lang, fall, name):
    players = Players(lang)
    players.talk.type({"en": "level one", "ru": "уровень один"}[lang])
    assert players.say(fall) == ["asked"]
    assert "fell topple" in players.say(name)


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "Emma red, Peter blue"), ("ru", "Маша красный, Петя синий")]
)
def test_players_are_introduced_by_voice(lang, words):
    players = Players(lang, Talk(Preparation(load_language(lang), GameActivity), lang))
    players.say(words)
    if players.talk.conversation.question:  # Many first names sound alike.
        players.talk.type(YES[lang])
    assert len(players.talk.conversation.activity.party.people) == 2


@pytest.mark.parametrize(("lang", "words"), [("en", "red in the centre"), ("ru", "красный в центр")])
def test_a_high_voice_is_heard_in_a_noisy_room(lang, words):
    sound = recording(soxr.resample(speech(words, lang), RATE * 1.2, RATE), lang=lang)
    noise = np.random.default_rng(1).normal(0, 0.015, len(sound)).astype(np.float32)
    assert Players(lang).sound(sound + noise) == ["placed C3"]


def test_a_shy_voice_is_heard_after_a_loud_one():
    players = Players()
    if players.say("I rolled one", 1.0, speech("red in the centre", "en") / 6) == ["rolled 1", "asked"]:
        players.say(speech("yes", "en") / 6)
    assert players.talk.board == {"C3": ["red"]}


def test_the_next_table_can_be_ignored():
    players = Players(ignore_distant=True)
    assert players.say("I rolled one", 1.0, speech("red in the centre", "en") / 8) == ["rolled 1"]
    players.listener.interrupt()
    assert players.say(speech("red in the centre", "en") / 8) == []
    assert players.say(speech("red in the centre", "en") / 2) == ["placed C3"]


def test_a_player_may_speak_over_the_next_table():
    neighbour = speech("we went to the seaside and it rained all week", "en", "awb") / 10
    players = Players()
    # With no gap between two like voices, it may ask whether the move was part of that sentence.
    if players.say("I rolled one", 1.0, neighbour, "red in the centre") == ["rolled 1", "asked"]:
        players.talk.type("yes")
    assert players.talk.board == {"C3": ["red"]}


@pytest.mark.parametrize(
    ("lang", "wake_word", "words"),
    [("en", "Balance", "red in the centre"), ("ru", "Баланс", "красный в центр")],
)
def test_the_wake_word_may_be_demanded(lang, wake_word, words):
    players = Players(lang, table(lang, wake_word=True))
    assert players.say(words) == []
    assert players.say(wake_word, 0.5, words) == ["placed C3"]


@pytest.mark.parametrize("voice", ["aleksandr", "anna"])
def test_a_colour_whose_ending_runs_into_the_verb_still_names_the_culprit(voice):
    players = Players("ru", table("ru", "Глеб:жёлтый,Аня:красный"))
    players.talk.type("жёлтый в центр")
    assert players.say("жёлтый уронил", voice=voice) == ["fell topple", "round_ended"]
