"""A tablet as a table's microphone and loudspeaker.

The tablet sends what it has heard, many times a second, and each answer carries what it should play.
Times are by `time.perf_counter` of this computer, which the tablet learns from the answers.
"""

import threading
import time
from collections import deque
from dataclasses import dataclass

import numpy as np

from voice_balance.audio.capture import Capture
from voice_balance.audio.playlist import Playlist
from voice_balance.audio.resampling import RATE, Samples

LATE_SECONDS, LOST_SECONDS = 1.0, 4.0
# The voice is sent this far ahead of its sounding, to ride out the network's hiccups.
AHEAD_SECONDS = 0.25
_JITTER_SECONDS = 0.4
_BLOCK_SECONDS = 0.02
_BLOCKS_KEPT = round(LATE_SECONDS / _BLOCK_SECONDS)


@dataclass(frozen=True)
class Parcel:
    """Sound that began at the time `at`. `first` numbers its first sample within one `run` of the page."""

    run: str
    first: int
    at: float
    rate: int
    samples: Samples

    @property
    def end(self) -> float:
        return self.at + len(self.samples) / self.rate


class TabletLine:
    """Safe from any thread. It outlives the page on the tablet, and the sessions that use it."""

    def __init__(self) -> None:
        self.rate = RATE
        self.may_sleep = False
        """The tablet's browser won't keep its screen on until somebody taps it."""
        self.voice: deque[tuple[float, Samples]] = deque(maxlen=_BLOCKS_KEPT)
        self.capture: Capture | None = None
        self._lock = threading.Lock()
        self._heard_at = self._ended = -np.inf
        self._run, self._next = "", 0
        self._continued: tuple[Capture | None, int] | None = None

    @property
    def is_lost(self) -> bool:
        return time.perf_counter() > self._heard_at + LOST_SECONDS

    def receive(self, parcel: Parcel) -> None:
        """A parcel that comes twice, or late, is dropped: its words may be about a turn that is over."""
        now, capture = time.perf_counter(), self.capture
        with self._lock:
            if parcel.run != self._run:
                self._run, self._next, self._continued = parcel.run, 0, None
            if parcel.first < self._next or not len(parcel.samples):
                return
            self._next = parcel.first + len(parcel.samples)
            if abs(now - parcel.at) > LATE_SECONDS:
                return
            # A tablet that sleeps doesn't count the samples that it misses.
            has_slept, self._ended = parcel.at > self._ended + _JITTER_SECONDS, parcel.end
            if capture and (has_slept or self._continued != (capture, parcel.first)):
                capture.begin(parcel.rate)
            self._heard_at, self.rate, self._continued = now, parcel.rate, (capture, self._next)
            if capture:
                capture.put(parcel.samples, min(parcel.end, now))

    def collect(self) -> tuple[float, Samples]:
        """The voice that waits, and when to play it."""
        with self._lock:
            blocks = [self.voice.popleft() for _ in range(len(self.voice))]
        while blocks and not blocks[0][1].any():
            del blocks[0]
        if not blocks:
            return 0.0, np.zeros(0, np.float32)
        return blocks[0][0], np.concatenate([samples for _, samples in blocks])


class TabletMicrophone:
    def __init__(self, line: TabletLine) -> None:
        self._line = line
        self._capture: Capture | None = None

    @property
    def is_lost(self) -> bool:
        return self._line.is_lost

    def start(self, capture: Capture) -> None:
        self._capture = self._line.capture = capture

    def renew(self) -> None:
        """The tablet's page looks after its own microphone."""

    def close(self) -> None:
        if self._line.capture is self._capture:
            self._line.capture = None


class TabletLoudspeaker:
    latency = AHEAD_SECONDS

    def __init__(self, line: TabletLine) -> None:
        self._line, self._closing = line, threading.Event()

    @property
    def is_lost(self) -> bool:
        return self._line.is_lost

    def start(self, playlist: Playlist) -> None:
        threading.Thread(target=self._play, args=(playlist,), name="tablet voice", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _play(self, playlist: Playlist) -> None:
        due = time.perf_counter()
        while not self._closing.wait(max(due - time.perf_counter(), 0)):
            # After the computer's sleep there is nothing to catch up with.
            due, rate = max(due, time.perf_counter() - LATE_SECONDS), self._line.rate
            frames = round(_BLOCK_SECONDS * rate)
            if not self.is_lost:
                self._line.voice.append((due + AHEAD_SECONDS, playlist.take(frames, rate)))
            due += frames / rate
