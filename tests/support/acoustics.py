"""What a room does to a loudspeaker's sound on its way to the microphone."""

import numpy as np

RATE = 16000


def echo_path(delay=0.12, reverberation=0.4, gain=0.5, seed=0):
    """An impulse response: sound after `delay`, then reflections that fall 60 dB in `reverberation`."""
    time = np.arange(1, round(reverberation * RATE)) / RATE
    tail = np.random.default_rng(seed).normal(size=len(time)) * 10 ** (-3 * time / (reverberation or 1))
    # The reflections together carry half as much energy as the direct sound.
    tail *= np.sqrt(0.5) / (np.linalg.norm(tail) or 1)
    response = np.concatenate([np.zeros(round(delay * RATE)), [1], tail])
    return (gain * response / np.linalg.norm(response)).astype(np.float32)
