"""The user's settings: one immutable value that every part reads."""

from dataclasses import dataclass, field
from typing import Any, Literal

from voice_balance.rules.scoring import Edition
from voice_balance.rules.setup import MAX_PIECES, Finish, Terms

RATE_RANGE = (0.5, 3.0)
VOLUME_RANGE = (0.1, 1.0)

Verbosity = Literal["brief", "normal", "teaching"]


def _number(usual: float, limits: tuple[float, float]) -> Any:
    return field(default=usual, metadata={"ge": limits[0], "le": limits[1]})


def _text() -> Any:
    return field(default="", metadata={"max_length": 300})


@dataclass(frozen=True)
class Settings:
    """An empty text means the system's choice. docs/settings.md explains each."""

    lang: str = field(default="", metadata={"pattern": r"^([a-z]{2,3})?$"})
    voice: str = _text()
    rate: float = _number(1.0, RATE_RANGE)
    volume: float = _number(1.0, VOLUME_RANGE)
    verbosity: Verbosity = "normal"
    console_text: bool = True
    microphone: str = _text()
    loudspeaker: str = _text()
    patience: float = _number(1.0, (0.5, 4.0))
    wake_word: bool = False
    push_to_talk: bool = False
    confirm_moves: bool = False
    ignore_distant: bool = False
    keep_utterances: bool = False
    hints: bool = True
    lean_warning: bool = False
    rest_minutes: int = _number(10, (0, 60))
    rest_close_eyes: bool = True
    rest_look_far: bool = True
    rest_hands: bool = True
    rest_text: str = _text()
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
