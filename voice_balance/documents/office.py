"""The way in: which kind of document some bytes are, and what it shows."""

import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from xml.etree.ElementTree import ParseError

from voice_balance.documents import open_document, word
from voice_balance.documents.content import Blocks, Damaged, TooLong
from voice_balance.documents.package import Package

ZIP_MARK = b"PK\x03\x04"

# RuntimeError is for a file that is encrypted, packed in an unknown way, or nested too deep.
_BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    RuntimeError,
    EOFError,
    ValueError,
    LookupError,
    OSError,
)


def is_text_document(data: bytes) -> bool:
    """And not a spreadsheet. An OpenDocument file names its type, unpacked, in its first bytes."""
    with suppress(*_BROKEN):
        return b"opendocument.text" in data[:100] or word.body_name(Package(data)) is not None
    return False


def read(data: bytes, struck: Callable[[str], str] = str) -> Blocks:
    """`struck` rewrites the text that has a line through it. Raises Damaged or TooLong."""
    try:
        package = Package(data)
        if body := word.body_name(package):
            return word.WordReader(package, body, struck).read()
        if open_document.BODY in package.names:
            return open_document.OpenDocumentReader(package, struck).read()
    except TooLong:
        raise
    except _BROKEN as error:
        raise Damaged from error
    raise Damaged
