"""A skip is of the turn at hand, or says that a gap had no move to hear."""

from voice_balance.dialogue.activity import Reply, meaningless, unlikely
from voice_balance.dialogue.question import Question
from voice_balance.game.responder import Responder
from voice_balance.game.turns import filling, missed
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording import gists
from voice_balance.rules.actions import Skip
from voice_balance.rules.game import Gap
from voice_balance.rules.refusal import Refusal

_PAST = "past"


def skip(x: Responder, command: Command) -> Reply:
    if gap := _gap_meant(x, command):
        return _close(x, gap, command)
    if command.topic == _PAST:
        return _with_no_gap(x, command)
    if (command.names or command.colours) and x.named(command) != x.game.turn and not x.game.over:
        raise Refusal("out_of_turn", player=x.game.turn)
    return x.commit(x.history.plan(Skip()))


def _gap_meant(x: Responder, command: Command) -> Gap | None:
    named, asked = x.named(command), filling.asked_about(x)
    player = x.speaker(command) if named is None else named
    # The page's button, and a skip that has been asked about, are of the turn at hand.
    may_answer = command.topic == _PAST or x.context.source in ("typed", "spoken")
    if asked and may_answer and player in (None, asked.player):
        return asked
    if named is None or (named == x.game.turn and command.topic != _PAST):
        return None
    gap = filling.newest(x, named)
    return gap if gap and not gap.turns_since else None


def _close(x: Responder, gap: Gap, command: Command) -> Reply:
    """A piece may be lost by it, so words that could be about the turn at hand are asked about."""
    say, game, player = x.naming.say, x.game, x.naming.player(gap.player)
    reply = missed.fill(x, gap, Skip())
    is_theirs = gap.player in (x.owner(command), x.speaker(command))
    if x.is_confirmed or (is_theirs and gap.player != game.turn):
        return reply
    text, yes = say("really_no_move", player=player), Command(Intent.SKIP, names=(player,), topic=_PAST)
    if command.topic == _PAST:
        return unlikely(reply, Question(text, yes))
    on_turn = x.naming.player(game.turn)
    now = Question(say("really_skips_now", player=on_turn), Command(Intent.SKIP, names=(on_turn,)))
    return x.ask_really(text, yes, None if game.over else now)


def _with_no_gap(x: Responder, command: Command) -> Reply:
    """ "I didn't move" may disown the last piece. Said of somebody else, it is table talk."""
    say, player, last = x.naming.say, x.owner(command), x.history.to_undo
    if player is None and last:
        gist = x.naming.language.say("gist_undo", gist=gists.gist(x.naming, last))
        return x.ask_really(say("really", gist=gist), Command(Intent.UNDO))
    if player not in (None, x.game.turn) or x.game.over:
        return x.ignore("game_over") if x.game.over else x.ignore("out_of_turn", player=x.game.turn)
    text = say("really_skips_now", player=x.naming.player(x.game.turn))
    return meaningless(x.ask_really(text, Command(Intent.SKIP)))
