"""Falls and bumps: finding out who it was, and that it really happened."""

from dataclasses import replace

from voice_balance.dialogue.activity import Reply, asked, asking, choice, meaningless, unlikely
from voice_balance.dialogue.question import Question
from voice_balance.game.memory import WhoFell
from voice_balance.game.responder import LIKELY, SURE, Responder
from voice_balance.language.command import Command
from voice_balance.language.intents import OF_THE_TURN, Intent
from voice_balance.language.wording import narration
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import amendments, events, falls
from voice_balance.rules.actions import Cause, Fall, LeaveGap
from voice_balance.rules.history import Change
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player

_NAME_A_CULPRIT = (Intent.ME, Intent.PLAYER, Intent.FALL, Intent.BUMP, Intent.CORRECT_FALL)
_WAIT_FOR_THE_ANSWER = frozenset(
    {
        Intent.MOVE,
        Intent.ROLL,
        Intent.NUMBER,
        Intent.ROLL_FOR_ME,
        Intent.ROLLED_AGAIN,
        Intent.SKIP,
        Intent.CORRECT,
        Intent.CORRECT_ROLL,
        Intent.MISSED,
        Intent.RELOCATE,
        Intent.JOIN,
        Intent.LEAVE,
        Intent.COME_BACK,
        Intent.RENAME,
        Intent.ALLOW,
        Intent.BELL,
        Intent.LAST_ROUND,
        Intent.MINUTES,
        Intent.MORE_MINUTES,
    }
)


def fall(x: Responder, command: Command) -> Reply:
    cause, spared = _cause(command), "spared" in command.allowed
    player = 0 if x.game.setup.is_alone and command.topic != "nobody" else x.named(command)
    is_known = player is not None or command.topic == "nobody"
    if spared and x.game.just_fell and not x.is_confirmed and player in (None, culprit(x)):
        return spare(x)
    if x.game.over and (cause == "bump" or not any(amendments.open_placements(x.history))):
        return _when_over(x, command)
    if player in x.game.away and player != culprit(x) and _saw_the_last_fall(x, player):
        return ask_instead(x, command)  # Whoever has left can't have toppled it again.
    change = _report(x, Fall(player, cause, spared=spared)) if is_known else None
    if x.game.just_fell and not x.is_confirmed:
        instead = _whether_instead(x, command) if is_known and player != culprit(x) else None
        return x.ask_really(x.naming.say("fell_again"), command, instead)
    is_news = not isinstance(x.memory.subject, WhoFell)
    if change is None:
        # That question holds the game up, so a fall that may have been misheard is confirmed first.
        gist = x.naming.say("gist_fell") if is_news else ""
        return replace(ask_who(x, WhoFell(cause, x.is_confirmed, spared)), gist=gist)
    reply = x.commit(change)
    return unlikely(reply) if is_news and _may_name_a_piece(command, change) else reply


def correct(x: Responder, command: Command) -> Reply:
    """Replaces the culprit of the last fall. With no player, it was nobody."""
    player, cause = x.named(command), _cause(command)
    if player is None and command.me:
        return x.ask_whom(f"who_{cause}", command, x.game.seating)
    if falls.last_fall(x.history) is None:
        return fall(x, _as_a_report(command, cause))
    change = falls.correct(x.history, Fall(player, cause, spared="spared" in command.allowed))
    reply = x.commit(change, preface=x.naming.say("corrected"))
    if x.history.push(change).game == x.game:
        return _as_it_stands(x)
    if not x.game.just_fell:
        # Play has gone on, so the words may be about another fall.
        return unlikely(reply, Question(x.naming.say("really_earlier_fall", gist=reply.gist), command))
    return reply


def spare(x: Responder, is_spared: bool = True) -> Reply:
    """Takes the penalty and the bonus off the last fall, or puts them back."""
    change = sparing(x, is_spared)
    after = x.history.push(change).game
    if after == x.game:
        return _as_it_stands(x)
    reply = x.commit(change)
    if not is_spared:
        return reply
    scores = "" if after.over else narration.standings(x.naming, after)
    return replace(
        reply, say=sentences(x.naming.say("spared_once"), scores, narration.whose_turn(x.naming, after))
    )


def sparing(x: Responder, is_spared: bool) -> Change:
    moment = falls.last_fall(x.history)
    told = falls.as_told(moment)[-1] if moment else None
    if not isinstance(told, Fall):
        raise Refusal("no_fall_counted")
    return falls.correct(x.history, replace(told, spared=is_spared))


def ask_instead(x: Responder, command: Command) -> Reply:
    """A name soon after a fall may be meant for its true culprit."""
    return asking(_whether_instead(x, command))


def nobody(x: Responder, command: Command) -> Reply:
    """Unasked, it is about the fall that has just been counted, or else tells of a new one."""
    if x.game.just_fell:
        return unlikely(x.attempt(correct, Command(Intent.CORRECT_FALL)), _whether_instead(x, command))
    by_itself = Command(Intent.FALL, topic="nobody")
    return meaningless(x.ask_really(x.naming.say("really_fell_by_itself"), by_itself))


