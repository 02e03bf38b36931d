"""Which cells a described place can be."""

from collections.abc import Mapping

from voice_balance.language.command import Spot
from voice_balance.rules.board import CELLS, COLUMNS, Cell, level, offset
from voice_balance.rules.compass import HOURS, Side, turned
from voice_balance.rules.refusal import Refusal

_STEPS: dict[Side, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_QUARTERS_FROM_SEAT = {"near": 0, "left": 1, "far": 2, "right": 3}
_SIDE_HOURS: dict[int, Side] = {12: "north", 3: "east", 6: "south", 9: "west"}


def cells_at(spot: Spot, seat: Side, landmarks: Mapping[Side, str]) -> tuple[Cell, ...]:
    """Every cell that fits all that was said. Left, right, near and far are as seen from `seat`."""
    column = COLUMNS.index(spot.letter) + 1 if spot.letter else spot.column
    sides = [side_at(way, seat, landmarks) for way in spot.ways]
    if spot.beside:
        sides += [*sides, side_at(spot.beside, seat, landmarks)]
    if spot.hour in _SIDE_HOURS:
        sides = [_SIDE_HOURS[spot.hour]]
    return tuple(
        cell
        for cell in CELLS
        if spot.level in (None, level(cell))
        and spot.row in (None, int(cell[1]))
        and column in (None, COLUMNS.index(cell[0]) + 1)
        and spot.hour in (None, HOURS.get(cell), *_SIDE_HOURS)
        and (not sides or _lies_towards(cell, sides, spot.level))
    )


def side_at(way: str, seat: Side, landmarks: Mapping[Side, str]) -> Side:
    if way in _QUARTERS_FROM_SEAT:
        return turned(seat, _QUARTERS_FROM_SEAT[way])
    for side in _STEPS:
        if way in (side, landmarks.get(side)):
            return side
    raise Refusal("unknown_landmark")


def _lies_towards(cell: Cell, sides: list[Side], said_level: int | None) -> bool:
    aim = tuple(map(sum, zip(*(_STEPS[side] for side in sides), strict=True)))
    if abs(aim[0]) + abs(aim[1]) != len(sides):
        return False  # Opposite sides.
    place = offset(cell)
    if len(sides) > 2:
        return place == aim
    if len(sides) == 1 and said_level == 4:
        # No cell of level four is due north, but two lie along that edge.
        return aim[0] * place[0] + aim[1] * place[1] == 2
    return all((want > 0, want < 0) == (got > 0, got < 0) for want, got in zip(aim, place, strict=True))
