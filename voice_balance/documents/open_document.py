"""An .odt file as LibreOffice shows it, with changes accepted and without the margins of its pages."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from voice_balance.documents import formulas
from voice_balance.documents.content import Blocks, CellGrid, Paragraph
from voice_balance.documents.numbering import BULLET, Count, Figures, Level
from voice_balance.documents.package import Package, span

BODY = "content.xml"

_NOT_SHOWN = ("tracked-changes", "annotation", "note-citation", "title", "desc", "number", "binary-data")
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_ASIDES = ("p", "h", "list", "table")
_FIGURES: dict[str, Figures] = {"a": "latin", "а": "russian", "i": "roman", "": "none"}
_MAX_ANCESTORS = 20


class OpenDocumentReader:
    def __init__(self, package: Package, struck: Callable[[str], str]) -> None:
        self._package, self._body, self._struck = package, package.part(BODY), struck
        everything = [*package.part("styles.xml").iter(), *self._body.iter()]
        self._styles = {each.get("name"): each for each in everything if each.tag == "style"}
        self._rules = {each.get("name"): _levels(each) for each in everything if each.tag == "list-style"}
        self._outline = next((_levels(each) for each in everything if each.tag == "outline-style"), {})
        self._chapters = Count()
        self._counts: dict[str | None, Count] = {}

    def read(self) -> Blocks:
        return self._within(self._body)

    def _within(self, parent: Element) -> Blocks:
        return [block for child in parent for block in self._blocks(child)]

    def _blocks(self, element: Element) -> Blocks:
        if self._is_hidden(element):
            return []
        match element.tag:
            case "h" if (depth := int(element.get("outline-level", 1)) - 1) in self._outline:
                return self._paragraph(element, self._chapters.label(self._outline, depth))
            case "p" | "h":
                return self._paragraph(element, "")
            case "list":
                return self._list(
                    element, self._rules.get(element.get("style-name"), {}), self._count(element)
                )
            case "table":
                return [CellGrid(self._rows(element))]
        return self._within(element)

    def _count(self, items: Element) -> Count:
        """A list may go on from another, named by its id, or from the last of its style."""
        style = items.get("style-name")
        earlier = items.get("continue-list") or (style if items.get("continue-numbering") == "true" else "")
        count = self._counts.get(earlier) or Count()
        self._counts[style] = self._counts[items.get("id")] = count
        return count

    def _list(self, items: Element, levels: dict[int, Level], count: Count, depth: int = 0) -> Blocks:
        blocks: Blocks = []
        for item in items:
            if start := item.get("start-value"):
                count.restart(depth, int(start))
            for place, child in enumerate(item):
                if child.tag == "list":
                    blocks += self._list(child, levels, count, depth + 1)
                elif place == 0 and item.tag == "list-item" and not self._is_hidden(child):
                    blocks += self._paragraph(child, count.label(levels, depth))
                else:
                    blocks += self._blocks(child)
        return blocks

    def _rows(self, parent: Element) -> list[list[Blocks]]:
        if parent.tag != "table-row":
            return [row for child in parent for row in self._rows(child)]
        cells = ((self._within(cell), span(cell.get("number-columns-repeated"))) for cell in parent)
        return [[blocks for blocks, times in cells for _ in range(times)]]

    def _paragraph(self, paragraph: Element, label: str) -> Blocks:
        """Its text boxes and footnotes come after it."""
        asides: Blocks = []
        text = self._text(paragraph, asides)
        is_title = any(style.get("name") == "Title" for style in self._lineage(paragraph))
        return [Paragraph(label + text, paragraph.tag == "h" or is_title), *asides]

    def _text(self, element: Element, asides: Blocks, is_struck: bool = False) -> str:
        if element.tag == "object":
            formula = self._package.part(f"{element.get('href', '-')}/{BODY}")
            return formulas.linear(formula) if formula.tag == "math" else ""
        if line := self._property(element, "text-line-through-style"):
            is_struck = line != "none"
        shown = self._struck if is_struck else str
        text = _CHARACTERS.get(element.tag) or shown((element.text or "").replace("\n", " "))
        for child in element:
            if child.tag in _ASIDES:
                asides += self._blocks(child)
            elif not self._is_hidden(child):
                text += self._text(child, asides, is_struck)
            text += shown((child.tail or "").replace("\n", " "))
        is_raised = self._property(element, "text-position").startswith(("super", "3"))
        return formulas.raised(text) if is_raised else text

    def _is_hidden(self, element: Element) -> bool:
        switch = element.find("hidden-paragraph")
        return (
            element.tag in _NOT_SHOWN
            or "none" in (element.get("display"), self._property(element, "display"))
            or (element if switch is None else switch).get("is-hidden") == "true"
        )

    def _property(self, element: Element, name: str) -> str:
        holders = (each for style in self._lineage(element) for each in style.iter("text-properties"))
        return next(filter(None, (holder.get(name) for holder in holders)), "")

    def _lineage(self, element: Element) -> list[Element]:
        styles: list[Element] = []
        name = element.get("style-name")
        while name and name in self._styles and len(styles) < _MAX_ANCESTORS:
            styles.append(self._styles[name])
            name = styles[-1].get("parent-style-name")
        return styles


def _levels(style: Element) -> dict[int, Level]:
    return {int(rule.get("level", 1)) - 1: _level(rule) for rule in style}


def _level(rule: Element) -> Level:
    if rule.tag.endswith(("bullet", "image")):
        return Level(BULLET)
    depth, form = span(rule.get("level")), rule.get("num-format", "")[:1]
    shown = range(max(depth - span(rule.get("display-levels")), 0) + 1, depth + 1)
    numbers = ".".join(f"%{each}" for each in shown) if form else ""
    pattern = rule.get("num-prefix", "") + numbers + rule.get("num-suffix", "")
    return Level(
        pattern, _FIGURES.get(form.lower(), "digits"), form.isupper(), int(rule.get("start-value", 1))
    )
