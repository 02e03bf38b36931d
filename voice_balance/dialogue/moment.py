"""All that a conversation knows at one moment."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from voice_balance.dialogue.activity import Activity, Context, Reply, yes_or_no
from voice_balance.dialogue.evidence import Evidence
from voice_balance.dialogue.question import Question, Source
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.texts import capitalised
from voice_balance.rules.party import RecordOf, no_record
from voice_balance.settings import Settings


def fair_die() -> int:
    return random.SystemRandom().randint(1, 6)


@dataclass(frozen=True)
class Rest:
    """The first of the `exercises` has been going for `seconds`."""

    exercises: tuple[str, ...]
    afterwards: str
    seconds: float = 0


@dataclass(frozen=True)
class Moment:
    """`reply` led to this moment, and `source` is that of the last command.

    `waited` is how long a guess has been open for a player who has only one key.
    `talked` is how many seconds of table talk have followed our last words. `worked` are those since a rest.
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
    talked: float = 0
    worked: float = 0
    rest: Rest | None = None
    slips: frozenset[tuple[str, str]] = frozenset()
    record_of: RecordOf = no_record

    def tell(self, reply: Reply) -> Self:
        """Also for words from outside the conversation, so that they too can be repeated."""
        activity, last_said = reply.then or self.activity, reply.say or self.last_said
        talked = 0 if reply.say else self.talked
        return replace(self, activity=activity, reply=reply, last_said=last_said, talked=talked)

    def silent(self) -> Self:
        return replace(self, reply=Reply())

    def scene(self) -> Scene:
        scene, question = self.activity.scene(), self.question
        if self.rest:
            return self._at_rest(scene, self.rest.exercises[0])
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

    def open_question(self) -> str:
        scene = self.scene()
        return scene.text if self.question or scene.kind in ("game", "setup", "offer") else ""

    def is_asking(self) -> bool:
        return bool(self.open_question()) or self.scene().kind == "practice" or self.awaits_a_yes

    @property
    def awaits_a_yes(self) -> bool:
        """From a player who can tell a roll or a move only by yes and no."""
        game = self.activity.scene().game
        return bool(game and not game.over and game.setup.allowance(game.turn).by_yes_and_no)

    def context(self, source: Source) -> Context:
        return Context(
            source, self.settings, self.roll_die, self.question, self.evidence.earlier, self.record_of
        )

    def as_asked(self, question: Question) -> Context:
        earlier = self.evidence.earlier if question.earlier is None else question.earlier
        return Context(question.source, self.settings, self.roll_die, None, earlier, self.record_of)

    def _at_rest(self, scene: Scene, exercise: str) -> Scene:
        say = self.language.say
        go_on = (Choice(say("choice_resume"), Command(Intent.NEXT)),)
        scene = replace(scene, choices=go_on, marked=(), written_in=self.language.code)
        if scene.game:
            return replace(scene, title=exercise, text="")
        return replace(scene, title=say("rest"), text=exercise, board=None)


AMoment = TypeVar("AMoment", bound=Moment)
