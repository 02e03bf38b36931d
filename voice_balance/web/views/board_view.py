"""The board as it is seen from one seat."""

from dataclasses import dataclass

from voice_balance.dialogue.scene import Scene
from voice_balance.language.texts import capitalised, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.board import CELLS, Cell, Colour, level
from voice_balance.rules.compass import Side, seen_from, turned
from voice_balance.rules.events import Placed

WIDTH = 5
Point = tuple[int, int]


@dataclass(frozen=True)
class Square:
    """`label` says in words all that the square shows."""

    cell: Cell
    level: int
    stack: tuple[Colour, ...]
    is_marked: bool
    is_last: bool
    is_pointed: bool
    label: str

    @property
    def top(self) -> Colour | None:
        return self.stack[-1] if self.stack else None

    @property
    def height(self) -> int:
        return len(self.stack)


@dataclass(frozen=True)
class BoardView:
    """`rows` run from far to near. `lines` are those that scored, each by its two ends on the screen.

    `edges` name the near, left, far and right sides. In a drill, levels and names would give the answer away.
    """

    rows: list[list[Square]]
    row_names: list[str]
    column_names: list[str]
    edges: dict[str, str]
    lines: list[tuple[Point, Point]]
    is_drill: bool


def view_board(scene: Scene, seat: Side) -> BoardView | None:
    if scene.board is None:
        return None
    cells = sorted(CELLS, key=lambda cell: _point(seat, cell)[::-1])
    rows = [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
    names = [[scene.naming.grid_name(cell) for cell in row] for row in rows]
    last = _last_move(scene)
    lines = [award.cells for award in last.awards if len(award.cells) > 1] if last else []
    return BoardView(
        rows=[[_square(scene, cell) for cell in row] for row in rows],
        row_names=[_shared(row[0], row[1]) for row in names],
        column_names=list(map(_shared, names[0], names[1])),
        edges={
            edge: _side_name(scene, turned(seat, n))
            for n, edge in enumerate(("near", "left", "far", "right"))
        },
        lines=[(_point(seat, line[0]), _point(seat, line[-1])) for line in lines],
        is_drill=_is_drill(scene),
    )


def _square(scene: Scene, cell: Cell) -> Square:
    naming, ui = scene.naming, texts(scene.naming.language.code, "display")
    stack = scene.board.stack(cell) if scene.board else ()
    is_marked = cell in scene.marked
    is_last = (last := _last_move(scene)) is not None and last.cell == cell
    is_legal = scene.game is not None and scene.game.roll is not None and cell in scene.game.legal_cells
    label = sentences(
        f"{naming.grid_name(cell) if _is_drill(scene) else capitalised(naming.cell(cell))}.",
        _contents(naming, stack),
        ui("cell_legal" if is_legal else "cell_marked") if is_marked else "",
        ui("cell_last") if is_last else "",
        ui("cell_pointed") if cell == scene.pointed else "",
    )
    return Square(cell, level(cell), stack, is_marked, is_last, cell == scene.pointed, label)


def _contents(naming: Naming, stack: tuple[Colour, ...]) -> str:
    ui = texts(naming.language.code, "display")
    if not stack:
        return ui("cell_empty")
    colour = capitalised(naming.colour(stack[-1]))
    return ui("cell_stack", colour=colour, height=len(stack)) if len(stack) > 1 else f"{colour}."


def _last_move(scene: Scene) -> Placed | None:
    """The last move of a round is cleared away with the rest."""
    return scene.last if scene.last and scene.board and scene.board.height(scene.last.cell) else None


def _is_drill(scene: Scene) -> bool:
    return scene.kind == "practice" and scene.game is None


def _point(seat: Side, cell: Cell) -> Point:
    right, near = seen_from(seat, cell)
    return right + WIDTH // 2, near + WIDTH // 2


def _shared(first: str, second: str) -> str:
    """The letter or number of the line through two cells. Turning the board swaps which is which."""
    return next(sign for sign in first if sign in second)


def _side_name(scene: Scene, side: Side) -> str:
    naming = scene.naming
    return capitalised(naming.landmark(side)) if side in naming.party.landmarks else naming.say(side)
