"""Answers about the move to come: where it may go, what it would score, and what would be wise."""

from itertools import groupby

from voice_balance.dialogue.activity import Reply
from voice_balance.game.memory import Placing
from voice_balance.game.narrowing import narrow
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.language.wording.portions import MOST_CHARACTERS
from voice_balance.rules import advice
from voice_balance.rules.board import Cell, level
from voice_balance.rules.compass import direction_of
from voice_balance.rules.game import ANY_LEVEL
from voice_balance.rules.refusal import Refusal

_MOST_CELLS_TOLD = 3


def moves(x: Responder, _: Command) -> Reply:
    game, naming = x.game, x.naming
    if game.over:
        raise Refusal("game_over")
    listed = narration.legal_moves(naming, game, in_full=True)
    if game.roll == 4:
        return x.answer("moves", naming.say("moves_4"), details=_each(x, game.legal_cells))
    if len(listed) > MOST_CHARACTERS:
        return x.answer("moves", naming.say(f"roll_{game.roll}"), details=_each(x, game.legal_cells))
    return x.answer("moves", listed)


def can_i(x: Responder, command: Command) -> Reply:
    if not command.spot:
        return moves(x, command)
    naming = x.naming
    try:
        cells = _cells(x, command)
    except Refusal as refusal:
        return x.answer(
            "can_i", sentences(naming.say("no_you_cannot"), narration.refusal_words(naming, refusal))
        )
    levels = sorted({level(cell) for cell in cells})
    if x.game.roll is None:
        return x.answer("can_i", naming.say("yes_with_a_roll", rolls=[*levels, ANY_LEVEL]))
    if len(cells) > _MOST_CELLS_TOLD:
        return x.answer("can_i", naming.say("yes_you_can"))
    words = naming.say("yes_you_can_there", cells=[naming.cell(cell) for cell in cells])
    return x.answer("can_i", words, pointed=cells[0] if len(cells) == 1 else None)


def what_if(x: Responder, command: Command) -> Reply:
    """For each colour in hand and each cell that is meant, the best first."""
    game, naming = x.game, x.naming
    if not command.spot:
        return hint(x, command)
    if not game.is_scored:
        return x.answer("what_if", naming.say("no_score"))
    if not x.context.settings.hints:
        raise Refusal("hints_off")
    player = x.asker(command)
    colours = [command.colour] if command.colour else game.hand(player) or game.setup.colours[player]
    cells = _cells(x, command) if player == game.turn else x.cells(command.spot, player)
    if not cells:
        raise Refusal("no_such_cell")
    tries = [advice.try_move(game, colour, cell) for colour in colours for cell in cells]
    best = sorted((move for move in tries if move.points), key=lambda move: -move.points)[:_MOST_CELLS_TOLD]
    words = sentences(*(_scores(x, move) for move in best)) or naming.say("would_score_nothing")
    return x.answer("what_if", words, pointed=best[0].cell if best else None)


def lean(x: Responder, _: Command) -> Reply:
    if x.game.over:
        raise Refusal("game_over")
    tilt, naming = advice.lean(x.game.board), x.naming
    if tilt.strength == "none":
        return x.answer("lean", naming.say("lean_none"))
    cell = advice.steadiest_cell(x.game)
    words = naming.say(f"lean_{tilt.strength}", direction=naming.towards(tilt.direction))
    return x.answer("lean", sentences(words, naming.say("steadiest", cell=naming.cell(cell))), pointed=cell)


def hint(x: Responder, command: Command) -> Reply:
    if not x.context.settings.hints:
        raise Refusal("hints_off")
    if x.game.over:
        raise Refusal("game_over")
    best, naming = advice.best_move(x.game), x.naming
    if command.topic == "safe":
        cell = advice.steadiest_cell(x.game)
        return x.answer("hint", naming.say("steadiest", cell=naming.cell(cell)), pointed=cell)
    if not x.game.is_scored or not best.points:
        cell = advice.steadiest_cell(x.game)
        words = sentences(
            naming.say("hint_no_points") if x.game.is_scored else "",
            naming.say("steadiest", cell=naming.cell(cell)),
        )
    else:
        cell, words = best.cell, _scores(x, best)
    gaps = list(
        dict.fromkeys(gap for _, gap in advice.gaps(x.game.board) if gap != cell and x.game.is_scored)
    )
    told = naming.say("hint_gaps", cells="; ".join(map(naming.cell, gaps[:_MOST_CELLS_TOLD]))) if gaps else ""
    return x.answer("hint", sentences(words, told), pointed=cell)


def _cells(x: Responder, command: Command) -> tuple[Cell, ...]:
    if x.game.over:
        raise Refusal("game_over")
    return narrow(x, x.game, Placing("move", ()), command.spot).cells


def _scores(x: Responder, move: advice.Hint) -> str:
    naming = x.naming
    return naming.say(
        "hint", colour=naming.colour(move.colour), cell=naming.cell(move.cell), points=move.points
    )


def _each(x: Responder, cells: tuple[Cell, ...]) -> str:
    """Clockwise, and those of level four in pairs by their corner."""
    naming, parts = x.naming, []
    for direction, group in groupby(sorted(cells, key=narration.clockwise), key=direction_of):
        headings = [naming.heading(cell) for cell in group]
        if len(headings) > 1 and direction and not naming.by_landmarks:
            parts.append(naming.say("by_the_corner", corner=naming.direction(direction), headings=headings))
        else:
            parts += [naming.say("statement", gist=heading) for heading in headings]
    return sentences(*parts)
