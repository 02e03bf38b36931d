"""Telling a correction from a new move: "sorry, south" is one only if there is a piece to correct."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, unlikely
from voice_balance.dialogue.question import Question
from voice_balance.game.corrections import amending, mending
from voice_balance.game.memory import WhichPlacing
from voice_balance.game.narrowing import cells_for, whole_spot
from voice_balance.game.responder import Responder
from voice_balance.game.turns import filling, playing
from voice_balance.language.command import CORRECTION, Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.rules import amendments
from voice_balance.rules.actions import Place
from voice_balance.rules.board import level
from voice_balance.rules.compass import direction_of
from voice_balance.rules.events import Placed

_OF_A_FALL = (Intent.FALL, Intent.BUMP, Intent.PLAYER, Intent.CORRECT)


def in_position(x: Responder, command: Command) -> Command | Reply:
    """What words that may be a correction are at this moment, or the reply to them."""
    is_a_mend = command.intent == Intent.MOVE and command.mends
    if is_a_mend and (reply := _of_a_gap(x, command) or _of_an_earlier_turn(x, command)):
        return reply
    command = _as_a_correction(x, command)
    return _correction_or_move(x, command) if command.intent == Intent.CORRECT else command


def _of_a_gap(x: Responder, command: Command) -> Reply | None:
    """ "My last piece is in the corner", from a player who has moved since one went unheard."""
    known = (each for each in (x.owner(command), x.speaker(command), x.game.last_placer) if each is not None)
    gap = filling.newest(x, next(known, None))
    if gap is None or not gap.turns_since or not cells_for(x, whole_spot(command), gap.player, gap.roll):
        return None
    theirs = Command(Intent.MISSED, whole_spot(command), names=(x.naming.player(gap.player),))
    correction = replace(theirs, intent=Intent.CORRECT)
    filled, moved = x.attempt(mending.missed, theirs).gist, x.attempt(amending.correct, correction).gist
    otherwise = Question(x.naming.say("really_retold", gist=moved), correction) if moved else None
    return x.ask_really(x.naming.say("really_the_gap", gist=filled), theirs, otherwise) if filled else None


def _of_an_earlier_turn(x: Responder, command: Command) -> Reply | None:
    """The reply, if these words are about a piece on the board though its turn has passed."""
    owner, turn_now, is_plain = x.owner(command), x.game.turn, command.topic == CORRECTION
    has_placed = any(owner in (None, it.player) for _, it in amendments.open_placements(x.history))
    if not has_placed or filling.newest(x, owner) or (_is_completing(x) and owner in (None, turn_now)):
        return None
    correction = replace(command, intent=Intent.CORRECT, mends=False, roll=None, number=None)
    turn, placed = amending.piece_meant(x, correction)
    roll = command.roll or command.number
    if roll and turn.before.roll not in (None, roll) and not x.game.roll:
        if is_plain:
            return unlikely(amending.after_its_move(x, turn, placed, roll, command.spot))
        if command.speaker != turn_now and owner != turn_now and _goes_the_same_way(x, command, placed):
            return _asking_which(x, command, amending.after_its_move(x, turn, placed, roll, command.spot))
    is_there = amending.counts_pieces(command) or placed.cell in cells_for(
        x, command.spot, placed.player, None
    )
    is_recoloured = is_plain and is_there and command.colour not in (None, placed.colour)
    if is_recoloured or amending.is_disowned(x, command, placed):
        return amending.correct(x, correction) if owner is not None else None
    if owner not in (None, turn_now):
        if is_plain or command.names:
            return amending.correct(x, correction)
        has_just_moved = x.game.roll is not None and owner == x.game.last_placer
        return unlikely(x.attempt(amending.correct, correction)) if has_just_moved else None
    if not is_plain or (owner is None and (_just_placed(x) or command.speaker == turn_now)):
        return None
    return _asking_which(x, command, x.attempt(amending.correct, correction))


def _goes_the_same_way(x: Responder, move: Command, placed: Placed) -> bool:
    """As "wait, it was a five, so north-west" does, after a three and north-west."""
    cells = cells_for(x, move.spot, placed.player, move.roll or move.number)
    return len(cells) == 1 and direction_of(cells[0]) == direction_of(placed.cell)


def _asking_which(x: Responder, command: Command, corrected: Reply) -> Reply | None:
    """If the player on turn could go there too, it is asked about as a correction, and then as their move."""
    if not corrected.gist:
        return None
    if x.is_confirmed or not cells_for(x, command.spot, x.game.turn, x.game.roll):
        return corrected
    move = replace(command, mends=False, topic=None)
    gist = x.attempt(playing.move, move).gist
    anew = Question(x.naming.say("really_another_piece", gist=gist), move) if gist else move
    return x.ask_really(x.naming.say("really_retold", gist=corrected.gist), command, anew)


def _as_a_correction(x: Responder, command: Command) -> Command:
    intent, game = command.intent, x.game
    if not command.mends and intent != Intent.CORRECT:
        return command
    command = replace(command, mends=False)
    if intent in _OF_A_FALL and game.just_fell and not command.spot and (command.names or command.colours):
        return replace(command, intent=Intent.CORRECT_FALL, topic="bump" if intent == Intent.BUMP else None)
    is_told = game.roll or command.topic == CORRECTION or x.owner(command) not in (None, game.turn)
    if intent in (Intent.ROLL, Intent.NUMBER) and is_told and not _asks_for_a_number(x):
        return replace(command, intent=Intent.CORRECT_ROLL, roll=command.roll or command.number, number=None)
    is_only_a_place = command.roll is None and command.number is None and not _is_completing(x)
    # "Ann's was east", while another piece lies last, tells of a move that we lack.
    _, last = next(amendments.open_placements(x.history), (None, None))
    if intent == Intent.MOVE and last and x.owner(command) not in (None, last.player):
        return command
    if intent == Intent.MOVE and is_only_a_place and (_just_placed(x) or _is_about_the_last_move(x, command)):
        return replace(command, intent=Intent.CORRECT)
    return command


def _is_about_the_last_move(x: Responder, command: Command) -> bool:
    """Though the next player has rolled: it rules that move's cell out, or is in its player's voice."""
    _, placed = next(amendments.open_placements(x.history), (None, None))
    if placed is None or x.game.roll is None or x.named(command) not in (None, placed.player):
        return False
    return command.speaker == placed.player != x.game.turn or amending.is_disowned(x, command, placed)


def _correction_or_move(x: Responder, command: Command) -> Command | Reply:
    """ "No, I'll go west" may turn down a neighbour's advice, and then the last player's piece must stay."""
    correction, game = _keeping_the_direction(x, command), x.game
    if x.memory.prompt or not command.spot or command.colours or command.names:
        return correction
    is_on_turn, has_rolled = command.speaker == game.turn, game.roll is not None
    if has_rolled and (is_on_turn or not any(amendments.open_placements(x.history))):
        return replace(command, intent=Intent.MOVE)
    if has_rolled or is_on_turn:
        return unlikely(amending.correct(x, correction))
    return correction


def _keeping_the_direction(x: Responder, command: Command) -> Command:
    """ "No, level three" after "level two, north"."""
    placed, said = _just_placed(x), command.spot.level
    direction = direction_of(placed.cell) if placed and not x.memory.prompt else None
    if not (placed and direction and said) or replace(command.spot, along=None) != Spot(level=said):
        return command
    ways = tuple(direction.split("-"))
    turned = Spot(level=said, ways=ways)
    return replace(command, spot=turned) if said != level(placed.cell) and x.cells(turned) else command


def _is_completing(x: Responder) -> bool:
    """A question about a gap follows a move, which may need correcting all the same."""
    return x.memory.prompt is not None and not filling.asked_about(x)


def _asks_for_a_number(x: Responder) -> bool:
    return isinstance(x.memory.subject, WhichPlacing) and bool(x.memory.subject.numbers)


def _just_placed(x: Responder) -> Place | None:
    action = x.history.latest.step.action if x.history.latest else None
    return action if isinstance(action, Place) else None
