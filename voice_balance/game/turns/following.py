"""Whose move is it? The table doesn't wait for us, so it may not be that of the player we have on turn.

A false piece is worse than a missing one: whatever could be two players' move is marked as unlikely.
"""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, meaningless, refused, unlikely
from voice_balance.dialogue.question import Question
from voice_balance.game.memory import Placing, WhichPlacing
from voice_balance.game.narrowing import cells_for, whole_spot
from voice_balance.game.players import named_player
from voice_balance.game.responder import LIKELY, SURE, Responder
from voice_balance.game.turns import filling, playing
from voice_balance.game.turns.placing import settle
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import amendments, gaps
from voice_balance.rules.actions import Place
from voice_balance.rules.events import Placed
from voice_balance.rules.game import ANY_LEVEL
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player


def is_in_question(x: Responder, command: Command) -> bool:
    """Whether it is a move, and no answer about something else."""
    subject = x.memory.subject
    is_free = subject is None or (
        isinstance(subject, WhichPlacing) and subject.placing.purpose in ("move", "fill")
    )
    return command.intent == Intent.MOVE and bool(command.spot) and is_free


def out_of_step(x: Responder, move: Command) -> Reply | None:
    """The reply, unless it is simply the move of the player on turn."""
    game, named, voice = x.game, named_player(x.naming, move), x.speaker(move)
    if reply := filling.take_move(x, move, named):
        return reply
    if game.over or (named is None and _answers_for_another(x)):
        return None
    if named is not None and named != game.turn:
        return _of_another(x, move, named)
    if named is None and voice != game.turn and (reply := _of_the_roller(x, move) or _of_the_next(x, move)):
        return reply
    return _against_the_roll(x, move, is_their_own=game.turn in (named, voice))


def with_doubts(x: Responder, move: Command, reply: Reply) -> Reply:
    """`reply` takes it for the move of the player on turn. With no name, it may not be."""
    game, voice = x.game, x.speaker(move)
    if move.colours or move.names or voice == game.turn or _answers_for_another(x):
        return reply
    later_rolls = _later_rolls(x)
    if voice is not None:
        is_advice = (x.context.question or (x.memory.prompt and x.memory.prompt.text)) and not later_rolls
        return meaningless(reply) if is_advice and not _has_been_asked(x, voice) else unlikely(reply)
    # "South" names a cell after a two. After a five it would be only half a move.
    own = len(cells_for(x, move.spot, game.turn, game.roll))
    may_be_the_next = any(
        roll == ANY_LEVEL or 0 < len(cells_for(x, move.spot, game.turn, roll)) <= own for roll in later_rolls
    )
    has_gone_on = x.memory.may_have_moved or any(
        x.owner(each) not in (None, game.turn) for each in _earlier_moves(x)
    )
    return unlikely(reply) if may_be_the_next or has_gone_on or filling.asked_about(x) else reply


def _of_another(x: Responder, move: Command, player: Player) -> Reply | None:
    """A single move out of turn is refused. It is taken once play has plainly gone on."""
    passed, rolls = gaps.passed_over(x.game, player), _later_rolls(x, LIKELY)
    own_roll = _fitting(x, whole_spot(move), player, x.told_rolls(LIKELY, of=[player]))
    cells = cells_for(x, whole_spot(move), player, own_roll)
    if not passed or not cells:
        return None
    roll = move.roll or move.number or own_roll or _fitting(x, move.spot, player, rolls)
    has_rolled = bool(roll) and len({*rolls, roll}) >= len(passed) and bool(x.game.roll or len(rolls) > 1)
    if x.is_confirmed or has_rolled:
        return _play_on(x, move, player, roll)
    own, is_said_again = _last_piece(x, player), _was_said(x, move, player)
    # Words that fit other cells too are asked about the second time, or they could never be a new move.
    if _is_retold(move, cells, own) and not (is_said_again and len(cells) > 1):
        return _already_counted(x)
    if _known_before(x, player) or (own_roll and len(passed) == 1):
        return _play_on(x, move, player, roll)
    refusal = x.refuse(Refusal("out_of_turn", player=x.game.turn), keep=x.memory.prompt)
    if own and x.game.last_placer == player and not move.roll and not (is_said_again and len(passed) == 1):
        # Sooner than a whole lap, an "undo" went unheard.
        anew = _play_on(x, move, player, roll)
        return unlikely(refusal, _whether_retold(x, move, own, anew))
    others_have_moved = any(x.owner(each) in passed[1:] for each in _earlier_moves(x))
    return _play_on(x, move, player, roll) if is_said_again or others_have_moved else refusal


