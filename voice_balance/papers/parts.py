"""What the class's papers have in common."""

from datetime import date

from babel.dates import format_date

from voice_balance.papers.document import CENTRE, Document
from voice_balance.papers.term import Term


def headed(term: Term, key: str) -> Document:
    """A wide sheet, for a table."""
    words = term.words
    paper = Document(words, words(key), is_wide=True)
    if term.page.school:
        paper.line(term.page.school, align=CENTRE)
    paper.line(words(key), "Heading 1", CENTRE)
    paper.line(f"{words('club')}. {words('for_class', name=term.progress.school_class.name)}", align=CENTRE)
    return paper


def sign(paper: Document, term: Term) -> None:
    paper.line(term.words("signature", name=term.page.teacher or term.words("blank")), below=12)


def written(day: date, term: Term, form: str = "full_date") -> str:
    return format_date(day, term.words(form), locale=term.lang)
