"""Today's lesson in progress: it is read out step by step, and some steps begin a drill or the games."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol

from voice_balance.course.script import CATCH_UP, DRILL, FINAL, GAME
from voice_balance.dialogue.activity import Activity, Context, Reply, answered
from voice_balance.dialogue.effects import Call
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.texts import Texts, texts
from voice_balance.lessons.reader import Reader

_EXERCISES, _GAMES = (CATCH_UP, DRILL), (GAME, FINAL)

Stage = Literal["unbegun", "playing", "finishing", "over"]


class Tables(Protocol):
    """The class's tables. Each method returns at once, and the lesson is begun anew when it has been done."""

    @property
    def stage(self) -> Stage: ...

    def start(self, step: str) -> None: ...

    def ring(self) -> None: ...

    def stop(self) -> None: ...


@dataclass(frozen=True)
class Today(Reader):
    """`exercise` gives that of a step, leading on to the given activity. It reads the disk."""

    exercise: Callable[[str, Activity], Activity] = field(kw_only=True)
    tables: Tables = field(kw_only=True)
    is_at_the_tables: bool = False

    @property
    def step(self) -> str:
        return self._page.step.key

    def open(self, context: Context) -> Reply:
        """The tables have the floor while they play."""
        return Reply() if self.is_at_the_tables else super().open(context)

    def grammar(self) -> Grammar:
        return (
            self.language.grammar(("lesson", "course"), area="lesson")
            if self._is_offering
            else super().grammar()
        )

    def respond(self, command: Command, context: Context) -> Reply:
        if self.is_at_the_tables:
            return self._during_the_games(command)
        if not self._is_offering or command.intent not in (Intent.NEXT, Intent.RESUME, Intent.SKIP):
            return super().respond(command, context)
        if command.intent == Intent.SKIP:
            return replace(self._turn_to(self.position + 1), gist=self._own("skip").lower())
        return replace(self._begin(context), gist=self._own("begin").lower())

    def scene(self) -> Scene:
        scene, words = super().scene(), self._own
        if self.is_at_the_tables:
            stage = self.tables.stage
            go_on = Choice(
                words(f"go_on_{stage}"), Command(Intent.SKIP if stage == "unbegun" else Intent.NEXT)
            )
            return replace(scene, text=words(f"games_{stage}"), choices=(go_on,))
        if not self._is_offering:
            return scene
        offered = Choice(words("begin"), Command(Intent.NEXT)), Choice(words("skip"), Command(Intent.SKIP))
        return replace(scene, choices=(*offered, *scene.choices[1:]))

    def _begin(self, context: Context) -> Reply:
        if self.step in _GAMES:
            return Reply(cue="accepted", effects=(Call(lambda: self.tables.start(self.step)),))
        exercise = self.exercise(self.step, replace(self, position=self.position + 1, resumed=False))
        opening = exercise.open(context)
        return replace(opening, then=opening.then or exercise, next_turn=opening.say)

    def _during_the_games(self, command: Command) -> Reply:
        """A habitual "next" must neither leave the games out nor cut one short: it rings the bell."""
        match command.intent, self.tables.stage:
            case Intent.NEXT, "playing":
                return Reply(effects=(Call(self.tables.ring),))
            case (Intent.NEXT, "finishing" | "over") | (Intent.SKIP, "unbegun"):
                return Reply(effects=(Call(self.tables.stop),))
        return answered("help", self.scene().text)

    @property
    def _is_offering(self) -> bool:
        return self.mode == "reading" and self.step in (*_EXERCISES, *_GAMES)

    @property
    def _farewell(self) -> str:
        return self._own("finished")

    @property
    def _own(self) -> Texts:
        return texts(self.language.code, "course")
