"""Where a lesson is held: all that the servers of its tables and tablets know of the computer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from starlette.types import ASGIApp

from voice_balance.classroom.classroom import Classroom
from voice_balance.language.texts import texts
from voice_balance.web.requests.guards import Guards, loopback_origins
from voice_balance.web.requests.locked import Locked
from voice_balance.web.requests.page_key import PageKey


@dataclass(frozen=True)
class Venue:
    """`origin` is that of the computer's own site."""

    classroom: Classroom
    folder: Path
    lang: Callable[[], str]
    origin: str
    key: PageKey

    def refusal(self, key: str) -> str:
        """The guards' words."""
        return texts(self.lang(), "display")(key)

    def guarded(self, app: ASGIApp, port: int) -> ASGIApp:
        """For a site on loopback."""
        return Guards(Locked(app, self.key, self.refusal), loopback_origins(port), self.refusal)
