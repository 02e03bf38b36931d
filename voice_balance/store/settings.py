"""The settings that last, in a text file that a teacher may edit."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from voice_balance.errors import UserError
from voice_balance.rules.scoring import Edition
from voice_balance.rules.setup import MAX_PIECES, Finish, Terms

FILE_NAME = "settings.toml"
FORMAT = 1
MAX_FILE_BYTES = 65_536
RATE_RANGE = (0.5, 3.0)
VOLUME_RANGE = (0.1, 1.0)

_Name = Field(default="", max_length=300)


class Settings(BaseModel):
    """An empty text means the system's choice. docs/settings.md explains each."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    lang: str = Field(default="", pattern=r"^([a-z]{2,3})?$")
    voice: str = _Name
    rate: float = Field(default=1.0, ge=RATE_RANGE[0], le=RATE_RANGE[1])
    volume: float = Field(default=1.0, ge=VOLUME_RANGE[0], le=VOLUME_RANGE[1])
    verbosity: Literal["brief", "normal", "teaching"] = "normal"
    console_text: bool = True
    microphone: str = _Name
    loudspeaker: str = _Name
    patience: float = Field(default=1.0, ge=0.5, le=4.0)
    wake_word: bool = False
    push_to_talk: bool = False
    confirm_moves: bool = False
    ignore_distant: bool = False
    keep_utterances: bool = False
    hints: bool = True
    lean_warning: bool = False
    strict: bool = False
    edition: Edition = "russian"
    finish: Finish = "lap"
    pieces: int = Field(default=12, ge=1, le=MAX_PIECES)
    keep_everyone_in: bool = False

    @property
    def terms(self) -> Terms:
        """Those of a new game."""
        return Terms(**self.model_dump(include={"finish", "edition", "pieces", "strict", "keep_everyone_in"}))

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """Values may be text, with a decimal comma too."""
        result = self
        for name, value in changes.items():
            if name not in Settings.model_fields:
                raise UserError("settings", "unknown", name=name[:60], known=list(Settings.model_fields))
            if isinstance(value, str) and Settings.model_fields[name].annotation is not str:
                value = _SPOKEN_VALUES.get(value.strip().lower(), value.strip().lower().replace(",", "."))
            try:
                result = Settings.model_validate(result.model_dump() | {name: value})
            except ValidationError:
                raise UserError("settings", "bad_value", name=name, allowed=allowed_values(name)) from None
        return result


_SPOKEN_VALUES = {"да": "yes", "нет": "no", "вкл": "yes", "выкл": "no"}


def allowed_values(name: str) -> str:
    schema = Settings.model_json_schema()["properties"][name]
    if "minimum" in schema:
        return f"{schema['minimum']:g} - {schema['maximum']:g}"
    return ", ".join(schema.get("enum") or {"boolean": ["true", "false"]}.get(schema["type"], ['"..."']))


def load_settings(folder: Path) -> tuple[Settings, UserError | None]:
    """The settings, and what is wrong with their file. A broken line falls back to its default."""
    path, settings, trouble = folder / FILE_NAME, Settings(), None
    try:
        lines = _read_lines(path)
    except (FileNotFoundError, NotADirectoryError):
        return settings, None
    except (OSError, ValueError):
        return settings, UserError("settings", "unreadable", path=str(path))
    for number, line in enumerate(lines, 1):
        try:
            values = tomllib.loads(line)
            if values.pop("format", FORMAT) != FORMAT:
                return Settings(), UserError("settings", "newer", path=str(path))
            settings = settings.changed(values)
        except (tomllib.TOMLDecodeError, UserError, RecursionError):
            trouble = trouble or UserError("settings", "broken_line", path=str(path), line=number)
    return settings, trouble


def change_settings(folder: Path, changes: Mapping[str, object]) -> None:
    """Rewrite only the changed lines, so that comments, and what another running copy changed, are kept."""
    path, values = folder / FILE_NAME, Settings().changed(changes).model_dump(include=set(changes))
    trouble = load_settings(folder)[1]
    if trouble and trouble.key != "broken_line":
        raise trouble
    try:
        lines = _read_lines(path) if path.exists() else [f"format = {FORMAT}"]
        kept = [line for line in lines if re.split(r"\s*=", line.strip())[0] not in values]
        added = [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in values.items()]
        folder.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        draft.write_text("\n".join([*kept, *added, ""]), encoding="utf-8")
        draft.replace(path)
    except OSError:
        raise UserError("settings", "not_saved", path=str(path)) from None


def _read_lines(path: Path) -> list[str]:
    """Notepad saves in UTF-8, with a BOM or without, in UTF-16, or in the Windows code page."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError("too large")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1251")
    return text.splitlines()
