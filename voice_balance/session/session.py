"""One table: each input is answered, the answer stored, and only then announced."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from voice_balance.dialogue.activity import Activity, Reply, Source
from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.effects import Call, Control, Effect
from voice_balance.dialogue.evidence import Evidence
from voice_balance.dialogue.scene import Scene
from voice_balance.errors import Notice, UserError
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language, load_language
from voice_balance.session import tuning
from voice_balance.session.learning import Learner
from voice_balance.session.storage import Storage
from voice_balance.store.settings import changed

if TYPE_CHECKING:
    from voice_balance.hearing.judgement.slips import Alternative
    from voice_balance.hearing.listener import Heard

Permit = Callable[[Conversation, Conversation], None]
"""Sees the moments before and after a command, and may refuse it with a UserError."""


class Output(Protocol):
    """Presents replies, and knows no rule. `now` is the conversation that the words belong to."""

    def announce(self, heard: str, reply: Reply, now: Conversation) -> None: ...

    def tell(self, notice: Notice, now: Conversation) -> None: ...

    def hush(self) -> None: ...


class Session:
    """For one thread. `conversation` is immutable, so any other may read it to know what is expected.

    `revision` names the state that a page shows: it changes with the game, the question or the lesson's step.
    """

    def __init__(self, language: Language, activity: Activity, storage: Storage, output: Output) -> None:
        self._storage, self._output = storage, output
        self._learner = Learner(storage)
        self._failed_call = ""
        self.settings = storage.load_settings()
        self.conversation = Conversation(language, activity, self.settings, record_of=storage.record_of)
        # Not from zero: a page left open may have seen an earlier run.
        self.revision = random.SystemRandom().getrandbits(40)
        self.has_quit = False

    def begin(self, activity: Activity) -> None:
        self._learner.start_afresh()
        self._answer(self.conversation.begin(activity))

    def begin_silently(self, activity: Activity) -> None:
        self._answer(replace(self.conversation.begin(activity), paused=False, last_said="").silent())

    def type(
        self, text: str, source: Source = "typed", seen: int | None = None, permit: Permit | None = None
    ) -> None:
        self._answer(self.conversation.type(text, source), text, seen, permit)

    def press(self, command: Command, seen: int | None = None, permit: Permit | None = None) -> None:
        """`seen` is the revision that the page was showing."""
        self._answer(self.conversation.command(command, "page"), seen=seen, permit=permit)

    def hear(self, heard: "Heard") -> None:
        before = self.conversation
        after = before.hear(heard.readings, heard.talk)
        self._answer(after, heard.text, alternatives=heard.alternatives)
        if self.settings.keep_utterances and not before.paused:
            self._apply(Call(lambda: self._storage.keep_utterance(heard, before, after)))

    def impose(self, reply: Reply) -> None:
        """The reply to what was decided away from the table, while no question is open there."""
        fresh = replace(self.conversation, source="page", evidence=Evidence(), waited=None, rest=None)
        self._answer(fresh.tell(reply))

    def pass_time(self, seconds: float) -> None:
        self._answer(self.conversation.pass_time(seconds))

    def read_aloud(self, text: str) -> None:
        self._answer(self.conversation.tell(Reply(text)))

    def tell(self, notice: Notice) -> None:
        self._output.tell(notice, self.conversation)

    def change_settings(self, changes: Mapping[str, object]) -> None:
        """Values may be text, as a form sends them. They hold for this run even if they can't be stored."""
        settings = changed(self.settings, changes)
        if changes.get("lang"):
            self.speak(load_language(settings.lang))
        self.settings = settings
        self._apply(Call(lambda: self._storage.keep_settings(changes)))
        self.retune()

    def speak(self, language: Language) -> None:
        """The activity keeps its own language until another is begun."""
        self.conversation = replace(self.conversation, language=language)

    def retune(self) -> None:
        """Take up the own settings of the pupil on turn."""
        scene = self.conversation.scene()
        pupil_id = tuning.pupil_on_turn(scene)
        pupil = self._storage.pupil(pupil_id) if pupil_id else None
        settings, slips = tuning.for_pupil(self.settings, pupil), self._learner.slips(scene)
        self.conversation = replace(self.conversation, settings=settings, slips=slips)

    def _answer(
        self,
        after: Conversation,
        heard: str = "",
        seen: int | None = None,
        permit: Permit | None = None,
        alternatives: Sequence["Alternative"] = (),
    ) -> None:
        before, reply = self.conversation, after.reply
        if permit:
            permit(before, after)
        if _position(after.scene()) != _position(before.scene()) or _acts(reply):
            if seen not in (None, self.revision):
                raise UserError("cli", "page_was_behind")
            self.revision += 1
        self.conversation = after
        for effect in reply.effects:
            self._apply(effect)
        self._storage.keep_open_fall(self.conversation.activity)
        if reply.say or reply.events:
            self._output.announce(heard, reply, self.conversation)
        self._learner.notice(before, after, alternatives)
        self.retune()

    def _apply(self, effect: Effect) -> None:
        match effect:
            case Control(Intent.QUIT):
                self.has_quit = True
            case Control(Intent.HUSH):
                self._output.hush()
            case Control():
                self.change_settings(tuning.controlled(self.settings, effect))
            case Call(function):
                try:
                    function()
                except UserError as error:
                    # A lesson saves its place at each step, and a full disk is told once.
                    if error.key != self._failed_call:
                        self._failed_call = error.key
                        self.tell(error.notice)
            case _:
                self._storage.save(effect, self.conversation)


def _position(scene: Scene) -> tuple[object, ...]:
    return scene.kind, scene.title, scene.text, scene.choices, scene.game


def _acts(reply: Reply) -> bool:
    return any(not isinstance(effect, Control) for effect in reply.effects)
