"""The examples of the rules lesson. The referee plays each out, so no figure can disagree with a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from voice_balance.dialogue.scene import Picture
from voice_balance.language.wording.naming import Naming
from voice_balance.rules import events
from voice_balance.rules.actions import Action, Cause, Fall, Place, Roll
from voice_balance.rules.board import CELLS, LINES, Board, Cell, Colour, level
from voice_balance.rules.game import Game
from voice_balance.rules.referee import decide
from voice_balance.rules.scoring import TALL_STACK
from voice_balance.rules.setup import Setup, Terms

RED, BLUE = 0, 1
# The sentences name these colours, since Russian must decline them.
_HANDS: tuple[tuple[Colour, ...], ...] = (("red", "pink"), ("blue", "green"))
_MIDDLE_ROW = LINES[2]

Stacks = Mapping[Cell, tuple[Colour, ...]]

_ALMOST_A_LINE: Stacks = {"A3": ("red",), "B3": ("blue",), "D3": ("red",), "E3": ("green",)}
_A_LINE: Stacks = {**_ALMOST_A_LINE, "C3": ("red",)}
_A_STACK: tuple[Colour, ...] = ("red", "blue", "red")


@dataclass(frozen=True)
class Example:
    """`values` fill the gaps in the step's sentence."""

    values: Mapping[str, object] = field(default_factory=dict)
    picture: Picture | None = None


def examples(naming: Naming, terms: Terms) -> dict[str, Example]:
    """By the key of the step that each belongs to."""
    game = Game.start(Setup(_HANDS, Terms(edition=terms.edition)))
    return {
        "colours": Example({"pieces": terms.pieces}),
        **_the_board(naming),
        **_a_turn(naming, game),
        **_scoring(game),
        **_falls(game),
        "winning_example": _a_close_finish(game),
        "two_example": _move(game, {**_ALMOST_A_LINE, "D3": ("pink",)}, "pink", "C3"),
    }


def _the_board(naming: Naming) -> dict[str, Example]:
    levels = {number: tuple(cell for cell in CELLS if level(cell) == number) for number in range(1, 6)}
    return {
        "cells": Example({"cells": len(CELLS)}, Picture(Board())),
        "sides": Example({}, Picture(Board(), CELLS[:5])),
        **{f"level_{n}": Example({"cells": len(of)}, Picture(Board(), of)) for n, of in levels.items()},
        "clock": Example({"cell": naming.cell("D1")}, Picture(Board(), ("D1",))),
    }


def _a_turn(naming: Naming, game: Game) -> dict[str, Example]:
    two, six = _play(game, Roll(2)), _play(game, Roll(6))
    return {
        "roll": Example({"cells": len(two.legal_cells)}, Picture(game.board, two.legal_cells)),
        "place": Example({"cell": naming.cell("C2")}, _move(two, {}, "red", "C2").picture),
        "six": Example({}, Picture(game.board, six.legal_cells)),
        "on_top": _move(replace(game, turn=BLUE), {"C2": ("red",)}, "blue", "C2"),
    }


def _scoring(game: Game) -> dict[str, Example]:
    completed = _move(game, _ALMOST_A_LINE, "red", "C3")
    return {
        "line": Example({}, Picture(Board(), _MIDDLE_ROW)),
        "completing": Example(completed.values, Picture(Board(_ALMOST_A_LINE), ("C3",))),
        "completing_example": completed,
        "adding": Example({}, Picture(Board(_A_LINE), _MIDDLE_ROW)),
        "adding_example": _move(replace(game, turn=BLUE), _A_LINE, "blue", "A3"),
        "stack": Example({"tall": TALL_STACK}, Picture(Board({"C2": _A_STACK}), ("C2",))),
        "stack_example": _move(game, {"C2": _A_STACK}, "red", "C2"),
        "low_stack": _move(game, {"C2": _A_STACK[:2]}, "red", "C2"),
        "together_example": _move(game, {**_A_LINE, "C3": ("blue", "red", "blue")}, "red", "C3"),
    }


def _move(game: Game, stacks: Stacks, colour: Colour, cell: Cell) -> Example:
    before = replace(game, board=Board(stacks))
    placed = decide(before, Place(cell, colour))[0]
    assert isinstance(placed, events.Placed)
    values = {"points": placed.points, "each": [award.points for award in placed.awards]}
    if placed.awards:
        values |= {"bonus": placed.awards[0].bonus, "pieces": placed.awards[0].pieces}
    scoring = tuple(dict.fromkeys(cell for award in placed.awards for cell in award.cells))
    return Example(values, Picture(before.after(placed).board, scoring, placed))


def _falls(game: Game) -> dict[str, Example]:
    leaning = _play(replace(game, scores=(12, 15)), Place("E5", "red"))
    toppled = _fall(leaning, BLUE, "topple")
    return {"penalty": toppled, "fall_example": toppled, "bump": _fall(leaning, RED, "bump")}


def _fall(game: Game, player: int, cause: Cause) -> Example:
    fell = decide(game, Fall(player, cause))[0]
    assert isinstance(fell, events.Fell)
    values = {"penalty": fell.penalty, "bonus": fell.bonus, **_scores(game, game.after(fell))}
    return Example(values)


def _a_close_finish(game: Game) -> Example:
    target = game.terms.target
    board = Board({**_ALMOST_A_LINE, "B1": ("blue",), "B2": ("blue",), "B4": ("blue",)})
    before = replace(game, scores=(target - 4, target - 1), board=board)
    after = _play(before, Place("C3", "red"), Place("B5", "blue"))
    return Example({"target": target, **_scores(before, after)})


def _scores(before: Game, after: Game) -> dict[str, int]:
    return {
        "red_before": before.scores[RED],
        "red": after.scores[RED],
        "blue_before": before.scores[BLUE],
        "blue": after.scores[BLUE],
    }


def _play(game: Game, *actions: Action) -> Game:
    for action in actions:
        game = game.after(*decide(game, action))
    return game
