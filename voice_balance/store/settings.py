"""The settings that last, kept in a text file that a teacher may edit."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from voice_balance.errors import UserError
from voice_balance.files import write_whole
from voice_balance.settings import Settings
from voice_balance.store.codec import adapter

FILE_NAME = "settings.toml"
FORMAT = 1
MAX_FILE_BYTES = 65_536

_SPOKEN_VALUES = {"да": "yes", "нет": "no", "вкл": "yes", "выкл": "no"}


NAMES = tuple(setting.name for setting in fields(Settings))


def changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """Values may be text, with a decimal comma too."""
    result = settings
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
            settings = changed(settings, values)
        except (tomllib.TOMLDecodeError, UserError, RecursionError):
            trouble = trouble or UserError("settings", "broken_line", path=str(path), line=number)
    return settings, trouble


def change_settings(folder: Path, changes: Mapping[str, object]) -> None:
    """Rewrite only the changed lines, so that comments, and what another running copy changed, are kept."""
    path, checked = folder / FILE_NAME, changed(Settings(), changes)
    values = {name: getattr(checked, name) for name in changes}
    trouble = load_settings(folder)[1]
    if trouble and trouble.key != "broken_line":
        raise trouble
    try:
        lines = _read_lines(path) if path.exists() else [f"format = {FORMAT}"]
        kept = [line for line in lines if re.split(r"\s*=", line.strip())[0] not in values]
        added = [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in values.items()]
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, os.linesep.join([*kept, *added, ""]).encode())
    except OSError:
        raise UserError("settings", "not_saved", path=str(path)) from None


def _read_lines(path: Path) -> list[str]:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError("too large")
    return data.decode("utf-8-sig").replace("\N{NO-BREAK SPACE}", " ").splitlines()
