"""The position's part in hearing: how well a command fits it, and which reading to act on."""

from collections.abc import Callable, Sequence

from voice_balance.dialogue.activity import Reply
from voice_balance.language.command import Command
from voice_balance.language.heard import Fit, Reading

_ABSURD_REASONS = frozenset({"colour_not_in_game", "no_such_cell", "bad_roll"})


def refusal_fit(reply: Reply) -> Fit:
    """A player may well speak out of turn, but hardly names a colour that isn't on the table."""
    return Fit.ABSURD if reply.refusal in _ABSURD_REASONS else Fit.ILLEGAL


def choose(readings: Sequence[Reading], fit: Callable[[Command], Fit]) -> Reading | None:
    """The best reading, even an illegal one: it must be refused, never bent into a legal one."""
    return readings[0] if readings and fit(readings[0].command) != Fit.UNWANTED else None
