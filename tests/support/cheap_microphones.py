"""What cheap microphones do to speech whose peak is at half of full scale."""

import numpy as np

from tests.support.speech import RATE


def hum(sound, hertz, harmonics=1):
    """At a third of the speech's peak, from mains that wander. With many harmonics it is a buzz."""
    time = np.arange(len(sound)) / RATE
    cycles = hertz * time + 0.01 * np.sin(time / 2)
    wave = sum(np.sin(2 * np.pi * k * cycles + k * k) / k**0.3 for k in range(1, harmonics + 1))
    return sound + wave / np.abs(wave).max() / 6


def pumping(sound):
    """A gain control that brings each pause's hiss up to the level of the words."""
    sound = sound + np.random.default_rng(1).normal(0, 0.015, len(sound))
    starts, peak, gains = np.arange(0, len(sound), 160), 0, []
    for start in starts:
        peak = max(np.abs(sound[start : start + 160]).max(), peak * 0.935)
        gains.append(0.5 / peak)
    return sound * np.interp(np.arange(len(sound)), starts, gains)


FAULTS = {
    "hum at 50 Hz": lambda sound: hum(sound, 50),
    "buzz at 50 Hz": lambda sound: hum(sound, 49.9, harmonics=40),
    "buzz at 60 Hz": lambda sound: hum(sound, 60.05, harmonics=30),
    "offset": lambda sound: sound + 0.7,
    "pumping": pumping,
    "clipping": lambda sound: sound * 15,
}


def spoilt(sound, fault):
    return FAULTS[fault](sound).clip(-1, 1).astype(np.float32)
