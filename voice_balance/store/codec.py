"""The rules' frozen dataclasses as JSON, and back."""

import json
from dataclasses import asdict
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


def encode(value: Any) -> str:
    text = json.dumps(asdict(value), ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat)
    # A name typed in a console of the wrong encoding may hold lone surrogates, which SQLite refuses.
    return text.encode(errors="replace").decode()


def decode(kind: type[T], text: str) -> T:
    value: T = adapter(kind).validate_json(text)  # type: ignore[arg-type]  # Classes are hashable.
    return value


@cache
def adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # Late: it takes as long to load as all else before the first prompt.

    return TypeAdapter(kind)
