"""Sends each command to the open question, or else to its handler."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from voice_balance.dialogue.activity import Reply, answered, asked
from voice_balance.dialogue.effects import ChangeParty
from voice_balance.game import clock, closing, falls, interpreting
from voice_balance.game.answers import advising, board_answers, quarrels, score_answers
from voice_balance.game.corrections import allowing, amending, joining, mending
from voice_balance.game.memory import AboutMissed, Lacking, WhichPlacing, WhoFell, WhoInstead
from voice_balance.game.responder import Responder
from voice_balance.game.setup import landmarks
from voice_balance.game.turns import following, missed, one_breath, placing, playing, prompting, skipping
from voice_balance.language.command import Command
from voice_balance.language.intents import OF_THE_TURN, Intent
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.refusal import Refusal


def handle(x: Responder, words: Command) -> Reply:
    if words.then:
        return one_breath.take(x, replace(words, then=None), words.then, handle)
    reply = interpreting.with_likelihood(x, words, _reply_to(x, words))
    return allowing.with_help(x, words, reply) if words.intent == Intent.MOVE and words.allowed else reply


def _reply_to(x: Responder, words: Command) -> Reply:
    try:
        if reply := allowing.take_correction(x, words):
            return reply
        command = interpreting.in_position(x, words)
        if isinstance(command, Reply):
            return missed.owning_up(x, command)
        if following.is_in_question(x, command):
            return following.out_of_step(x, command) or following.with_doubts(
                x, command, _in_step(x, command)
            )
        return _in_step(x, command)
    except Refusal as refusal:
        return missed.owning_up(x, x.refuse(refusal))


def _in_step(x: Responder, command: Command) -> Reply:
    if command.intent in OF_THE_TURN and (reply := interpreting.of_another_player(x, command)):
        return reply
    if reply := _as_an_answer(x, command):
        return reply
    reply = _carry_out(x, command)
    return reply if missed.is_retold(x, command) else missed.owning_up(x, reply)


def _carry_out(x: Responder, command: Command) -> Reply:
    return _HANDLERS.get(command.intent, _out_of_place)(x, command)


def _as_an_answer(x: Responder, command: Command) -> Reply | None:
    intent = command.intent
    if x.memory.rest and intent in (Intent.YES, Intent.NEXT):
        return score_answers.more(x, command)
    if x.memory.rest and intent in (Intent.NO, Intent.CANCEL):
        return x.answer("cancel", x.naming.say("dropped"))
    reply = _to_the_question(x, command) or closing.take_answer(x, command)
    is_no_fall = intent in (Intent.NO_FALL, Intent.UNDO) and isinstance(x.memory.subject, WhoFell)
    is_dismissed = intent in (Intent.NO, Intent.CANCEL) and x.memory.prompt and x.memory.prompt.text
    if reply is None and (is_dismissed or is_no_fall or _takes_back_what_is_asked(x, command)):
        dropped = x.naming.say("no_fall_after_all" if is_no_fall else "dropped")
        words = sentences(dropped, narration.whose_turn(x.naming, x.game))
        return answered("cancel", words, x.remembering(replace(x.memory, prompt=None)))
    return reply


def _takes_back_what_is_asked(x: Responder, command: Command) -> bool:
    """Undo, pressed under a question about a command, is for that command and not for the move before it."""
    if command.intent != Intent.UNDO or x.context.source != "page":
        return False
    if question := x.context.question:
        return question.yes.intent != Intent.UNDO if question.yes else bool(question.offered)
    match x.memory.subject:
        case WhichPlacing(placing) if placing.gap or (placing.purpose == "move" and x.game.roll):
            return False  # It was a recorded move or roll that raised the question.
        case WhoInstead():
            return False
    return bool(x.memory.prompt and x.memory.prompt.text)


def _to_the_question(x: Responder, command: Command) -> Reply | None:
    match subject := x.memory.subject:
        case WhichPlacing():
            return placing.take_answer(x, subject, command)
        case WhoFell():
            return falls.take_answer(x, subject, command)
        case WhoInstead():
            return falls.take_new_culprit(x, command)
        case AboutMissed():
            return missed.take_answer(x, subject, command)
        case Lacking():
            return _complete(x, subject, command)
    return None


def _complete(x: Responder, lacking: Lacking, answer: Command) -> Reply | None:
    command = lacking.command
    match lacking.what:
        case "roll" if answer.intent in (Intent.ROLL, Intent.NUMBER):
            return _carry_out(x, replace(command, roll=answer.roll or answer.number))
        case "roll" if answer.intent == Intent.ROLL_FOR_ME:
            return _carry_out(x, replace(command, roll=x.context.roll_die()))
        case "colour":
            return joining.take_colour(x, command, answer)
        case "player" if answer.intent in (Intent.PLAYER, Intent.ME):
            player = x.named(answer)
            if player is None:
                return asked(x.naming.say("who_is_me"))
            names = (x.naming.player(player), *command.names)
            return _carry_out(x, replace(command, names=names, colours=answer.colours))
    return None


def _out_of_place(x: Responder, command: Command) -> Reply:
    question = x.memory.prompt
    if command.intent == Intent.YES and question and question.text:
        return x.ask(question.text, question.subject, question.choices)
    return x.ignore("no_question")


def _arrange(x: Responder, command: Command) -> Reply:
    party, words = landmarks.arrange(x.naming, command)
    reply = answered(command.intent, words, x.moment(x.history, party, x.moved_on()))
    return replace(reply, cue="accepted", effects=(ChangeParty(party),), gist=words.rstrip("."))


_HANDLERS: Mapping[Intent, Callable[[Responder, Command], Reply]] = {
    Intent.MOVE: playing.move,
    Intent.ROLL: playing.roll,
    Intent.NUMBER: playing.bare_number,
    Intent.ROLL_FOR_ME: playing.roll_for_me,
    Intent.PLAYER: playing.bare_player,
    Intent.SKIP: skipping.skip,
    Intent.READY: playing.ready,
    Intent.FALL: falls.fall,
    Intent.BUMP: falls.fall,
    Intent.NO_FALL: mending.no_fall,
    Intent.NOBODY: falls.nobody,
    Intent.CORRECT_FALL: falls.correct,
    Intent.NOT_CULPRIT: quarrels.not_culprit,
    Intent.DISPUTE: quarrels.account,
    Intent.DONT_KNOW: prompting.dont_know,
    Intent.LOST_DIE: prompting.lost_die,
    Intent.UNDO: mending.undo,
    Intent.REDO: mending.redo,
    Intent.CORRECT: amending.correct,
    Intent.CORRECT_ROLL: amending.correct_roll,
    Intent.ROLLED_AGAIN: amending.rolled_again,
    Intent.HOLD_ON: mending.hold_on,
    Intent.MISSED: mending.missed,
    Intent.RELOCATE: mending.relocate,
    Intent.ADD_POINTS: mending.adjust,
    Intent.TAKE_POINTS: mending.adjust,
    Intent.ALLOW: allowing.allow,
    Intent.JOIN: joining.join,
    Intent.LEAVE: joining.leave,
    Intent.COME_BACK: joining.come_back,
    Intent.RENAME: joining.rename,
    Intent.BELL: clock.bell,
    Intent.MINUTES: clock.minutes,
    Intent.MORE_MINUTES: clock.minutes,
    Intent.TIME_LEFT: clock.time_left,
    Intent.LAST_ROUND: closing.last_round,
    Intent.STOP: closing.stop,
    Intent.PUT_ASIDE: closing.put_aside,
    Intent.MUST_GO: closing.must_go,
    Intent.NEW_GAME: closing.new_game,
    Intent.SCORE: score_answers.score,
    Intent.TURN: score_answers.turn,
    Intent.NEXT_PLAYER: score_answers.next_player,
    Intent.MY_COLOUR: score_answers.colour,
    Intent.TO_WIN: score_answers.to_win,
    Intent.WINNER: score_answers.winner,
    Intent.ROUND: score_answers.round_,
    Intent.LAST_MOVE: score_answers.last_move,
    Intent.HISTORY: score_answers.history,
    Intent.WHY: score_answers.why,
    Intent.RULE: score_answers.rule,
    Intent.HELP: score_answers.help_,
    Intent.MORE: score_answers.more,
    Intent.CELL: board_answers.contents,
    Intent.LINE: board_answers.contents,
    Intent.BOARD: board_answers.contents,
    Intent.CHECK: board_answers.check,
    Intent.PIECES: board_answers.pieces,
    Intent.PIECES_LEFT: board_answers.pieces_left,
    Intent.WHERE: placing.where,
    Intent.MOVES: advising.moves,
    Intent.CAN_I: advising.can_i,
    Intent.WHAT_IF: advising.what_if,
    Intent.LEAN: advising.lean,
    Intent.HINT: advising.hint,
    Intent.LANDMARK: _arrange,
    Intent.SEAT: _arrange,
}
