"""Equations on one line, as a person would type them: Word's own markup, and LibreOffice's MathML."""

import re
from xml.etree.ElementTree import Element

from voice_balance.documents.package import value

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_TEXTS = ("t", "mn", "mi", "mo", "mtext")
_SPACED = ("m", "mr", "eqArr", "func", "mtable", "mtr")
_NOT_SHOWN = ("del", "moveFrom", "annotation")


def raised(text: str) -> str:
    """So that ten squared is not a hundred and two."""
    return text.translate(_RAISED)


def linear(element: Element) -> str:
    if element.tag in _TEXTS:
        return element.text or ""
    shown = (child for child in element if child.tag not in _NOT_SHOWN and not child.tag.endswith("Pr"))
    return _joined(element, list(map(linear, shown)))


def _joined(element: Element, parts: list[str]) -> str:
    match element.tag, parts:
        case "f" | "mfrac", [above, below]:
            return f" {_grouped(above)}/{_grouped(below)} "
        case "sSup" | "msup", [base, power]:
            return base + _power(power)
        case "sSub" | "msub", [base, index]:
            return f"{base} {index}"
        case "sSubSup" | "msubsup", [base, index, power]:
            return f"{base} {index}{_power(power)}"
        case ("rad", [degree, base]) | ("mroot", [base, degree]):
            return f"{raised(degree)}√{_grouped(base)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "d", _:
            between = _sign(element, "sepChr", "|")
            return _sign(element, "begChr", "(") + between.join(parts) + _sign(element, "endChr", ")")
        case "nary", _:
            return " ".join([_sign(element, "chr", "∫"), *parts])
    return (" " if element.tag in _SPACED else "").join(parts)


def _sign(element: Element, name: str, usual: str) -> str:
    chosen = value(element, f"{element.tag}Pr/{name}")
    return usual if chosen is None else chosen


def _power(text: str) -> str:
    return raised(text) if text.lstrip("+-−").isdecimal() else f"^{_grouped(text)}"


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\w.,]*|\([^()]*\)", text) else f"({text})"
