"""How the product sounds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """A voice by name (None for the best one there is), and rate and volume as multiples of the usual."""

    voice: str | None = None
    rate: float = 1.0
    volume: float = 1.0
