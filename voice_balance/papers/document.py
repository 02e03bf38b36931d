"""A plain A4 document in black and white, made of Word's own styles so that it is easy to edit."""

import io
from collections.abc import Sequence

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from voice_balance.language.texts import Texts
from voice_balance.language.wording.figures import shown
from voice_balance.papers.chart import add_chart
from voice_balance.reports.sections import Bar, Grid

CENTRE, RIGHT = WD_ALIGN_PARAGRAPH.CENTER, WD_ALIGN_PARAGRAPH.RIGHT

_A4, _MARGIN = (21.0, 29.7), 2.0
_POINTS = {"Normal": 12, "Title": 22, "Heading 1": 15, "Heading 2": 13}
# A column of fewer centimetres holds figures, which are centred.
_NARROW = 3.6


class Document:
    def __init__(self, words: Texts, title: str, is_wide: bool = False) -> None:
        self._file, self._lang = docx.Document(), words.lang
        width, height = reversed(_A4) if is_wide else _A4
        self._width, page = width - 2 * _MARGIN, self._file.sections[0]
        page.orientation = WD_ORIENT.LANDSCAPE if is_wide else WD_ORIENT.PORTRAIT
        page.page_width, page.page_height = Cm(width), Cm(height)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(_MARGIN)
        about = self._file.core_properties
        about.title, about.author, about.comments, about.language = title, "", "", words("locale")
        for language in self._file.styles.element.xpath("//w:lang"):
            language.set(qn("w:val"), words("locale"))
        for name, points in _POINTS.items():
            style = self._file.styles[name]
            for theme in style.element.xpath(".//w:rFonts | .//w:pBdr"):
                theme.getparent().remove(theme)
            style.font.name, style.font.size, style.font.color.rgb = (
                words("font"),
                Pt(points),
                RGBColor(0, 0, 0),
            )
            style.paragraph_format.space_after, style.paragraph_format.line_spacing = Pt(6), 1
            style.paragraph_format.space_before = Pt(12 * name.startswith("Heading"))

    def heading(self, text: str, level: int = 1, on_a_new_page: bool = False) -> None:
        self.line(text, f"Heading {level}").paragraph_format.page_break_before = on_a_new_page

    def line(
        self,
        text: str,
        style: str = "Normal",
        align: WD_ALIGN_PARAGRAPH | None = None,
        below: int = 0,
        points: int = 0,
    ) -> Paragraph:
        """`below` is the space above it, in points."""
        paragraph = self._file.add_paragraph(_printable(text), style)
        paragraph.paragraph_format.alignment = align
        if below:
            paragraph.paragraph_format.space_before = Pt(below)
        for run in paragraph.runs if points else ():
            run.font.size = Pt(points)
        return paragraph

    def prose(self, text: str) -> None:
        """Our own text, in which "- " begins a bullet."""
        for line in text.splitlines():
            paragraph = self.line(
                line.removeprefix("- "), "List Bullet" if line.startswith("- ") else "Normal"
            )
            paragraph.paragraph_format.keep_with_next = line.endswith(":")

    def table(self, grid: Grid, shares: Sequence[float], points: int = 11) -> None:
        """`shares` are the columns' widths, in any unit."""
        widths = [self._width * share / sum(shares) for share in shares]
        table = self._file.add_table(0, len(widths), "Table Grid")
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Cm(width)
        for number, values in enumerate([grid.headings, *grid.rows]):
            row = table.add_row()
            marks = ("w:cantSplit", "w:tblHeader")[: 1 + (number == 0)]
            row._tr.get_or_add_trPr().extend(map(OxmlElement, marks))
            for cell, value, width in zip(row.cells, values, widths, strict=True):
                paragraph = cell.paragraphs[0]
                run = paragraph.add_run(_printable(shown(value, self._lang)))
                run.bold, run.font.size = number == 0, Pt(points)
                paragraph.alignment = CENTRE if number == 0 or width < _NARROW else None
                paragraph.paragraph_format.space_before = paragraph.paragraph_format.space_after = Pt(2)

    def chart(self, title: str, bars: Sequence[Bar], most: float) -> None:
        add_chart(self.line("", align=CENTRE), title, bars, most)

    def as_bytes(self) -> bytes:
        data = io.BytesIO()
        self._file.save(data)
        return data.getvalue()


def _printable(text: str) -> str:
    """XML can't hold control characters, which come with pasted text."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)
