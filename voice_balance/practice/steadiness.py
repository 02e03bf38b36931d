"""How many pieces can stand before one falls. At a table, each pupil has one try."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from voice_balance.dialogue.activity import Activity, Context, Reply, answered, asked, refused
from voice_balance.dialogue.events import SteadinessCounted
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.texts import Texts, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.practice.addressing import addressed, heading
from voice_balance.practice.learner import Group, Result
from voice_balance.rules.board import CELLS, Board, level
from voice_balance.rules.game import ANY_LEVEL
from voice_balance.rules.setup import MAX_PLAYERS
from voice_balance.store.drills import STEADINESS


@dataclass(frozen=True)
class Steadiness:
    """A word may have gone unheard, so the count is `checked` with the pupil before it is kept."""

    language: Language
    group: Group
    seeds: tuple[int, ...]
    afterwards: Callable[[Group], Activity]
    turn: int = 0
    standing: int = 0
    checking: bool = False

    def open(self, context: Context) -> Reply:
        return asked(sentences(self._words("intro_steadiness"), addressed(self._naming, self._prompt, True)))

    def grammar(self) -> Grammar:
        return self.language.grammar(("counting" if self.checking else "steadiness",), area="practice")

    def respond(self, command: Command, context: Context) -> Reply:
        if command.intent == Intent.HELP:
            return answered("help", self._words("help_counting" if self.checking else "help_steadiness"))
        box = MAX_PLAYERS * context.settings.terms.pieces
        reply = self._check(command, box) if self.checking else self._build(command, box)
        if reply is None:
            return Reply() if context.source == "spoken" else answered("repeat", self._prompt)
        return reply

    def scene(self) -> Scene:
        words = self._words
        if self.checking:
            buttons = {Intent.YES: "yes", Intent.NO: "no", Intent.NO_FALL: "no_fall"}
        else:
            buttons = {
                Intent.NEXT: "stands",
                Intent.FALL: "fall",
                Intent.BACK: "back",
                Intent.FINISH: "finish",
            }
        choices = tuple(Choice(words(f"button_{key}"), Command(intent)) for intent, key in buttons.items())
        legal = () if self.checking else tuple(c for c in CELLS if self._roll in (ANY_LEVEL, level(c)))
        title = heading(self._naming, words("heading_steadiness", pieces=self.standing))
        return Scene("practice", self._naming, title, self._prompt, choices, board=Board(), marked=legal)

    def _build(self, command: Command, box: int) -> Reply | None:
        match command.intent:
            case Intent.NEXT:
                more = min(self.standing + 1, box)
                return self._at(more, checking=more == box, gist="gist_stands")
            case Intent.BACK:
                return self._at(max(self.standing - 1, 0), checking=False, gist="gist_back")
            case Intent.FALL:
                return replace(self._at(self.standing, checking=True, gist="gist_fall"), cue="fall")
            case Intent.FINISH:
                # Stopping early says nothing of steadiness, so nothing is kept.
                say = sentences(self._words("thanks"), self._words("what_now"))
                reply = answered("drill_end", say, self.afterwards(self.group))
                return replace(reply, gist=self._words("gist_finish"))
        return None

    def _check(self, command: Command, box: int) -> Reply | None:
        match command.intent:
            case Intent.YES:
                return self._keep()
            case Intent.NO:
                return asked(self._words("how_many_stood"))
            case Intent.NUMBER if command.number is not None:
                if command.number > box:
                    return refused("too_many_pieces", self._words("too_many", pieces=box))
                return self._at(command.number, checking=True, gist="gist_count")
            case Intent.NO_FALL | Intent.CANCEL:
                return self._at(min(self.standing, box - 1), checking=False, gist="gist_no_fall")
        return None

    def _at(self, standing: int, checking: bool, gist: str) -> Reply:
        then = replace(self, standing=standing, checking=checking)
        reply = asked(then._prompt, then)
        return replace(
            reply, cue="question" if checking else "accepted", gist=self._words(gist, pieces=standing)
        )

    def _keep(self) -> Reply:
        words, pieces, learner = self._words, self.standing, self.group.learners[self.turn]
        record = learner.record
        verdict = words("new_record" if pieces > record else "record" if record else "thanks", record=record)
        then, prompt = self._following(
            self.group.with_learner(self.turn, learner.after(STEADINESS, pieces, 0))
        )
        return Reply(
            sentences(words("stood", pieces=pieces), verdict, prompt),
            (SteadinessCounted(pieces),),
            "scored" if pieces > record else "accepted",
            then,
            learner.keeping(Result(self.seeds[self.turn], STEADINESS, asked=1, correct=pieces)),
            words("gist_count", pieces=pieces),
        )

    def _following(self, group: Group) -> tuple[Activity, str]:
        if self.turn + 1 == len(group.learners):
            return self.afterwards(group), self._words("what_now")
        then = Steadiness(self.language, group, self.seeds, self.afterwards, self.turn + 1)
        return then, sentences(
            self._words("clear_the_board"), addressed(then._naming, then._prompt, True, is_next=True)
        )

    @property
    def _naming(self) -> Naming:
        return Naming(self.language, self.group.party(self.turn))

    @property
    def _roll(self) -> int:
        return Random(f"{self.seeds[self.turn]} {self.standing}").randint(1, ANY_LEVEL)

    @property
    def _prompt(self) -> str:
        words = self._words
        if self.checking:
            return words("is_the_count_right", pieces=self.standing)
        aim = words("aim_anywhere" if self._roll == ANY_LEVEL else "aim", level=self._roll)
        return sentences(words("so_far", pieces=self.standing) if self.standing else "", aim)

    @property
    def _words(self) -> Texts:
        return texts(self.language.code, "practice")
