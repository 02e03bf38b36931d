"""What a lesson consists of."""

from dataclasses import dataclass
from functools import cached_property

from voice_balance.dialogue.scene import Picture
from voice_balance.errors import UserError
from voice_balance.language.wording.aloud.passages import language_of


@dataclass(frozen=True)
class Step:
    """`key` is kept as a bookmark, so it outlives a change of wording or language."""

    key: str
    text: str
    picture: Picture | None = None


@dataclass(frozen=True)
class Topic:
    key: str
    title: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Page:
    """A step in its place. `position` counts from 0 through the whole lesson."""

    position: int
    topic: Topic
    step: Step

    @property
    def opens_topic(self) -> bool:
        return self.step is self.topic.steps[0]

    @property
    def speech(self) -> str:
        title = self.topic.title if self.opens_topic else ""
        if not title:
            return self.step.text
        return f"{title}{'' if title[-1] in '.!?…:' else '.'} {self.step.text}"


@dataclass(frozen=True)
class Lesson:
    """If it `is_editable`, another text may later come under the same key."""

    key: str
    title: str
    topics: tuple[Topic, ...]
    is_editable: bool = False

    def language(self, usual: str) -> str:
        """The one that it is written in, which is `usual` unless its words show otherwise."""
        return language_of(self._text, usual)

    @cached_property
    def _text(self) -> str:
        return " ".join(page.speech for page in self.pages)

    @property
    def pages(self) -> list[Page]:
        steps = ((topic, step) for topic in self.topics for step in topic.steps)
        return [Page(position, topic, step) for position, (topic, step) in enumerate(steps)]

    @property
    def openings(self) -> list[Page]:
        """The first page of each topic."""
        return [page for page in self.pages if page.opens_topic]

    def position_of(self, step_key: str | None) -> int:
        """A step that is no longer there means the beginning."""
        return next((page.position for page in self.pages if page.step.key == step_key), 0)

    def topic_named(self, name: str) -> Page:
        """By its key, its number from 1, or its title."""
        for number, page in enumerate(self.openings, 1):
            if name.casefold() in (page.topic.key, str(number), page.topic.title.casefold()):
                return page
        known = [f"{number} {topic.title}".strip() for number, topic in enumerate(self.topics, 1)]
        raise UserError("lesson", "unknown_topic", name=name, topics=known)
