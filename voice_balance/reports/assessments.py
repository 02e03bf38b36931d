"""The assessments of a term, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voice_balance.language.texts import Texts, texts
from voice_balance.language.wording.narration import sentences
from voice_balance.practice.questions.fixed import FORMS, LENGTH, PARTS, QUESTIONS_IN_A_PART
from voice_balance.reports.figures import Progress
from voice_balance.reports.sections import Bar, Grid, Section, Value
from voice_balance.store.drills import ASSESSED_ANSWERS, ASSESSED_HAND, DrillResult

ByForm = Mapping[int, int]


@dataclass(frozen=True)
class Marks:
    """One pupil's. Of each form the latest counts, and its questions only if all were put."""

    papers: Mapping[int, DrillResult]
    hand: ByForm

    @classmethod
    def of(cls, results: Sequence[DrillResult]) -> "Marks":
        results = sorted((each for each in results if each.level in FORMS), key=lambda each: each.level)
        return cls(
            {each.level: each for each in results if each.kind == ASSESSED_ANSWERS and each.asked == LENGTH},
            {each.level: each.correct for each in results if each.kind == ASSESSED_HAND},
        )

    @property
    def right(self) -> ByForm:
        return {form: paper.correct for form, paper in self.papers.items()}

    def right_in(self, part: str) -> ByForm:
        return {
            form: sum(each.kind == part and each.given == each.expected for each in paper.answers)
            for form, paper in self.papers.items()
        }

    def by_name(self, words: Texts) -> dict[str, ByForm]:
        """Each part, then all the answers, then the hand."""
        parts = {words(f"part_{part}", most=QUESTIONS_IN_A_PART): self.right_in(part) for part in PARTS}
        return parts | {words("part_all", most=LENGTH): self.right, words("part_hand"): self.hand}


def section(progress: Progress, lang: str) -> Section | None:
    words, marks = texts(lang, "progress"), Marks.of(progress.assessments)
    if not (marks.papers or marks.hand):
        return None
    return _of_a_pupil(marks, words) if progress.pupil else _of_the_class(progress, words)


def change(values: ByForm) -> str | None:
    if len(values) < 2:
        return None
    more = _gain(values)
    return f"{more:+}".replace("-", "−") if more else "0"


def _gain(values: ByForm) -> int:
    """From the first form that was taken to the last."""
    return values[max(values)] - values[min(values)]


def _of_a_pupil(marks: Marks, words: Texts) -> Section:
    named = marks.by_name(words)
    return Section(
        words("assessments"),
        sentences(_compared(marks.right, "right", words), _compared(marks.hand, "hand", words)),
        Grid([words("part"), *_forms(words)], [(name, *_row(values)) for name, values in named.items()]),
        [Bar(words(f"form_{form}"), right) for form, right in marks.right.items()],
    )


def _of_the_class(progress: Progress, words: Texts) -> Section:
    marks = {pupil: Marks.of(progress.of(pupil).assessments) for pupil in progress.pupils}
    twice = [own.right for own in marks.values() if len(own.right) > 1]
    better = sum(_gain(right) > 0 for right in twice)
    columns = [
        words(f"column_{key}", form=form.lower()) for key in ("right", "hand") for form in _forms(words)
    ]
    return Section(
        words("assessments"),
        sentences(
            words("assessments_sentence", most=LENGTH),
            words("assessed_twice", better=better, pupils=len(twice)) if twice else "",
        ),
        Grid(
            [words("pupil"), *columns],
            [(pupil.name, *_row(own.right), *_row(own.hand)) for pupil, own in marks.items()],
        ),
    )


def _compared(values: ByForm, key: str, words: Texts) -> str:
    if not values:
        return ""
    first, last = (
        {"when": words(f"at_form_{form}"), "value": values[form]} for form in (min(values), max(values))
    )
    if len(values) == 1:
        return words(f"{key}_once", most=LENGTH, **first)
    more = _gain(values)
    verdict = words("marks_up" if more > 0 else "marks_down" if more < 0 else "marks_same", more=abs(more))
    return sentences(words(f"{key}_twice", most=LENGTH, first=first, last=last), verdict)


def _forms(words: Texts) -> list[str]:
    return [*(words(f"form_{form}") for form in FORMS), words("change")]


def _row(values: ByForm) -> list[Value]:
    return [*map(values.get, FORMS), change(values)]
