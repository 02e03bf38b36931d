"""Putting right a piece or a roll that is already recorded, the last one or an earlier one."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, meaningless, stray, unlikely
from voice_balance.dialogue.question import Question
from voice_balance.dialogue.scene import Choice
from voice_balance.game.memory import Lacking, Placing, WhichPlacing
from voice_balance.game.narrowing import cells_for
from voice_balance.game.responder import Responder
from voice_balance.game.turns.placing import game_with_roll, narrow_or_refuse, settle
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import amendments
from voice_balance.rules.amendments import PastTurn
from voice_balance.rules.board import level
from voice_balance.rules.compass import direction_of
from voice_balance.rules.events import Placed
from voice_balance.rules.game import ANY_LEVEL
from voice_balance.rules.refusal import Refusal


def correct(x: Responder, command: Command) -> Reply:
    """Replaces the move that is being asked about, or else the placement that is meant."""
    asked = x.memory.subject
    if isinstance(asked, WhichPlacing) and asked.placing.gap is None and not _is_anothers(x, command, asked):
        return _put_right(x, asked.placing, command)
    placed = piece_meant(x, command)[1]
    command = replace(command, spot=Spot()) if counts_pieces(command) else command
    reply = _put_right(
        x, Placing("correct", (placed.cell,), player=placed.player, origin=placed.cell), command
    )
    return reply if placed is amendments.last_placement(x.history)[1] else unlikely(reply)


def piece_meant(x: Responder, command: Command) -> tuple[PastTurn, Placed]:
    """The newest of that player's, or of anyone's; but sooner one that the words point at."""
    owner = x.owner(command)
    theirs = [each for each in amendments.open_placements(x.history) if owner in (None, each[1].player)]
    if command.names and not theirs:
        raise Refusal("no_such_move")
    if counts_pieces(command) and 0 < (command.spot.along or 0) <= len(theirs):
        return theirs[-(command.spot.along or 0)]
    there = cells_for(x, command.spot, owner, None) if command.spot and owner is not None else ()
    recoloured = (it for it in theirs if it[1].cell in there and command.colour not in (None, it[1].colour))
    disowned = (it for it in theirs if is_disowned(x, command, it[1]))
    return (
        next(recoloured, None) or next(disowned, None) or (*theirs, amendments.last_placement(x.history))[0]
    )


def counts_pieces(command: Command) -> bool:
    """ "Bob's first piece was green" names no level."""
    return command.spot.is_bare_ordinal and bool(command.names and command.colours)


def is_disowned(x: Responder, command: Command, placed: Placed) -> bool:
    """Whether it lies where the words say that it doesn't."""
    told = replace(command.denied, level=command.denied.level or level(placed.cell))
    return bool(command.denied) and placed.cell in cells_for(x, told, placed.player, None)


def correct_roll(x: Responder, command: Command) -> Reply:
    value, game, owner = command.roll or command.number or 0, x.game, x.owner(command)
    turn, placed = next(
        (each for each in amendments.open_placements(x.history) if owner in (None, each[1].player)),
        (None, None),
    )
    if turn and placed and 1 <= value <= ANY_LEVEL:
        if owner not in (None, game.turn):
            return unlikely(after_its_move(x, turn, placed, value))
        is_the_next_roll = game.roll or command.speaker == game.turn or x.told_rolls() or turn.since
        if owner is None and turn.before.roll not in (None, value) and not is_the_next_roll:
            reply, anew = after_its_move(x, turn, placed, value), Command(Intent.ROLL, roll=value)
            text = x.naming.say("really_earlier_roll", player=x.naming.player(placed.player), roll=value)
            return unlikely(reply, Question(text, command, anew)) if command.roll else meaningless(reply)
    if value == game.roll:
        return x.answer("moves", narration.legal_moves(x.naming, game))
    reply = x.attempt(lambda *_: x.commit(amendments.replace_roll(x.history, value)), command)
    # "No, three" with no roll to correct is an argument about something else.
    return reply if command.roll or game.roll or x.told_rolls() else meaningless(reply)


def rolled_again(x: Responder, command: Command) -> Reply:
    """With no number, it is the one that has just raised the question where the player went."""
    asked = x.memory.subject
    second = asked.placing.told if isinstance(asked, WhichPlacing) else None
    if x.game.over:
        raise Refusal("game_over")
    if value := command.roll or command.number or (second and second.roll):
        return correct_roll(
            x, Command(Intent.CORRECT_ROLL, roll=value, names=(x.naming.player(x.game.turn),))
        )
    choices = tuple(Choice(str(n), Command(Intent.ROLL, roll=n)) for n in range(1, ANY_LEVEL + 1))
    return x.ask(x.naming.say("what_rolled"), Lacking(command, "roll"), choices)


def _is_anothers(x: Responder, command: Command, asked: WhichPlacing) -> bool:
    return bool(command.names) and x.owner(command) != asked.placing.player


def _put_right(x: Responder, placing: Placing, command: Command) -> Reply:
    placing = replace(placing, colour=command.colour or placing.colour)
    if placing.purpose == "correct":
        game = amendments.last_placement(x.history, placing.player, placing.origin)[0].before
    elif placing.purpose == "move" and placing.player == x.game.turn and command.spot:
        game = game_with_roll(x.game, placing.roll, placing.colour)
    else:
        game = replace(x.game, roll=None, over=False)
    if command.spot:
        new = narrow_or_refuse(x, game, placing, command.spot, placing.player)
        # "That's not where I put it" only points at the piece.
        if isinstance(new, Reply) or not (command.spot.pointer and new.cells == (placing.origin,)):
            return new if isinstance(new, Reply) else settle(x, _on_the_same_level(new, placing), command)
    if command.colour or placing.purpose != "correct":
        return settle(x, placing)
    undoing = (Choice(x.naming.say("choice_take_back"), Command(Intent.UNDO)),)
    reply = x.ask(
        x.naming.say("where_really"), WhichPlacing(replace(placing, cells=game.legal_cells)), undoing
    )
    # "That's not there" is a sound from "that's not fair". It is likely only from whoever just moved.
    is_theirs = command.speaker == placing.player or (command.speaker is None and not x.game.roll)
    return reply if is_theirs or command.addressed else stray(reply)


def after_its_move(
    x: Responder, turn: PastTurn, placed: Placed, roll: int, told: Spot | None = None
) -> Reply:
    """The piece went the way that was told, but on the level of the true roll."""
    if not told and roll in (ANY_LEVEL, level(placed.cell)):
        stays = x.naming.say("piece_stays", roll=roll, cell=x.naming.cell(placed.cell))
        return x.answer("last_move", sentences(stays, narration.whose_turn(x.naming, x.game)))
    way = told or Spot(ways=tuple(filter(None, (direction_of(placed.cell) or "").split("-"))))
    cells = cells_for(x, way, placed.player, roll) or replace(turn.before, roll=roll).legal_cells
    height = Command(Intent.RELOCATE, number=turn.before.board.height(placed.cell) + 1)
    return settle(x, Placing("relocate", cells, placed.colour, None, placed.player, placed.cell, height))


def _on_the_same_level(new: Placing, old: Placing) -> Placing:
    """ "No, south" keeps the level."""
    levels = {level(cell) for cell in old.cells}
    cells = tuple(cell for cell in new.cells if levels == {level(cell)})
    return replace(new, cells=cells) if cells else new
