"""What Word's styles and lists make of a paragraph or a run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from voice_balance.documents.numbering import BULLET, Count, Figures, Level
from voice_balance.documents.package import value

_BODY_TEXT = "9"
_MAX_ANCESTORS = 20
_FIGURES: dict[str, Figures] = {"Letter": "latin", "Roman": "roman", "russian": "russian", "none": "none"}


class Styles:
    def __init__(self, part: Element) -> None:
        self._by_id = {style.get("styleId"): style for style in part.iter("style")}

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        holders = (paragraph, *self._lineage(value(paragraph, "pPr/pStyle")))
        return next(filter(None, (value(holder, path) for holder in holders)), None)

    def of_run(self, run: Element, paragraph: Element, name: str) -> str | None:
        holders = (run, *self._lineage(value(run, "rPr/rStyle")))
        own = next(filter(None, (value(holder, f"rPr/{name}") for holder in holders)), None)
        return own or self.of_paragraph(paragraph, f"rPr/{name}")

    def is_heading(self, paragraph: Element) -> bool:
        """A built-in style has its English name in the file, in any language of Word."""
        if outline := self.of_paragraph(paragraph, "pPr/outlineLvl"):
            return outline != _BODY_TEXT
        style = value(paragraph, "pPr/pStyle")
        names = [value(each, "name") for each in self._lineage(style)] or [style]
        return any(re.fullmatch(r"(?i)title|heading ?\d", name or "") for name in names)

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        for _ in range(_MAX_ANCESTORS):
            if style_id is None or (style := self._by_id.get(style_id)) is None:
                return
            yield style
            style_id = value(style, "basedOn")


class Lists:
    """Lists made from one abstract list share its count, unless they say where to start."""

    def __init__(self, part: Element, styles: Styles) -> None:
        self._styles = styles
        self._abstract = {each.get("abstractNumId"): each for each in part.iter("abstractNum")}
        self._lists = {each.get("numId"): each for each in part.iter("num")}
        self._counts: defaultdict[str | None, Count] = defaultdict(Count)
        self._levels: dict[str | None, dict[int, Level]] = {}

    def label(self, paragraph: Element) -> str:
        list_id = self._styles.of_paragraph(paragraph, "pPr/numPr/numId")
        if list_id is None or list_id not in self._lists:
            return ""
        if list_id not in self._levels:
            self._begin(list_id)
        depth = int(self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl") or 0)
        return self._counts[value(self._lists[list_id], "abstractNumId")].label(self._levels[list_id], depth)

    def _begin(self, list_id: str) -> None:
        own = self._lists[list_id]
        abstract_id = value(own, "abstractNumId")
        rules = (*self._rules(abstract_id).iter("lvl"), *own.iter("lvl"))
        levels = self._levels[list_id] = {int(rule.get("ilvl", 0)): _level(rule) for rule in rules}
        for override in own.iter("lvlOverride"):
            if start := value(override, "startOverride"):
                depth = int(override.get("ilvl", 0))
                levels[depth] = replace(levels.get(depth, Level()), start=int(start))
                self._counts[abstract_id].reached.pop(depth, None)

    def _rules(self, abstract_id: str | None) -> Element:
        """An abstract list may only point at a list style."""
        abstract = self._abstract.get(abstract_id, Element(""))
        link = value(abstract, "numStyleLink")
        return next((a for a in self._abstract.values() if link and value(a, "styleLink") == link), abstract)


def _level(rule: Element) -> Level:
    form = value(rule, ".//numFmt") or "decimal"
    if form == "bullet":
        return Level(BULLET)
    figures: Figures = next((figures for word, figures in _FIGURES.items() if word in form), "digits")
    return Level(
        value(rule, "lvlText") or "", figures, "upper" in form.lower(), int(value(rule, "start") or 0)
    )
