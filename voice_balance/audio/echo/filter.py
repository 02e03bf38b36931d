"""Learns the way from the loudspeaker to the microphone, and subtracts the echo that it predicts.

A partitioned Kalman filter in the frequency domain.
Why not WebRTC's: `python -m benchmarks.echo`, with the figures in docs/sound.md.
"""

import numpy as np

from voice_balance.audio.resampling import RATE, Samples

FRAME = RATE // 50
# Delay and reverberation together may last this many frames.
PARTITIONS = 40
MEMORY = (PARTITIONS + 1) * FRAME
# The expected error of the echo's power: knowing nothing, where the sound comes straight, and before it.
FIRST_DOUBT, DIRECT_DOUBT, LEAST_DOUBT = 0.1, 1.0, 1e-4
# What a reverberant room leaves of a sound's power after a frame.
FADING = 0.7
# The share of the echo's path that is taken to stay the same from one frame to the next.
STEADINESS = 0.9995
# In theory a half. But frames of speech resemble each other, so each teaches less than theory says.
CONFIDENCE = 0.15


class EchoFilter:
    def __init__(self) -> None:
        shape = (PARTITIONS, FRAME + 1)
        self._played = np.zeros(shape, np.complex64)
        self._path = np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, FIRST_DOUBT, np.float32)
        self._other_sound = np.zeros(FRAME + 1, np.float32)
        self._last_played = np.zeros(FRAME, np.float32)

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        """One frame of `heard`, less the echo of `played` and of the frames before it."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._last_played, played]))
        self._last_played = played
        echo = np.fft.irfft((self._path * self._played).sum(axis=0))[FRAME:]
        rest = (heard - echo).astype(np.float32)
        self._learn(rest)
        return rest

    def relearn(self, delay: int, played: Samples) -> None:
        """The echo has changed, and now comes after `delay` samples.

        Most often a stream has slipped and the room is the same, so what was learned is moved to that delay.
        `played` is the last MEMORY samples, as they would have been given with the present alignment.
        """
        frames = played.reshape(-1, FRAME)
        self._played[:] = np.fft.rfft(np.hstack([frames[:-1], frames[1:]]))[::-1]
        self._last_played = frames[-1]
        taps = np.fft.irfft(self._path)[:, :FRAME].ravel()
        taps = np.roll(taps, delay - int(np.abs(taps).argmax()))
        taps[: max(0, delay - FRAME)] = 0
        self._path[:] = np.fft.rfft(taps.reshape(PARTITIONS, FRAME), 2 * FRAME)
        # Learning is several times quicker for knowing where to look.
        after = np.arange(PARTITIONS) - delay / FRAME
        doubt = np.where(np.abs(after + 0.5) <= 1, DIRECT_DOUBT, FIRST_DOUBT * FADING ** np.abs(after))
        self._doubt[:] = np.maximum(doubt * (after > -2), LEAST_DOUBT)[:, np.newaxis]

    def _learn(self, rest: Samples) -> None:
        error = np.fft.rfft(np.concatenate([np.zeros_like(rest), rest]))
        power = np.abs(self._played) ** 2
        # A player's voice raises this, which slows the learning just when it would go astray.
        self._other_sound[:] = (self._other_sound + np.abs(error) ** 2) / 2
        gain = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._other_sound + 1e-9)
        taps = np.fft.irfft(self._path + gain * self._played.conj() * error)
        self._path[:] = np.fft.rfft(taps[:, :FRAME], 2 * FRAME)
        self._doubt *= STEADINESS * (1 - CONFIDENCE * gain * power)
        self._doubt += (1 - STEADINESS) * np.abs(self._path) ** 2
