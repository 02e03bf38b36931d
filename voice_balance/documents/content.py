"""What a document shows, whichever program saved it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    """`text` begins with its list number or bullet, if it has one."""

    text: str
    is_heading: bool = False


@dataclass(frozen=True)
class CellGrid:
    """A merged cell has its content in its first place, and the others are empty."""

    rows: list[list["Blocks"]]


@dataclass(frozen=True)
class PictureOfFormula:
    """An equation from an old editor, which keeps no text."""


Blocks = list[Paragraph | CellGrid | PictureOfFormula]


class Damaged(ValueError):
    """Not such a document, or broken, or locked with a password."""


class TooLong(ValueError):
    """Unpacked, it is far longer than any lesson or list."""


def plain(blocks: Blocks) -> str:
    """All its words on one line."""
    words = []
    for block in blocks:
        if isinstance(block, Paragraph):
            words += block.text.split()
        elif isinstance(block, CellGrid):
            words += [plain(cell) for row in block.rows for cell in row]
    return " ".join(filter(None, words))
