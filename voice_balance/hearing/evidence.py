"""Utterances kept on this computer, if asked for, each with what was made of it."""

import contextlib
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

import soundfile
from pydantic import BaseModel, ValidationError

from voice_balance.audio.resampling import RATE
from voice_balance.errors import UserError
from voice_balance.hearing.listener import Heard

MAX_UTTERANCES = 2000
SURE = 0.9
MAX_NOTE_BYTES = 5_000_000
_OUR_NOTES = "????-??-??_*.json"


class Note(BaseModel):
    """Lies beside the sound. A person may fill in `meant`: the command as typed, or "" for table talk."""

    format: Literal[1] = 1
    meant: str | None = None
    heard: str
    taken_as: Literal["command", "doubt", "talk"]
    reply: dict[str, Any]
    context: dict[str, Any]


class Evidence:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, heard: Heard, context: Mapping[str, object], reply: Mapping[str, object]) -> None:
        """The oldest utterances make room for new ones."""
        taken_as = "talk" if not heard.readings else "command" if heard.readings[0].chance > SURE else "doubt"
        note = Note.model_validate(
            {"heard": heard.text, "taken_as": taken_as, "reply": reply, "context": context}
        )
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._make_room()
            self._write(self._fresh_path(), heard, note)
        except (OSError, soundfile.SoundFileError) as error:
            raise UserError("hearing", "cannot_keep", folder=str(self._folder)) from error

    def notes(self) -> list[Path]:
        """Oldest first."""
        return sorted(self._folder.glob(_OUR_NOTES))

    def _fresh_path(self) -> Path:
        moment = f"{datetime.now(UTC):%Y-%m-%d_%H-%M-%S}"
        taken = [int(path.stem[-4:]) for path in self._folder.glob(f"{moment}_{'[0-9]' * 4}.json")]
        return self._folder / f"{moment}_{max(taken, default=0) + 1:04}.json"

    def _make_room(self) -> None:
        notes = self.notes()
        for path in notes[: max(0, len(notes) + 1 - MAX_UTTERANCES)]:
            sound_of(path).unlink(missing_ok=True)
            path.unlink(missing_ok=True)

    def _write(self, path: Path, heard: Heard, note: Note) -> None:
        try:
            soundfile.write(sound_of(path), heard.samples, RATE)
            path.write_text(note.model_dump_json(indent=1), encoding="utf-8")
        except (OSError, soundfile.SoundFileError):
            for half_written in (sound_of(path), path):
                with contextlib.suppress(OSError):
                    half_written.unlink()
            raise


def sound_of(note: Path) -> Path:
    return note.with_suffix(".flac")


def read_note(path: Path) -> Note:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_NOTE_BYTES)
        return Note.model_validate_json(data.decode("utf-8-sig"))
    except (OSError, UnicodeDecodeError, ValidationError) as error:
        raise UserError("hearing", "bad_note", path=str(path)) from error
