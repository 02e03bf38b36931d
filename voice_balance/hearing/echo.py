"""Keeps the product's own voice from the listener."""

from voice_balance.hearing.resampling import RATE, Samples

TAIL = RATE * 6 // 10


class EchoGuard:
    def __init__(self) -> None:
        self._since_played = TAIL

    @property
    def is_sounding(self) -> bool:
        return self._since_played < TAIL

    def clean(self, heard: Samples, played: Samples) -> Samples | None:
        """`heard` without the echo of `played`; None while the two can't be told apart."""
        self._since_played = 0 if played.any() else self._since_played + len(played)
        return None if self.is_sounding else heard
