"""The rules' frozen dataclasses as JSON, and back."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from voice_balance.rules.history import Entry

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


@dataclass(frozen=True)
class _Journal:
    entries: tuple[Entry, ...]


def encode(value: Any) -> str:
    text = json.dumps(asdict(value), ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat)
    # A name typed in a console of the wrong encoding may hold lone surrogates, which SQLite refuses.
    return text.encode(errors="replace").decode()


def decode(kind: type[T], text: str) -> T:
    value: T = adapter(kind).validate_json(text)  # type: ignore[arg-type]  # Classes are hashable.
    return value


def decode_entries(texts: Iterable[str]) -> tuple[Entry, ...]:
    return decode(_Journal, f'{{"entries":[{",".join(texts)}]}}').entries


@cache
def adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # Late: it takes as long to load as all else before the first prompt.

    return TypeAdapter(kind)
