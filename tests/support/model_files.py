"""Models as files: the real ones, and a tiny one with the same layout."""

import os
import zipfile
from pathlib import Path

from voice_balance.models.contents import REQUIRED_FILES

ENGLISH = "vosk-model-small-en-us-0.15"
RUSSIAN = "vosk-model-small-ru-0.22"
TINY = "vosk-model-small-xx-0.1"


def real_model(name):
    return Path(os.environ["VOICE_BALANCE_MODELS"]) / name


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def tiny_files():
    return {file: f"contents of {file}".encode() for file in REQUIRED_FILES}


def under(prefix, files):
    return {f"{prefix}/{name}": data for name, data in files.items()}


def write_zip(path, files, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def write_folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path
