"""What every conversation has in common: a game, its set-up, a lesson or a drill."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal, Protocol, TypeVar, runtime_checkable

from voice_balance.dialogue.effects import Effect
from voice_balance.dialogue.events import Answered, Asked, Event, Refused
from voice_balance.dialogue.question import Question
from voice_balance.dialogue.question import Source as Source
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.language.command import Command
from voice_balance.language.heard import Reading
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.rules.party import RecordOf, no_record
from voice_balance.settings import Settings

Cue = Literal["accepted", "scored", "refused", "question", "fall"]

AnEvent = TypeVar("AnEvent", bound=Event)


class Likelihood(Enum):
    """How likely anyone is to say a command just now. A typed one is carried out in any case."""

    USUAL = auto()
    UNLIKELY = auto()
    """However well it is heard, it is asked about first."""
    STRAY = auto()
    """It is noted in silence, and counts when it is said again."""
    MEANINGLESS = auto()
    """It is table talk."""


@dataclass(frozen=True)
class Context:
    """`earlier` is what may have been said since the game last changed, oldest first."""

    source: Source
    settings: Settings
    roll_die: Callable[[], int]
    question: Question | None = None
    earlier: tuple[Reading, ...] = ()
    record_of: RecordOf = no_record


@dataclass(frozen=True)
class Reply:
    """The empty reply is silence. `then` is the activity afterwards, or None if it is as it was.

    A reply that changes something has a `gist`, with which a doubtful command is asked about first.
    `question` is the one that it asks. If the command is unlikely, it is asked only in place of the reply.
    A reply that ends a turn has `next_turn`: its last words, if they can wait until after a rest, or else "".
    """

    say: str = ""
    events: tuple[Event, ...] = ()
    cue: Cue | None = None
    then: "Activity | None" = None
    effects: tuple[Effect, ...] = ()
    gist: str = ""
    likelihood: Likelihood = Likelihood.USUAL
    question: Question | None = None
    next_turn: str | None = None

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


@runtime_checkable
class Guessable(Protocol):
    """An activity whose next command can be found by yes and no."""

    def awaited(self, context: Context) -> tuple[Choice, ...]:
        """Every answer that would do now. A label is to stand inside a sentence."""


def unlikely(reply: Reply, question: Question | None = None) -> Reply:
    """With no `question` it is asked about by its gist, and with neither there is nothing to ask."""
    if reply.likelihood != Likelihood.USUAL or reply.question or not (question or reply.gist):
        return reply
    return replace(reply, likelihood=Likelihood.UNLIKELY, question=question)


def stray(reply: Reply) -> Reply:
    return replace(reply, likelihood=Likelihood.STRAY) if reply.likelihood == Likelihood.USUAL else reply


def meaningless(reply: Reply) -> Reply:
    question = None if reply.likelihood == Likelihood.UNLIKELY else reply.question
    return replace(reply, likelihood=Likelihood.MEANINGLESS, question=question)


def asking(question: Question, then: Activity | None = None) -> Reply:
    return replace(asked(question.text, then), question=question)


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