def ask_who(x: Responder, who: WhoFell) -> Reply:
    """Short at first. Whenever it has to be asked again, it says what answers there are."""
    others = (choice(x.naming.language, intent) for intent in (Intent.NOBODY, Intent.CANCEL))
    question = x.naming.say(f"who_{who.cause}")
    in_full = sentences(question, x.naming.say("name_or_nobody"))
    return replace(x.ask(in_full, who, (*x.player_choices(x.game.still_in), *others)), say=question)


def take_answer(x: Responder, who: WhoFell, command: Command) -> Reply | None:
    """The reply, if `command` answers who it was, or has to wait for that answer."""
    answering = x.confirmed() if who.confirmed else x
    command = replace(command, allowed=command.allowed | {"spared"}) if who.spared else command
    if command.intent == Intent.ALLOW and "spared" in command.allowed:
        command = replace(command, intent=Intent.BUMP if who.cause == "bump" else Intent.FALL, topic=None)
    if command.intent == Intent.PLAYER and command.topic == "last":
        if x.game.last_placer is None:
            return asked(x.naming.say("name_or_nobody"))
        command = replace(command, names=(x.naming.player(x.game.last_placer),), topic=None)
    if command.intent in (Intent.FALL, Intent.BUMP):
        return fall(answering, command)
    if command.intent in (Intent.ME, Intent.PLAYER, Intent.NOBODY, Intent.CORRECT_FALL):
        if _is_me(command) and x.named(command) is None:
            return asked(x.naming.say("who_is_me"))
        return fall(answering, _as_a_report(command, "bump" if command.topic == "bump" else who.cause))
    if command.intent == Intent.NOT_CULPRIT:
        return asked(x.naming.say("who_instead"))
    if command.intent not in _WAIT_FOR_THE_ANSWER:
        return None
    reply = asked(x.naming.say(f"who_{who.cause}_first"))
    if command.intent in OF_THE_TURN and sum(each.intent in OF_THE_TURN for each in x.earlier(LIKELY)) == 1:
        # They play on, so the pyramid may well be standing.
        report = Command(Intent.BUMP if who.cause == "bump" else Intent.FALL)
        reply = x.ask_really(x.naming.say("fell_at_all"), report, Command(Intent.NO_FALL))
    return meaningless(reply) if command.intent == Intent.NUMBER else reply


def take_new_culprit(x: Responder, command: Command) -> Reply | None:
    """The reply, if `command` answers "who, then?"."""
    is_a_player = bool(command.names or command.colours or _is_me(command) or command.topic == "nobody")
    if command.intent == Intent.NOBODY or (command.intent in _NAME_A_CULPRIT and is_a_player):
        if _is_me(command) and x.named(command) is None:
            return asked(x.naming.say("who_is_me"))
        return correct(x, _as_a_correction(command))
    return None


def culprit(x: Responder) -> Player | None:
    moment = falls.last_fall(x.history)
    event = moment.step.events[0] if moment else None
    return event.player if isinstance(event, events.Fell) else None


def _as_it_stands(x: Responder) -> Reply:
    return x.answer("fall", sentences(x.naming.say("fall_stands"), narration.whose_turn(x.naming, x.game)))


def _report(x: Responder, fall: Fall) -> Change:
    """If the next player has rolled and toppled it, the one on turn has moved unheard, and gains by it."""
    game = x.game
    has_gone_on = game.roll and any(roll != game.roll for roll in x.told_rolls(SURE))
    if has_gone_on and fall.cause == "topple" and fall.player == game.next_after(game.turn) != game.turn:
        return x.history.plan(LeaveGap(game.turn), fall)
    return falls.report(x.history, fall)


def _whether_instead(x: Responder, command: Command) -> Question:
    correction, player = _as_a_correction(command), x.named(command)
    if player is None:
        return Question(x.naming.say("really_nobody"), correction)
    return Question(x.naming.say("really_culprit", player=x.naming.player(player)), correction)


def _when_over(x: Responder, command: Command) -> Reply:
    """The fall that ended the game can still get another culprit."""
    player = x.named(command)
    if x.game.just_fell and player not in (None, culprit(x)):
        return ask_instead(x, command)
    raise Refusal("game_over")


def _may_name_a_piece(command: Command, change: Change) -> bool:
    """«Жёлтый уронил» sounds like «жёлтую уронил», which is the likelier if yellow had no piece in play."""
    event = change.main.events[0]
    is_an_onlooker = isinstance(event, events.Fell) and event.cause != _cause(command)
    return is_an_onlooker and bool(command.colours) and not command.names


def _cause(command: Command) -> Cause:
    return "bump" if command.intent == Intent.BUMP or command.topic == "bump" else "topple"


def _saw_the_last_fall(x: Responder, player: Player | None) -> bool:
    moment = falls.last_fall(x.history)
    return moment is not None and player in moment.before.still_in


def _as_a_correction(command: Command) -> Command:
    topic = "bump" if _cause(command) == "bump" else None
    return replace(command, intent=Intent.CORRECT_FALL, topic=topic, me=_is_me(command))


def _as_a_report(command: Command, cause: Cause) -> Command:
    is_nobody = not (command.names or command.colours or _is_me(command))
    intent = Intent.BUMP if cause == "bump" else Intent.FALL
    return replace(command, intent=intent, topic="nobody" if is_nobody else None, me=_is_me(command))


def _is_me(command: Command) -> bool:
    return command.me or command.intent == Intent.ME
