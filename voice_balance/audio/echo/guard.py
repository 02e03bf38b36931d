"""Keeps the product's own voice from the listener, yet lets a player talk over it where that is safe.

While the product speaks, the listener gets only sound that stands well above what the echo filter usually
leaves. Until that level is known, and after any leak, it gets nothing: in doubt the product is deaf.
"""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from voice_balance.audio.echo.canceller import CHECKED, LATEST_ECHO, REMEMBERED, Canceller, Frame, frames
from voice_balance.audio.echo.filter import FRAME
from voice_balance.audio.resampling import Samples

CHECK_EVERY = frames(0.4)
# Checks that must pass in a row before the filter is trusted, and those that its residue is taken from.
PROOF, RECENT_CHECKS = 3, 20
# The checks that a spoken command spoils.
A_COMMAND = 7
# Ratios of power to the loudest moments of the residue.
STANDS_OUT, IS_A_PLAYER = 6, 12
# The power of the loudest moments of speech at a table.
USUAL_VOICE = 0.02
LEAD_IN, LINGER = frames(0.6), frames(1.6)
# A word's soft beginning and end.
ONSET, TRAIL = frames(0.16), frames(0.2)
# What a distorting loudspeaker adds stays under its echo; a player's voice rises above it for some frames.
ABOVE_THE_ECHO, LOUD_SHARE = 3, 0.05
# The listener must not join in halfway through a sentence: "don't put | red in the centre".
PAUSE, LONGEST_WAIT, ABOVE_BACKGROUND = frames(0.12), frames(1.75), 30
# A sound this far above the background, after the echo should have ended, may be an echo that is late.
STIRS = 4


class EchoGuard:
    def __init__(self, canceller: Canceller | None = None) -> None:
        self._canceller = canceller or Canceller()
        self._waiting = np.zeros((2, 0), np.float32)
        self._residues: deque[float] = deque(maxlen=RECENT_CHECKS)
        self._residue = np.inf
        self._since_player = self._since_loud = REMEMBERED
        self._unchecked = self._sent_early = self._excuses = 0
        self._withheld = self._in_a_row = 0
        self._background = 1.0

    @property
    def is_sounding(self) -> bool:
        """Whether the product's own voice may be reaching the microphone, or be on its way there."""
        return self._canceller.since_echo < 0

    @property
    def can_be_talked_over(self) -> bool:
        return IS_A_PLAYER * self._residue < USUAL_VOICE

    @property
    def waiting(self) -> int:
        """Samples that don't yet fill a frame."""
        return int(self._waiting.shape[1])

    def clean(self, heard: Samples, played: Samples) -> Iterator[Samples | None]:
        """Sound for the listener, with None where some begins to be withheld."""
        both = np.concatenate([self._waiting, [heard, played]], axis=1)
        whole = both.shape[1] // FRAME * FRAME
        self._waiting = both[:, whole:]
        for start in range(0, whole, FRAME):
            self._take(*both[:, start : start + FRAME])
            early, self._sent_early = self._sent_early, 0
            if self._may_listen():
                lead_in = min(self._withheld, LEAD_IN) if self._since_player < LINGER else 0
                self._withheld, self._in_a_row = 0, self._in_a_row + lead_in + 1
                yield self._passed(lead_in + 1)[early:]
            else:
                self._withheld, self._in_a_row = self._withheld + 1, 0
                if self._withheld == 1:
                    yield None
        is_untouched = not (self._canceller.is_subtracting or self._canceller.refine)
        if is_untouched and not self._withheld and not self._waiting[1].any():
            # With no echo to subtract, a part of a frame need not hold up the answer.
            early, self._sent_early = self._sent_early, self._waiting.shape[1]
            yield self._waiting[0, early:]

    def vouches_for(self, length: int) -> bool:
        """Whether the last `length` samples that the listener got are a player's speech, and no echo."""
        count = min(self._in_a_row, length // FRAME + CHECK_EVERY, REMEMBERED - LATEST_ECHO)
        if not count:
            return False
        if self._canceller.since_played > count + LATEST_ECHO:
            return True
        span = self._canceller.last(count)
        echo = max((frame.power for frame in span if frame.has_echo), default=0)
        stands_out = max(frame.power for frame in span) > IS_A_PLAYER * min(echo, self._residue)
        loud = max(frame.power for frame in span) * LOUD_SHARE
        above = sum(frame.power > max(frame.echo_power, loud) for frame in span)
        return stands_out and above >= ABOVE_THE_ECHO and not self._canceller.leaks(count)

    def _take(self, heard: Samples, played: Samples) -> None:
        frame = self._canceller.take(heard, played)
        power = frame.power
        # The background follows quiet moments down at once, and doubles in two seconds.
        self._background = max(min(self._background * 1.007, power), 1e-9)
        self._since_loud = 0 if power > ABOVE_BACKGROUND * self._background else self._since_loud + 1
        self._since_player = 0 if power > STANDS_OUT * self._residue else self._since_player + 1
        may_be_late = self._canceller.since_played < LATEST_ECHO and power > STIRS * self._background
        self._unchecked += frame.has_echo or may_be_late
        if self._unchecked >= CHECK_EVERY:
            self._unchecked = 0
            self._check()

    def _check(self) -> None:
        span = self._canceller.last(CHECKED)
        if not self._canceller.check():
            self._residues.clear()
            self._since_player = LINGER
        elif all(frame.has_echo for frame in span):
            self._note_residue(max(frame.power for frame in span))
        self._residue = float(np.percentile(self._residues, 40)) if len(self._residues) >= PROOF else np.inf

    def _note_residue(self, peak: float) -> None:
        """A loud moment is likely a player's. Many in a row are a loudspeaker that has begun to distort."""
        if peak < IS_A_PLAYER * self._residue:
            self._excuses = min(self._excuses + 2, A_COMMAND)
        elif self._excuses:
            self._excuses -= 1
            return
        self._residues.append(min(peak, 3 * self._residue))

    def _passed(self, count: int) -> Samples:
        """Away from a player's voice the residue is turned down, or it would be taken for more words."""
        span = self._canceller.last(count)
        near = ONSET if self._since_player <= TRAIL else 0
        far, kept = span[: max(0, count - near)], span[max(0, count - near) :]
        return np.concatenate([*map(self._hushed, far), *(frame.rest for frame in kept)])

    def _hushed(self, frame: Frame) -> Samples:
        is_residue = frame.has_echo and frame.power > self._background
        return frame.rest * math.sqrt(self._background / frame.power) if is_residue else frame.rest

    def _may_listen(self) -> bool:
        if self._since_player < LINGER:
            return True
        if self.is_sounding:
            return False
        is_overdue = self._canceller.since_echo > LONGEST_WAIT
        return not self._withheld or self._since_loud >= PAUSE or is_overdue
