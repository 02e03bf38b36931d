"""A lesson in progress."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from voice_balance.dialogue.activity import Activity, Context, Reply, answered, refused
from voice_balance.dialogue.effects import Call, Control
from voice_balance.dialogue.events import LessonStep
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.errors import UserError
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.reading.places import cells_at
from voice_balance.language.texts import Texts, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.lessons.script import Lesson, Page

Mode = Literal["reading", "paused", "topics", "finished"]

_BUTTONS: dict[Mode, tuple[Intent, ...]] = {
    "reading": (Intent.NEXT, Intent.BACK, Intent.REPEAT, Intent.SLOW_DOWN, Intent.WAIT, Intent.TOPICS),
    "paused": (Intent.RESUME, Intent.NEXT, Intent.BACK, Intent.TOPICS),
    "topics": (Intent.RESUME, Intent.NEXT, Intent.BACK),
    "finished": (Intent.BACK, Intent.RESTART, Intent.TOPICS),
}


@dataclass(frozen=True)
class Reader:
    """`bookmark` is given the key of each step reached, and "" at the end. `practice` is offered there."""

    language: Language
    lesson: Lesson
    bookmark: Callable[[str], object]
    position: int = 0
    practice: Activity | None = None
    resumed: bool = False
    mode: Mode = "reading"

    def open(self, context: Context) -> Reply:
        reply = self._turn_to(self.position)
        return replace(reply, say=sentences(self._words("resuming") if self.resumed else "", reply.say))

    def grammar(self) -> Grammar:
        groups = ("lesson", self.mode) if self.mode in ("paused", "topics") else ("lesson",)
        return self.language.grammar(groups, area="lesson")

    def respond(self, command: Command, context: Context) -> Reply:
        if context.source == "spoken" and not self._is_meant_for_us(command):
            return Reply()
        reply = self._move(command) or self._serve(command, context)
        if reply.then and f"button_{command.intent}" in self._words:
            return replace(reply, gist=self._label(command.intent).lower())
        return reply

    def scene(self) -> Scene:
        return replace(self._scene(), written_in=self.lesson.language(self.language.code))

    def _scene(self) -> Scene:
        naming, words, page = Naming(self.language), self._words, self._page
        buttons = _BUTTONS[self.mode] + (
            (Intent.PRACTICE,) if self.mode == "finished" and self.practice else ()
        )
        choices = tuple(Choice(self._label(intent), Command(intent)) for intent in buttons)
        if self.mode == "topics":
            return Scene("lesson", naming, self.lesson.title, words("choose"), self._topic_choices + choices)
        if self.mode == "finished":
            return Scene("lesson", naming, self.lesson.title, self._farewell, choices)
        title = words(
            "heading_paused" if self.mode == "paused" else "heading",
            topic=self._title(page),
            number=self.position + 1,
            steps=len(self.lesson.pages),
        )
        scene, picture = Scene("lesson", naming, title, page.step.text, choices), page.step.picture
        return (
            replace(scene, board=picture.board, marked=picture.marked, last=picture.last)
            if picture
            else scene
        )

    def _is_meant_for_us(self, command: Command) -> bool:
        """In a pause the teacher is talking to the class, and says "next" to them."""
        if command.addressed:
            return True
        if self.mode == "paused":
            return command.intent == Intent.RESUME
        return self.mode == "topics" or command.intent not in (Intent.YES, Intent.NO, Intent.CANCEL)

    def _move(self, command: Command) -> Reply | None:
        match command.intent:
            case Intent.NEXT | Intent.RESUME | Intent.REPEAT if self.mode == "finished":
                return answered("lesson_end", self._farewell)
            case Intent.NEXT | Intent.BACK if self.mode == "topics":
                return self._turn_to(self._topic_beside(ahead=command.intent == Intent.NEXT))
            case Intent.RESUME | Intent.CANCEL if self.mode == "topics":
                return self._turn_to(self.position)
            case Intent.RESUME if self.mode == "paused":
                return self._turn_to(self.position)
            case Intent.NEXT | Intent.RESUME:
                return self._turn_to(self.position + 1)
            case Intent.BACK:
                return self._turn_to(self.position if self.mode == "finished" else max(self.position - 1, 0))
            case Intent.REPEAT:
                return self._turn_to(self.position)
            case Intent.RESTART:
                return self._turn_to(0)
            case Intent.TOPIC | Intent.NUMBER:
                return self._jump(command.topic or str(command.number))
        return None

    def _serve(self, command: Command, context: Context) -> Reply:
        words, naming = self._words, Naming(self.language)
        match command.intent:
            case Intent.SLOW_DOWN:
                again = self.respond(Command(Intent.REPEAT, addressed=True), context)
                return replace(again, effects=(Control(Intent.SLOWER), *again.effects))
            case Intent.WAIT if self.mode != "finished":
                return answered("pause", words("paused"), replace(self, mode="paused"))
            case Intent.TOPICS:
                listed = sentences(*(f"{choice.label}." for choice in self._topic_choices))
                return answered("topics", sentences(listed, words("choose")), replace(self, mode="topics"))
            case Intent.PRACTICE if self.practice:
                opening = self.practice.open(context)
                return replace(opening, then=opening.then or self.practice)
            case Intent.MOVE:
                touched = cells_at(command.spot, "south", {})
                return answered("cell", naming.say("list", items=[naming.cell(cell) for cell in touched]))
        return answered("help", words("help"))

    def _jump(self, name: str) -> Reply:
        try:
            page = self.lesson.topic_named(name)
        except UserError:
            return refused("no_such_topic", self._words("no_such_topic"))
        return replace(self._turn_to(page.position), gist=self._title(page).lower())

    def _turn_to(self, position: int) -> Reply:
        pages = self.lesson.pages
        if position == len(pages):
            ended = answered("lesson_end", self._farewell, replace(self, mode="finished"))
            return replace(ended, effects=(Call(partial(self.bookmark, "")),))
        page = pages[position]
        return Reply(
            page.speech,
            (LessonStep(page.topic.key, position + 1, len(pages)),),
            then=replace(self, position=position, mode="reading"),
            effects=(Call(partial(self.bookmark, page.step.key)),),
            next_turn=page.speech,
        )

    def _topic_beside(self, ahead: bool) -> int:
        """A clicker has no numbers, so on the list it goes by topics. After the last comes the end."""
        starts = [page.position for page in self.lesson.openings]
        if ahead:
            return next((start for start in starts if start > self.position), len(self.lesson.pages))
        return max((start for start in starts if start < self.position), default=0)

    def _label(self, intent: Intent) -> str:
        by_topics = self.mode == "topics" and intent in (Intent.NEXT, Intent.BACK)
        return self._words(f"button_{intent}_topic" if by_topics else f"button_{intent}")

    def _title(self, page: Page) -> str:
        return page.topic.title or self.lesson.title

    @property
    def _topic_choices(self) -> tuple[Choice, ...]:
        return tuple(
            Choice(f"{number}: {self._title(page)}", Command(Intent.TOPIC, number=number))
            for number, page in enumerate(self.lesson.openings, 1)
        )

    @property
    def _farewell(self) -> str:
        return sentences(self._words("finished"), self._words("offer_practice") if self.practice else "")

    @property
    def _page(self) -> Page:
        return self.lesson.pages[self.position]

    @property
    def _words(self) -> Texts:
        return texts(self.language.code, "lesson")
