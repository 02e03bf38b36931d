"""One pupil's part in a drill: harder after right answers, and easier after a wrong one."""

from dataclasses import dataclass, replace
from random import Random

from voice_balance.language.wording.naming import Naming
from voice_balance.practice.learner import Result
from voice_balance.practice.mistakes import PASS
from voice_balance.practice.questions.examiner import EASIEST, HARDEST, Examiner, Question, Solution
from voice_balance.practice.questions.kinds import DRILLS
from voice_balance.rules.scoring import Edition

RIGHT_IN_A_ROW_TO_RISE = 2
_TRIES_FOR_A_NEW_QUESTION = 60


@dataclass(frozen=True)
class Sitting:
    """`turns` counts those that are over, and `questions` also holds any that were withdrawn."""

    result: Result
    questions: tuple[Question, ...] = ()
    turns: int = 0
    streak: int = 0

    @property
    def passed(self) -> int:
        return self.result.answers.count(PASS)

    def with_question(self, naming: Naming, edition: Edition) -> "Sitting":
        """One that is new, while there are any: the clock has only four easiest hours."""
        examiner = Examiner(naming, edition, Random(f"{self.result.sitting} {len(self.questions)}"))
        used = {question.text for question in self.questions}
        for _ in range(_TRIES_FOR_A_NEW_QUESTION):
            question = DRILLS[self.result.kind](examiner, self.result.difficulty)
            if question.text not in used:
                break
        return replace(self, questions=(*self.questions, question))

    def after_answer(self, given: Solution) -> "Sitting":
        question, so_far = self.questions[-1], self.result
        is_right = given == question.answer
        rise, streak = divmod(self.streak + 1, RIGHT_IN_A_ROW_TO_RISE) if is_right else (-1, 0)
        answers = (*so_far.answers, *question.shows(given))
        result = replace(so_far, asked=so_far.asked + 1, correct=so_far.correct + is_right, answers=answers)
        return replace(self, result=result, streak=streak).shifted(rise)

    def after_pass(self) -> "Sitting":
        result = replace(self.result, answers=(*self.result.answers, PASS))
        return replace(self, result=result, streak=0).shifted(-1)

    def shifted(self, rise: int) -> "Sitting":
        difficulty = min(max(self.result.difficulty + rise, EASIEST), HARDEST)
        return replace(self, result=replace(self.result, difficulty=difficulty))
