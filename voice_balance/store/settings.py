"""The settings that last, in a text file that a teacher may edit."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from voice_balance.errors import UserError
from voice_balance.rules.scoring import Edition
from voice_balance.rules.setup import MAX_PIECES, Finish, Terms
from voice_balance.store.codec import adapter

FILE_NAME = "settings.toml"
FORMAT = 1
MAX_FILE_BYTES = 65_536
RATE_RANGE = (0.5, 3.0)
VOLUME_RANGE = (0.1, 1.0)

_SPOKEN_VALUES = {"да": "yes", "нет": "no", "вкл": "yes", "выкл": "no"}


def _number(usual: float, limits: tuple[float, float]) -> Any:
    return field(default=usual, metadata={"ge": limits[0], "le": limits[1]})


def _name() -> Any:
    return field(default="", metadata={"max_length": 300})


@dataclass(frozen=True)
class Settings:
    """An empty text means the system's choice. docs/settings.md explains each."""

    lang: str = field(default="", metadata={"pattern": r"^([a-z]{2,3})?$"})
    voice: str = _name()
    rate: float = _number(1.0, RATE_RANGE)
    volume: float = _number(1.0, VOLUME_RANGE)
    verbosity: Literal["brief", "normal", "teaching"] = "normal"
    console_text: bool = True
    microphone: str = _name()
    loudspeaker: str = _name()
    patience: float = _number(1.0, (0.5, 4.0))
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
    pieces: int = _number(12, (1, MAX_PIECES))
    keep_everyone_in: bool = False

    @property
    def terms(self) -> Terms:
        """Those of a new game."""
        return Terms(
            finish=self.finish,
            edition=self.edition,
            pieces=self.pieces,
            strict=self.strict,
            keep_everyone_in=self.keep_everyone_in,
        )

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """Values may be text, with a decimal comma too."""
        result = self
        for name, value in changes.items():
            if name not in NAMES:
                raise UserError("settings", "unknown", name=name[:60], known=NAMES)
            if isinstance(value, str) and Settings.__annotations__[name] is not str:
                value = _SPOKEN_VALUES.get(value.strip().lower(), value.strip().lower().replace(",", "."))
            try:
                result = adapter(Settings).validate_python(vars(result) | {name: value})
            except ValueError:
                raise UserError("settings", "bad_value", name=name, allowed=_allowed_values(name)) from None
        return result


NAMES = tuple(setting.name for setting in fields(Settings))


def schemas() -> dict[str, Any]:
    """The JSON Schema of each setting."""
    return dict(adapter(Settings).json_schema()["properties"])


def _allowed_values(name: str) -> str:
    schema = schemas()[name]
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
            if str(values.pop("format", FORMAT)) != str(FORMAT):
                return Settings(), UserError("settings", "newer", path=str(path))
            settings = settings.changed(values)
        except (tomllib.TOMLDecodeError, UserError, RecursionError):
            trouble = trouble or UserError("settings", "broken_line", path=str(path), line=number)
    return settings, trouble


def change_settings(folder: Path, changes: Mapping[str, object]) -> None:
    """Rewrite only the changed lines, so that comments, and what another running copy changed, are kept."""
    path, checked = folder / FILE_NAME, Settings().changed(changes)
    values = {name: getattr(checked, name) for name in changes}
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
    return text.replace("\N{NO-BREAK SPACE}", " ").splitlines()
