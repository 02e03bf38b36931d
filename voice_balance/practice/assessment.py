"""The assessment: the same questions for everyone, with no word of right or wrong, and then a steady hand."""

from dataclasses import dataclass, replace
from random import Random

from voice_balance.dialogue.activity import Activity, Context, Reply
from voice_balance.language.language import Language
from voice_balance.language.wording.naming import Naming
from voice_balance.practice.drill import Drill
from voice_balance.practice.learner import SEED_BITS, Group, Onward, Result
from voice_balance.practice.questions import fixed
from voice_balance.practice.questions.examiner import Examiner, Solution
from voice_balance.practice.sitting import Sitting
from voice_balance.practice.steadiness import Steadiness
from voice_balance.rules.scoring import Edition
from voice_balance.store.drills import ASSESSED_ANSWERS, Answer


def assessment(language: Language, group: Group, form: int, seed: int, afterwards: Onward) -> Activity:
    """Each pupil does the whole of it in turn, at the south, so that no seat makes it harder."""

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

        hand = Steadiness(language, alone, seeds, next_pupil, way_out, form=form)
        return _Questions(
            language, alone, (paper,), lambda _: hand, way_out, fixed.LENGTH, next_pupil=next_pupil
        )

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

    def _is_read_back(self, given: Solution) -> bool:
        return True

    def _count(self, given: Solution, context: Context) -> Reply:
        drill = self._with(self._sitting.after_answer(given))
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
