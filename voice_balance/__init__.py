"""Voice Balance. These names are the whole public Python API; docs/engine.md describes them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voice_balance.engine import Answer, Engine, EngineError, Player

__all__ = ["Answer", "Engine", "EngineError", "Player"]


def __getattr__(name: str) -> object:
    # Late, because the helper process that renders speech, and `--help`, need none of it.
    if name in __all__:
        return getattr(import_module("voice_balance.engine"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
