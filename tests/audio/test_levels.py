import numpy as np
import pytest

from tests.support.fake_sounddevice import Troubles
from tests.support.speech import RATE, recording
from voice_balance.audio.capture import Block
from voice_balance.audio.levels import LevelWatch


class Watched:
    def __init__(self):
        self.troubles, self.renewals = Troubles(), []
        self.watch = LevelWatch(self.troubles, lambda: self.renewals.append(len(self.troubles)))

    def hear(self, samples, is_own_voice=False):
        for start in range(0, len(samples), 320):
            block = np.clip(samples[start : start + 320], -1, 1)
            self.watch.watch(Block(block, RATE, 0, 0, 0), block, is_own_voice)
        return self.troubles


@pytest.fixture
def watched():
    return Watched()


def talk(gain, times):
    return np.tile(gain * recording("red on level two north", lang="en"), times)


def hiss(seconds):
    return np.random.default_rng(0).normal(0, 3e-5, seconds * RATE)


def test_talk_and_the_faintest_hiss_are_no_trouble(watched):
    assert watched.hear(np.concatenate([talk(1.9, 10), hiss(60)])) == []
    assert watched.renewals == []


def test_a_muted_or_denied_microphone_is_opened_again_then_told_once(watched):
    assert watched.hear(np.zeros(30 * RATE)) == ["input_silent"]
    assert watched.renewals[0] == 0
    assert watched.hear(hiss(1)) == ["input_silent", "input_back"]


@pytest.mark.parametrize("level", [0, 0.01])
def test_a_click_or_a_steady_offset_is_no_sign_of_life(watched, level):
    dead = np.full(5 * RATE, level)
    assert watched.hear(np.concatenate([dead, hiss(1)[:800], dead] * 8)) == ["input_silent"]


def test_a_microphone_that_gives_zeros_between_words_is_not_reported_over_and_over(watched):
    for _ in range(10):
        watched.hear(np.concatenate([np.zeros(20 * RATE), talk(1, 1)]))
    assert watched.troubles == ["input_silent", "input_back"]


def test_clipping_is_told_once_and_so_is_its_end(watched):
    assert watched.hear(talk(8, 10)) == ["input_clipping"]
    assert watched.hear(talk(1, 10)) == ["input_clipping", "input_clean"]


def test_a_noise_that_never_lets_up_is_told_once(watched):
    assert watched.hear(2000 * hiss(20)) == []
    assert watched.hear(np.concatenate([2000 * hiss(20), hiss(1), 2000 * hiss(40)])) == ["input_noisy"]


def test_a_falling_pyramid_is_not_clipping(watched):
    crash = np.random.default_rng(0).normal(0, 2, 2 * RATE)
    assert watched.hear(np.concatenate([hiss(1), crash, hiss(30), crash])) == []


def test_the_product_s_own_voice_is_not_the_microphone_s_fault(watched):
    assert watched.hear(talk(8, 10), is_own_voice=True) == []


def test_quiet_ends_with_speech_and_returns_after_it(watched):
    states = []
    for part in np.split(recording(1.5, "red on level two north", 1.0, lang="en"), [2 * RATE, 3 * RATE]):
        watched.hear(part)
        states.append(watched.watch.is_quiet)
    assert states == [True, False, True]
