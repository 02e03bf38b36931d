"""Stands before every activity: decides whether words were meant for it, and asks when in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Self

from voice_balance.dialogue import answering, chatter, doubting, resting, trying, typed
from voice_balance.dialogue.activity import Activity, Timed, refused
from voice_balance.dialogue.decision import Decision, Option, decide
from voice_balance.dialogue.events import Asked
from voice_balance.dialogue.evidence import Evidence
from voice_balance.dialogue.moment import Moment
from voice_balance.dialogue.question import Question, Source
from voice_balance.dialogue.stakes import YES_AND_NO, effect_of, stake_of
from voice_balance.language.command import Command
from voice_balance.language.heard import Expectation, Fit, Reading
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import sentences
from voice_balance.rules.actions import Roll

SECONDS_FOR_THE_KEY = 6
# Whoever agrees says so in a word or two. More is their own move again, so our guess was wrong.
WORDS_IN_AN_ANSWER = 2


@dataclass(frozen=True)
class Conversation(Moment):
    """Each input gives the next moment, so any thread can try a command and throw the result away."""

    def begin(self, activity: Activity) -> Self:
        fresh = replace(self, activity=activity, question=None, evidence=Evidence(), waited=None, rest=None)
        return answering.inviting_a_yes(fresh.tell(activity.open(fresh.context("typed"))))

    def type(self, text: str, source: Source = "typed") -> Self:
        say, grammar = self.language.say, self.activity.grammar()
        if len(text) > typed.MAX_LINE_LENGTH:
            return self.tell(refused("too_long", say("too_long", most=typed.MAX_LINE_LENGTH)))
        if not text.strip():
            return self.command(Command(Intent.NEXT), source) if self.offers(Intent.NEXT) else self.silent()
        line = typed.TypedLine(
            text, source, self.language, grammar, lambda it: answering.carry_out(self, it, source).reply
        )
        match line.outcome():
            case Command() as command:
                return self.command(command, source)
            case Question() as question:
                return answering.ask(self, question)
        # A later "yes" must not carry out a suggestion that has been passed over.
        now = self if self.question and self.question.source == "confirmed" else replace(self, question=None)
        return now.tell(refused("not_understood", sentences(say("not_understood"), now.open_question())))

    def hear(self, readings: Sequence[Reading], talk: float = 0) -> Self:
        """`talk` is the seconds of table talk that came before the `readings`, or in place of any."""
        now = chatter.after(self, talk)
        return now._weigh(readings) if readings else now.silent()

    def command(self, command: Command, source: Source) -> Self:
        if source == "spoken":
            return self.hear([Reading("", command)])
        is_the_key = command.intent == Intent.NEXT and source == "page" and self.scene().kind == "game"
        if is_the_key and not self.offers(Intent.MORE) and not self.rest:
            return self._key()
        reply = answering.carry_out(self, command, source).reply
        tried = Option(command, 1, effect_of(command, reply), stake_of(command, reply))
        return self._act(command, source, self.evidence.after([tried]))

    def pass_time(self, seconds: float) -> Self:
        """Mostly silent. The activity's time stands still during a pause or a rest."""
        if self.rest and not self.paused:
            return answering.inviting_a_yes(resting.go_on(self, self.rest, seconds))
        now = resting.after_work(self, seconds)
        if self.paused or not isinstance(self.activity, Timed):
            return now.silent()
        now = now.tell(self.activity.pass_time(seconds, self.context("typed")))
        if self.waited is None or now.reply.say:
            return now
        if self.waited + seconds < SECONDS_FOR_THE_KEY:
            return replace(now, waited=self.waited + seconds)
        return now._answer_by_key(Intent.NO)

    def fit(self, command: Command) -> Fit:
        return trying.fit(self, command)

    def expectation(self) -> Expectation:
        scene = self.activity.scene()
        game = scene.game if scene.kind == "game" and scene.game and not scene.game.over else None
        lately = [each.step.action for each in islice(scene.history.moments(), 2)] if scene.history else []
        return Expectation(
            self.activity.grammar(),
            self.fit,
            self.is_asking(),
            partial(trying.effect, self),
            self.settings,
            slips=self.slips,
            players=scene.naming.players if game else (),
            on_turn=game.turn if game else None,
            roll_is_due=bool(game and game.roll is None and any(isinstance(it, Roll) for it in lately)),
            roll_is_held=any(
                each.command.intent in (Intent.ROLL, Intent.NUMBER) for each in self.evidence.earlier
            ),
            steps=scene.history.length if scene.history else 0,
        )

    def _weigh(self, readings: Sequence[Reading]) -> Self:
        heard, noted = trying.options(self, readings)
        about = self.question.yes if self.question else None
        weighed = self.evidence.weigh(heard, about and trying.effect(self, about))
        now = replace(self, evidence=self.evidence.after((*weighed, *noted)))
        asking = replace(now, source="spoken")
        match decide(chatter.allowed_for(self, weighed)):
            case Decision("act", Option(command)):
                return self._act(command, "spoken", now.evidence)
            case Decision("confirm", Option(command)):
                return doubting.confirm(asking, command, trying.trial(self, command), self.evidence.earlier)
            case Decision("ask"):
                return doubting.ask_what(
                    asking, may_be_an_answer=len(readings[0].text.split()) <= WORDS_IN_AN_ANSWER
                )
        return chatter.after(now, chatter.A_STRAY_WORD).silent()

    def _act(self, command: Command, source: Source, evidence: Evidence) -> Self:
        """`evidence` includes this command. It is kept for as long as the position stands."""
        after = replace(answering.carry_out(self, command, source), waited=None)
        reply, scene = after.reply, after.activity.scene()
        if scene.game != self.activity.scene().game or (scene.kind != "game" and reply.then):
            said = frozenset({scene.text} if scene.game else ())
            guessed = evidence.guessed if scene.game and scene.game.gaps else ()
            return answering.inviting_a_yes(
                resting.if_due(replace(after, evidence=Evidence(said=said, guessed=guessed)))
            )
        if command.intent in YES_AND_NO:
            evidence = after.evidence
        after = replace(after, evidence=evidence)
        if scene.kind != "game" or not (reply.has(Asked) or reply.refusal):
            return after
        if source == "spoken" and command.intent not in YES_AND_NO:
            if reply.say in self.evidence.said:
                return doubting.in_other_words(after)
            if guess := doubting.next_guess(after):
                return guess
        return replace(after, evidence=evidence.having_said(reply.say))

    # One key

    def _key(self) -> Self:
        """The key begins the guessing, and then says yes. Waiting says no."""
        if self.waited is None:
            after = answering.ask_a_guess(self)
            return replace(after, waited=0) if after else self.silent()
        # A key that comes before the question can have been heard was only held too long.
        return self._answer_by_key(Intent.YES) if self.waited else self.silent()

    def _answer_by_key(self, intent: Intent) -> Self:
        after = self.command(Command(intent), "typed")
        return replace(after, waited=0) if after.question and after.question.is_a_guess else after
