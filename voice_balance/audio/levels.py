"""Watches a microphone's signal for the faults that its stream doesn't report."""

from collections import deque
from collections.abc import Callable

import numpy as np

from voice_balance.audio.capture import Block
from voice_balance.audio.resampling import Samples
from voice_balance.errors import Notify, news, trouble

# Under half a step of 16-bit sound: a live microphone always hisses more.
DEAD = 1e-5
DEAD_SECONDS = 4.0
# Some laptops give zeros whenever the room is quiet, so each false alarm makes the next one slower.
PATIENCE_GROWTH = 8
# A dead stream may click as it opens, so life is this much sound with no long break in it.
LIVE_SECONDS, LONGEST_BREAK = 0.25, 1.0

FULL_SCALE = 0.985
CLIPPED_SHARE = 0.02
# A dropped die clips once; a microphone that is set too loud clips in second after second.
CLIPPED_SECONDS, RECENT_SECONDS = 4, 20
LOUD = 0.1
CLEAN_SECONDS = 10
QUIET_SECONDS = 1.0
# Talk has gaps. Noise that stays above so many decibels for this long drowns a voice.
DIN, DIN_SECONDS = -30, 30


class LevelWatch:
    """Tells `notify` once of a dead or clipping microphone, and once of its recovery; and once of a din."""

    def __init__(self, notify: Notify, renew: Callable[[], None]) -> None:
        self.is_dead = False
        self._notify = notify
        self._renew = renew
        self._now = 0.0
        self._alive_at = self._stirred_at = self._loud_at = 0.0
        self._live_seconds = 0.0
        self._stream = self._returns = 0
        self._is_returning = False
        self._patience = DEAD_SECONDS
        self._renewals = 0
        self._floor = 1.0
        self._lull_at = 0.0
        self._has_told_of_din = False
        self._is_clipping = False
        self._clipped_seconds: deque[int] = deque(maxlen=CLIPPED_SECONDS)
        self._clean_seconds: set[int] = set()

    @property
    def is_quiet(self) -> bool:
        """Whether nobody seems to be speaking."""
        return self._now - self._loud_at > QUIET_SECONDS

    def watch(self, block: Block, mended: Samples, is_own_voice: bool) -> None:
        """`mended` is the same sound after conditioning: what has been mended is no trouble."""
        seconds = len(block.samples) / block.rate
        self._now += seconds
        self._watch_life(block)
        if not len(mended):
            return
        peak = float(np.abs(mended).max())
        # The floor follows quiet moments down at once, and creeps up.
        self._floor = max(min(self._floor * 2**seconds, peak), DEAD)
        if peak > 4 * self._floor:
            self._loud_at = self._now
        if peak > LOUD and not is_own_voice:
            self._watch_clipping(float(np.mean(np.abs(block.samples) > FULL_SCALE)) > CLIPPED_SHARE)
        self._watch_din(is_lull=is_own_voice or decibels(mended) < DIN)

    def _watch_din(self, is_lull: bool) -> None:
        if is_lull:
            self._lull_at = self._now
        elif self._now - self._lull_at > DIN_SECONDS and not self._has_told_of_din:
            self._has_told_of_din = True
            self._notify(trouble("sound", "input_noisy"))

    def _shows_life(self, block: Block) -> bool:
        if block.stream != self._stream or self._now - self._stirred_at > LONGEST_BREAK:
            self._stream, self._live_seconds = block.stream, 0.0
        if live := live_seconds(block):
            self._stirred_at = self._now
            self._live_seconds += live
        return live > 0 and self._live_seconds > LIVE_SECONDS

    def _watch_life(self, block: Block) -> None:
        if block.returns != self._returns:
            self._returns, self._is_returning = block.returns, True
        if self._shows_life(block):
            self._alive_at, self._renewals = self._now, 0
            if self.is_dead:
                self._patience *= PATIENCE_GROWTH
            if self.is_dead or self._is_returning:
                self.is_dead = self._is_returning = False
                self._notify(news("sound", "input_back"))
            return
        # A stream may give zeros after sleep, or until it is opened again with permission: try that first.
        dead_for = self._now - self._alive_at
        if dead_for > self._patience * (self._renewals + 0.5):
            self._renewals += 1
            self._renew()
        if dead_for > self._patience and not self.is_dead:
            self.is_dead = True
            self._notify(trouble("sound", "input_silent"))

    def _watch_clipping(self, is_clipped: bool) -> None:
        second = int(self._now)
        if is_clipped:
            self._clean_seconds.clear()
            if second not in self._clipped_seconds:
                self._clipped_seconds.append(second)
            is_often = len(self._clipped_seconds) == CLIPPED_SECONDS
            if is_often and second - self._clipped_seconds[0] < RECENT_SECONDS and not self._is_clipping:
                self._is_clipping = True
                self._notify(trouble("sound", "input_clipping"))
        elif self._is_clipping:
            self._clean_seconds.add(second)
            if len(self._clean_seconds) > CLEAN_SECONDS:
                self._is_clipping = False
                self._clipped_seconds.clear()
                self._notify(news("sound", "input_clean"))


def live_seconds(block: Block) -> float:
    """For how long the signal moves. That of a dead microphone stands still, and not always at zero."""
    steps = np.abs(np.diff(block.samples.reshape(len(block.samples), -1), axis=0)) > DEAD
    return max(int(np.count_nonzero(channel)) for channel in steps.T) / block.rate


def decibels(samples: Samples) -> float:
    """Loudness relative to full scale."""
    return float(10 * np.log10(samples.var() + 1e-12))
