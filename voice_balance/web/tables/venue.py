"""Where a lesson is held: all that the servers of its tables and tablets know of the computer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voice_balance.classroom.classroom import Classroom
from voice_balance.language.texts import texts


@dataclass(frozen=True)
class Venue:
    """`origin` is that of the computer's own site."""

    classroom: Classroom
    folder: Path
    lang: Callable[[], str]
    origin: str

    def refusal(self, key: str) -> str:
        """The guards' words."""
        return texts(self.lang(), "display")(key)
