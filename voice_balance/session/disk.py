"""A session's storage in the user's data folder."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.dialogue.activity import Activity
from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.effects import ChangeParty, GameChange, PutAside, Record, StartGame
from voice_balance.dialogue.protocol import reply_report
from voice_balance.dialogue.scene import Scene
from voice_balance.errors import Notify
from voice_balance.game.activity import GameActivity
from voice_balance.rules.actions import Cause
from voice_balance.rules.party import LastPlayers, Party
from voice_balance.session.storage import Storage
from voice_balance.settings import Settings
from voice_balance.store import database
from voice_balance.store.errors import StoreError
from voice_balance.store.games import GameStore
from voice_balance.store.loose_files import UTTERANCES
from voice_balance.store.saved import SavedGame
from voice_balance.store.settings import change_settings, load_settings
from voice_balance.store.spoken_names import spoken_names

if TYPE_CHECKING:
    from voice_balance.hearing.listener import Heard
    from voice_balance.store.pupils import Pupil


class Disk(Storage):
    """`game_id` is that of the game in play. A change that can't be written is told of, and waits.

    A table of a lesson has `own_settings`, and is offered nobody else's games or names.
    """

    def __init__(self, folder: Path, notify: Notify, own_settings: Settings | None = None) -> None:
        self._folder, self._notify, self._own_settings = folder, notify, own_settings
        self.games = GameStore(folder, notify)
        self.game_id: str | None = None
        self._open_falls: dict[str, Cause | None] = {}

    def load_settings(self) -> Settings:
        if self._own_settings:
            return self._own_settings
        settings, error = load_settings(self._folder)
        if error:
            self._notify(error.notice)
        return settings

    def keep_settings(self, changes: Mapping[str, object]) -> None:
        if not self._own_settings:
            change_settings(self._folder, changes)

    def pupil(self, pupil_id: str) -> "Pupil | None":
        return self.games.pupil(pupil_id)

    def record_of(self, party: Party) -> int:
        return self.games.record_of(party)

    def unfinished(self) -> SavedGame | None:
        return None if self._own_settings else self.games.unfinished()

    def last_players(self) -> LastPlayers | None:
        return None if self._own_settings else self.games.last_players()

    def spoken_names(self, class_id: str | None = None) -> tuple[str, ...]:
        if self._own_settings and not class_id:
            return ()
        with suppress(StoreError), database.reading(self._folder) as db:
            return spoken_names(db, class_id)
        return ()

    def party_today(self, scene: Scene) -> Party:
        """The teacher may have erased or renamed one of them, or said who one is."""
        party = scene.naming.party
        if scene.kind == "game" and self.game_id:
            return self.games.load(self.game_id).party.for_players(len(party.people))
        return self.games.as_enrolled(party)

    def is_outdated(self, scene: Scene) -> bool:
        return self.party_today(scene).names != scene.naming.party.names

    def habits(self, pupil_id: str) -> str | None:
        return self.games.habits(pupil_id)

    def keep_habits(self, pupil_id: str, text: str) -> None:
        self.games.keep_habits(pupil_id, text)

    def save(self, change: GameChange, now: Conversation) -> None:
        match change, self.game_id:
            case StartGame(setup, party, class_id), _:
                if self._own_settings:  # Whoever is named next, it is still that class's lesson.
                    class_id = class_id or self.games.last_class
                self.game_id = self.games.create(now.language.code, setup, party, class_id)
            case Record(entry, over), str(game_id):
                self.games.append(game_id, entry, now.source, over)
            case ChangeParty(party), str(game_id):
                self.games.set_party(game_id, party)
            case PutAside(), str(game_id):
                self.games.put_aside(game_id)
                self.game_id = None

    def open_fall(self, game_id: str) -> Cause | None:
        self._open_falls[game_id] = self.games.open_fall(game_id)
        return self._open_falls[game_id]

    def keep_open_fall(self, activity: Activity) -> None:
        if self.game_id and isinstance(activity, GameActivity):
            cause = activity.open_fall.cause if activity.open_fall else None
            if cause != self._open_falls.get(self.game_id):
                self._open_falls[self.game_id] = cause
                self.games.keep_open_fall(self.game_id, cause)

    def keep_utterance(self, heard: "Heard", before: Conversation, after: Conversation) -> None:
        from voice_balance.hearing.evidence import Evidence
        from voice_balance.session.situation import describe

        if self.is_outdated(after.scene()):
            return  # Someone has just been erased, and the table has yet to notice.
        report = reply_report(heard.text, after.reply, after.scene())
        Evidence(self._folder / UTTERANCES).keep(heard, describe(before), report)
