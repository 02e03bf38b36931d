"""What is agreed before the first move."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from voice_balance.rules.board import Colour
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.scoring import Edition

Player = int
"""From 0, in seating order, and then in order of joining. Names lie outside the rules."""

Mode = Literal["scored", "little"]
Finish = Literal["lap", "round"]

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_TARGET = 1_000_000
MAX_ROUNDS = 99
MAX_MINUTES = 180
MAX_PIECES = 99


@dataclass(frozen=True)
class Terms:
    """How the game is played and when it ends. With `rounds` or `minutes`, the target is ignored."""

    target: int = 100
    rounds: int | None = None
    mode: Mode = "scored"
    finish: Finish = "lap"
    edition: Edition = "russian"
    pieces: int = 12
    strict: bool = False
    keep_everyone_in: bool = False
    minutes: int | None = None

    def __post_init__(self) -> None:
        for chosen, options in ((self.mode, Mode), (self.finish, Finish), (self.edition, Edition)):
            if chosen not in get_args(options):
                raise Refusal("bad_option", options=get_args(options))
        if not 1 <= self.target <= MAX_TARGET:
            raise Refusal("bad_target", most=MAX_TARGET)
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise Refusal("bad_rounds", most=MAX_ROUNDS)
        if self.minutes is not None and not 1 <= self.minutes <= MAX_MINUTES:
            raise Refusal("bad_minutes", most=MAX_MINUTES)
        if not 1 <= self.pieces <= MAX_PIECES:
            raise Refusal("bad_pieces", most=MAX_PIECES)

    def as_long_as(self, other: "Terms") -> "Terms":
        """These rules, with what the players of `other` agreed among themselves."""
        together = self.keep_everyone_in or (other.keep_everyone_in and other.mode == "little")
        length = replace(self, target=other.target, rounds=other.rounds, minutes=other.minutes)
        return replace(length, mode=other.mode, keep_everyone_in=together)

    @property
    def has_target(self) -> bool:
        return self.mode == "scored" and self.rounds is None and self.minutes is None


@dataclass(frozen=True)
class Setup:
    """`colours` has each player's colours. The last `joined` of them came after the start."""

    colours: tuple[tuple[Colour, ...], ...]
    terms: Terms = Terms()
    starter: Player = 0
    joined: int = 0

    def __post_init__(self) -> None:
        founders = len(self.colours) - self.joined
        if not MIN_PLAYERS <= founders <= MAX_PLAYERS or self.joined < 0 or self.starter not in self.players:
            raise Refusal("bad_player_count")
        taken = [colour for hand in self.colours for colour in hand]
        for colour in taken:
            if taken.count(colour) > 1:
                raise Refusal("colour_taken", colour=colour)
        most = 2 if founders == 2 else 1
        if not all(1 <= len(hand) <= most for hand in self.colours):
            raise Refusal("bad_colour_count")

    @property
    def players(self) -> range:
        return range(len(self.colours))

    def with_newcomer(self, colour: Colour) -> "Setup":
        return replace(self, colours=(*self.colours, (colour,)), joined=self.joined + 1)

    def owner(self, colour: Colour) -> Player | None:
        return next((player for player in self.players if colour in self.colours[player]), None)
