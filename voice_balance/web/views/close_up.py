"""What a screen with no room for everything shows: the next thing to press, and one level's cells."""

import math
from dataclasses import dataclass
from typing import Literal

from voice_balance.dialogue.scene import Scene
from voice_balance.language.intents import Intent
from voice_balance.web.views.board_view import WIDTH, BoardView, Point, Square

NextPress = Literal["die", "cell", "answer"]

# These are offered while a move is still the likeliest thing to come.
_BESIDE_THE_MOVE = {Intent.MORE, Intent.ROLLED_AGAIN}


@dataclass(frozen=True)
class Place:
    """`angle` is the way from the centre, in degrees clockwise from the far side. `point` is on the board."""

    square: Square
    angle: int
    point: Point


@dataclass(frozen=True)
class Ring:
    """One level's cells as they lie round the centre, drawn together. A gap in a row is None."""

    level: int
    rows: list[list[Place | None]]

    @property
    def places(self) -> list[Place]:
        return [place for row in self.rows for place in row if place]


def next_press(scene: Scene) -> NextPress:
    offered = {choice.command.intent for choice in scene.choices}
    if scene.game is None:
        return "die" if Intent.ROLL_FOR_ME in offered else "answer"
    if scene.game.over or offered - _BESIDE_THE_MOVE:
        return "answer"
    # The marked cells may be those of a gap, and play must go on without them.
    may_be_a_gap = scene.game.gaps and scene.game.roll is None and not offered
    return "cell" if scene.marked and not may_be_a_gap else "die"


def rings(view: BoardView) -> list[Ring]:
    """The marked cells, level by level."""
    places = [
        Place(square, _angle(x, y), (x, y))
        for y, row in enumerate(view.rows)
        for x, square in enumerate(row)
        if square.is_marked
    ]
    levels = sorted({place.square.level for place in places})
    return [_ring(level, [place for place in places if place.square.level == level]) for level in levels]


def _ring(level: int, places: list[Place]) -> Ring:
    # For each of the board's five lines, the line of the ring that it falls on.
    lines = {1: (0, 0, 0, 0, 0), 4: (0, 1, 1, 2, 3)}.get(level, (0, 0, 1, 2, 2))
    at = {(lines[place.point[0]], lines[place.point[1]]): place for place in places}
    span = range(lines[-1] + 1)
    return Ring(level, [[at.get((x, y)) for x in span] for y in span])


def _angle(x: int, y: int) -> int:
    return round(math.degrees(math.atan2(x - WIDTH // 2, WIDTH // 2 - y)))
