"""Sound that has come from a source and waits to be heard, in the source's own format."""

import threading
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

import numpy as np

from voice_balance.audio.resampling import RATE, Samples

# Ten seconds, and 0.3 s, of a device's blocks.
MOST_BLOCKS, BLOCKS_AT_ONCE = 500, 15

# Is handed each block at once, on the source's thread, with its rate and time. An empty one marks a break.
CaptureTap = Callable[[Samples, int, float], None]


class Block(NamedTuple):
    samples: Samples
    rate: int
    time: float
    """When its last sample was captured, by `time.perf_counter`."""
    stream: int
    """Changes where sound is missing for longer than a hiccup."""
    returns: int
    """How often the source has come back after its loss was told."""


class Capture:
    """One thread puts, and never waits; another reads."""

    def __init__(self, tap: CaptureTap | None = None) -> None:
        self._tap = tap
        self._blocks: deque[Block] = deque()
        self._arrived = threading.Event()
        self._rate = RATE
        self._stream = self._returns = 0

    @property
    def has_more(self) -> bool:
        return bool(self._blocks)

    def begin(self, rate: int, after_loss: bool = False) -> None:
        """What follows doesn't continue what came before."""
        self._rate = rate
        self._stream += 1
        self._returns += after_loss
        if self._tap:
            self._tap(np.zeros(0, np.float32), rate, perf_counter())

    def put(self, samples: Samples, time: float | None = None) -> None:
        """Frames, or frames by channels. `time` is for a source that knows its sound to be late."""
        if not len(samples):
            return
        samples, time = samples.copy(), perf_counter() if time is None else time
        if self._tap:
            self._tap(samples, self._rate, time)
        if len(self._blocks) >= MOST_BLOCKS:
            self._stream += 1
        else:
            self._blocks.append(Block(samples, self._rate, time, self._stream, self._returns))
            self._arrived.set()

    def read(self, timeout: float) -> Block | None:
        """The oldest sound that is waiting, in one piece."""
        self._arrived.clear()
        if not self._blocks and not self._arrived.wait(timeout):
            return None
        blocks: list[Block] = []
        while self._blocks and len(blocks) < BLOCKS_AT_ONCE:
            if blocks and self._blocks[0].stream != blocks[0].stream:
                break
            blocks.append(self._blocks.popleft())
        if not blocks:
            return None
        return blocks[-1]._replace(samples=np.concatenate([block.samples for block in blocks]))
