"""A file that stands while an erasure is under way, so that one that is cut off is finished later."""

from pathlib import Path

from voice_balance.files import write_whole

_FILE_NAME = "erasing"


def exists(folder: Path) -> bool:
    return (folder / _FILE_NAME).is_file()


def ids(folder: Path) -> list[str]:
    """Of the classes, pupils and games that it is about."""
    return (folder / _FILE_NAME).read_text("ascii", errors="ignore").split() if exists(folder) else []


def add(folder: Path, *doomed: str) -> None:
    write_whole(folder / _FILE_NAME, "\n".join([*ids(folder), *doomed]).encode())


def end(folder: Path) -> None:
    (folder / _FILE_NAME).unlink(missing_ok=True)
