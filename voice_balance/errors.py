"""What the user is told from outside the conversation: a notice, or the error that carries one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


class Tone(Enum):
    TROUBLE = auto()
    """Something is wrong. It is said at once, and heard out."""
    NEWS = auto()
    """Advice, progress or the end of a trouble. It waits its turn, and may be talked over."""


@dataclass(frozen=True)
class Notice:
    """Names a sentence of a text catalogue, so that it can be told in the user's language."""

    tone: Tone
    area: str
    key: str
    values: Mapping[str, object] = field(default_factory=dict)


Notify = Callable[[Notice], None]


def trouble(area: str, key: str, /, **values: object) -> Notice:
    return Notice(Tone.TROUBLE, area, key, values)


def news(area: str, key: str, /, **values: object) -> Notice:
    return Notice(Tone.NEWS, area, key, values)


class UserError(Exception):
    """The one kind of error that is meant for the user."""

    def __init__(self, area: str, key: str, /, **values: object) -> None:
        super().__init__(area, key)
        self.area, self.key, self.values = area, key, values

    @property
    def notice(self) -> Notice:
        return trouble(self.area, self.key, **self.values)
