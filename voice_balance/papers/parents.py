"""One plain page for each child's parents. It names no other child, and compares with none."""

from collections.abc import Sequence

from voice_balance.language.wording.narration import sentences
from voice_balance.papers.document import Document
from voice_balance.papers.parts import sign, written
from voice_balance.papers.term import Term
from voice_balance.practice.questions.fixed import LENGTH
from voice_balance.reports import assessments
from voice_balance.reports.figures import Progress, Totals, grouped
from voice_balance.reports.sections import Bar
from voice_balance.reports.standings import places
from voice_balance.store.pupils import Pupil

_MOST_BARS = 8


def pages(term: Term, pupils: Sequence[Pupil]) -> Document:
    words = term.words
    paper = Document(words, words("name_parents"))
    for pupil in pupils:
        own, page = term.progress.of(pupil), term.pages[pupil]
        paper.heading(words("parents_title", name=pupil.name), on_a_new_page=pupil != pupils[0])
        dates = " – ".join(written(day, term) for day in dict.fromkeys(term.days[:1] + term.days[-1:]))
        paper.line(", ".join(filter(None, (words("for_class", name=own.school_class.name), dates))))
        paper.line(words("parents_intro"))
        paper.line(_taking_part(term, pupil, own))
        _learning(paper, term, own)
        for key, text in (("note", page.note), ("goal", page.goal)):
            paper.heading(words(f"parents_{key}"), 2)
            paper.line(text or words("blank") * 3)  # To be filled in by hand.
        sign(paper, term)
        paper.line(words("parents_caveat"), points=9)
    return paper


def _taking_part(term: Term, pupil: Pupil, own: Progress) -> str:
    words, came, totals, wins = term.words, term.attendance(pupil), Totals.of(own.plays), places(own)[0]
    return sentences(
        words("parents_attended", present=sum(came.values()), held=len(came)) if came else "",
        words("parents_played", games=totals.games, pieces=totals.pieces) if totals.games else "",
        words("parents_wins", wins=wins) if wins else "",
    )


def _learning(paper: Document, term: Term, own: Progress) -> None:
    """With fewer than two assessments to plot, the plot is of the latest games."""
    words, assessed = term.words, assessments.section(own, term.lang)
    if assessed:
        paper.heading(words("parents_learned"), 2)
        paper.line(assessed.sentence)
    if assessed and assessed.bars[1:]:
        paper.chart(words("plot_answers", most=LENGTH), assessed.bars, LENGTH)
    elif len(days := list(grouped(own.plays, lambda play: play.day).items())[-_MOST_BARS:]) > 1:
        bars = [Bar(written(day, term, "short_date"), Totals.of(plays).pieces) for day, plays in days]
        paper.chart(words("plot_pieces"), bars, max(1, *(bar.value for bar in bars)))
    if assessed:
        paper.table(assessed.grid, (6.5, *[2.6] * 4), 10)
