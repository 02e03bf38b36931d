"""From a fake microphone to the real listener."""

from dataclasses import replace
from time import perf_counter

import numpy as np
import pytest
import soxr

from tests.support.cheap_microphones import hum
from tests.support.fake_sounddevice import Hardware
from tests.support.room import wait_until
from tests.support.speech import RATE, recording, speech
from voice_balance.hearing.listener import Heard
from voice_balance.session import microphone_feed
from voice_balance.session.microphone_feed import MicrophoneFeed
from voice_balance.settings import Settings


class Table:
    def __init__(self, library, listener, troubles, crosstalk):
        self.microphone = Hardware("Microphone", "input", rate=44100)
        library.plugged.append(self.microphone)
        library._initialize()
        self.heard, self.states = [], []
        self.feed = MicrophoneFeed(
            listener, None, self._deliver, troubles, self.states.append, None, crosstalk
        )

    def _deliver(self, result):
        if isinstance(result, Heard):
            self.heard.append(result.text)

    def play(self, samples):
        """Returns when the feed has dealt with `samples`."""
        self.microphone.hear(soxr.resample(samples, RATE, self.microphone.rate))
        wait_until(lambda: not self.microphone.blocks)
        ended = perf_counter()
        wait_until(lambda: all(block.time > ended for block in self.feed._capture._blocks.copy()))

    def say(self, text):
        self.play(recording(text, lang="en"))

    def wait_for(self, *texts):
        wait_until(lambda: len(self.heard) >= len(texts))
        assert self.heard == list(texts)


class NextTable:
    """Stands in for the other tables. `asked` has the length of each utterance that it was asked about."""

    def __init__(self):
        self.keeps, self.agrees, self.peak, self.asked = True, True, 0, []
        self._room = recording(2.0, lang="en")

    def note_heard(self, samples, rate, time):
        self.peak = max(self.peak, abs(samples).max(initial=0))

    def note_break(self):
        pass

    def keep_own(self, samples, time):
        # As the real one does: after true silence the room's own noise would pass for a voice.
        self._room = np.roll(self._room, len(samples))
        return samples if self.keeps else self._room[: len(samples)]

    def is_ours(self, start, end):
        agrees = self.agrees
        self.asked.append(end - start)
        return agrees


@pytest.fixture
def other():
    return None


@pytest.fixture
def table(library, listener, troubles, other, monkeypatch):
    monkeypatch.setattr(microphone_feed, "DOZE_SECONDS", microphone_feed.DOZE_SECONDS / library.speed)
    table = Table(library, listener, troubles, other)
    table.feed.start()
    wait_until(lambda: table.states)
    yield table
    table.feed.close()


def test_a_command_in_stereo_at_44_khz_is_heard(table, troubles):
    table.say("red on level two north")
    table.wait_for("red on level two north")
    table.feed.close()
    assert (table.states, troubles) == ([True, False], [])


@pytest.mark.parametrize("other", [NextTable()])
def test_the_other_tables_can_take_words_out_before_the_listener_and_after_it(table, other):
    other.keeps = False
    table.say("blue on level two south")
    assert other.peak > 0.1 and not other.asked
    other.keeps, other.agrees = True, False
    table.say("green in the centre")
    wait_until(lambda: other.asked)
    assert other.asked == [pytest.approx(len(speech("green in the centre", "en")) / RATE, abs=0.3)]
    other.agrees = True
    table.say("red on level two north")
    table.wait_for("red on level two north")


def test_hum_does_not_reach_the_listener(table, troubles):
    table.play(hum(recording(3.0, "red on level two north", 1.0, lang="en"), 50).astype("float32"))
    table.wait_for("red on level two north")
    assert troubles == []


def be_patient(listener, patch):
    patient = replace(listener._expect(), settings=Settings(patience=10**6))
    patch.setattr(listener._decoders, "_expect", lambda: patient)


def test_nothing_is_heard_behind_a_closed_gate(table):
    table.feed.is_gate_open = lambda: False
    table.say("blue on level two south")
    table.feed.is_gate_open = lambda: True
    table.say("red on level two north")
    table.wait_for("red on level two north")


def test_closing_the_gate_ends_a_command_that_would_be_waited_for(table, listener, monkeypatch):
    be_patient(listener, monkeypatch)
    table.play(recording("red on level two north", lang="en"))
    assert table.heard == []
    table.feed.is_gate_open = lambda: False
    table.wait_for("red on level two north")


def test_words_cut_off_by_an_unplugged_microphone_are_dropped(
    table, library, listener, troubles, monkeypatch
):
    with monkeypatch.context() as patch:
        be_patient(listener, patch)
        table.play(speech("blue on level three north", "en"))
        library.plugged.clear()
        wait_until(lambda: table.states == [True, False])
    library.plugged.append(table.microphone)
    wait_until(lambda: table.states == [True, False, True])
    table.say("red on level two north")
    table.wait_for("red on level two north")
    assert troubles == ["input_missing", "input_back"]


def test_a_muted_microphone_stops_the_listening_until_it_is_switched_on(table, troubles):
    table.microphone.hiss = 0
    wait_until(lambda: table.states == [True, False])
    table.microphone.hiss = 0.001
    wait_until(lambda: table.states == [True, False, True])
    assert troubles == ["input_silent", "input_back"]


def test_it_listens_again_after_sleep(table, library):
    library.is_asleep = True
    wait_until(lambda: table.states == [True, False])
    library.is_asleep = False
    wait_until(lambda: table.states == [True, False, True])
    table.say("red on level two north")
    table.wait_for("red on level two north")


def test_a_fault_in_the_listener_is_told_once_and_listening_goes_on(table, listener, troubles, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(listener, "feed", lambda _: 1 / 0)
        table.say("undo")
    table.say("red on level two north")
    table.wait_for("red on level two north")
    assert troubles == ["hearing_failed"]
