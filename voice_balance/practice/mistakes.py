"""The kinds of mistake that drills keep. A right answer is kept the same way, as evidence to the contrary."""

from enum import StrEnum, auto

from voice_balance.store.drills import Answer


class Kind(StrEnum):
    """What an answer had to tell apart. A stored format."""

    HAND = auto()
    """Left and right."""
    DEPTH = auto()
    """Near and far."""
    SIDE = auto()
    """North and south, or east and west."""
    LEVEL = auto()
    HOUR = auto()
    VIEW = auto()
    """Another person's view, and the pupil's own."""
    TOUCH = auto()
    """The named cell, and the one opposite it."""
    BONUS = auto()
    """The points for filling a line."""
    NEW_PIECE = auto()
    """The point for the piece that is being placed."""
    PASSED = auto()
    """No mistake: the pupil said "I don't know"."""


# For the kinds that are one particular slip.
AVOIDED, MADE = "avoided", "made"

PASS = Answer(kind=Kind.PASSED)


def told_apart(kind: Kind, expected: object, given: object) -> Answer:
    return Answer(kind=kind, expected=str(expected), given=str(given))


def slip(kind: Kind, is_made: bool) -> Answer:
    return Answer(kind=kind, expected=AVOIDED, given=MADE if is_made else AVOIDED)
