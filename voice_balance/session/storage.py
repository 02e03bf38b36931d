"""What a session needs kept."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from voice_balance.dialogue.activity import Activity
from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.effects import GameChange
from voice_balance.rules.party import Party
from voice_balance.settings import Settings

if TYPE_CHECKING:
    from voice_balance.hearing.listener import Heard
    from voice_balance.store.pupils import Pupil


class Storage:
    """Keeps nothing, which is what the engine promises. `Disk` keeps it all."""

    def load_settings(self) -> Settings:
        return Settings()

    def keep_settings(self, changes: Mapping[str, object]) -> None:
        """May raise UserError."""

    def pupil(self, pupil_id: str) -> "Pupil | None":
        return None

    def record_of(self, party: Party) -> int:
        """Safe from any thread."""
        return 0

    def habits(self, pupil_id: str) -> str | None:
        """What has been learned of this pupil's way of speaking."""
        return None

    def keep_habits(self, pupil_id: str, text: str) -> None:
        """It never raises."""

    def save(self, change: GameChange, now: Conversation) -> None:
        """When this returns, the change is as safe as it will be. It never raises."""

    def keep_open_fall(self, activity: Activity) -> None:
        """Notes whether the game in play waits to be told who toppled it. It never raises."""

    def keep_utterance(self, heard: "Heard", before: Conversation, after: Conversation) -> None:
        """May raise UserError."""
