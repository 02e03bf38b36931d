"""A report as HTML: the part that the browser page shows, and a whole page to print."""

from functools import partial

from markupsafe import Markup

from voice_balance.language.texts import texts
from voice_balance.language.wording.figures import shown
from voice_balance.reports.report import Report
from voice_balance.templates import html_templates

_TEMPLATES = html_templates("voice_balance.reports")


def sections(report: Report) -> Markup:
    return Markup(_render("sections.html", report, with_offers=True))


def printable(report: Report) -> bytes:
    """One file that needs nothing else."""
    return _render("printable.html", report, with_offers=False).encode()


def _render(template: str, report: Report, with_offers: bool) -> str:
    words = texts(report.lang, "progress")
    return _TEMPLATES.get_template(template).render(
        report=report, words=words, with_offers=with_offers, shown=partial(shown, lang=report.lang)
    )
