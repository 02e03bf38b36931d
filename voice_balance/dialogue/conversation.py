"""Stands before every activity: decides whether words were meant for it, and asks when in doubt."""

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from voice_balance.dialogue import attention, typed
from voice_balance.dialogue.activity import (
    Activity,
    Context,
    Guessable,
    Likelihood,
    Reply,
    Timed,
    answered,
    asked,
    refused,
    yes_or_no,
)
from voice_balance.dialogue.costs import Stake
from voice_balance.dialogue.decision import Decision, Option, decide
from voice_balance.dialogue.effects import Control
from voice_balance.dialogue.events import Asked
from voice_balance.dialogue.evidence import FAINT, Evidence
from voice_balance.dialogue.guessing import Guesser
from voice_balance.dialogue.question import Question, Source
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.dialogue.stakes import YES_AND_NO, effect_of, stake_of
from voice_balance.language.command import Command
from voice_balance.language.heard import Expectation, Fit, Reading
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.texts import capitalised
from voice_balance.language.wording.narration import sentences
from voice_balance.settings import Settings

SECONDS_FOR_THE_KEY = 6
# Whoever agrees says so in a word or two. More is their own move again, so our guess was wrong.
WORDS_IN_AN_ANSWER = 2

# A player may well speak out of turn, but hardly names a colour that isn't on the table.
_ABSURD_REASONS = frozenset({"colour_not_in_game", "no_such_cell", "bad_roll"})
# Whoever is refused twice for one of these is more likely misheard than stubborn.
_MISHEARD_REASONS = _ABSURD_REASONS | {"wrong_way", "wrong_level"}


def fair_die() -> int:
    return random.SystemRandom().randint(1, 6)


