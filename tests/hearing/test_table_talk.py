"""What is not meant for the product gets silence."""

import numpy as np
import pytest

from tests.support.listening import Players
from tests.support.speech import RATE

TALK = {
    "en": [
        "don't put blue on level two north",
        "blue in the centre would be silly",
        "my brother is six",
        "it nearly fell",
        "can you undo my button",
        "let's skip lunch",
        "no I don't want to",
        "one, two, three",
        "one, two, one",
        "I got two rabbits",
        "don't knock the table",
        "quiet",
        "faster",
        "listen",
    ],
    "ru": [
        "не клади синий на второй уровень север",
        "у меня два брата",
        "чуть не упало",
        "я думал, она завалится",
        "сейчас всё рухнет",
        "отлично",
        "смотри",
        "опять",
        "нет я не хочу",
        "один, два, три",
        "один, два, один",
        "у меня три рыбки",
        "не шатай стол",
        "тихо",
        "быстрее",
        "слушай",
    ],
}


@pytest.mark.parametrize(("lang", "words"), [(lang, words) for lang in TALK for words in TALK[lang]])
def test_talk_gets_silence(lang, words):
    players = Players(lang)
    players.talk.type({"en": "level one", "ru": "уровень один"}[lang])
    assert players.say(words) == []


@pytest.mark.parametrize("words", ["синий в центр это глупо", "пропусти меня"])
def test_talk_that_could_fairly_be_a_command_is_at_most_asked_about(words):
    players = Players("ru")
    players.talk.type("уровень один")
    assert players.say(words) in ([], ["asked"])


@pytest.mark.parametrize("word", ["яблочко", "верхушка"])
def test_a_rare_word_for_a_cell_is_asked_about_when_it_stands_alone(word):
    assert Players("ru").say(word) == ["asked"]


@pytest.mark.parametrize(("lang", "numbers"), [("en", "one two three four"), ("ru", "один два три четыре")])
@pytest.mark.parametrize("pause", [0.4, 0.85])
def test_slow_counting_is_no_roll(lang, numbers, pause):
    assert Players(lang).say(*(part for number in numbers.split() for part in (number, pause))) == []


@pytest.mark.parametrize(("lang", "numbers"), [("en", "two three four"), ("ru", "два три четыре")])
def test_counting_that_is_too_slow_to_wait_for_is_taken_back(lang, numbers):
    said = Players(lang).say(*(part for number in numbers.split() for part in (number, 1.2)))
    assert said == ["rolled 2", "undone"]


@pytest.mark.parametrize(
    ("lang", "move", "afterthought"),
    [("en", "red in the centre", "would be silly"), ("ru", "красный в центр", "слишком опасно")],
)
def test_a_move_is_taken_back_when_its_sentence_goes_on(lang, move, afterthought):
    assert Players(lang).say(move, 0.6, afterthought) == ["placed C3", "undone"]


def test_a_remark_or_the_next_roll_straight_after_a_move_leaves_it_standing():
    assert Players().say("red in the centre", 0.6, "that was close") == ["placed C3"]
    assert Players().say("red in the centre", 0.8, "four") == ["placed C3", "rolled 4"]


def test_a_number_on_the_heels_of_talk_is_no_roll_but_a_move_is_heard():
    players = Players()
    assert players.say("how old is your brother", 1.0, "four") == []
    assert players.say("how old is your brother", 1.0, "red in the centre") == ["placed C3"]


def test_silence_noise_and_clatter_are_not_commands():
    noise = np.random.default_rng(0).normal(0, 0.02, 4 * RATE).astype(np.float32)
    noise[:: RATE // 2] = 1
    assert Players().sound(np.concatenate([np.zeros(RATE, np.float32), noise])) == []
