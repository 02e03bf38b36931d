"""What each table's microphone and loudspeaker tell the other tables."""

import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter

import numpy as np

from voice_balance.audio.conditioning import Conditioner
from voice_balance.audio.recording import read_recording
from voice_balance.audio.resampling import RATE, Resampler, Samples
from voice_balance.classroom.crosstalk.background import Background
from voice_balance.classroom.crosstalk.spectra import HELD, KEPT, Framer, Powers, Spectra, powers_of

# An announcement is in the air for this long after it was handed to the loudspeaker.
LINGERS_SECONDS = 1.0
# Noise wavers up to this many times its mean power.
_NOISE_PEAKS = 2


class Voices(Spectra):
    """A microphone's sound above its steady noise, in units of that noise. That undoes a gain control."""

    def __init__(self) -> None:
        super().__init__()
        self.background = Background()

    def note(self, powers: Powers, end: int) -> Powers:
        """Returns each step's unit."""
        units = self.background.levels(powers)
        self.add(np.maximum(powers / units - _NOISE_PEAKS * self.background.noise, 0), end)
        return units


class Stream:
    """A device's thread only queues its sound. Whichever table first needs it does the rest."""

    def __init__(self) -> None:
        self._blocks: deque[tuple[Samples, int, float]] = deque(maxlen=KEPT)
        self._arrived, self._arrived_at = threading.Condition(), -np.inf
        self._working = threading.Lock()
        self._rate, self._resampler, self._framer = RATE, Resampler(RATE), Framer()
        self._end = -KEPT

    def put(self, samples: Samples, rate: int, time: float) -> None:
        """An empty block marks a break."""
        with self._arrived:
            self._blocks.append((samples, rate, time))
            self._arrived_at = perf_counter()
            self._arrived.notify_all()

    def reach(self, end: int, patience: float = 0) -> None:
        """Works through the sound before the step `end`, as far as it has come.

        It waits for the rest until the device has been silent for `patience` seconds.
        """
        while self._end < end and self._work(end) and patience:
            with self._arrived:
                left = self._arrived_at + patience - perf_counter()
                if not self._blocks and (left <= 0 or not self._arrived.wait(left)):
                    return

    def _work(self, end: int) -> bool:
        """Whether some is still missing."""
        with self._working:
            while self._end < end and (block := self._next()):
                samples, rate, time = block
                if rate != self._rate or not len(samples):
                    self._rate, self._resampler, self._framer = rate, Resampler(rate), Framer()
                if len(waves := self._framer.cut(self._mended(self._resampler.convert(samples)), time)):
                    self._note(powers_of(waves), self._framer.end)
                    self._end = self._framer.end
            return self._end < end

    def _next(self) -> tuple[Samples, int, float] | None:
        return self._blocks.popleft() if self._blocks else None

    def _mended(self, samples: Samples) -> Samples:
        return samples

    def _note(self, powers: Powers, end: int) -> None:
        raise NotImplementedError


class Heard(Stream):
    def __init__(self) -> None:
        super().__init__()
        self.voices, self._conditioner = Voices(), Conditioner()

    def _mended(self, samples: Samples) -> Samples:
        # Hum would hide this table's players from the others, who would take their words.
        return self._conditioner.mend(samples)

    def _note(self, powers: Powers, end: int) -> None:
        self.voices.note(powers, end)


class Recorded(Heard):
    """Read as far as one table needs it, so that each table can go at its own pace."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._file = _stamped(path)

    def _next(self) -> tuple[Samples, int, float] | None:
        return next(self._file, None)

    def _mended(self, samples: Samples) -> Samples:
        return samples  # Reading has seen to that.


def _stamped(path: Path) -> Iterator[tuple[Samples, int, float]]:
    count = 0
    for samples in filter(len, read_recording(path)):
        count += len(samples)
        yield samples, RATE, count / RATE


class Played(Stream):
    def __init__(self) -> None:
        super().__init__()
        self.spectra = Spectra()
        self._sounded_at = -np.inf

    def play(self, samples: Samples, rate: int) -> None:
        """The silence after an announcement is kept too, for as long as that may be in the air."""
        time = perf_counter() + len(samples) / rate
        if samples.any():
            if time >= self._sounded_at + LINGERS_SECONDS:
                self.put(samples[:0], rate, time)
            self._sounded_at = time
        if time < self._sounded_at + LINGERS_SECONDS:
            self.put(samples, rate, time)

    def _note(self, powers: Powers, end: int) -> None:
        self.spectra.add(powers, end)


@dataclass
class TableSound:
    """`heard` comes straight from the device, so it is there even while the table's hearing is busy.

    `echoless` is the same with the table's own voice taken out. `gain` is how much louder the sound check
    found this microphone than the others, in dB.
    """

    heard: Heard = field(default_factory=Heard)
    played: Played = field(default_factory=Played)
    echoless: Voices = field(default_factory=Voices)
    gain: float | None = None

    def players(self, start: int, end: int) -> Powers:
        is_sounding = self.played.spectra.end > start
        if end <= self.echoless.end + HELD * is_sounding:
            return self.echoless.during(start, end)
        self.heard.reach(end)
        return self.heard.voices.during(start, end)

    def announcements(self, start: int, end: int) -> Powers:
        self.played.reach(end)
        return self.played.spectra.during(start, end)
