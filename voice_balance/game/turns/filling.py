"""Telling the move that fills a gap from a new move."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, asking, unlikely
from voice_balance.dialogue.question import Question
from voice_balance.game.memory import Placing, WhichPlacing
from voice_balance.game.narrowing import cells_answering, cells_for, whole_spot
from voice_balance.game.responder import Responder
from voice_balance.game.turns.placing import settle
from voice_balance.language.command import Command
from voice_balance.rules import amendments
from voice_balance.rules.game import ANY_LEVEL, Gap
from voice_balance.rules.setup import Player

_ANOTHER_PIECE = "another_piece"


def asked_about(x: Responder) -> Gap | None:
    subject = x.memory.subject
    return subject.placing.gap if isinstance(subject, WhichPlacing) else None


def take_move(x: Responder, move: Command, named: Player | None) -> Reply | None:
    """The reply, if the move is one that went unheard."""
    if move.topic == _ANOTHER_PIECE:
        return None
    return _after_a_bare_number(x, move, named) or _in_one_breath(x, move, named)


def _after_a_bare_number(x: Responder, move: Command, named: Player | None) -> Reply | None:
    """ "Two" and then "west" is an answer in two halves, or a new turn. Only its player knows which."""
    gap = x.memory.may_have_answered
    if gap is None or named not in (None, gap.player) or x.speaker(move) not in (None, gap.player):
        return None
    cells = cells_for(x, whole_spot(move), gap.player, x.game.roll)
    if len(cells) != 1 or x.memory.subject:
        return None
    reply = settle(x, Placing("fill", cells, move.colour, player=gap.player, gap=gap), move)
    if not reply.gist:
        return None
    return reply if x.is_confirmed else asking(_whether_missed(x, move, gap, reply.gist))


def _whether_missed(x: Responder, move: Command, gap: Gap, gist: str) -> Question:
    say, is_on_turn = x.naming.say, gap.player == x.game.turn and not x.game.over
    anew = Question(say("really_another_piece", gist=gist), replace(move, topic=_ANOTHER_PIECE))
    return Question(say("really_the_gap", gist=gist), move, anew if is_on_turn else None)


def _in_one_breath(x: Responder, move: Command, named: Player | None) -> Reply | None:
    game, asked, voice = x.game, asked_about(x), x.speaker(move)
    player = next(
        (each for each in (named, voice, asked.player if asked else None) if each is not None), None
    )
    is_asked = asked is not None and asked.player == player
    gap = asked if is_asked else newest(x, player)
    if gap is None:
        return None
    fitting = _fitting(x, move, gap, is_asked)
    cells = fitting or cells_for(x, whole_spot(move), gap.player, None)
    is_by_the_roll = bool(fitting) and gap.roll not in (None, ANY_LEVEL)
    if not cells or _is_a_new_move(x, move, gap, bool(fitting)) or _is_on_the_board(x, gap, cells):
        return None
    is_on_turn = gap.player == game.turn and not game.over
    if not is_asked and not is_by_the_roll and (gap.turns_since or (is_on_turn and game.roll is None)):
        return None
    if not fitting and named is None:
        return None
    reply = settle(x, Placing("fill", cells, move.colour, player=gap.player, gap=gap), move)
    if x.is_confirmed or not reply.gist:
        return reply
    question = _whether_missed(x, move, gap, reply.gist)
    is_theirs = named is not None or (is_asked and (voice == gap.player or is_by_the_roll))
    may_be_a_new_turn = is_on_turn and move.number is not None and move.number != gap.roll
    is_plain = is_theirs and not may_be_a_new_turn and (is_asked or (fitting and not gap.turns_since))
    return reply if is_plain else unlikely(reply, question)


def newest(x: Responder, player: Player | None) -> Gap | None:
    """A round that is over is left alone, once the next has begun."""
    game = x.game
    has_begun = game.board.pieces or game.roll
    recent = (gap for gap in game.gaps[::-1] if gap.round >= game.round - (not has_begun))
    return next((gap for gap in recent if gap.player == player), None)


def _fitting(x: Responder, move: Command, gap: Gap, is_asked: bool) -> tuple[str, ...]:
    subject = x.memory.subject
    answering = (
        cells_answering(x, subject, whole_spot(move))
        if is_asked and isinstance(subject, WhichPlacing)
        else ()
    )
    return answering or cells_for(x, move.spot, gap.player, move.roll or move.number or gap.roll)


def _is_a_new_move(x: Responder, move: Command, gap: Gap, fits_the_gap: bool) -> bool:
    """It is, if a roll that its player may have made since allows it."""
    game, told = x.game, move.roll or move.number
    if game.over:
        return False
    if gap.player != game.turn:
        rolls = [] if fits_the_gap else x.told_rolls()
    elif told:
        is_a_level = move.roll is None and told < ANY_LEVEL and gap.roll in (None, ANY_LEVEL)
        return not (asked_about(x) and (told == gap.roll or is_a_level))
    else:
        rolls = [game.roll] if game.roll else x.told_rolls()
    return any(cells_for(x, move.spot, gap.player, roll) for roll in rolls)


def _is_on_the_board(x: Responder, gap: Gap, cells: tuple[str, ...]) -> bool:
    """Asked for an earlier piece, a child may well tell the latest again."""
    own = (placed for _, placed in amendments.open_placements(x.history) if placed.player == gap.player)
    latest = next(own, None)
    return bool(gap.turns_since) and latest is not None and cells == (latest.cell,)
