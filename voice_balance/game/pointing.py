"""Which cells a described place can be in a position. Each thing that was said is a constraint."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from voice_balance.language.command import Pointer, Spot, base_colour
from voice_balance.language.reading.places import cells_at, side_at
from voice_balance.rules.board import CELLS, CENTRE, Cell, Colour, level, offset
from voice_balance.rules.compass import SIDES, Side, turned
from voice_balance.rules.events import Placed
from voice_balance.rules.history import History
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Player

Cells = tuple[Cell, ...]

_AIMS = dict(zip(SIDES, ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=True))
_EDGE = 2


def cells_meant(history: History, party: Party, spot: Spot, player: Player, among: Cells = CELLS) -> Cells:
    """Every cell that fits all that `player` said, whatever the roll.

    Where words have a strict and a looser sense, it is the strictest that reaches one of `among`.
    """
    view = _View(history, party, player)
    described = view.described(spot)
    senses = [view.looking(spot, cells, among) for cells in view.pointed(spot.pointer, described)]
    reaching = (cells for cells in senses if set(cells) & set(among))
    return next(reaching, None) or next(filter(None, senses), ())


def furthest(cells: Cells, side: Side) -> Cells:
    return _best(cells, lambda cell: reach(cell, side))


def reach(cell: Cell, side: Side) -> int:
    """How many steps from the centre towards `side` a cell lies."""
    (east, south), (to_east, to_south) = offset(cell), _AIMS[side]
    return east * to_east + south * to_south


@dataclass(frozen=True)
class _View:
    """The board as one player sees it."""

    history: History
    party: Party
    player: Player

    def described(self, spot: Spot) -> Cells:
        """What was said of the board itself."""
        lines = [(self._side(way), _EDGE + 1 - count) for way, count in spot.lines]
        lines += [(self._side(way), count) for way, count in spot.steps]
        if len(spot.steps) == 1 and not spot.has_line:
            lines.append((turned(lines[0][0], 1), 0))
        if spot.along and spot.has_line:
            in_a_row = spot.row or any(side in ("north", "south") for side, _ in lines)
            spot = replace(spot, column=spot.along) if in_a_row else replace(spot, row=spot.along)
        if spot.beside and (spot.level not in (None, 4) or not spot.ways):
            spot = replace(spot, ways=(*spot.ways, spot.beside), beside=None)
        # In a row, or among the corners, "left" is a half of the board and not one direction.
        halves = spot.ways if spot.has_line or spot.level == 5 else ()
        cells = cells_at(replace(spot, ways=()) if halves else spot, self._seat(), self.party.landmarks)
        return tuple(
            cell
            for cell in cells
            if all(reach(cell, side) == steps for side, steps in lines)
            and all(reach(cell, self._side(way)) > 0 for way in halves)
        )

    def pointed(self, pointer: Pointer | None, cells: Cells) -> Iterator[Cells]:
        """Those of `cells` that are pointed at, in each sense from the strictest to the loosest."""
        if pointer is None:
            yield cells
            return
        for marks in self._marks(pointer):
            for fits in self._relations(pointer, marks):
                yield tuple(filter(fits, cells))
        for side in self._seats(pointer):
            yield tuple(cell for cell in cells if reach(cell, side) > 0 == reach(cell, turned(side, 1)))
            yield tuple(cell for cell in cells if reach(cell, side) > 0)

    def looking(self, spot: Spot, cells: Cells, among: Cells) -> Cells:
        """What was said of the cell's looks. "The tallest" is the tallest that can be played."""
        height = self.history.game.board.height
        playable = tuple(cell for cell in cells if cell in among) or cells
        match spot.look:
            case "empty" | "taken":
                return tuple(cell for cell in cells if bool(height(cell)) == (spot.look == "taken"))
            case "tallest" if any(map(height, cells)):
                return _best(playable if any(map(height, playable)) else cells, height)
            case "lowest":
                return _best(playable, lambda cell: -height(cell))
            case "inner" | "tallest":
                return _best(playable, lambda cell: -level(cell))
            case "outer":
                return _best(playable, level)
            case "edge":
                return tuple(cell for cell in playable if _EDGE in map(abs, offset(cell))) or playable
            case "top" | "atop" if replace(spot, level=None, look=None) == Spot(ways=("far",)):
                return self._on_top(spot, cells, among)
        return cells

    def _on_top(self, spot: Spot, cells: Cells, among: Cells) -> Cells:
        """ "The top" is the far side, or the summit. "On top" may also be the piece just placed."""
        if among == (CENTRE,) and spot.level in (None, 1):
            return among
        last = self._last(Pointer()) if spot.look == "atop" else ()
        summit = (CENTRE,) if spot.level is None and CENTRE in among else ()
        return tuple(dict.fromkeys((*cells, *summit, *(cell for cell in last if cell in among))))

    def _marks(self, pointer: Pointer) -> Iterator[Cells]:
        """The pieces that are pointed from: those in sight, then the covered ones."""
        colours, board = self._colours(pointer), self.history.game.board
        if pointer.last or not colours:
            yield self._last(pointer)
        elif not self._is_about_a_seat(pointer):
            yield tuple(cell for cell, stack in board.stacks.items() if stack[-1] in colours)
            yield tuple(cell for cell, stack in board.stacks.items() if set(stack) & set(colours))

    def _relations(self, pointer: Pointer, marks: Cells) -> Iterator[Callable[[Cell], bool]]:
        def gaps(cell: Cell) -> list[tuple[int, int]]:
            east, south = offset(cell)
            return [(east - e, south - s) for e, s in map(offset, marks) if (e, s) != (east, south)]

        match pointer.relation:
            case "on":
                yield marks.__contains__
            case "beside":
                yield lambda cell: any(abs(e) + abs(s) == 1 for e, s in gaps(cell))
                yield lambda cell: any(abs(e) == abs(s) == 1 for e, s in gaps(cell))
            case "opposite":
                yield lambda cell: CELLS[-1 - CELLS.index(cell)] in marks
            case "between":
                yield lambda cell: any(_are_opposed(a, b) for a in gaps(cell) for b in gaps(cell))
            case "aside":
                aim = _AIMS[self._side(pointer.way or "")]
                yield lambda cell: aim in gaps(cell)
                yield lambda cell: any(_are_opposed(aim, (-e, -s)) for e, s in gaps(cell))

    def _seats(self, pointer: Pointer) -> list[Side]:
        """ "Near Bob" and "opposite Bob" may also be told from his chair."""
        if pointer.relation not in ("beside", "opposite") or not pointer.names:
            return []
        quarters = 2 if pointer.relation == "opposite" else 0
        return [turned(self._seat(player), quarters) for player in self._named(pointer)]

    def _is_about_a_seat(self, pointer: Pointer) -> bool:
        return bool(self._seats(pointer)) and any(self.party.people[p].seat for p in self._named(pointer))

    def _last(self, pointer: Pointer) -> Cells:
        colours, board = self._colours(pointer), self.history.game.board
        for placed in _placements(self.history):
            if placed.colour in board.stack(placed.cell) and (not colours or placed.colour in colours):
                return (placed.cell,)
        return ()

    def _colours(self, pointer: Pointer) -> list[Colour]:
        owners = [*self._named(pointer), *([self.player] if pointer.mine else [])]
        if pointer.others:
            owners += [player for player in range(len(self.party.people)) if player != self.player]
        theirs = (colour for owner in owners for colour in self.history.game.setup.colours[owner])
        return [*map(base_colour, pointer.colours), *theirs]

    def _named(self, pointer: Pointer) -> list[Player]:
        return [player for player, person in enumerate(self.party.people) if person.name in pointer.names]

    def _seat(self, player: Player | None = None) -> Side:
        return self.party.people[self.player if player is None else player].seat or "south"

    def _side(self, way: str) -> Side:
        return side_at(way, self._seat(), self.party.landmarks)


def _placements(history: History) -> Iterator[Placed]:
    """Those of this round, newest first."""
    for moment in takewhile(lambda moment: moment.after.board.pieces, history.moments()):
        yield from (event for event in moment.step.events if isinstance(event, Placed))


def _are_opposed(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] * other[1] == one[1] * other[0] and one[0] * other[0] + one[1] * other[1] < 0


def _best(cells: Sequence[Cell], merit: Callable[[Cell], int]) -> Cells:
    most = max(map(merit, cells), default=0)
    return tuple(cell for cell in cells if merit(cell) == most)
