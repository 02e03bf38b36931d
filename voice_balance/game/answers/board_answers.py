"""Answers about the board: what stands where, and how to find a cell."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from voice_balance.dialogue.activity import Reply
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.reading.places import side_at
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.language.wording.portions import portions
from voice_balance.rules.board import CELLS, CENTRE, LINES, Cell, level
from voice_balance.rules.compass import SIDES, seen_from
from voice_balance.rules.refusal import Refusal

_BY_LEVEL = tuple(sorted(CELLS, key=lambda cell: (level(cell), narration.clockwise(cell))))


def contents(x: Responder, command: Command) -> Reply:
    """What is on a cell, a row, a column, a level or the whole board."""
    cells = x.cells(command.spot)
    if not cells:
        raise Refusal("no_such_cell")
    if len(cells) == 1:
        return x.answer("cell", _stack(x, cells[0]), pointed=cells[0])
    if command.intent == Intent.LINE:
        return x.answer("line", _stacks(x, cells))
    topic = "board" if command.intent == Intent.BOARD else "level"
    stacks = _stacks(x, (cell for cell in _BY_LEVEL if cell in cells))
    if len(cells) == len(CELLS) and not x.game.board.pieces:
        return x.answer(topic, x.naming.say("board_empty"))
    if len(cells) == len(CELLS) and len(portions(stacks)) > 1:
        return x.answer(topic, _overview(x), details=stacks, offer="stacks")
    return x.answer(topic, stacks)


def check(x: Responder, _: Command) -> Reply:
    """At most one level at a time, so that there is time to compare it with the real board."""
    taken = (cell for cell in _BY_LEVEL if x.game.board.height(cell))
    levels = [_stacks(x, cells) for _, cells in groupby(taken, key=level)]
    if not levels:
        return x.answer("check", x.naming.say("all_empty"))
    levels[-1] = sentences(levels[-1], x.naming.say("check_done"))
    return x.answer_in_portions("check", [part for stacks in levels for part in portions(stacks)])


def pieces(x: Responder, command: Command) -> Reply:
    player, naming, board = x.asker(command), x.naming, x.game.board
    colours = [command.colour] if command.colour else x.game.setup.colours[player]
    parts = []
    for colour in colours:
        places = [
            naming.language.say(
                "on_top" if board.stack(cell)[-1] == colour else "covered", cell=naming.cell(cell)
            )
            for cell in _BY_LEVEL
            if colour in board.stack(cell)
        ]
        parts.append(
            naming.say(
                "pieces_at" if places else "no_pieces_placed",
                colour=naming.colour(colour),
                places="; ".join(places),
            )
        )
    return x.answer("pieces", sentences(*parts))


def pieces_left(x: Responder, command: Command) -> Reply:
    player, naming = x.asker(command), x.naming
    colours = x.game.setup.colours[player]
    counts = (
        naming.say("pieces_left", colour=naming.colour(c), pieces=x.game.pieces_left(c)) for c in colours
    )
    return x.answer("pieces_left", sentences(*counts))


def directions_to(x: Responder, cell: Cell) -> Reply:
    """From the seat of the player on turn, by eye: nobody may touch the pyramid."""
    right, near = seen_from(x.seat(), cell)
    ways = (("near" if near > 0 else "far", abs(near)), ("right" if right > 0 else "left", abs(right)))
    legs = [x.naming.language.say(f"steps_{way}", steps=steps) for way, steps in ways if steps]
    key = "the_very_top" if cell == CENTRE else "directions"
    return x.answer("where", x.naming.say(key, cell=x.naming.cell(cell), legs=legs), pointed=cell)


def region(x: Responder, spot: Spot) -> Reply | None:
    """Where a whole level or side lies, if that is what `spot` names."""
    naming = x.naming
    if spot.level in range(2, 6) and replace(spot, along=None) == Spot(level=spot.level):
        return x.answer("where", naming.say(f"where_level_{spot.level}"))
    if len(spot.ways) != 1 or spot != Spot(ways=spot.ways):
        return None
    side = side_at(spot.ways[0], x.seat(), naming.party.landmarks)
    quarters = (SIDES.index(side) - SIDES.index(x.seat())) % len(SIDES)
    words = naming.say(f"where_side_{quarters}", side=naming.language.say(side))
    mark = (
        naming.say("side_landmark", landmark=naming.landmark(side)) if side in naming.party.landmarks else ""
    )
    return x.answer("where", sentences(words, mark))


def _overview(x: Responder) -> str:
    board, naming = x.game.board, x.naming
    lines, tallest = sum(map(board.is_complete, LINES)), max(_BY_LEVEL, key=board.height)
    return sentences(
        naming.say("board_count", pieces=board.pieces),
        naming.say("board_lines", lines=lines) if lines else naming.say("board_no_lines"),
        naming.say("board_tallest", cell=naming.cell(tallest), pieces=board.height(tallest))
        if board.height(tallest) > 1
        else "",
    )


def _stacks(x: Responder, cells: Iterable[Cell]) -> str:
    return sentences(*(_stack(x, cell) for cell in cells if x.game.board.height(cell))) or x.naming.say(
        "all_empty"
    )


def _stack(x: Responder, cell: Cell) -> str:
    colours = [x.naming.colour(colour) for colour in x.game.board.stack(cell)]
    key = ("stack_empty", "stack_of_one", "stack")[min(len(colours), 2)]
    return x.naming.say(key, cell=x.naming.cell(cell), below=colours[:-1], top=colours[-1:])
