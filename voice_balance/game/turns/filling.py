"""Telling the move that fills a gap from a new move."""

from voice_balance.dialogue.activity import Reply, unlikely
from voice_balance.dialogue.question import Question
from voice_balance.game.memory import Placing, WhichPlacing
from voice_balance.game.narrowing import cells_answering, cells_for
from voice_balance.game.responder import Responder
from voice_balance.game.turns.placing import settle
from voice_balance.language.command import Command
from voice_balance.rules import amendments
from voice_balance.rules.game import ANY_LEVEL, Gap
from voice_balance.rules.setup import Player


def asked_about(x: Responder) -> Gap | None:
    subject = x.memory.subject
    return subject.placing.gap if isinstance(subject, WhichPlacing) else None


def take_move(x: Responder, move: Command, named: Player | None) -> Reply | None:
    """The reply, if the move is one that went unheard."""
    game, asked, voice = x.game, asked_about(x), x.speaker(move)
    player = next(
        (each for each in (named, voice, asked.player if asked else None) if each is not None), None
    )
    is_asked = asked is not None and asked.player == player
    gap = asked if is_asked else _newest(x, player)
    if gap is None:
        return None
    fitting = _fitting(x, move, gap, is_asked)
    cells = fitting or cells_for(x, move.spot, gap.player, None)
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
    question = Question(x.naming.say("really_the_gap", gist=reply.gist), move)
    is_theirs = named is not None or (is_asked and (voice == gap.player or is_by_the_roll))
    is_plain = is_theirs and (is_asked or (fitting and not gap.turns_since))
    return reply if is_plain else unlikely(reply, question)


def _newest(x: Responder, player: Player | None) -> Gap | None:
    """A round that is over is left alone, once the next has begun."""
    game = x.game
    has_begun = game.board.pieces or game.roll
    recent = (gap for gap in game.gaps[::-1] if gap.round >= game.round - (not has_begun))
    return next((gap for gap in recent if gap.player == player), None)


def _fitting(x: Responder, move: Command, gap: Gap, is_asked: bool) -> tuple[str, ...]:
    subject = x.memory.subject
    answering = (
        cells_answering(x, subject, move.spot) if is_asked and isinstance(subject, WhichPlacing) else ()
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
        return told != gap.roll or not asked_about(x)
    else:
        rolls = [game.roll] if game.roll else x.told_rolls()
    return any(cells_for(x, move.spot, gap.player, roll) for roll in rolls)


def _is_on_the_board(x: Responder, gap: Gap, cells: tuple[str, ...]) -> bool:
    """Asked for an earlier piece, a child may well tell the latest again."""
    own = (placed for _, placed in amendments.open_placements(x.history) if placed.player == gap.player)
    latest = next(own, None)
    return bool(gap.turns_since) and latest is not None and cells == (latest.cell,)
