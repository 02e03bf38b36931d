import numpy as np
import pytest
import soundfile

from tests.support.acoustics import echo_path, guarded_readings
from tests.support.cheap_microphones import FAULTS, hum, spoilt
from tests.support.listening import Players
from tests.support.speech import RATE, recording, speech
from voice_balance.audio.conditioning import Conditioner
from voice_balance.audio.levels import decibels
from voice_balance.audio.recording import read_recording

MOVES = [
    ("en", "rms", "red on level two, north", "placed C2"),
    ("en", "slt", "red, level three, south-east", "placed D4"),
    ("en", "awb", "red in the centre", "placed C3"),
    ("ru", "aleksandr", "красный на уровень два, север", "placed C2"),
    ("ru", "anna", "красную на третий уровень, юго-восток", "placed D4"),
    ("ru", "aleksandr", "левый верхний угол", "placed A1"),
]


def mended(sound, block=320):
    conditioner, sound = Conditioner(), sound.astype(np.float32)
    return np.concatenate([conditioner.mend(sound[at : at + block]) for at in range(0, len(sound), block)])


def a_move():
    return recording("red on level two, north", lang="en")


@pytest.mark.parametrize("fault", FAULTS)
def test_moves_are_heard_through_a_cheap_microphone(fault):
    right = 0
    for lang, voice, words, event in MOVES:
        sound = spoilt(recording(0.5, words, lang=lang, voice=voice), fault)
        events = Players(lang).sound(mended(sound))
        assert events in ([event], ["asked"])
        right += events == [event]
    assert right >= 5


@pytest.mark.parametrize("block", [7, 320, 16384])
def test_clean_sound_is_untouched(block):
    for lang, voice, words, _ in MOVES:
        sound = recording(words, lang=lang, voice=voice)[: 3000 * block]
        assert np.array_equal(mended(sound, block), sound)


@pytest.mark.parametrize("hertz", [49.6, 50, 50.3, 59.8, 60])
def test_hum_goes_and_the_voice_stays(hertz):
    left = mended(hum(a_move(), hertz, harmonics=8)) - a_move()
    assert decibels(left[RATE // 2 :]) < decibels(a_move()) - 12


def test_a_recording_is_mended_too(tmp_path):
    soundfile.write(tmp_path / "move.wav", hum(a_move(), 50) + 0.3, RATE)
    left = np.concatenate(list(read_recording(tmp_path / "move.wav"))) - a_move()
    assert np.abs(left).max() < 0.02


def test_hum_that_has_stopped_is_not_subtracted():
    quiet = recording(2.0, lang="en")
    assert np.array_equal(mended(np.concatenate([hum(quiet, 50), quiet]))[-2 * RATE :], quiet[-2 * RATE :])


def test_the_words_after_a_crash_are_as_loud_as_ever_and_in_their_place():
    crash = np.random.default_rng(0).normal(0, 3, RATE).clip(-1, 1)
    sound = recording(crash, 1.0, "it fell", lang="en")
    assert np.allclose(mended(sound)[5 * RATE // 2 :], sound[5 * RATE // 2 :], atol=0.003)


@pytest.mark.parametrize("level", [0, 1, -1])
def test_a_stuck_microphone_gives_silence(level):
    assert not mended(np.full(RATE, level))[2:].any()


def test_a_player_talks_over_the_product_through_hum(listener):
    own = speech("Red, level two north. Bob has six points, and Ann has fourteen.", "en", "slt")
    played = np.concatenate([np.zeros(RATE), *[own] * 4, np.zeros(2 * RATE)]).astype(np.float32)
    heard = np.convolve(played, echo_path(reverberation=0.1, gain=0.3))[: len(played)]
    heard += np.random.default_rng(0).normal(0, 0.001, len(heard))
    words, at = speech("what's the score", "en"), RATE + 3 * len(own)
    heard[at : at + len(words)] += words
    found = guarded_readings(listener, mended(hum(heard, 50, harmonics=4)), played)
    assert [reading.text for _, reading in found] == ["what's the score"]
