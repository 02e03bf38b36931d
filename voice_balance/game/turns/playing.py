"""The commands of an ordinary turn: the roll and the move."""

from dataclasses import replace
from functools import partial

from voice_balance.dialogue.activity import Reply, choice, meaningless, stray, unlikely
from voice_balance.dialogue.question import Question
from voice_balance.game import falls
from voice_balance.game.memory import Memory, Placing, WhichPlacing
from voice_balance.game.narrowing import cells_for
from voice_balance.game.responder import LIKELY, SURE, Responder
from voice_balance.game.turns import filling
from voice_balance.game.turns.placing import game_with_roll, narrow_or_refuse, settle
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.wording import narration
from voice_balance.rules.actions import Place, Roll
from voice_balance.rules.board import Cell
from voice_balance.rules.game import ANY_LEVEL, Gap


def roll(x: Responder, command: Command, may_answer: Gap | None = None) -> Reply:
    value = command.roll or 0
    if x.game.roll is None or not 1 <= value <= ANY_LEVEL:
        change = x.history.plan(Roll(value))
        may_have_moved = any(each.intent == Intent.MOVE for each in x.earlier(LIKELY))
        memory = Memory(may_have_moved=may_have_moved, may_have_answered=may_answer)
        return replace(x.commit(change), then=x.moment(x.history.push(change), x.naming.party, memory))
    if value == x.game.roll:
        return x.answer("moves", narration.legal_moves(x.naming, x.game))
    is_said_again = any(each.intent == Intent.ROLL and each.roll == value for each in x.earlier(SURE))
    if value == _second_roll(x) or is_said_again or x.game.turn in (command.speaker, x.owner(command)):
        # By name: the next player would say yes to "Did you roll five?" as well.
        text = x.naming.say("really_rolled_again", player=x.naming.player(x.game.turn), roll=value)
        return x.ask_really(text, Command(Intent.ROLLED_AGAIN, roll=value))
    return _ask_where_they_went(x, value)


def bare_number(x: Responder, command: Command) -> Reply:
    """People count aloud, so it is a roll at once only while one is awaited."""
    value, game = command.number or 0, x.game
    reply = x.attempt(
        partial(roll, may_answer=_lacking_a_level(x, value)),
        Command(Intent.ROLL, roll=value, speaker=command.speaker),
    )
    if command.addressed:
        return reply
    if game.over or not 1 <= value <= ANY_LEVEL:
        return meaningless(reply)
    is_the_next_players = x.speaker(command) == game.next_after(game.turn)
    is_awaited = game.roll in (None, value) or value == _second_roll(x) or is_the_next_players
    is_an_onlookers = game.roll is None and x.speaker(command) not in (None, game.turn)
    return reply if is_awaited and not is_an_onlookers and not _picking_up(x) else stray(reply)


def roll_for_me(x: Responder, _: Command) -> Reply:
    """A roll that stands is repeated, so that nobody rolls until they like the number."""
    reply = roll(x, Command(Intent.ROLL, roll=x.game.roll or x.context.roll_die()))
    return replace(reply, gist=x.naming.language.say("gist_roll_for_me")) if reply.gist else reply


def ready(x: Responder, _: Command) -> Reply:
    cleared = replace(x, memory=replace(x.memory, board_cleared=True))
    reply = cleared.answer("turn", narration.whose_turn(x.naming, x.game))
    return reply if _picking_up(x) else meaningless(reply)


def bare_player(x: Responder, command: Command) -> Reply:
    if x.game.just_fell and command.names:
        return meaningless(x.attempt(falls.ask_instead, command))
    return meaningless(x.attempt(move, command)) if command.colour else x.ignore("not_understood")


def move(x: Responder, command: Command) -> Reply:
    told_roll, spot = command.roll, command.spot
    if command.number is not None:
        # "Two, north" tells the roll, or the level if the roll is already known.
        is_roll_known = x.game.roll is not None or told_roll is not None
        if not is_roll_known or spot.level is not None or command.number >= ANY_LEVEL:
            told_roll = told_roll or command.number
        else:
            spot = replace(spot, level=command.number)
    if x.game.roll is not None and told_roll is not None:
        if told_roll != x.game.roll:
            return roll(x, Command(Intent.ROLL, roll=told_roll))
        told_roll = None
    if x.game.roll is None and told_roll is None:
        told_roll = _held_roll(x, spot)
    game = game_with_roll(x.game, told_roll, command.colour)
    placing = narrow_or_refuse(x, game, Placing("move", (), command.colour, told_roll, game.turn), spot)
    if isinstance(placing, Reply):
        return placing
    return _with_doubts(x, command, placing)


def _lacking_a_level(x: Responder, number: int) -> Gap | None:
    """The gap of the player on turn, if `number` would begin to answer our question about it."""
    gap = filling.asked_about(x)
    fits = gap and gap.player == x.game.turn and gap.roll in (None, ANY_LEVEL) and number < ANY_LEVEL
    return gap if fits else None


def _held_roll(x: Responder, spot: Spot) -> int | None:
    """A roll that was too doubtful to announce is settled by a move that agrees with it."""
    told = x.told_rolls(of=[x.game.turn, None])
    agreeing = {value for value in told if spot and cells_for(x, spot, x.game.turn, value)}
    return agreeing.pop() if len(agreeing) == 1 else None


def _with_doubts(x: Responder, command: Command, placing: Placing) -> Reply:
    """Words that are a move, but are as likely something else."""
    reply, spot, naming = settle(x, placing, command), command.spot, x.naming
    if command.colour or x.game.roll is not None:
        return reply
    last = _cell_just_played(x)
    if last in placing.cells and len(placing.cells) > 1 and spot.level and not (spot.ways or placing.roll):
        return stray(reply)  # The end of that move, after a breath: "east for me... level three".
    if last in placing.cells and (
        _is_the_last_move(x, command) or (placing.cells == (last,) and not placing.roll)
    ):
        text = naming.say("same_move", player=naming.player(x.game.turn))
        return unlikely(reply, Question(text, Command(Intent.MOVE, Spot.at(last), roll=placing.roll)))
    sounds_like_talk = spot.hour is not None or spot.letter in naming.language.traits.wordlike_letters
    if sounds_like_talk and spot.level is None and placing.roll is None and len(placing.cells) == 1:
        return unlikely(reply, Question(naming.say("really", gist=naming.cell(placing.cells[0])), command))
    return reply


def _is_the_last_move(x: Responder, command: Command) -> bool:
    last = x.memory.last_move
    return last is not None and replace(command, speaker=None) == replace(last, speaker=None)


def _cell_just_played(x: Responder) -> Cell:
    action = x.history.latest.step.action if x.history.latest else None
    return action.cell if isinstance(action, Place) else ""


def _ask_where_they_went(x: Responder, second_roll: int) -> Reply:
    game = x.game
    text = x.naming.say("move_unheard", player=x.naming.player(game.turn), roll=game.roll)
    placing = Placing("move", game.legal_cells, player=game.turn, told=Command(Intent.ROLL, roll=second_roll))
    return x.ask(text, WhichPlacing(placing), (choice(x.naming.language, Intent.ROLLED_AGAIN),))


def _second_roll(x: Responder) -> int | None:
    """The one that raised the open question."""
    asked = x.memory.subject
    return asked.placing.told.roll if isinstance(asked, WhichPlacing) and asked.placing.told else None


def _picking_up(x: Responder) -> bool:
    latest = x.history.latest
    return latest is not None and latest.before.round != latest.after.round and not x.memory.board_cleared
