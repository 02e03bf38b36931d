"""Finds mains hum in the last second of sound, as a wave that can be continued and subtracted.

A filter would have to take the lower half of a voice with the harmonics, or else delay the sound.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import numpy.typing as npt

from voice_balance.audio.resampling import RATE, Samples

MAINS = (50, 60)
FEWEST_SAMPLES = RATE // 5
HARMONICS = np.arange(1, 61)
# Points in one period: as it is measured, and as it is played back.
MEASURED, DRAWN = 320, 2048
# Shares by which the mains may be off its frequency.
DETUNINGS = np.linspace(-0.012, 0.012, 49)
# A harmonic is believed when its power is this many times what chance would give it.
BEYOND_CHANCE = 12
# Hum under this power, or under this share of the room's own noise, is harmless and is left alone.
HARMLESS, HARMLESS_SHARE = 1e-6, 0.5

Spectra = npt.NDArray[np.complex128]
"""Periods by harmonics."""
Numbers = npt.NDArray[np.float64]


@dataclass(frozen=True)
class Hum:
    """One period of `wave` lasts `period` samples, and one begins at the sample `start`."""

    wave: Numbers
    period: float
    start: float

    def during(self, start: int, end: int) -> Samples:
        points = (np.arange(start, end) - self.start) * (DRAWN / self.period)
        return np.asarray(self.wave[np.rint(points).astype(int) % DRAWN], np.float32)


def find_hum(sound: Samples, end: int) -> Hum | None:
    """`end` is the number of the sample that follows `sound`."""
    if len(sound) < FEWEST_SAMPLES:
        return None
    found = [hum for mains in MAINS if (hum := _fit(sound, end, RATE / mains))]
    return max(found, key=lambda hum: float(hum.wave.var()), default=None)


def _fit(sound: Samples, end: int, period: float) -> Hum | None:
    spectra = _spectra(sound, period)
    weights = _weights(spectra)
    # Most microphones don't hum, and their sound changes from one period to the next as much as it can.
    if weights @ _power(spectra[:, :12]).sum(axis=1) < weights @ _change(spectra[:, :12]) * 0.7:
        return None
    period /= 1 + _detuning(spectra, weights)
    spectra = _spectra(sound, period)
    weights = _weights(spectra)
    mean = weights @ spectra
    noise = weights @ _power(spectra - mean)
    mean[_power(mean) < BEYOND_CHANCE * noise * (weights @ weights)] = 0
    if 2 * _power(mean).sum() < max(HARMLESS, HARMLESS_SHARE * 2 * noise.sum()):
        return None
    return Hum(np.fft.irfft(np.concatenate([[0], mean]), DRAWN) * DRAWN, period, end - 1)


def _spectra(sound: Samples, period: float) -> Spectra:
    """Of each whole period, counted back from the last sample."""
    count = int((len(sound) - 1) / period)
    points = len(sound) - 1 + np.arange(-count * MEASURED, 0) * (period / MEASURED)
    periods = np.interp(points, np.arange(len(sound)), sound).reshape(count, MEASURED)
    return np.asarray(np.fft.rfft(periods)[:, HARMONICS] / MEASURED)


def _power(spectra: Spectra) -> Numbers:
    return np.asarray(spectra.real**2 + spectra.imag**2)


def _change(spectra: Spectra) -> Numbers:
    """For each period, the power by which it differs from its neighbours."""
    steps = np.pad(_power(np.diff(spectra, axis=0)).sum(axis=1), 1, mode="edge")
    return np.asarray((steps[1:] + steps[:-1]) / 2)


def _weights(spectra: Spectra) -> Numbers:
    """Hum is measured between words, where one period is like the next."""
    change = _change(spectra)
    weights = 1 / (change + np.sort(change)[len(change) // 8] + 1e-14)
    return np.asarray(weights / weights.sum())


@cache
def _turns() -> npt.NDArray[np.complex64]:
    """What undoes each of `DETUNINGS`, for each period of a second or so and each low harmonic."""
    cycles = DETUNINGS[:, None, None] * np.arange(128)[:, None] * HARMONICS[:4]
    return np.asarray(np.exp(-2j * np.pi * cycles), np.complex64)


def _detuning(spectra: Spectra, weights: Numbers) -> float:
    """Roughly from the low harmonics, then finely from how the phases of all of them drift."""
    weighted, count = spectra * weights[:, None], len(spectra)
    sums = np.einsum("dph,ph->dh", _turns()[:, :count], weighted[:, :4])
    detuning = float(DETUNINGS[_power(sums).sum(axis=1).argmax()])
    times = np.arange(count) - weights @ np.arange(count)
    for _ in range(2):
        turned = weighted * np.exp(-2j * np.pi * detuning * np.outer(times, HARMONICS))
        mean = turned.sum(axis=0)
        drift = HARMONICS @ (mean.conj() * (times @ turned)).imag
        detuning += drift / (2 * np.pi * (weights @ times**2) * (HARMONICS**2 @ _power(mean)) + 1e-30)
    return float(np.clip(detuning, DETUNINGS[0], DETUNINGS[-1]))
