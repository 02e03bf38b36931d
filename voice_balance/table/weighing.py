"""Which reading of an utterance to act on."""

from collections.abc import Callable, Sequence

from voice_balance.language.command import Command
from voice_balance.language.reading import Fit, Reading


def choose(readings: Sequence[Reading], fit: Callable[[Command], Fit]) -> Reading | None:
    """The best reading, even an illegal one: it must be refused, never bent into a legal one."""
    return readings[0] if readings and fit(readings[0].command) != Fit.UNWANTED else None
