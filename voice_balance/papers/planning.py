"""The papers that are handed in before the term: the programme, and the dated plan."""

from voice_balance.course.outline import MINUTES_IN_A_LESSON, PLANS, UNITS
from voice_balance.language.texts import texts
from voice_balance.papers.dates import planned
from voice_balance.papers.document import CENTRE, RIGHT, Document
from voice_balance.papers.parts import headed, sign, written
from voice_balance.papers.term import Term
from voice_balance.reports.sections import Grid


def programme(term: Term) -> Document:
    words, page = term.words, term.page
    rests = words("rests_on" if term.rest_minutes else "rests_off", minutes=term.rest_minutes)
    facts = {"lessons": len(PLANS), "minutes": MINUTES_IN_A_LESSON, "rests": rests}
    paper = Document(words, words("programme"))
    paper.line(page.school or words("blank"), align=CENTRE)
    paper.line(words("approval"), align=RIGHT, below=36)
    paper.line(words("programme"), "Title", CENTRE, below=140)
    for line in (words("club"), words("programme_about", **facts)):
        paper.line(line, align=CENTRE)
    paper.line(words("for_class", name=term.progress.school_class.name), align=CENTRE)
    paper.line(words("teacher_line", name=page.teacher or words("blank")), align=RIGHT, below=100)
    paper.line(str(next(planned(page, term.today), term.today).year), align=CENTRE, below=140)
    for key in (
        "purpose",
        "organisation",
        "outcomes",
        "links",
        "content",
        "units",
        "assessment",
        "equipment",
        "sources",
    ):
        paper.heading(words(f"heading_{key}"), on_a_new_page=key == "purpose")
        if key == "content":
            _content(paper, term)
        elif key == "units":
            paper.table(_units(term), (1, 6, 2, 8))
        else:
            paper.prose(words(key, **facts))
    return paper


def plan(term: Term) -> Document:
    words, course, days = term.words, texts(term.lang, "course"), planned(term.page, term.today)
    rows = []
    for number, lesson in PLANS.items():
        due, held = next(days, None), [day for day in term.days if number in term.page.lessons_on(day)]
        dates = written(due, term) if due else "", "\n".join(written(day, term) for day in held)
        about = course(f"outcome_{number}"), words(f"area_{lesson.unit}")
        rows.append((number, course(f"title_{number}"), 1, *dates, *about))
    columns = ("number", "topic", "hours", "planned", "held", "outcome", "area")
    paper = headed(term, "plan")
    total = ("", words("total"), len(PLANS), "", "", "", "")
    paper.table(
        Grid([words(f"column_{each}") for each in columns], [*rows, total]),
        (1.1, 4.4, 2, 2.7, 2.7, 8.3, 4.6),
        10,
    )
    sign(paper, term)
    return paper


def _content(paper: Document, term: Term) -> None:
    words, course, practice = term.words, texts(term.lang, "course"), texts(term.lang, "practice")
    for unit in UNITS:
        paper.heading(words("unit", number=unit, title=words(f"unit_{unit}")), 2)
        for number in _lessons_of(unit):
            title, outcome = course(f"title_{number}"), course(f"outcome_{number}")
            drill = practice(f"title_{PLANS[number].drill}")
            paper.line(words("lesson_line", number=number, title=title, outcome=outcome, drill=drill))


def _units(term: Term) -> Grid:
    words = term.words
    rows = [(unit, words(f"unit_{unit}"), len(_lessons_of(unit)), words(f"area_{unit}")) for unit in UNITS]
    headings = [words(f"column_{each}") for each in ("number", "unit", "hours", "area")]
    return Grid(headings, [*rows, ("", words("total"), len(PLANS), "")])


def _lessons_of(unit: int) -> list[int]:
    return [number for number, lesson in PLANS.items() if lesson.unit == unit]
