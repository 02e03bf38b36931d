"""How many pieces can stand before one falls. At a table, each pupil has one try."""

from dataclasses import dataclass, replace
from typing import Literal

from voice_balance.dialogue.activity import Context, Cue, Reply, answered, asked, refused
from voice_balance.dialogue.events import Asked, SteadinessCounted
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.texts import Texts, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.practice.addressing import addressed, heading
from voice_balance.practice.farewell import handing_over
from voice_balance.practice.learner import Group, Learner, Onward, Result
from voice_balance.rules.board import CELLS, Board, level
from voice_balance.rules.setup import MAX_PLAYERS
from voice_balance.store.drills import ASSESSED_HAND, STEADINESS

# The same in every try, so that two tries can be compared. It works outwards, where the pyramid tips more.
LEVELS = (1, 2, 2, 3, 3, 2, 4, 4, 3, 5, 5, 4)
_NEAR_COUNTS = 2
_BY_YES_AND_NO = {Intent.YES: Intent.NEXT, Intent.NO: Intent.FALL}

Stage = Literal["building", "checking", "mending"]


@dataclass(frozen=True)
class Steadiness:
    """A word may have gone unheard, so the count is checked with the pupil before it is kept.

    The `way_out` is for "finish", where more exercises would follow. In an assessment it has that `form`.
    """

    language: Language
    group: Group
    seeds: tuple[int, ...]
    afterwards: Onward
    way_out: Onward | None = None
    form: int = 0
    turn: int = 0
    standing: int = 0
    stage: Stage = "building"

    def open(self, context: Context) -> Reply:
        lead = self._words("clear_the_board" if self.turn else "intro_steadiness")
        return asked(sentences(lead, addressed(self._naming, self._prompt, True, is_next=self.turn > 0)))

    def grammar(self) -> Grammar:
        groups = ("hand", "steadiness" if self.stage == "building" else "counting")
        return self.language.grammar(groups, area="practice")

    def respond(self, command: Command, context: Context) -> Reply:
        words, is_building = self._words, self.stage == "building"
        # Stopping early says nothing of steadiness, so nothing is kept.
        match command.intent:
            case Intent.HELP:
                return answered("help", words("help_steadiness" if is_building else "help_counting"))
            case Intent.FINISH:
                onward = (self.way_out or self.afterwards)(self.group)
                return replace(handing_over(words("thanks"), onward, context), gist=words("gist_finish"))
            case Intent.SKIP if self._has_next_pupil:
                return replace(self._go_on("", self.group, context), gist=words("gist_skip"))
        box = MAX_PLAYERS * context.settings.terms.pieces
        if is_building and self._learner.by_yes_and_no:
            command = Command(_BY_YES_AND_NO.get(command.intent, command.intent))
        reply = self._build(command, box) if is_building else self._check(command, box, context)
        return reply or (Reply() if context.source == "spoken" else answered("repeat", self._prompt))

    def scene(self) -> Scene:
        words, is_building = self._words, self.stage == "building"
        buttons = {
            "building": {Intent.NEXT: "stands", Intent.FALL: "fall", Intent.BACK: "back"},
            "checking": {Intent.YES: "yes", Intent.NO: "no", Intent.NO_FALL: "no_fall"},
            "mending": {Intent.NO_FALL: "no_fall"},
        }[self.stage]
        buttons |= {each: each for each in (*[Intent.SKIP] * self._has_next_pupil, Intent.FINISH)}
        counts = (Choice(str(count), Command(Intent.NUMBER, number=count)) for count in self._near_counts)
        others = (Choice(words(f"button_{key}"), Command(intent)) for intent, key in buttons.items())
        legal = tuple(cell for cell in CELLS if is_building and level(cell) == self._level)
        title = heading(self._naming, words("heading_steadiness", pieces=self.standing))
        return Scene(
            "practice", self._naming, title, self._prompt, (*counts, *others), board=Board(), marked=legal
        )

    def _build(self, command: Command, box: int) -> Reply | None:
        match command.intent:
            case Intent.NEXT:
                more = min(self.standing + 1, box)
                return self._at(more, "checking" if more == box else "building", "gist_stands")
            case Intent.BACK:
                return self._at(max(self.standing - 1, 0), "building", "gist_back")
            case Intent.FALL:
                return replace(self._at(self.standing, "checking", "gist_fall"), cue="fall")
        return None

    def _check(self, command: Command, box: int, context: Context) -> Reply | None:
        match command.intent:
            case Intent.YES if self.stage == "checking":
                return self._keep(context)
            case Intent.NO if self.stage == "checking":
                mending = replace(self, stage="mending")
                return asked(mending._prompt, mending)
            case Intent.NUMBER if command.number is not None:
                if command.number > box:
                    return refused("too_many_pieces", self._words("too_many", pieces=box))
                return self._at(command.number, "checking", "gist_count")
            case Intent.NO_FALL | Intent.CANCEL:
                return self._at(min(self.standing, box - 1), "building", "gist_no_fall")
            case Intent.YES | Intent.NO | Intent.PASS:  # Nobody knows the count, so it is tried again.
                anew = replace(self, standing=0, stage="building")
                return asked(sentences(self._words("count_unknown"), anew._prompt), anew)
        return None

    def _at(self, standing: int, stage: Stage, gist: str) -> Reply:
        then = replace(self, standing=standing, stage=stage)
        reply = asked(then._prompt, then)
        cue = reply.cue if stage == "checking" else "accepted"
        return replace(reply, cue=cue, gist=self._words(gist, pieces=standing))

    def _keep(self, context: Context) -> Reply:
        words, pieces, learner = self._words, self.standing, self._learner
        record, kind = learner.record, ASSESSED_HAND if self.form else STEADINESS
        # With no results kept, a first try beats nothing that we know of.
        is_a_record = pieces > record and not self.form and bool(record or learner.keep)
        verdict = "new_record" if is_a_record else "record" if record and not self.form else "thanks"
        group = self.group.with_learner(self.turn, learner.after(kind, pieces, 0))
        reply = self._go_on(
            sentences(words("stood", pieces=pieces), words(verdict, record=record)), group, context
        )
        kept = learner.keeping(Result(self.seeds[self.turn], kind, 1, pieces, self.form))
        cue: Cue = "scored" if is_a_record else "accepted"
        return replace(reply, events=(SteadinessCounted(pieces),), cue=cue, effects=(*kept, *reply.effects))

    def _go_on(self, lead: str, group: Group, context: Context) -> Reply:
        if self.turn + 1 == len(group.learners):
            return handing_over(lead, self.afterwards(group), context)
        following = replace(self, group=group, turn=self.turn + 1, standing=0, stage="building")
        return replace(handing_over(lead, following, context), events=(Asked(),))

    @property
    def _learner(self) -> Learner:
        return self.group.learners[self.turn]

    @property
    def _has_next_pupil(self) -> bool:
        return self.group.is_a_table or self.way_out is not None

    @property
    def _near_counts(self) -> list[int]:
        near = range(max(self.standing - _NEAR_COUNTS, 0), self.standing + _NEAR_COUNTS + 1)
        return [count for count in near if self.stage == "mending"]

    @property
    def _naming(self) -> Naming:
        return Naming(self.language, self.group.party(self.turn))

    @property
    def _level(self) -> int:
        return LEVELS[self.standing % len(LEVELS)]

    @property
    def _prompt(self) -> str:
        words = self._words
        if self.stage != "building":
            return words(
                "is_the_count_right" if self.stage == "checking" else "how_many_stood", pieces=self.standing
            )
        return sentences(
            words("so_far", pieces=self.standing) if self.standing else "",
            words("aim_by_yes_and_no" if self._learner.by_yes_and_no else "aim", level=self._level),
        )

    @property
    def _words(self) -> Texts:
        return texts(self.language.code, "practice")
