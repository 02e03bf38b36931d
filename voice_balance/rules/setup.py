"""What is agreed before the first move."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from voice_balance.rules.board import Colour
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.scoring import Edition

Player = int
"""From 0, in seating order, and then in order of joining. Names lie outside the rules."""

Mode = Literal["scored", "little"]
Kind = Literal[Mode, "together"]
"""What players choose from. To play "together" is to keep no score, with everyone staying in."""
Finish = Literal["lap", "round"]

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_TARGET = 1_000_000
MAX_ROUNDS = 99
MAX_MINUTES = 180
MAX_PIECES = 99
MAX_HEAD_START = 100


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
        length = replace(self, target=other.target, rounds=other.rounds, minutes=other.minutes)
        return length.of_kind(other.kind)

    def of_kind(self, kind: Kind) -> "Terms":
        if kind == "together":
            return replace(self, mode="little", keep_everyone_in=True)
        return replace(self, mode=kind)

    @property
    def kind(self) -> Kind:
        return "together" if self.mode == "little" and self.keep_everyone_in else self.mode

    @property
    def fewest_players(self) -> int:
        return 1 if self.kind == "together" else MIN_PLAYERS

    @property
    def has_target(self) -> bool:
        return self.mode == "scored" and self.rounds is None and self.minutes is None


@dataclass(frozen=True)
class Allowance:
    """What makes the game one that this child can play. One who is `spared` pays for no fall."""

    spared: bool = False
    helped: bool = False
    by_yes_and_no: bool = False
    head_start: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.head_start <= MAX_HEAD_START:
            raise Refusal("bad_head_start", most=MAX_HEAD_START)


@dataclass(frozen=True)
class Setup:
    """`colours` has each player's colours. The last `joined` of them came after the start.

    `allowances` are by player, with None where nothing was settled. `record` is the most pieces that have
    stood for a player who plays alone.
    """

    colours: tuple[tuple[Colour, ...], ...]
    terms: Terms = Terms()
    starter: Player = 0
    joined: int = 0
    allowances: tuple[Allowance | None, ...] = ()
    record: int = 0

    def __post_init__(self) -> None:
        founders, fewest = len(self.colours) - self.joined, self.terms.fewest_players
        if not fewest <= founders <= MAX_PLAYERS or self.joined < 0 or self.starter not in self.players:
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

    @property
    def is_alone(self) -> bool:
        return len(self.colours) == 1

    @property
    def pieces_of_a_colour(self) -> int:
        """Whoever begins alone has the whole box, which all goes by their one colour."""
        return self.terms.pieces * (MAX_PLAYERS if len(self.colours) - self.joined == 1 else 1)

    def settled(self, player: Player) -> Allowance | None:
        return self.allowances[player] if player < len(self.allowances) else None

    def allowance(self, player: Player) -> Allowance:
        return self.settled(player) or Allowance()

    def with_allowance(self, player: Player, allowance: Allowance) -> "Setup":
        allowances = (allowance if each == player else self.settled(each) for each in self.players)
        return replace(self, allowances=tuple(allowances))

    def with_newcomer(self, colour: Colour) -> "Setup":
        return replace(self, colours=(*self.colours, (colour,)), joined=self.joined + 1)

    def owner(self, colour: Colour) -> Player | None:
        return next((player for player in self.players if colour in self.colours[player]), None)
