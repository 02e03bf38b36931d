"""Lines from a pipe or a file, however long they are."""

import codecs
import os
import re
from collections.abc import Iterator

_CHUNK = 65_536
_LINE_END = re.compile(rb"\r\n|\n|\r")


def read_lines(descriptor: int, most_bytes: int) -> Iterator[bytes]:
    """A line past `most_bytes` is cut one byte past it, so that it can be refused without being held.

    It reads the descriptor itself: a thread that waits inside `sys.stdin` aborts Python at exit.
    """
    pending, after_return = b"", False
    for chunk in iter(lambda: os.read(descriptor, _CHUNK), b""):
        # A CRLF may be split between two reads.
        *whole, rest = _LINE_END.split(chunk.removeprefix(b"\n") if after_return else chunk)
        after_return = chunk.endswith(b"\r")
        for line in whole:
            yield (pending + line).removeprefix(codecs.BOM_UTF8)[: most_bytes + 1]
            pending = b""
        pending = (pending + rest)[: most_bytes + 1]
    if pending:
        yield pending.removeprefix(codecs.BOM_UTF8)
