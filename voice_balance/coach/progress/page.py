"""A report as HTML: the part that the browser page shows, and a whole page to print."""

from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from voice_balance.coach.progress.report import Report, shown
from voice_balance.language.texts import texts


def sections(report: Report) -> Markup:
    return Markup(_render("sections.html", report))


def printable(report: Report) -> bytes:
    """One file that needs nothing else."""
    return _render("printable.html", report).encode()


def _render(template: str, report: Report) -> str:
    words = texts(report.lang, "progress")
    return (
        _templates()
        .get_template(template)
        .render(report=report, words=words, shown=partial(shown, lang=report.lang))
    )


@cache
def _templates() -> Environment:
    loader = PackageLoader("voice_balance.coach.progress")
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
