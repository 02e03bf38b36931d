"""How a table reaches its room: what it listens to and speaks through, and what it shares with others."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from voice_balance.audio.ports import Sink, Source
from voice_balance.errors import Notify
from voice_balance.session.recognisers import Recognisers
from voice_balance.speaking.renderer import Renderer

if TYPE_CHECKING:
    from voice_balance.audio.playlist import Tap
    from voice_balance.audio.resampling import Samples


class Crosstalk(Protocol):
    """Keeps other tables' words from one listener. Times are on the clock of the sound's source."""

    def note_heard(self, samples: "Samples", rate: int, time: float) -> None:
        """Is shown all that the microphone gives, on the device's thread."""

    def note_played(self, samples: "Samples", rate: int) -> None:
        """Is shown all that the loudspeaker plays, on the device's thread."""

    def note_break(self) -> None:
        """What `keep_own` takes next doesn't continue what it took before."""

    def keep_own(self, samples: "Samples", time: float) -> "Samples":
        """Takes all of the table's sound, which ended at `time`. Gives it in whole frames, one frame late."""

    def is_ours(self, start: float, end: float) -> bool:
        """Whether the words between these two times were said at this table."""


@dataclass(frozen=True)
class Channels:
    """With no `source` or `sink`, the devices are those of the settings.

    `overheard` is shown what is played by a session that doesn't listen, for the sake of those that do.
    """

    microphone: bool = False
    recording: Path | None = None
    voice: bool = False
    source: Callable[[Notify], Source] | None = None
    sink: Callable[[Notify], Sink] | None = None
    crosstalk: Callable[[], Crosstalk] | None = None
    overheard: "Tap | None" = None
    renderer: Renderer | None = None
    recognisers: Recognisers = field(default_factory=Recognisers)