@dataclass(frozen=True)
class Conversation:
    """One moment of a conversation. Each input gives the next moment, with the `reply` that led to it.

    So any thread can try a command, and throw the result away. `source` is that of the last command.
    `waited` is how long a guess has been open for a player who has only one key.
    """

    language: Language
    activity: Activity
    settings: Settings = Settings()
    roll_die: Callable[[], int] = fair_die
    reply: Reply = Reply()
    paused: bool = False
    last_said: str = ""
    source: Source = "typed"
    question: Question | None = None
    evidence: Evidence = Evidence()
    waited: float | None = None
    slips: frozenset[tuple[str, str]] = frozenset()

    def begin(self, activity: Activity) -> Self:
        fresh = replace(self, activity=activity, question=None, evidence=Evidence(), waited=None)
        return fresh.tell(activity.open(fresh._context("typed")))

    def type(self, text: str, source: Source = "typed") -> Self:
        say, grammar = self.language.say, self.activity.grammar()
        if len(text) > typed.MAX_LINE_LENGTH:
            return self.tell(refused("too_long", say("too_long", most=typed.MAX_LINE_LENGTH)))
        if not text.strip():
            return self.command(Command(Intent.NEXT), source) if self.offers(Intent.NEXT) else self._silent()
        line = typed.TypedLine(
            text, source, self.language, grammar, lambda it: self._carry_out(it, source).reply
        )
        match line.outcome():
            case Command() as command:
                return self.command(command, source)
            case Question() as question:
                return self._ask(question)
        # A later "yes" must not carry out a suggestion that has been passed over.
        now = self if self.question and self.question.source == "confirmed" else replace(self, question=None)
        return now.tell(refused("not_understood", sentences(say("not_understood"), now._open_question())))

    def hear(self, readings: Sequence[Reading]) -> Self:
        heard, noted = self._options(readings)
        about = self.question.yes if self.question else None
        weighed = self.evidence.weigh(heard, about and self._effect(about))
        now = replace(self, evidence=self.evidence.after((*weighed, *noted)))
        asking = replace(now, source="spoken")
        match decide(weighed):
            case Decision("act", Option(command)):
                return self._act(command, "spoken", now.evidence)
            case Decision("confirm", Option(command)):
                return asking._confirm(command, self._trial(command), self.evidence.earlier)
            case Decision("ask"):
                return asking._ask_what(may_be_an_answer=len(readings[0].text.split()) <= WORDS_IN_AN_ANSWER)
        return now._silent()

    def command(self, command: Command, source: Source) -> Self:
        if source == "spoken":
            return self.hear([Reading("", command)])
        is_the_key = command.intent == Intent.NEXT and source == "page" and self.scene().kind == "game"
        if is_the_key and not self.offers(Intent.MORE):
            return self._key()
        reply = self._carry_out(command, source).reply
        tried = Option(command, 1, effect_of(command, reply), stake_of(command, reply))
        return self._act(command, source, self.evidence.after([tried]))

    def pass_time(self, seconds: float) -> Self:
        """Mostly silent. Time stands still during a pause."""
        if self.paused or not isinstance(self.activity, Timed):
            return self._silent()
        now = self.tell(self.activity.pass_time(seconds, self._context("typed")))
        if self.waited is None or now.reply.say:
            return now
        if self.waited + seconds < SECONDS_FOR_THE_KEY:
            return replace(now, waited=self.waited + seconds)
        return now._answer_by_key(Intent.NO)

    def tell(self, reply: Reply) -> Self:
        """Also for words from outside the conversation, so that they too can be repeated."""
        activity, last_said = reply.then or self.activity, reply.say or self.last_said
        return replace(self, activity=activity, reply=reply, last_said=last_said)

    def fit(self, command: Command) -> Fit:
        reply = self._trial(command)
        if reply == Reply():
            return Fit.UNWANTED
        if reply.likelihood == Likelihood.UNLIKELY:
            return Fit.INCOMPLETE
        if reply.refusal:
            return Fit.ABSURD if reply.refusal in _ABSURD_REASONS else Fit.ILLEGAL
        # Outside a game, the next question is the usual reply to a good answer.
        moves_on = reply.then is not None and (bool(reply.effects) or self.scene().kind != "game")
        return Fit.INCOMPLETE if reply.has(Asked) and not moves_on else Fit.EXPECTED

    def expectation(self) -> Expectation:
        scene = self.activity.scene()
        game = scene.game if scene.kind == "game" and scene.game and not scene.game.over else None
        return Expectation(
            self.activity.grammar(),
            self.fit,
            self._is_asking(),
            self._effect,
            self.settings,
            slips=self.slips,
            players=scene.naming.players if game else (),
            on_turn=game.turn if game else None,
            steps=scene.history.length if scene.history else 0,
        )

    def scene(self) -> Scene:
        scene, question = self.activity.scene(), self.question
        if question is None:
            return scene
        offered = tuple(Choice(capitalised(each.label), each.command) for each in question.offered)
        choices = yes_or_no(self.language) if question.yes else offered or scene.choices
        return replace(scene, text=question.text, choices=choices)

    @property
    def is_in_doubt(self) -> bool:
        """Whether we are asking because speech was not heard well enough."""
        return self.question is not None and self.source == "spoken" and self.reply.question is None

    def offers(self, intent: Intent) -> bool:
        return any(choice.command.intent == intent for choice in self.scene().choices)

    # What a command would do

    def _options(self, readings: Sequence[Reading]) -> tuple[list[Option], list[Option]]:
        """The readings that may get a reply, and those that are only noted."""
        found: dict[Hashable, Option] = {}
        noted, total = [], max(sum(each.chance for each in readings), 1)
        for reading in readings:
            command, reply = reading.command, self._trial(reading.command)
            effect, stake = effect_of(command, reply), stake_of(command, reply)
            is_repeated = self.evidence.chance(effect) >= 2 * FAINT
            needs_a_yes = attention.needs_a_yes(command, reply, self.settings, self.scene())
            can_be_asked = stake != Stake.YES_OR_NO and bool(reply.gist or (needs_a_yes and reply.question))
            if stake == Stake.LONE_NUMBER and is_repeated:
                stake = Stake.ROLL
            option = Option(
                command, reading.chance / total, effect, stake, can_be_asked, needs_a_yes and can_be_asked
            )
            if reply == Reply():
                continue
            if reply.likelihood == Likelihood.STRAY and not self._was_just_said(command):
                noted.append(option)
            elif same := found.get((effect, stake)):
                found[effect, stake] = replace(same, chance=same.chance + option.chance)
            else:
                found[effect, stake] = option
        return list(found.values()), noted

    def _was_just_said(self, command: Command) -> bool:
        words = replace(command, speaker=None)
        return any(replace(each.command, speaker=None) == words for each in self.evidence.earlier[-2:])

    def _trial(self, command: Command) -> Reply:
        """The reply if it were surely heard, with our die loaded so that two trials can be compared."""
        if not self._is_attending(command):
            return Reply()
        reply = replace(self, roll_die=lambda: 1)._carry_out(command, "spoken").reply
        return Reply() if reply.likelihood == Likelihood.MEANINGLESS else reply

    def _effect(self, command: Command) -> Hashable:
        return effect_of(command, self._trial(command))

    def _is_attending(self, command: Command) -> bool:
        if self.paused:
            return command.intent == Intent.LISTEN
        if self.question and attention.is_an_onlookers_answer(command, self.question, self.scene()):
            return False
        if not self.settings.wake_word or command.addressed:
            return True
        return attention.is_an_answer(command, self.scene()) and self._is_asking()

    # Acting

    def _act(self, command: Command, source: Source, evidence: Evidence) -> Self:
        """`evidence` includes this command. It is kept for as long as the position stands."""
        after = replace(self._carry_out(command, source), waited=None)
        reply, scene = after.reply, after.activity.scene()
        if scene.game != self.activity.scene().game or (scene.kind != "game" and reply.then):
            return replace(after, evidence=Evidence(said=frozenset({scene.text} if scene.game else ())))
        if command.intent in YES_AND_NO:
            evidence = after.evidence
        after = replace(after, evidence=evidence)
        if scene.kind != "game" or not (reply.has(Asked) or reply.refusal):
            return after
        is_a_repetition = source == "spoken" and reply.say in self.evidence.said
        if is_a_repetition and command.intent not in YES_AND_NO:
            return after._in_other_words()
        return replace(after, evidence=evidence.having_said(reply.say))

    def _carry_out(self, command: Command, source: Source) -> Self:
        if after := self._answer(command, source) or self._common_command(command):
            return after
        question = self.question
        command = question.mended_by(command) if question else command
        return self._respond(command, self._context(source))

    def _respond(self, command: Command, context: Context) -> Self:
        reply, question = self.activity.respond(command, context), self.question
        if reply.say or reply.effects:
            question = None if reply.likelihood == Likelihood.UNLIKELY else reply.question
            question = question and replace(question, earlier=context.earlier)
        return replace(self, source=context.source, question=question).tell(reply)

    def _answer(self, command: Command, source: Source) -> Self | None:
        """What follows, if `command` is a yes, a no or a cancel, and ours to deal with."""
        question, intent = self.question, command.intent
        if intent == Intent.YES and question and question.yes:
            now = replace(self, question=None)
            after = now._common_command(question.yes) or now._respond(question.yes, self._as_asked(question))
            is_unfinished = question.is_a_guess and after.reply.has(Asked) and not after.reply.effects
            return (is_unfinished and not after.question and after._guess()) or after
        if intent == Intent.YES and not command.spot:
            # Any other yes that is meant for us is all that this player can say.
            is_asked = question or command.addressed or source == "typed" or self._is_asking()
            return self._guess() if is_asked and not self.offers(Intent.MORE) else None
        return self._deny(question, intent) if question and intent in (Intent.NO, Intent.CANCEL) else None

    def _deny(self, question: Question, intent: Intent) -> Self:
        now = replace(self, question=None)
        if intent == Intent.NO:
            denied = [question.yes] if question.yes else [each.command for each in question.offered]
            effects = [
                effect_of(each, now.activity.respond(each, self._as_asked(question))) for each in denied
            ]
            now = replace(now, evidence=self.evidence.without(effects))
            if isinstance(question.no, Question):
                return now._ask(replace(question.no, earlier=question.earlier))
            if question.no:
                return now._respond(question.no, self._as_asked(question))
            if question.is_a_guess and (guess := now._guess()):
                return guess
            if question.is_a_guess:
                return replace(now, evidence=Evidence()).tell(
                    answered("cancel", self.language.say("no_guess"))
                )
        if question.text == now._open_question():  # The activity is waiting for it too.
            return now._respond(Command(Intent.CANCEL), self._as_asked(question))
        return now.tell(answered("cancel", sentences(self.language.say("dropped"), now._open_question())))

    def _common_command(self, command: Command) -> Self | None:
        """The commands that are the same in every activity."""
        intent, say = command.intent, self.language.say
        # These replies are not kept for "repeat": it must still give the last words of the game.
        if intent == Intent.UNCLEAR and self.scene().kind != "game":
            return replace(self, reply=asked(self._open_question() or say("say_again")))
        if intent == Intent.REPEAT and not self.offers(intent):
            return replace(self, reply=answered("repeat", self.last_said or say("nothing_to_repeat")))
        if intent == Intent.HELP and command.topic == "guess" and (guess := self._guess()):
            return guess
        if intent == Intent.HELP and self.question and self.question.yes and self.scene().kind == "game":
            return replace(self, reply=answered("help", sentences(self.question.text, say("help_question"))))
        key = f"control_{command.topic if intent == Intent.VERBOSITY else intent}"
        if intent not in self.activity.grammar().controls or key not in say:
            return None
        reply = answered(intent.value, say(key))
        if intent in (Intent.PAUSE, Intent.LISTEN):
            return replace(self, reply=reply, paused=intent == Intent.PAUSE)
        return replace(self, reply=replace(reply, effects=(Control(intent, command.topic),)))

    # Asking

    def _ask(self, question: Question) -> Self:
        evidence = self.evidence.having_said(question.words)
        evidence = replace(evidence, has_offered_two=evidence.has_offered_two or bool(question.offered))
        return replace(self, question=question, evidence=evidence, waited=None).tell(asked(question.words))

    def _confirm(self, command: Command, reply: Reply, earlier: tuple[Reading, ...]) -> Self:
        question = replace(reply.question or Question("", command), earlier=earlier)
        question = replace(question, text=question.text or self.language.say("really", gist=reply.gist))
        fresh = self._guesser().unasked(question)
        return self._ask(fresh) if fresh else self._ask_what(may_be_an_answer=True)

    def _ask_what(self, may_be_an_answer: bool = False) -> Self:
        """Somebody is talking to us, and we can't tell what they say."""
        question = self.question
        if may_be_an_answer and question and question.yes and (again := self._guesser().unasked(question)):
            return self._ask(again)  # Most likely it was their answer.
        text = replace(self, question=None)._carry_out(Command(Intent.UNCLEAR), "spoken").reply.say
        if text and text not in self.evidence.said and not (question and question.is_a_guess):
            if not isinstance(self.activity, Guessable):
                return replace(self, reply=asked(text), evidence=self.evidence.having_said(text))
            # It is not kept for "repeat", which must still give the last words of the game.
            return replace(self._ask(Question(text)), last_said=self.last_said)
        return self._narrow() or self._silent()

    def _in_other_words(self) -> Self:
        """In place of a reply that they have already heard."""
        reason, question, said = self.reply.refusal, self.question, self.evidence.said
        if question and question.yes:
            return self._ask_what(may_be_an_answer=True)
        if (reason is None or reason in _MISHEARD_REASONS) and (narrower := self._narrow()):
            return narrower
        words = self.language.say("still_stuck")
        reply = replace(self.reply, say="" if words in said else words)
        return replace(self, reply=reply, evidence=self.evidence.having_said(words))

    def _narrow(self) -> Self | None:
        pair = self._guesser().between_two()
        return self._ask(pair) if pair else self._guess()

    def _guess(self) -> Self | None:
        guess = self._guesser().yes_or_no()
        return self._ask(replace(guess, earlier=self.evidence.earlier)) if guess else None

    def _guesser(self) -> Guesser:
        awaited = (
            self.activity.awaited(self._context("typed")) if isinstance(self.activity, Guessable) else ()
        )
        return Guesser(self.language, self.evidence, awaited, replace(self, question=None)._typed_reply)

    def _typed_reply(self, command: Command) -> Reply:
        return self._carry_out(command, "typed").reply

    # One key

    def _key(self) -> Self:
        """The key begins the guessing, and then says yes. Waiting says no."""
        if self.waited is None:
            after = self._guess()
            return replace(after, waited=0) if after else self._silent()
        # A key that comes before the question can have been heard was only held too long.
        return self._answer_by_key(Intent.YES) if self.waited else self._silent()

    def _answer_by_key(self, intent: Intent) -> Self:
        after = self.command(Command(intent), "typed")
        return replace(after, waited=0) if after.question and after.question.is_a_guess else after

    def _silent(self) -> Self:
        return replace(self, reply=Reply())

    def _context(self, source: Source) -> Context:
        return Context(source, self.settings, self.roll_die, self.question, self.evidence.earlier)

    def _as_asked(self, question: Question) -> Context:
        earlier = self.evidence.earlier if question.earlier is None else question.earlier
        return Context(question.source, self.settings, self.roll_die, None, earlier)

    def _open_question(self) -> str:
        scene = self.scene()
        return scene.text if self.question or scene.kind in ("game", "setup", "offer") else ""

    def _is_asking(self) -> bool:
        return bool(self._open_question()) or self.scene().kind == "practice"
