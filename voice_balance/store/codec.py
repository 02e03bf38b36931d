"""The rules' frozen dataclasses as JSON, and back."""

import json
from dataclasses import asdict
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


def encode(value: Any) -> str:
    text = json.dumps(asdict(value), ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat)
    # A name typed in a console of the wrong encoding may hold lone surrogates, which SQLite refuses.
    return text.encode(errors="replace").decode()


def decode(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text)  # type: ignore[arg-type]  # Classes are hashable.
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    """Built on first use: the first prompt needs none."""
    return TypeAdapter(kind)
