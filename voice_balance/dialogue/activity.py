"""What every conversation has in common: a game, its set-up, a lesson or a drill."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar, runtime_checkable

from voice_balance.dialogue.effects import Effect
from voice_balance.dialogue.events import Answered, Asked, Event, Refused
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.settings import Settings

Source = Literal["typed", "page", "spoken", "confirmed"]
"""Only "spoken" can be table talk. "confirmed" was spoken, asked about and answered with yes."""

Cue = Literal["accepted", "scored", "refused", "question", "fall"]

AnEvent = TypeVar("AnEvent", bound=Event)


@dataclass(frozen=True)
class Context:
    source: Source
    settings: Settings
    roll_die: Callable[[], int]


@dataclass(frozen=True)
class Reply:
    """The empty reply is silence. `then` is the activity afterwards, or None if it is as it was.

    A reply that changes something has a `gist`, with which a doubtful command is asked about first.
    """

    say: str = ""
    events: tuple[Event, ...] = ()
    cue: Cue | None = None
    then: "Activity | None" = None
    effects: tuple[Effect, ...] = ()
    gist: str = ""

    def has(self, *kinds: type[Event]) -> bool:
        return any(isinstance(event, kinds) for event in self.events)

    def find(self, kind: type[AnEvent]) -> AnEvent | None:
        return next((event for event in self.events if isinstance(event, kind)), None)

    @property
    def refusal(self) -> str | None:
        refused = self.find(Refused)
        return refused.reason if refused else None

    @property
    def is_only_words(self) -> bool:
        """Whether there is nothing new on the board for the eye to take the reply from."""
        return self.has(Asked, Answered, Refused)


class Activity(Protocol):
    """Immutable and free of I/O, so any thread can try a command on it and throw the reply away."""

    def open(self, context: Context) -> Reply:
        """The first words."""

    def grammar(self) -> Grammar: ...

    def respond(self, command: Command, context: Context) -> Reply:
        """The conversation answers "repeat" and the controls, unless the scene offers them as a choice."""

    def scene(self) -> Scene: ...


@runtime_checkable
class Timed(Protocol):
    """An activity that must be told of time, since it has no clock."""

    def pass_time(self, seconds: float, context: Context) -> Reply: ...


def asked(say: str, then: Activity | None = None) -> Reply:
    return Reply(say, (Asked(),), "question", then)


def answered(topic: str, say: str, then: Activity | None = None) -> Reply:
    return Reply(say, (Answered(topic),), None, then)


def refused(reason: str, say: str, then: Activity | None = None) -> Reply:
    return Reply(say, (Refused(reason),), "refused", then)


def choice(language: Language, intent: Intent) -> Choice:
    return Choice(language.say(f"choice_{intent}"), Command(intent))


def yes_or_no(language: Language) -> tuple[Choice, ...]:
    return choice(language, Intent.YES), choice(language, Intent.NO)
