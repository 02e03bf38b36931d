"""A whole table, with its real voice and listener, in a room whose time passes only when the test says so.

On real devices a late thread shifts what was played against what is heard, and the product is then rightly
deaf for two seconds or so. Here the loudspeaker and the microphone keep step however busy the machine is.
"""

import threading
from contextlib import closing

import numpy as np
import pytest
from scipy.signal import fftconvolve

from tests.support.acoustics import echo_path
from tests.support.room import AUDIBLE, RATE, wait_until
from tests.support.running import PATIENCE_SECONDS, Running, Transcript, new_game
from tests.support.speech import speech
from voice_balance.rules.events import Placed
from voice_balance.session.channels import Channels
from voice_balance.session.runner import Runner

STEP = RATE // 4


class Loudspeaker:
    is_lost, latency, playlist = False, 0.0, None

    def start(self, playlist):
        self.playlist = playlist

    def close(self):
        pass


class Microphone:
    def __init__(self):
        self._hiss = np.random.default_rng(0)
        self._lock, self._is_heard = threading.Lock(), threading.Event()

    def start(self, capture):
        self._capture = capture
        self._put(np.zeros(STEP))

    def hear(self, samples):
        """Returns when the table has dealt with `samples`."""
        self._put(samples)
        assert self._is_heard.wait(PATIENCE_SECONDS)

    def _put(self, samples):
        with self._lock:
            self._is_heard.clear()
            self._capture.put((samples + self._hiss.normal(0, 0.001, len(samples))).astype(np.float32))

    @property
    def is_lost(self):
        """The table asks this after each piece of sound."""
        with self._lock:
            if not self._capture.has_more:
                self._is_heard.set()
        return False

    def renew(self):
        pass

    def close(self):
        pass


class SteppedRoom:
    def __init__(self, folder):
        self._loudspeaker, self._microphone = Loudspeaker(), Microphone()
        self._echo, self._air = echo_path(delay=0.15), np.zeros(10 * RATE)
        self._opened = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[folder], daemon=True)
        self._thread.start()
        assert self._opened.wait(PATIENCE_SECONDS)
        wait_until(lambda: self._loudspeaker.playlist and self.table.runner.listening.is_listening)

    def _run(self, folder):
        channels = Channels(
            microphone=True, voice=True, source=lambda _: self._microphone, sink=lambda _: self._loudspeaker
        )
        with closing(Runner(folder, "en", console := Transcript(), channels)) as runner:
            self.table = Running(runner, console)
            runner.open(new_game, None)
            self._opened.set()
            runner.run()

    def say(self, text, after):
        words = speech(text, "en")
        self._air[round(after * RATE) :][: len(words)] += words

    def hear_out(self):
        """Let time pass until a second has been quiet; return the seconds until the product fell silent."""
        steps = quiet = 0
        while quiet < RATE // STEP or self._air.any():
            steps += 1
            quiet = 0 if np.abs(self._step()).max() > AUDIBLE else quiet + 1
        return (steps - quiet) * STEP / RATE

    def _step(self):
        playlist, speaker = self._loudspeaker.playlist, self.table.runner.voice.speaker
        wait_until(
            lambda: (
                playlist.seconds_waiting() >= STEP / RATE
                or not any(each.unplayed for each in list(speaker._announcements))
            )
        )
        played = playlist.take(STEP, RATE)
        echo = fftconvolve(played, self._echo)
        self._air[: len(echo)] += echo
        heard, self._air = self._air[:STEP], np.pad(self._air[STEP:], (0, STEP))
        self._microphone.hear(heard)
        return played

    def close(self):
        self.table.runner.voice.hush(urgent=True)
        self.table.runner.stop()
        self._thread.join(PATIENCE_SECONDS)


@pytest.fixture
def room(tmp_path):
    with closing(SteppedRoom(tmp_path)) as room:
        yield room


def test_a_move_spoken_over_an_announcement_stops_it_and_is_carried_out(room):
    replies = room.table.console
    room.hear_out()
    assert "red, level two north" in room.table.enter("help")
    whole = room.hear_out()
    assert len(replies) == 2, "it has obeyed its own help"

    room.table.enter("help")
    room.say("red in the centre", after=1)
    cut_short_and_answered = room.hear_out()
    assert [reply.has(Placed) for reply in replies[3:]] == [True]
    assert replies[-1].say.startswith("Red, centre.")
    assert 1 < cut_short_and_answered < whole - 1
