"""What passes between hearing and the table."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto

from voice_balance.language.command import Command
from voice_balance.language.reading.grammar import Grammar
from voice_balance.settings import Settings


@dataclass(frozen=True)
class Reading:
    """One way to take an utterance, with the `chance` that this is what was said to us.

    The readings of one utterance do different things, and come likeliest first. What their chances leave of 1
    is the chance of talk. A command of `Intent.UNCLEAR` stands for any request that is not among them.
    """

    text: str
    command: Command
    chance: float = 1.0
    is_a_guess: bool = False
    """Whether some of the words were not understood, however well they were heard."""


class Fit(Enum):
    """What the table would do with a spoken command now."""

    EXPECTED = auto()
    INCOMPLETE = auto()
    """It would ask a question back."""
    ILLEGAL = auto()
    """It would refuse."""
    ABSURD = auto()
    """It would refuse at any moment of this game, so it was more likely misheard than said."""
    UNWANTED = auto()
    """It would take it for table talk, and keep silent."""


@dataclass(frozen=True)
class Expectation:
    """What the table awaits at one moment. Safe to use from any thread."""

    grammar: Grammar
    fit: Callable[[Command], Fit]
    question_open: bool = False
    effect: Callable[[Command], Hashable] = lambda command: command
    """Equal for commands that would do the same, such as "north" and "red on level two north" after a two."""
    settings: Settings = Settings()
    """With the own ones of the pupil on turn."""
    players: tuple[Hashable, ...] = ()
    """Who plays, by seat; empty outside a game. Their voices are forgotten when this changes."""
    on_turn: int | None = None
    """The seat whose roll or move is awaited."""
    roll_is_due: bool = False
    """Whether this table tells its rolls, and has not yet told this one."""
    roll_is_held: bool = False
    """Whether it may have been told, too doubtfully to announce."""
    steps: int = 0
    """How many steps of the game stand. When it grows, the words before were taken."""
    slips: frozenset[tuple[str, str]] = frozenset()
    """What the player on turn is often heard to say, and what they mean by it."""
