"""Stands before every activity: decides whether words were meant for it, and asks when in doubt."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from voice_balance.dialogue import typed, weighing
from voice_balance.dialogue.activity import (
    Activity,
    Context,
    Reply,
    Source,
    Timed,
    answered,
    asked,
    refused,
    yes_or_no,
)
from voice_balance.dialogue.doubt import Doubt
from voice_balance.dialogue.effects import Control
from voice_balance.dialogue.events import Asked
from voice_balance.dialogue.scene import Scene
from voice_balance.language.command import Command
from voice_balance.language.heard import Expectation, Fit, Reading
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.texts import capitalised
from voice_balance.language.wording.narration import sentences
from voice_balance.settings import Settings

_ANSWERS = frozenset({Intent.YES, Intent.NO, Intent.CANCEL})


def fair_die() -> int:
    return random.SystemRandom().randint(1, 6)


@dataclass(frozen=True)
class Conversation:
    """One moment of a conversation. Each input gives the next moment, with the `reply` that led to it.

    So any thread can try a command, and throw the result away. `source` is that of the last command.
    """

    language: Language
    activity: Activity
    settings: Settings = Settings()
    roll_die: Callable[[], int] = fair_die
    reply: Reply = Reply()
    paused: bool = False
    last_said: str = ""
    source: Source = "typed"
    doubt: Doubt | None = None
    asked_again: bool = False
    slips: frozenset[tuple[str, str]] = frozenset()

    def begin(self, activity: Activity) -> Self:
        return replace(self, activity=activity, doubt=None).tell(activity.open(self._context("typed")))

    def type(self, text: str, source: Source = "typed") -> Self:
        say, grammar = self.language.say, self.activity.grammar()
        if len(text) > typed.MAX_LINE_LENGTH:
            return self.tell(refused("too_long", say("too_long", most=typed.MAX_LINE_LENGTH)))
        if not text.strip():
            return self.command(Command(Intent.NEXT), source) if self.offers(Intent.NEXT) else self._silent()
        line = typed.TypedLine(
            text, source, self.language, grammar, lambda it: self.command(it, source).reply
        )
        match line.outcome():
            case Command() as command:
                return self.command(command, source)
            case Doubt() as doubt:
                return self._ask(doubt)
        # A later "yes" must not carry out a suggestion that has been passed over.
        now = self if self.doubt and self.doubt.source == "spoken" else replace(self, doubt=None)
        return now.tell(refused("not_understood", sentences(say("not_understood"), now._open_question())))

    def hear(self, readings: Sequence[Reading]) -> Self:
        reading = weighing.choose(readings, self.fit)
        if reading is None:
            return self._silent()
        has_a_rival = len(readings) > 1 and len({self._effect(each.command) for each in readings}) > 1
        return self.command(reading.command, "spoken", reading.sure and not has_a_rival)

    def command(self, command: Command, source: Source, sure: bool = True) -> Self:
        if source == "spoken" and not self._is_attending(command):
            return self._silent()
        if after := self._common_command(command):
            return after
        doubt = self.doubt
        if doubt and command.intent == Intent.YES:
            source = "confirmed" if doubt.source == "spoken" else doubt.source
            return replace(self, doubt=None).command(doubt.command, source)
        command = doubt.mended_by(command) if doubt else command
        reply = self.activity.respond(command, self._context(source))
        needs_a_yes = not sure or (bool(reply.effects) and self._must_confirm(command))
        if source == "spoken" and reply.gist and needs_a_yes:
            return self._ask(
                Doubt(capitalised(self.language.say("really", gist=reply.gist)), command, source)
            )
        return replace(self, source=source, doubt=None if reply.say or reply.effects else doubt).tell(reply)

    def pass_time(self, seconds: float) -> Self:
        """Mostly silent. Time stands still during a pause."""
        if self.paused or not isinstance(self.activity, Timed):
            return self._silent()
        return self.tell(self.activity.pass_time(seconds, self._context("typed")))

    def tell(self, reply: Reply) -> Self:
        """Also for words from outside the conversation, so that they too can be repeated."""
        activity, last_said = reply.then or self.activity, reply.say or self.last_said
        asked_again = self.asked_again and not reply.say
        return replace(self, activity=activity, reply=reply, last_said=last_said, asked_again=asked_again)

    def fit(self, command: Command) -> Fit:
        reply = self.command(command, "spoken").reply
        if reply == Reply():
            return Fit.UNWANTED
        if reply.refusal:
            return weighing.refusal_fit(reply)
        # Outside a game, the next question is the usual reply to a good answer.
        moves_on = reply.then is not None and self.scene().kind != "game"
        needs_more = reply.has(Asked) and not moves_on and not self._must_confirm(command)
        return Fit.INCOMPLETE if needs_more else Fit.EXPECTED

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
        scene = self.activity.scene()
        return replace(scene, text=self.doubt.text, choices=yes_or_no(self.language)) if self.doubt else scene

    def offers(self, intent: Intent) -> bool:
        return any(choice.command.intent == intent for choice in self.scene().choices)

    def _silent(self) -> Self:
        return replace(self, reply=Reply())

    def _ask(self, doubt: Doubt) -> Self:
        return replace(self, doubt=doubt).tell(asked(doubt.text))

    def _ask_again(self, unclear: Command) -> Self:
        """One short question. Not a second, and it is not kept for "repeat"."""
        if self.asked_again:
            return self._silent()
        if self.scene().kind == "game" and not self.doubt:
            reply = self.activity.respond(unclear, self._context("spoken"))
        else:
            reply = asked(self._open_question() or self.language.say("say_again"))
        return replace(self, reply=reply, asked_again=True)

    def _effect(self, command: Command) -> str:
        """Two commands do the same if they get the same answer, given the same roll of our die."""
        return replace(self, roll_die=lambda: 1).command(command, "spoken").reply.say or command.intent

    def _context(self, source: Source) -> Context:
        return Context(source, self.settings, self.roll_die)

    def _open_question(self) -> str:
        scene = self.scene()
        return scene.text if self.doubt or scene.kind in ("game", "setup", "offer") else ""

    def _is_asking(self) -> bool:
        return bool(self._open_question()) or self.scene().kind == "practice"

    def _is_attending(self, command: Command) -> bool:
        if self.paused:
            return command.intent == Intent.LISTEN
        if not self.settings.wake_word or command.addressed:
            return True
        # The answer to our own question needs no wake word.
        is_an_answer = (
            command.intent in _ANSWERS or command.intent == Intent.NUMBER or self.offers(command.intent)
        )
        return is_an_answer and self._is_asking()

    def _must_confirm(self, command: Command) -> bool:
        is_a_roll = command.intent in (Intent.ROLL, Intent.NUMBER, Intent.ROLL_FOR_ME, Intent.CORRECT_ROLL)
        is_a_move = not is_a_roll and command.intent not in _ANSWERS
        return self.settings.confirm_moves and is_a_move and self.scene().kind == "game"

    def _common_command(self, command: Command) -> Self | None:
        """The commands that are the same in every activity."""
        intent, say = command.intent, self.language.say
        if self.doubt and self.doubt.otherwise and intent == Intent.NO:
            return self._ask(self.doubt.otherwise)
        if self.doubt and intent in (Intent.NO, Intent.CANCEL):
            now = replace(self, doubt=None)
            return now.tell(answered("cancel", sentences(say("dropped"), now._open_question())))
        if intent == Intent.UNCLEAR:
            return self._ask_again(command)
        # These replies are not kept for "repeat": it must still give the last words of the game.
        if intent == Intent.REPEAT and not self.offers(intent):
            return replace(self, reply=answered("repeat", self.last_said or say("nothing_to_repeat")))
        key = f"control_{command.topic if intent == Intent.VERBOSITY else intent}"
        if intent not in self.activity.grammar().controls or key not in say:
            return None
        reply = answered(intent.value, say(key))
        if intent in (Intent.PAUSE, Intent.LISTEN):
            return replace(self, reply=reply, paused=intent == Intent.PAUSE)
        return replace(self, reply=replace(reply, effects=(Control(intent, command.topic),)))
