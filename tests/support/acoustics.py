"""What a room does to a loudspeaker's sound on its way to the microphone, and what is then heard."""

import numpy as np

from voice_balance.audio.echo.guard import EchoGuard
from voice_balance.hearing.listener import Heard

RATE = 16000
# No whole number of anybody's frames.
BLOCK = 700


def echo_path(delay=0.12, reverberation=0.4, gain=0.5, seed=0, reflected=0.5):
    """An impulse response: sound after `delay`, then reflections that fall 60 dB in `reverberation`."""
    time = np.arange(1, round(reverberation * RATE)) / RATE
    tail = np.random.default_rng(seed).normal(size=len(time)) * 10 ** (-3 * time / (reverberation or 1))
    # `reflected` is the energy of all the reflections, as a share of the direct sound's.
    tail *= np.sqrt(reflected) / (np.linalg.norm(tail) or 1)
    response = np.concatenate([np.zeros(round(delay * RATE)), [1], tail])
    return (gain * response / np.linalg.norm(response)).astype(np.float32)


def guarded_readings(listener, microphone, played, guard=None):
    """The position and best reading of each command, behind a guard that knows what was `played`."""
    listener.reset()
    guard, found = guard or EchoGuard(), []
    for at in range(0, len(played), BLOCK):
        for clean in guard.clean(microphone[at : at + BLOCK], played[at : at + BLOCK]):
            if clean is None:
                listener.interrupt()
                continue
            for heard in _commands(listener, clean):
                if guard.vouches_for(len(heard.samples)):
                    found.append((at, heard.readings[0]))
    return found


def _commands(listener, samples):
    return (result for result in listener.feed(samples) if isinstance(result, Heard) and result.readings)