def _of_the_roller(x: Responder, move: Command) -> Reply | None:
    """After "Cara rolled three" on Bob's turn, "south" is hers, or else the move that we asked him for."""
    rolls = (each for each in x.earlier(LIKELY) if each.intent in (Intent.ROLL, Intent.NUMBER))
    player = next(map(x.owner, rolls), None)
    if player is None or x.game.roll or x.memory.subject or not gaps.passed_over(x.game, player):
        return None
    roll = _fitting(x, whole_spot(move), player, x.told_rolls(LIKELY, of=[player]))
    if roll is None or x.speaker(move) not in (None, player):
        return None
    theirs, own = (replace(move, names=(x.naming.player(each),)) for each in (player, x.game.turn))
    if x.speaker(move) == player:
        return _of_another(x, theirs, player)
    say, gist = x.naming.say, x.attempt(playing.move, own).gist
    otherwise = Question(say("really", gist=gist), own) if gist else own
    gist = _play_on(x, move, player, roll).gist
    text = say("really", gist=gist) if gist else say("really_theirs", player=x.naming.player(player))
    return x.ask_really(text, theirs, otherwise)


def _of_the_next(x: Responder, move: Command) -> Reply | None:
    """A move with no name is the next player's if their roll fits it better, or it is in their voice."""
    game, voice = x.game, x.speaker(move)
    player = game.next_after(game.turn)
    if player is None or player == game.turn or voice not in (None, player) or move.roll or move.number:
        return None
    roll = _fitting(x, move.spot, player, _later_rolls(x, LIKELY))
    if voice == player and roll:
        return _play_on(x, move, player, roll)
    if voice == player:
        may_insist = _was_said(x, move, player) and (not x.context.question or _has_been_asked(x, player))
        return unlikely(_play_on(x, move, player, None)) if may_insist else None
    if roll and not cells_for(x, move.spot, game.turn, game.roll):
        # Or the player on turn has put a misheard roll right.
        reply, own = _play_on(x, move, player, roll), replace(move, names=(x.naming.player(game.turn),))
        mended = _with_another_roll(x, move, roll)
        otherwise = Question(x.naming.say("really", gist=mended.gist), own) if mended.gist else None
        return (
            unlikely(reply, Question(x.naming.say("really", gist=reply.gist), move, otherwise))
            if reply.gist
            else reply
        )
    return None


def _against_the_roll(x: Responder, move: Command, is_their_own: bool) -> Reply | None:
    """A move that the roll forbids is refused. But the roll may be what is wrong."""
    game = x.game
    if game.roll is None or move.roll or move.number or cells_for(x, move.spot, game.turn, game.roll):
        return None
    retold = _fitting(x, move.spot, game.turn, x.told_rolls(LIKELY, of=[game.turn, None]))
    if not cells_for(x, move.spot, game.turn, retold):
        return None
    was_anothers = any(
        x.owner(each) not in (None, game.turn) and cells_for(x, each.spot, game.turn, game.roll)
        for each in _earlier_moves(x)
    )
    is_said_again = _was_said(x, move, game.turn)
    if not (is_said_again or (is_their_own and (retold or was_anothers))):
        return None
    reply = _with_another_roll(x, move, retold)
    is_surely_retold = (
        retold in x.told_rolls(SURE) and _fitting(x, move.spot, game.turn, _later_rolls(x)) is None
    )
    if not reply.gist or x.is_confirmed or (is_their_own and (was_anothers or is_surely_retold)):
        return reply
    if retold:
        return unlikely(reply)
    return x.ask_really(x.naming.say("roll_misheard", gist=reply.gist), move)


