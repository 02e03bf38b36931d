"""What is agreed before the first move."""

from dataclasses import dataclass
from typing import Literal, get_args

from voice_balance.rules.board import Colour
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.scoring import Edition

Player = int
"""A place in the seating order, from 0. Names lie outside the rules."""

Mode = Literal["scored", "little"]
Finish = Literal["lap", "round"]

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_TARGET = 1_000_000
MAX_ROUNDS = 99
MAX_PIECES = 99


@dataclass(frozen=True)
class Terms:
    """How the game is played and when it ends. With `rounds`, the target is ignored."""

    target: int = 100
    rounds: int | None = None
    mode: Mode = "scored"
    finish: Finish = "lap"
    edition: Edition = "russian"
    pieces: int = 12
    strict: bool = False
    keep_everyone_in: bool = False

    def __post_init__(self) -> None:
        for chosen, options in ((self.mode, Mode), (self.finish, Finish), (self.edition, Edition)):
            if chosen not in get_args(options):
                raise Refusal("bad_option", options=get_args(options))
        if not 1 <= self.target <= MAX_TARGET:
            raise Refusal("bad_target", most=MAX_TARGET)
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise Refusal("bad_rounds", most=MAX_ROUNDS)
        if not 1 <= self.pieces <= MAX_PIECES:
            raise Refusal("bad_pieces", most=MAX_PIECES)


@dataclass(frozen=True)
class Setup:
    """`colours` has each player's colours, in seating order."""

    colours: tuple[tuple[Colour, ...], ...]
    terms: Terms = Terms()
    starter: Player = 0

    def __post_init__(self) -> None:
        if not MIN_PLAYERS <= len(self.colours) <= MAX_PLAYERS or self.starter not in self.players:
            raise Refusal("bad_player_count")
        taken = [colour for hand in self.colours for colour in hand]
        for colour in taken:
            if taken.count(colour) > 1:
                raise Refusal("colour_taken", colour=colour)
        most = 2 if len(self.colours) == 2 else 1
        if not all(1 <= len(hand) <= most for hand in self.colours):
            raise Refusal("bad_colour_count")

    @property
    def players(self) -> range:
        return range(len(self.colours))

    def owner(self, colour: Colour) -> Player | None:
        return next((player for player in self.players if colour in self.colours[player]), None)
