"""Three players, each with a voice of their own, who don't wait for silence."""

from copy import copy, deepcopy
from functools import cache

import numpy as np
import pytest
from scipy.signal import fftconvolve

from tests.support.listening import Players
from tests.support.speech import RATE, recording, speech
from tests.support.talk import table

VOICES = {"en": ("rms", "slt", "awb"), "ru": ("aleksandr", "anna", "pavel")}
FIRST_LAP = {
    "en": [f"{colour} on level two south" for colour in ("red", "blue", "green")],
    "ru": [f"{colour} на второй уровень юг" for colour in ("красный", "синий", "зелёный")],
}
ANN, BOB, CARA = range(3)


class Trio(Players):
    """After one lap, so it is Ann's turn again."""

    def __init__(self, lang, callers=(ANN, BOB, CARA)):
        super().__init__(lang)
        for caller, move in zip(callers, FIRST_LAP[lang], strict=False):
            self.call(caller, move)
        assert not callers or self.talk.board == {"C4": ["red", "blue", "green"]}

    def call(self, seat, words):
        if self.say(self.by(seat, words)) == ["asked"]:
            self.say({"en": "yes", "ru": "да"}[self.lang])

    def by(self, seat, words):
        return speech(words, self.lang, VOICES[self.lang][seat])

    def speakers(self, *parts):
        heard = self.utterances(recording(*parts, lang=self.lang))
        return [each.readings[0].command.speaker for each in heard]


@cache
def after_a_lap(lang):
    trio = Trio(lang)
    trio.say(
        trio.by(ANN, {"en": "nice weather", "ru": "хорошая погода"}[lang])
    )  # The last voice is learned now.
    return trio


@pytest.fixture
def trio(lang):
    """The lap is played once. Each test has its own listener, and its own copy of the voices."""
    played, fresh = after_a_lap(lang), Trio(lang, callers=())
    fresh.talk, fresh.listener._voices = copy(played.talk), deepcopy(played.listener._voices)
    return fresh


@pytest.fixture
def lang():
    return "en"


