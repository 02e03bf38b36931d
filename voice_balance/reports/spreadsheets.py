"""Progress as xlsx and CSV, made to open properly in Excel. A name is never a formula."""

import csv
import io
from collections.abc import Sequence
from datetime import date
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from babel.numbers import get_decimal_symbol

from voice_balance.language.texts import texts
from voice_balance.reports import assessments
from voice_balance.reports.drills import drill_title, tiers_reached
from voice_balance.reports.figures import Progress, Totals, drill_score, grouped
from voice_balance.reports.report import report
from voice_balance.reports.sections import Value
from voice_balance.reports.standings import standings
from voice_balance.store.drills import STEADINESS, DrillResult
from voice_balance.store.summary import LEVELS

Rows = list[Sequence[Value | date]]

_FIGURES = ("games", "moves", "points", "points_per_move", "pieces", "falls", "pieces_per_fall")
_MAX_DAYS = 70  # Two lessons a week for a school year.
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class _UndatedZip(ZipFile):
    """A zip file can't be dated before 1980, and a flat battery sets the clock to 1970."""

    def writestr(self, name: str | ZipInfo, data: Any, *_: Any, **__: Any) -> None:  # type: ignore[override]
        super().writestr(ZipInfo(name) if isinstance(name, str) else name, data, self.compression)


def as_csv(progress: Progress, lang: str) -> bytes:
    """One row a pupil. Excel needs the byte-order mark, and semicolons where decimals have a comma."""
    point = get_decimal_symbol(lang)

    def text(value: Value | date) -> Value | date:
        if isinstance(value, float):
            return f"{value:.2f}".replace(".", point)
        return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_SIGNS) else value

    file = io.StringIO()
    # All is quoted, so that an Excel which expects the other separator can't cut a formula out of a name.
    writer = csv.writer(file, delimiter=";" if point == "," else ",", quoting=csv.QUOTE_ALL)
    writer.writerows(map(text, row) for row in _by_pupil(progress, lang))
    return file.getvalue().encode("utf-8-sig")


def as_xlsx(progress: Progress, lang: str) -> bytes:
    from openpyxl import Workbook  # Late: it is slow to load.
    from openpyxl.writer.excel import ExcelWriter

    words, told = texts(lang, "progress"), report(progress, lang)
    sentences = [f"{section.title}. {section.sentence}" for section in told.sections]
    about: Rows = [[line] for line in (told.title, told.summary, *sentences, told.note)]
    book = Workbook(write_only=True)
    _fill(book.create_sheet(words("pupils")), _by_pupil(progress, lang), first_width=36)
    by_month = len({play.day for play in progress.plays}) > _MAX_DAYS
    dated = book.create_sheet(words("by_month" if by_month else "by_day"))
    _fill(dated, _by_date(progress, lang, by_month), first_width=36)
    for section in told.sections:
        if section.offers:
            _fill(book.create_sheet(section.title), [section.grid.headings, *section.grid.rows], 70, 32)
    for own in filter(None, (assessments.section(progress, lang), standings(progress, lang))):
        _fill(book.create_sheet(own.title), [own.grid.headings, *own.grid.rows], first_width=36)
    _fill(book.create_sheet(words("about")), about, first_width=120)
    file = io.BytesIO()
    ExcelWriter(book, _UndatedZip(file, "w", ZIP_DEFLATED, strict_timestamps=False)).save()
    return file.getvalue()


def _by_pupil(progress: Progress, lang: str) -> Rows:
    kinds = sorted({result.kind for result in progress.drills})
    words, asking = texts(lang, "progress"), [kind for kind in kinds if kind != STEADINESS]
    more = [*(f"{drill_title(kind, lang)}. {words('tier')}" for kind in asking), words("dont_know")]
    rows: Rows = [[words("pupil"), *_headings(kinds, lang), *(more if asking else ())]]
    for own in map(progress.of, progress.pupils):
        figures = _figures(Totals.of(own.plays), own.drills, kinds)
        rows.append(
            [own.pupils[0].name, *figures, *(tiers_reached(own.drills, asking, words) if asking else ())]
        )
    return rows


def _by_date(progress: Progress, lang: str, by_month: bool) -> Rows:
    def start(day: date) -> date:
        return day.replace(day=1) if by_month else day

    words, kinds = texts(lang, "progress"), sorted({result.kind for result in progress.drills})
    rows: Rows = [[words("pupil"), words("date"), *_headings(kinds, lang)]]
    for own in map(progress.of, progress.pupils):
        plays = grouped(own.plays, lambda play: start(play.day))
        results = grouped(own.drills, lambda result: start(result.made.date()))
        for day in sorted({*plays, *results}):
            rows.append(
                [
                    own.pupils[0].name,
                    day,
                    *_figures(Totals.of(plays.get(day, [])), results.get(day, []), kinds),
                ]
            )
    return rows


def _headings(kinds: Sequence[str], lang: str) -> list[str]:
    words = texts(lang, "progress")
    scores = {kind: words("tower_score" if kind == STEADINESS else "answers_score") for kind in kinds}
    return [
        *map(words, _FIGURES),
        *(words("falls_at_level", level=level) for level in LEVELS),
        words("falls_at_unknown_level"),
        words("bumps"),
        *(f"{drill_title(kind, lang)}. {score}" for kind, score in scores.items()),
    ]


def _figures(totals: Totals, results: Sequence[DrillResult], kinds: Sequence[str]) -> list[Value]:
    scores = {kind: drill_score([result for result in results if result.kind == kind]) for kind in kinds}
    return [
        *(getattr(totals, figure) for figure in _FIGURES),
        *totals.topples_by_level,
        totals.bumps,
        *(score and score * (1 if kind == STEADINESS else 100) for kind, score in scores.items()),
    ]


def _fill(sheet: Any, rows: Rows, first_width: int, width: int = 18) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def cell(value: Value | date, is_heading: bool) -> object:
        if not isinstance(value, str):
            return round(value, 2) if isinstance(value, float) else value
        text = WriteOnlyCell(sheet, value)
        # openpyxl takes text that starts with "=" for a formula, and so would Excel after an edit.
        text.data_type = "s"
        if value.startswith(_FORMULA_SIGNS):
            text.quotePrefix = True
        # Styles are slow, so only the cells that need one get it.
        if is_heading or len(value) > first_width:
            text.alignment = Alignment(wrap_text=True, vertical="top")
            text.font = Font(name="Calibri", size=11, bold=is_heading)
        return text

    for column in range(1, len(rows[0]) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = first_width if column == 1 else width
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows):
        sheet.append([cell(value, is_heading=not number) for value in row])
