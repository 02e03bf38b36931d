"""Several tables in one room: what each one's microphone gives, as a recording or as time passes."""

import heapq
import threading
import time
from dataclasses import dataclass

import numpy as np
import soxr
from scipy.signal import fftconvolve, lfilter, oaconvolve

from tests.support.acoustics import echo_path
from tests.support.speech import RATE, speech
from voice_balance.classroom.tablet_line import Parcel

PIECE = RATE // 100
# Of a far table's sound, this share of the energy comes straight. The reflections are as loud everywhere.
STRAIGHT = 0.25


@dataclass(frozen=True)
class Remark:
    table: int
    at: float
    words: str
    voice: str | None = None
    louder_db: float = 0


@dataclass(frozen=True)
class Device:
    """Its sound is stamped `late` by so many seconds, and its clock gains `drift` seconds in each."""

    gain_db: float = 0
    late: float = 0
    drift: float = 0
    has_gain_control: bool = False


class GainControl:
    """Brings any sound to one peak: down at once, and up by 10 dB a second to at most 20 dB."""

    PEAK, MOST, RISE = 0.3, 10, 10 ** (10 / 20 * PIECE / RATE)

    def __init__(self):
        self._gain = self.MOST

    def __call__(self, sound):
        starts, gains = np.arange(0, len(sound), PIECE), []
        for peak in np.maximum.reduceat(np.abs(sound), starts).tolist():
            self._gain = min(self._gain * self.RISE, self.MOST, self.PEAK / (peak + 1e-9))
            gains.append(self._gain)
        return sound * np.interp(np.arange(len(sound)), starts, gains)


@dataclass(frozen=True)
class Room:
    """Each microphone hears every other table `apart_db` lower than its own."""

    devices: tuple[Device, ...]
    apart_db: float = 12
    reverberation: float = 0.5
    seed: int = 0

    def path(self, source, microphone, is_loudspeaker=False):
        leak, is_own = 10 ** (-self.apart_db / 10), source == microphone
        seed = (self.seed, source, microphone, is_loudspeaker)
        reflected = leak * (1 - STRAIGHT) if is_own else 1 / STRAIGHT - 1
        gain, delay = (1, 0.001) if is_own else (leak**0.5, 0.006 + 0.002 * abs(source - microphone))
        return echo_path(delay, self.reverberation, gain, seed, reflected)

    def air(self, remarks, lang):
        """The sound at each microphone: the players, over a hiss and a rumble."""
        clips = [speech(each.words, lang, each.voice) * 10 ** (each.louder_db / 20) / 2 for each in remarks]
        length = max(round(each.at * RATE) + len(clip) for each, clip in zip(remarks, clips, strict=True))
        noise = np.random.default_rng(self.seed).normal(0, 0.001, (len(self.devices), length + 2 * RATE))
        sounds = lfilter([1, -0.8], [1, -0.95], noise).astype(np.float32)
        for each, clip in zip(remarks, clips, strict=True):
            for microphone, sound in enumerate(sounds, 1):
                heard = oaconvolve(clip, self.path(each.table, microphone))
                sound[round(each.at * RATE) :][: len(heard)] += heard
        return sounds

    def recordings(self, remarks, lang):
        sounds = []
        for device, air in zip(self.devices, self.air(remarks, lang), strict=True):
            sound = soxr.resample(_amplifier(device)(air), RATE, RATE * (1 + device.drift))
            sounds.append(np.roll(sound, round(device.late * RATE)).astype(np.float32))
        return sounds


def _amplifier(device):
    control = GainControl() if device.has_gain_control else lambda sound: sound
    return lambda sound: control(sound * 10 ** (device.gain_db / 20)).astype(np.float32)


class Tablets(threading.Thread):
    """Stand in for the pages on tablets: send each line its sound as time passes, and play its voice.

    `voice` has the seconds at which each one's pieces of voice sounded.
    """

    BLOCK = RATE * 6 // 100
    # What a browser's canceller leaves of the tablet's own voice.
    ECHO = 0.1
    # The network's usual delay in seconds, a hiccup's, and the share of parcels that meet one.
    DELAY, HICCUP, HICCUPS = 0.01, 0.2, 0.005

    def __init__(self, lines, room, air):
        super().__init__(daemon=True)
        self._lines, self._room, self._air = lines, room, dict(zip(lines, air, strict=True))
        self._paths = {
            source: np.array([_padded(room.path(source, each, is_loudspeaker=True)) for each in lines])
            for source in lines
        }
        self._playing_until = dict.fromkeys(lines, 0)
        self.voice = {number: [] for number in lines}
        self.began = self.processor_seconds = None

    def run(self):
        self.began = time.perf_counter()
        devices = dict(zip(self._lines, self._room.devices, strict=True))
        amplifiers = {number: _amplifier(device) for number, device in devices.items()}
        for arrives, number, first in heapq.merge(*map(self._timetable, self._lines)):
            time.sleep(max(0, self.began + arrives - time.perf_counter()))
            device, block = devices[number], self._air[number][first : first + self.BLOCK]
            at = self.began + first / RATE * (1 + device.drift) + device.late
            self._lines[number].receive(Parcel(str(self.began), first, at, RATE, amplifiers[number](block)))
            self._play(number, *self._lines[number].collect())
        self.processor_seconds = time.thread_time()

    def _timetable(self, number):
        """When each parcel of a tablet arrives. The tablets are out of step with each other."""
        chance, arrives = np.random.default_rng((self._room.seed, number)), 0
        for first in range(chance.integers(self.BLOCK), len(self._air[number]) - self.BLOCK, self.BLOCK):
            delay = chance.exponential(self.DELAY) + self.HICCUP * (chance.random() < self.HICCUPS)
            arrives = max(arrives, (first + self.BLOCK) / RATE + delay)
            yield arrives, number, first

    def _play(self, number, at, voice):
        if not len(voice):
            return
        self.voice[number].append(at - self.began)
        first, until = round((at - self.began) * RATE), self._playing_until[number]
        first = until if first < until + RATE // 25 else first
        self._playing_until[number] = first + len(voice)
        # As loud as a player.
        sounds = fftconvolve(voice[np.newaxis] / 3, self._paths[number], axes=1)
        for (microphone, air), sound in zip(self._air.items(), sounds, strict=True):
            ahead = air[first:][: len(sound)]
            ahead += sound[: len(ahead)] * (self.ECHO if microphone == number else 1)


def _padded(path):
    return np.pad(path, (0, RATE))[: RATE // 2]