def across_the_room(words):
    echo = np.random.default_rng(0).standard_normal(RATE // 2) * np.logspace(0, -3, RATE // 2)
    echo *= 1.6 / np.linalg.norm(echo)
    echo[0] = 1
    return fftconvolve(words, echo) / 10


@pytest.mark.parametrize(
    ("lang", "remark", "move"),
    [("en", "hurry up now", "red in the centre"), ("ru", "ходи уже скорее", "красный в центр")],
)
def test_a_move_on_the_heels_of_another_players_remark_is_heard(trio, remark, move):
    assert trio.say(trio.by(BOB, remark), 0.3, trio.by(ANN, move)) == ["placed C3"]


@pytest.mark.parametrize(
    ("lang", "roll", "remark"), [("en", "four", "lucky you"), ("ru", "четыре", "вот повезло")]
)
def test_a_roll_is_heard_though_somebody_answers_at_once(trio, roll, remark):
    assert trio.say(trio.by(ANN, roll), 0.3, trio.by(BOB, remark)) == ["rolled 4"]


def test_a_move_is_heard_between_two_remarks(trio):
    said = trio.by(CARA, "watch your sleeve"), 0.3, trio.by(ANN, "level three north")
    assert trio.say(*said, 0.3, trio.by(BOB, "very brave")) == ["placed C1"]


def test_a_move_is_heard_over_a_softer_voice(trio):
    sound = np.pad(trio.by(ANN, "red on level two north"), (RATE, 0))
    remark = trio.by(BOB, "we went to the seaside") / 4
    sound[: len(remark)] += remark
    assert trio.say(sound) == ["placed C2"]


@pytest.mark.parametrize("seat", [ANN, BOB])
@pytest.mark.parametrize(
    ("lang", "start", "end"),
    [
        ("en", "don't put", "red on level two north"),
        ("en", "I wish I'd get", "six"),
        ("en", "yesterday I played", "red in the centre"),
        ("ru", "не ставь", "красный на второй уровень север"),
        ("ru", "хоть бы выпало", "шесть"),
    ],
)
def test_a_sentence_with_a_breath_in_it_is_still_talk(trio, seat, start, end):
    assert trio.say(trio.by(seat, start), 0.4, trio.by(seat, end)) == []


def test_an_onlookers_move_waits_for_the_rest_of_their_sentence(trio):
    assert trio.say(trio.by(BOB, "red in the centre"), 0.4, trio.by(BOB, "would be silly")) == []


def test_the_next_tables_roll_is_not_ours(trio):
    assert "rolled 4" not in trio.say(across_the_room(trio.by(CARA, "I rolled four")))
    assert Players().say(across_the_room(trio.by(CARA, "I rolled four"))) == ["rolled 4"]


def test_a_faint_far_roll_in_noise_is_not_obeyed_even_before_any_voice_is_known():
    far = recording(1.0, across_the_room(speech("I rolled four", "en")), lang="en")
    noise = np.random.default_rng(0).normal(0, 0.008, len(far)).astype(np.float32)
    assert Players().sound(far + noise) == ["asked"]


def test_a_command_says_whose_voice_it_was(trio):
    said = trio.by(BOB, "what's the score"), 1.5, trio.by(CARA, "whose turn is it")
    assert trio.speakers(*said) == [BOB, CARA]


def test_anybody_may_call_a_move_for_the_player_on_turn(trio):
    assert trio.say(trio.by(CARA, "red on level two north")) == ["placed C2"]


@pytest.mark.parametrize("move", ["red north-east", "north-east"])
def test_a_bare_number_in_another_players_voice_is_no_roll_until_the_move_agrees(trio, move):
    assert trio.say(trio.by(BOB, "five")) == []
    assert trio.say(trio.by(ANN, move)) == ["rolled 5", "placed E1"]


@pytest.mark.parametrize(("lang", "advice"), [("en", "level two north"), ("ru", "второй уровень север")])
def test_a_place_that_another_player_calls_out_is_only_asked_about(trio, lang, advice):
    assert trio.say(trio.by(BOB, advice)) == ["asked"]


@pytest.mark.parametrize(
    ("lang", "roll", "move", "aside"),
    [("en", "I rolled two", "east", "oh it's wobbling"), ("ru", "выпало два", "восток", "ой, качается")],
)
def test_a_move_with_the_players_own_remark_after_it_is_not_lost(trio, lang, roll, move, aside):
    trio.talk.type(roll)
    if trio.say(trio.by(ANN, move), 0.25, trio.by(ANN, aside)) == ["asked"]:
        trio.talk.type({"en": "yes", "ru": "да"}[lang])
    assert trio.talk.board["D3"] == ["red"]


@pytest.mark.parametrize("cry", ["wow", "whoa", "why", "I won"])
def test_a_cry_from_the_player_on_turn_is_no_roll_of_one(trio, cry):
    assert "rolled 1" not in trio.say(trio.by(ANN, cry))


@pytest.mark.parametrize("seat", [ANN, BOB, CARA])
def test_what_is_a_request_to_repeat_and_one_is_still_a_roll(trio, seat):
    trio.talk.type(*["skip"] * seat)
    assert trio.say(trio.by(seat, "what")) == ["answered repeat"]
    assert trio.say(trio.by(seat, "one")) == ["rolled 1"]


def test_a_way_that_is_heard_as_another_word_places_nothing_until_it_is_said_in_full():
    players = Players()
    players.talk.type("C3", "C3")
    assert players.say("I rolled a two", voice="clb") == ["rolled 2"]
    assert players.say("north", voice="clb") in ([], ["asked"])
    if players.say("green on level two, north", voice="clb") == ["asked"]:
        players.talk.type("yes")
    assert players.talk.board["C2"] == ["green"]


def test_a_yes_that_came_before_the_question_does_not_answer_it(trio):
    said = trio.by(BOB, "level two north"), 0.4, trio.by(CARA, "yes please")
    assert trio.say(*said) == ["asked"]
    assert trio.say(trio.by(ANN, "yes")) == ["placed C2"]


def test_one_person_may_call_every_move_without_its_colour_once_it_is_known_not_to_be_advice():
    players = Players()
    assert players.say("level two, south") == ["placed C4"]
    assert players.say("level five, south-east") == ["asked"]
    assert players.say("yes") == ["placed E5"]
    if players.say("level two, south") == ["asked"]:
        players.say("yes")
    said = [players.say(move) for move in ("level five, south-east", "level two, south") * 2]
    assert said == [["placed E5"], ["placed C4"]] * 2


def test_one_who_calls_every_move_is_not_taken_for_any_player():
    trio = Trio("en", callers=[BOB] * 3)
    assert trio.speakers(trio.by(BOB, "what's the score")) == [None]
    assert trio.say(trio.by(BOB, "yesterday I played"), 0.4, trio.by(BOB, "red in the centre")) == []


def test_voices_are_forgotten_when_other_players_sit_down(trio):
    trio.talk = table("en", "Dan:red,Eve:blue,Fred:green")
    assert trio.speakers(trio.by(BOB, "what's the score")) == [None]


@pytest.mark.parametrize(
    ("lang", "name", "control"), [("en", "balance", "slower"), ("ru", "баланс", "медленнее")]
)
def test_the_wake_word_may_be_followed_by_a_wait(lang, name, control):
    players = Players(lang)
    assert players.say(name, 4.0, control) == ["answered slower"]
    assert players.say(name, 6.5, control) == []
