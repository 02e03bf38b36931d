"""Finding models in the zips and folders that people bring."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from voice_balance.models.contents import ACOUSTIC_MODEL, SECOND_MODEL, SECOND_SIZES, WEIGHTS, size_of
from voice_balance.models.errors import ModelDamaged, ModelError

# A small Vosk model is about 90 MB in 14 files, and the second model 293 MB in two.
MAX_MEGABYTES = 500
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_FILES = 2000
SEARCH_DEPTH = 3
CHUNK = 1 << 20
LITTER = frozenset({"__MACOSX", "Thumbs.db", "desktop.ini"})
# zipfile raises RuntimeError for a password and for an unknown compression, ValueError for a bad offset.
READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class File:
    """One file of a model, in a zip or on disk."""

    size: int
    open: Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Candidate:
    """Something laid out like a model, not yet checked."""

    source: Path
    label: str
    files: dict[PurePosixPath, File]

    def read(self, path: PurePosixPath) -> Iterator[bytes]:
        with _reading(self.source), self.files[path].open() as stream:
            while chunk := stream.read(CHUNK):
                yield chunk


def places(source: Path) -> list[Path]:
    """The zip or folder itself and, for a folder such as Downloads, the models' zips in it."""
    with _reading(source):
        if not (source.is_dir() or source.is_file()):
            raise ModelError("no_such_path", source=str(source))
        if source.name in SECOND_SIZES:
            return [source.parent]
        return [
            source,
            *sorted([*source.glob("vosk-model-small*.zip"), *source.glob(f"{SECOND_MODEL}*.zip")]),
        ]


def candidates(place: Path) -> Iterator[Candidate]:
    """Each model in a zip, or in or below a folder."""
    with _reading(place):
        yield from _in_folder(place) if place.is_dir() else _in_zip(place)


def _in_folder(source: Path) -> Iterator[Candidate]:
    for depth in range(SEARCH_DEPTH + 1):
        for marker in sorted(source.glob("*/" * depth + ACOUSTIC_MODEL)):
            root = marker.parents[1]
            files = {
                PurePosixPath(*path.relative_to(root).parts): File(path.stat().st_size, _opener(path))
                for path in root.rglob("*")
                if path.is_file()
            }
            yield _candidate(root, root.resolve().name, files)
        for marker in sorted(source.glob("*/" * depth + WEIGHTS)):
            paths = filter(Path.is_file, map(marker.with_name, SECOND_SIZES))
            files = {PurePosixPath(path.name): File(size_of(path), _opener(path)) for path in paths}
            yield from _second_model(marker.parent, marker.parent.resolve().name, files)


def _opener(path: Path) -> Callable[[], IO[bytes]]:
    return lambda: path.open("rb")


def _in_zip(source: Path) -> Iterator[Candidate]:
    # Opening a zip loads its whole index, so the size comes first.
    _check_size(source, source.stat().st_size)
    with zipfile.ZipFile(source) as archive:
        if len(archive.infolist()) > MAX_FILES:
            raise ModelError("too_many_files", source=str(source), limit=MAX_FILES)
        # zipfile never gives more than an entry's stated size, so the sizes can be trusted.
        files = {
            _safe_path(source, entry.filename): File(entry.file_size, partial(archive.open, entry))
            for entry in archive.infolist()
            if not entry.filename.endswith(("/", "\\"))
        }
        for root in [path.parents[1] for path in files if path.match(ACOUSTIC_MODEL)]:
            yield _candidate(source, root.name or source.name, _inside(root, files))
        for root in [path.parent for path in files if path.name == WEIGHTS]:
            yield from _second_model(source, root.name or source.name, _inside(root, files))


def _inside(root: PurePosixPath, files: dict[PurePosixPath, File]) -> dict[PurePosixPath, File]:
    return {path.relative_to(root): file for path, file in files.items() if root in path.parents}


def _second_model(source: Path, label: str, files: dict[PurePosixPath, File]) -> Iterator[Candidate]:
    """Its two files may lie among many others, and other models' files have the same names."""
    weights = files.get(PurePosixPath(WEIGHTS))
    if weights and (weights.size == SECOND_SIZES[WEIGHTS] or SECOND_MODEL in label):
        own = {path: file for path, file in files.items() if str(path) in SECOND_SIZES}
        yield _candidate(source, SECOND_MODEL, own)


def _safe_path(source: Path, name: str) -> PurePosixPath:
    """An entry's path, read as Windows would, since its old archivers write backslashes."""
    path = PureWindowsPath(name)
    if path.anchor or ":" in name or any(not part.strip(". ") for part in path.parts):
        raise ModelDamaged("unsafe", source=str(source))
    return PurePosixPath(*path.parts)


def _candidate(source: Path, label: str, files: dict[PurePosixPath, File]) -> Candidate:
    kept = {path: file for path, file in files.items() if not any(map(_is_litter, path.parts))}
    _check_size(source, sum(file.size for file in kept.values()))
    return Candidate(source, label, kept)


def _is_litter(name: str) -> bool:
    return name in LITTER or name.startswith(".")


def _check_size(source: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise ModelError("too_large", source=str(source), limit=MAX_MEGABYTES)


@contextmanager
def _reading(source: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise ModelError("cannot_read", source=str(source)) from error
    except READ_ERRORS as error:
        raise ModelDamaged("unreadable", source=str(source)) from error
