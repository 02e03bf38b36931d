"""Cells of an xlsx, xls or ods file.

They are read by a child process. calamine lays a sheet out whole in memory and aborts if it can't, so one
stray cell in a far corner would otherwise take down the game in play.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import suppress

from voice_balance.classes.errors import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    ClassError,
    TooManyCells,
    check_size,
)
from voice_balance.classes.lists import formatting

ZIP_MARK, XLS_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_SECONDS = 20
_MAX_MEMORY = 400 * MEGABYTE
_MAX_SHEETS = 100
_TOO_LARGE = 3


def sheets(data: bytes) -> dict[str, list[list[str]]]:
    """The visible sheets by name."""
    if data.startswith(ZIP_MARK):
        _check_archive(data)
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=data,
            capture_output=True,
            timeout=_MAX_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise TooManyCells from error
    if child.returncode == _TOO_LARGE or re.search(
        rb"memory allocation|MemoryError|Cell limit", child.stderr
    ):
        raise TooManyCells
    if child.returncode:
        raise ClassError("unknown_format")
    found: dict[str, list[list[str]]] = json.loads(child.stdout)
    check_size([row for grid in found.values() for row in grid if any(row)])
    return found


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise ClassError("unknown_format") from error
    if unpacked > MAX_UNPACKED_BYTES:
        raise ClassError("list_too_large", limit=MAX_UNPACKED_BYTES // MEGABYTE)


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _serve() -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
    data = sys.stdin.buffer.read()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found: dict[str, list[list[str]]] = {}
    size = 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if last_row >= MAX_ROWS or last_column >= MAX_COLUMNS or len(found) >= _MAX_SHEETS:
                sys.exit(_TOO_LARGE)
            found[about.name] = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            size += sum(len(cell) for row in found[about.name] for cell in row)
            if size > MAX_CHARACTERS:
                sys.exit(_TOO_LARGE)
    # Registers write styles that no reader expects, and the names matter more than their looks.
    with suppress(Exception):
        formatting.mark(found, data, data.startswith(ZIP_MARK))
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    _serve()
