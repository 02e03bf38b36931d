"""What a spoken command would do, found by carrying it out and throwing the result away."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from voice_balance.dialogue import answering, attention
from voice_balance.dialogue.activity import Likelihood, Reply
from voice_balance.dialogue.costs import Stake
from voice_balance.dialogue.decision import Option
from voice_balance.dialogue.events import Asked
from voice_balance.dialogue.evidence import FAINT
from voice_balance.dialogue.moment import Moment
from voice_balance.dialogue.stakes import effect_of, stake_of
from voice_balance.language.command import Command
from voice_balance.language.heard import Fit, Reading
from voice_balance.language.intents import Intent

# A player may well speak out of turn, but hardly names a colour that isn't on the table.
ABSURD_REASONS = frozenset({"colour_not_in_game", "no_such_cell", "bad_roll"})
_DEAR = frozenset({Stake.PIECE, Stake.FALL, Stake.UNDO, Stake.CHANGE})


def fit(moment: Moment, command: Command) -> Fit:
    reply = trial(moment, command)
    if reply == Reply():
        return Fit.UNWANTED
    if reply.likelihood == Likelihood.UNLIKELY:
        return Fit.INCOMPLETE
    if reply.refusal:
        return Fit.ABSURD if reply.refusal in ABSURD_REASONS else Fit.ILLEGAL
    # Outside a game, the next question is the usual reply to a good answer.
    moves_on = reply.then is not None and (bool(reply.effects) or moment.scene().kind != "game")
    return Fit.INCOMPLETE if reply.has(Asked) and not moves_on else Fit.EXPECTED


def effect(moment: Moment, command: Command) -> Hashable:
    return effect_of(command, trial(moment, command))


def options(moment: Moment, readings: Sequence[Reading]) -> tuple[list[Option], list[Option]]:
    """The readings that may get a reply, and those that are only noted."""
    found: dict[Hashable, Option] = {}
    noted, total = [], max(sum(each.chance for each in readings), 1)
    for reading in readings:
        command, reply = reading.command, trial(moment, reading.command)
        effect, stake = effect_of(command, reply), stake_of(command, reply)
        is_repeated = moment.evidence.chance(effect) >= 2 * FAINT
        needs_a_yes = attention.needs_a_yes(command, reply, moment.settings, moment.scene())
        needs_a_yes |= reading.is_a_guess and stake in _DEAR
        can_be_asked = stake != Stake.YES_OR_NO and bool(reply.gist or (needs_a_yes and reply.question))
        if stake == Stake.LONE_NUMBER and is_repeated:
            stake = Stake.ROLL
        needs_a_yes &= can_be_asked
        option = Option(
            command, reading.chance / total, effect, stake, can_be_asked, needs_a_yes, reading.is_a_guess
        )
        if reply == Reply():
            continue
        if reply.likelihood == Likelihood.STRAY and not _was_just_said(moment, command):
            noted.append(option)
        elif same := found.get((effect, stake)):
            found[effect, stake] = replace(same, chance=same.chance + option.chance)
        else:
            found[effect, stake] = option
    return list(found.values()), noted


def trial(moment: Moment, command: Command) -> Reply:
    """The reply if it were surely heard, with our die loaded so that two trials can be compared."""
    if not _is_attending(moment, command):
        return Reply()
    reply = answering.carry_out(replace(moment, roll_die=lambda: 1), command, "spoken").reply
    return Reply() if reply.likelihood == Likelihood.MEANINGLESS else reply


def _was_just_said(moment: Moment, command: Command) -> bool:
    words = replace(command, speaker=None)
    return any(replace(each.command, speaker=None) == words for each in moment.evidence.earlier[-2:])


def _is_attending(moment: Moment, command: Command) -> bool:
    if moment.paused:
        return command.intent == Intent.LISTEN
    if moment.question and attention.is_an_onlookers_answer(command, moment.question, moment.scene()):
        return False
    if not moment.settings.wake_word or command.addressed:
        return True
    return attention.is_an_answer(command, moment.scene()) and moment.is_asking()
