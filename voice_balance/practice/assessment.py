"""The assessment: the same questions for everyone, with no word of right or wrong, and then a steady hand."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from random import Random

from voice_balance.dialogue.activity import Activity, Context, Reply, asked
from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import sentences
from voice_balance.practice.drill import Drill
from voice_balance.practice.learner import SEED_BITS, Group, Onward, Result
from voice_balance.practice.questions import fixed
from voice_balance.practice.questions.examiner import Examiner, Solution
from voice_balance.practice.sitting import Sitting
from voice_balance.practice.steadiness import Steadiness
from voice_balance.rules.scoring import Edition
from voice_balance.store.drills import ASSESSED_ANSWERS, ASSESSED_HAND, Answer


def assessment(
    language: Language,
    group: Group,
    form: int,
    seed: int,
    afterwards: Onward,
    done: Collection[tuple[str | None, str]] = (),
) -> Activity:
    """Each pupil does it in turn, at the south, so that no seat makes it harder.

    `done` has the pupils' ids, each with a kind of result that is not to be taken again.
    """

    def of_pupil(turn: int) -> Activity:
        if turn == len(group.learners):
            return afterwards(group)
        learner, dice = group.learners[turn], Random(f"{seed} {turn}")
        alone = replace(group, learners=(replace(learner, person=replace(learner.person, seat=None)),))
        paper = _Paper(Result(dice.getrandbits(SEED_BITS), ASSESSED_ANSWERS, difficulty=form))
        seeds = (dice.getrandbits(SEED_BITS),)

        def next_pupil(_: Group) -> Activity:
            return of_pupil(turn + 1)

        def way_out(_: Group) -> Activity:
            return afterwards(group)

        def hand(_: Group) -> Activity:
            if (learner.person.pupil, ASSESSED_HAND) in done:
                return of_pupil(turn + 1)
            return Steadiness(language, alone, seeds, next_pupil, way_out, form=form)

        if (learner.person.pupil, ASSESSED_ANSWERS) in done:
            return hand(alone)
        return _Questions(language, alone, (paper,), hand, way_out, fixed.LENGTH, next_pupil=next_pupil)

    return of_pupil(0)


@dataclass(frozen=True)
class _Paper(Sitting):
    """Its difficulty is its form. "I don't know" counts as a question that was asked."""

    part: str = ""

    def with_question(self, naming: Naming, edition: Edition) -> "_Paper":
        part, question = fixed.paper(Examiner(naming, edition, Random(0)), self.result.difficulty)[self.turns]
        return replace(self, questions=(*self.questions, question), part=part)

    def after_answer(self, given: Solution) -> "_Paper":
        expected, so_far = self.questions[-1].answer, self.result
        answers = (*so_far.answers, Answer(kind=self.part, expected=str(expected), given=str(given)))
        correct = so_far.correct + (given == expected)
        return replace(self, result=replace(so_far, asked=so_far.asked + 1, correct=correct, answers=answers))


@dataclass(frozen=True)
class _Questions(Drill):
    """A drill that tells nothing: every spoken answer is read back, and none is explained."""

    next_pupil: Onward | None = None
    before: "_Questions | None" = field(default=None, repr=False, compare=False)
    _groups = ("drill", "assessment")

    def open(self, context: Context) -> Reply:
        reply, name = super().open(context), self.group.learners[0].person.name
        call = self._words("next_pupil", name=name) if name and not self._sitting.questions else ""
        return replace(reply, say=sentences(call, reply.say))

    def respond(self, command: Command, context: Context) -> Reply:
        if command.intent != Intent.BACK:
            return super().respond(command, context)
        earlier = self.before or self
        return replace(
            asked(earlier.question.text, replace(earlier, doubted=None)),
            gist=self._words("button_undo").lower(),
        )

    def scene(self) -> Scene:
        scene, back = super().scene(), Choice(self._words("button_undo"), Command(Intent.BACK))
        return replace(scene, choices=(*scene.choices, back)) if self.before else scene

    def _is_read_back(self, given: Solution) -> bool:
        return True

    def _count(self, given: Solution, context: Context) -> Reply:
        drill = replace(self, before=self)._with(self._sitting.after_answer(given))
        reply = drill._go_on("", context)
        gist = self._named(given) if given != "" else ""
        return replace(reply, cue="accepted", effects=(*drill._saving, *reply.effects), gist=gist)

    def _give_up(self, context: Context) -> Reply:
        return self._count("", context)

    def _pass_over(self, context: Context) -> Reply:
        return self._finish("", context, self.next_pupil or self.afterwards)

    @property
    def _has_next_pupil(self) -> bool:
        return True

    @property
    def _last_words(self) -> str:
        return self._words("thank_you")