def _play_on(x: Responder, move: Command, player: Player, roll: int | None) -> Reply:
    cells = cells_for(x, move.spot, player, roll)
    if not cells:
        raise Refusal("wrong_way", roll=roll)
    if roll is None and len(cells) > 1:
        cells = cells_for(x, move.spot, player, x.game.roll) or cells
    return settle(x, Placing("move", cells, move.colour, roll, player, known=_known_before(x, player)), move)


def _known_before(x: Responder, player: Player) -> dict[Player, Place]:
    """The moves of those between the turn and `player` that were refused, and leave no doubt."""
    known = {}
    for each in gaps.passed_over(x.game, player)[1:]:
        move = next((it for it in _earlier_moves(x) if x.owner(it) == each), None)
        if move is None or move not in x.earlier(SURE):
            continue
        cells = cells_for(x, whole_spot(move), each, None)
        has_a_colour = move.colour in x.game.hand(each) or not x.naming.has_two_colours(each)
        if len(cells) == 1 and has_a_colour and not _is_retold(move, cells, _last_piece(x, each)):
            known[each] = Place(cells[0], move.colour)
    return known


def _last_piece(x: Responder, player: Player) -> Placed | None:
    return next((it for _, it in amendments.open_placements(x.history) if it.player == player), None)


def _is_retold(move: Command, cells: tuple[str, ...], placed: Placed | None) -> bool:
    return placed is not None and placed.cell in cells and move.colour in (None, placed.colour)


def _with_another_roll(x: Responder, move: Command, roll: int | None) -> Reply:
    cells = cells_for(x, move.spot, x.game.turn, roll)
    return settle(x, Placing("reroll", cells, move.colour, player=x.game.turn), move)


def _already_counted(x: Responder) -> Reply:
    if gap := filling.asked_about(x):
        words = x.naming.say("only_the_gap", player=x.naming.player(gap.player))
        return refused("already_counted", sentences(x.naming.say("counted"), words))
    return x.refuse(Refusal("already_counted", player=x.game.turn), keep=x.memory.prompt)


def _whether_retold(x: Responder, move: Command, placed: Placed, anew: Reply) -> Question | None:
    cells = cells_for(x, whole_spot(move), placed.player, None)
    if len(cells) != 1:
        return None
    say, naming = x.naming.say, x.naming
    gist = naming.language.say("gist_placed", colour=naming.colour(placed.colour), cell=naming.cell(cells[0]))
    moved = Command(Intent.RELOCATE, Spot.at(placed.cell), Spot.at(cells[0]), (placed.colour,))
    otherwise = Question(say("really_another_piece", gist=anew.gist), move) if anew.gist else None
    return Question(say("really_retold", gist=gist), moved, otherwise)


def _later_rolls(x: Responder, least_chance: float = 0) -> list[int]:
    """Those told after the one that stands. Even the same number may be the next player's."""
    if x.game.roll is None:
        return []
    others = replace(
        x.context, earlier=tuple(it for it in x.context.earlier if it.command.speaker != x.game.turn)
    )
    return replace(x, context=others).told_rolls(least_chance)


def _fitting(x: Responder, spot: Spot, player: Player, rolls: list[int]) -> int | None:
    return next((roll for roll in rolls if cells_for(x, spot, player, roll)), None)


def _earlier_moves(x: Responder) -> list[Command]:
    return [each for each in x.earlier(LIKELY) if each.intent == Intent.MOVE and each.spot]


def _was_said(x: Responder, move: Command, player: Player) -> bool:
    cells = set(cells_for(x, whole_spot(move), player, None))
    return any(
        x.owner(each) in (None, player)
        and (x.owner(each) == player or each.speaker in (None, player))
        and cells.intersection(cells_for(x, whole_spot(each), player, None))
        for each in _earlier_moves(x)
    )


def _has_been_asked(x: Responder, voice: Player) -> bool:
    question = x.context.question
    return bool(question and question.yes and question.yes.speaker == voice)


def _answers_for_another(x: Responder) -> bool:
    """We know already that play has gone on, and have only asked for the rest of that move."""
    match x.memory.subject:
        case WhichPlacing(Placing(purpose="move", player=player)):
            return player != x.game.turn
    return False
