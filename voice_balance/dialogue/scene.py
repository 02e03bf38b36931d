"""What there is to see at one moment."""

from dataclasses import dataclass, field
from typing import Literal

from voice_balance.language.command import Command
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.board import Board, Cell
from voice_balance.rules.events import Placed
from voice_balance.rules.game import Game
from voice_balance.rules.history import History


@dataclass(frozen=True)
class Choice:
    """An answer that can be pressed instead of said."""

    label: str
    command: Command


@dataclass(frozen=True)
class Picture:
    """An example on the board, with the cells to look at and the piece that was just placed."""

    board: Board
    marked: tuple[Cell, ...] = ()
    last: Placed | None = None


@dataclass(frozen=True)
class Scene:
    """`text` is the open question, prompt or lesson step. `board` may be an example, shown with no `game`.

    `marked` are the cells to look at: the legal ones, or those that a question or lesson is about.
    `pointed` is the cell that an answer has named.
    """

    kind: Literal["home", "offer", "setup", "game", "lesson", "practice"]
    naming: Naming
    title: str = ""
    text: str = ""
    choices: tuple[Choice, ...] = ()
    game: Game | None = None
    board: Board | None = None
    marked: tuple[Cell, ...] = ()
    last: Placed | None = None
    pointed: Cell | None = None
    history: History | None = field(default=None, compare=False)
    seconds_left: float | None = None
    """None unless the game is against the clock."""
    written_in: str = ""
    """The language of a written text that is being read out. The game's own replies are in words already."""
