"""A .docx file as Word shows it, with changes accepted and without the margins of its pages.

python-docx sees no text boxes, equations or list numbers, so the markup is read here.
"""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from voice_balance.documents import formulas
from voice_balance.documents.content import Blocks, CellGrid, Damaged, Paragraph, PictureOfFormula
from voice_balance.documents.package import Package, is_on, span, value
from voice_balance.documents.word_styles import Lists, Styles

# `Fallback` repeats a drawing for older versions, and `rt` is the small print above a word.
_NOT_SHOWN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt")
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_SYMBOL_FONT = {0x2D: "−", 0xA3: "≤", 0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×", 0xB8: "÷", 0xB9: "≠"}


def body_name(package: Package) -> str | None:
    """Word on the web calls it document2.xml."""
    names = (name for name in package.names if name.startswith("word/document") and name.endswith(".xml"))
    return min(names, default=None)


class WordReader:
    def __init__(self, package: Package, body: str, struck: Callable[[str], str]) -> None:
        self._package, self._body, self._struck = package, body, struck
        self._styles = Styles(package.part("word/styles.xml"))
        self._lists = Lists(package.part("word/numbering.xml"), self._styles)
        self._notes = {
            (f"{kind}Reference", note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in package.part(f"word/{kind}s.xml")
        }
        links = package.part(f"word/_rels/{body.removeprefix('word/')}.rels")
        self._links = {link.get("Id"): link.get("Target", "") for link in links}
        # For each field that is open, whether we are still in its code and not yet in what it shows.
        self._in_code: list[bool] = []

    def read(self) -> Blocks:
        return self._blocks(self._package.part(self._body))

    def _blocks(self, parent: Element) -> Blocks:
        blocks: Blocks = []
        for element in _outermost(parent, ("p", "tbl", "altChunk")):
            if element.tag == "altChunk":  # A file of another format, pasted in whole.
                raise Damaged
            blocks += self._paragraph(element) if element.tag == "p" else [self._table(element)]
        return blocks

    def _table(self, table: Element) -> CellGrid:
        rows = []
        for row in _outermost(table, ("tr",)):
            if row.find("trPr/del") is None:
                cells: list[Blocks] = [[] for _ in range(span(value(row, "trPr/gridBefore") or "0"))]
                for cell in _outermost(row, ("tc",)):
                    cells += [self._blocks(cell), *([] for _ in range(1, span(value(cell, "tcPr/gridSpan"))))]
                rows.append(cells)
        return CellGrid(rows)

    def _paragraph(self, paragraph: Element) -> Blocks:
        """Its text boxes and footnotes come after it."""
        text, asides = "", Blocks()
        for piece in _outermost(paragraph, ("r", "oMath")):
            if piece.tag == "oMath":
                text += formulas.linear(piece)
            elif not is_on(self._styles.of_run(piece, paragraph, "vanish")):
                words = "".join(map(self._characters, piece))
                if any(is_on(self._styles.of_run(piece, paragraph, line)) for line in ("strike", "dstrike")):
                    words = self._struck(words)
                is_raised = self._styles.of_run(piece, paragraph, "vertAlign") == "superscript"
                text += formulas.raised(words) if is_raised else words
                asides += self._asides(piece)
        if not text.strip() and self._is_gone(paragraph):
            return asides
        return [Paragraph(self._lists.label(paragraph) + text, self._styles.is_heading(paragraph)), *asides]

    def _is_gone(self, paragraph: Element) -> bool:
        """Its own mark is hidden or struck out, so it takes no number."""
        hidden = value(paragraph, "pPr/rPr/vanish") or self._styles.of_paragraph(paragraph, "rPr/vanish")
        return is_on(hidden) or any(value(paragraph, f"pPr/rPr/{how}") for how in ("del", "moveFrom"))

    def _characters(self, element: Element) -> str:
        if element.tag == "fldChar":
            kind = element.get("fldCharType")
            outer = self._in_code if kind == "begin" else self._in_code[:-1]
            self._in_code = outer if kind == "end" else [*outer, kind == "begin"]
        if any(self._in_code):
            return ""
        if element.tag == "sym" and element.get("font") == "Symbol":
            return _SYMBOL_FONT.get(int(element.get("char", "0"), 16) & 0xFF, " ")
        if element.tag == "ruby":
            return "".join(text.text or "" for text in element.iterfind("rubyBase//t"))
        return element.text or "" if element.tag == "t" else _CHARACTERS.get(element.tag, "")

    def _asides(self, run: Element) -> Blocks:
        blocks: Blocks = []
        kinds = ("txbxContent", "footnoteReference", "endnoteReference", "relIds", "textpath", "OLEObject")
        for element in _outermost(run, kinds):
            if element.tag == "txbxContent":
                blocks += self._blocks(element)
            elif element.tag == "relIds":  # SmartArt
                diagram = self._package.part(f"word/{self._links.pop(element.get('dm'), '')}")
                blocks += [Paragraph("".join(line.itertext())) for line in diagram.iter("p")]
            elif element.tag == "textpath":  # WordArt
                blocks.append(Paragraph(element.get("string", "")))
            elif element.get("ProgID", "").startswith("Equation"):
                blocks.append(PictureOfFormula())
            elif (note := self._notes.pop((element.tag, element.get("id")), None)) is not None:
                blocks += self._blocks(note)
        return blocks


def _outermost(parent: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """Through any wrappers, such as links, insertions and content controls."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN:
            yield from _outermost(child, tags)
