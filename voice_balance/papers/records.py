"""The papers on the whole class: who came, and how they began and ended."""

from collections.abc import Sequence

from voice_balance.language.texts import texts
from voice_balance.language.wording.figures import shown
from voice_balance.papers.document import Document
from voice_balance.papers.parts import headed, sign, written
from voice_balance.papers.term import Term
from voice_balance.practice.questions.fixed import END, START
from voice_balance.reports.assessments import ByForm, Marks, change
from voice_balance.reports.sections import Grid, Value
from voice_balance.reports.standings import standings

_DAYS_ACROSS = 16


def register(term: Term) -> Document:
    words, days, paper = term.words, term.days, headed(term, "register")
    attendance = {pupil: term.attendance(pupil) for pupil in term.progress.pupils}
    marks = {True: words("mark_present"), False: words("mark_absent"), None: ""}
    for start in range(0, len(days), _DAYS_ACROSS):
        some = days[start : start + _DAYS_ACROSS]
        rows: list[Sequence[Value]] = [
            (number, pupil.name, *(marks[own.get(day)] for day in some), sum(own.get(day, 0) for day in some))
            for number, (pupil, own) in enumerate(attendance.items(), 1)
        ]
        dates = (written(day, term, "short_date") for day in some)
        headings = [words("column_number"), texts(term.lang, "progress")("pupil"), *dates, words("total")]
        paper.table(Grid(headings, rows), (0.95, 4.2, *[1.2] * len(some), 1.4), 9)
        paper.line(words("register_key"), below=6)
    if not days:
        paper.line(words("no_lessons"))
        return paper
    paper.heading(words("lessons_held"), 2, on_a_new_page=True)
    held: list[Sequence[Value]] = [
        (
            written(day, term),
            "; ".join(map(term.lesson_title, term.page.lessons_on(day))) or words("games_alone"),
            *(sum(own.get(day) is came for own in attendance.values()) for came in (True, False)),
        )
        for day in days
    ]
    headings = [words(f"column_{each}") for each in ("date", "topic", "present", "absent")]
    paper.table(Grid(headings, held), (3, 16, 3, 3), 10)
    sign(paper, term)
    return paper


def results(term: Term) -> Document:
    words, said, paper = term.words, texts(term.lang, "progress"), headed(term, "results")
    rows: list[list[Value]] = []
    for pupil in term.progress.pupils:
        marks = Marks.of(term.progress.of(pupil).assessments)
        *answers, hand = (_from_to(values, term) for values in marks.by_name(said).values())
        rows.append([pupil.name, *answers, _gain(marks.right), hand, _gain(marks.hand)])
    *parts, hand = Marks.of([]).by_name(said)
    headings = [said("pupil"), *parts, said("change"), hand, said("change")]
    paper.table(Grid(headings, rows), (5.5, *[2.9] * 7), 10)
    paper.line(words("results_key"), below=6)
    if table := standings(term.progress, term.lang):
        paper.heading(table.title, 2, on_a_new_page=True)
        paper.line(table.sentence)
        paper.table(table.grid, (8, *[3] * 5))
    sign(paper, term)
    return paper


def _from_to(values: ByForm, term: Term) -> str | None:
    ends = [values.get(form) for form in (START, END)]
    return None if ends == [None, None] else " → ".join(shown(each, term.lang) for each in ends)


def _gain(values: ByForm) -> str | None:
    return change({form: values[form] for form in (START, END) if form in values})
