"""A running table as the keyboard and the pages use it: each request joins the table's queue."""

from collections.abc import Callable, Mapping

from voice_balance.dialogue.activity import Activity, Source
from voice_balance.errors import Notice
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import Language
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Setup
from voice_balance.session.runner import Outcome, Runner
from voice_balance.session.session import Permit
from voice_balance.session.snapshot import Snapshot


class RemoteControl:
    """Every method is safe to call from any thread, and returns at once.

    `seen` is the revision of the snapshot that a page was showing. If the table has moved on since, a
    command that would change anything is refused. `permit` is asked on the table's thread, when the
    command's turn has come.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner, self._post = runner, runner.post
        self._session, self._lobby = runner.session, runner.lobby

    def snapshot(self) -> Snapshot:
        return self._runner.snapshot

    def subscribe(self, on_change: Callable[[Snapshot], None]) -> Callable[[], None]:
        """Returns how to unsubscribe. `on_change` runs on the table's thread, so it must not wait."""
        self._runner.subscribers.append(on_change)
        return lambda: self._runner.subscribers.remove(on_change)

    def ping(self) -> Outcome:
        """Done as soon as the table's thread is free, which shows that it is alive."""
        return self._post(lambda: None)

    def type(
        self, text: str, source: Source = "page", seen: int | None = None, permit: Permit | None = None
    ) -> Outcome:
        return self._post(lambda: self._session.type(text, source, seen, permit))

    def press(self, command: Command, seen: int | None = None, permit: Permit | None = None) -> Outcome:
        return self._post(lambda: self._session.press(command, seen, permit))

    def begin(self, make: Callable[[Language], Activity]) -> Outcome:
        """Turn to a lesson or drill. A game in play stays saved."""
        return self._post(lambda: self._lobby.turn_to(make(self._session.conversation.language)))

    def play(self) -> Outcome:
        """Turn to the game: the one in play, or the offer to go on with a saved one, or the set-up."""
        return self._post(self._lobby.play)

    def go_home(self) -> Outcome:
        return self._post(self._lobby.go_home)

    def start_game(self, setup: Setup, party: Party, class_id: str | None = None) -> Outcome:
        return self._post(lambda: self._lobby.start(setup, party, class_id))

    def let_go(self, game_id: str) -> Outcome:
        """Go home, if this is the game in play."""
        return self._post(lambda: self._lobby.let_go(game_id))

    def read_aloud(self, text: str) -> Outcome:
        return self._post(lambda: self._session.read_aloud(text))

    def read_out(self, text: str) -> None:
        """Unlike the rest, it returns only when the text has been said."""
        self.read_aloud(text).result()
        self._runner.finish_speaking()

    def tell(self, notice: Notice) -> Outcome:
        return self._post(lambda: self._session.tell(notice))

    def change_settings(self, changes: Mapping[str, object]) -> Outcome:
        """Values may be text, as a form sends them. "lang" changes the language."""

        def change() -> None:
            self._session.change_settings(changes)
            self._lobby.follow_language()

        return self._post(change)

    def hush(self, urgent: bool = False) -> None:
        self._runner.voice.hush(urgent)

    def talk(self) -> Outcome:
        """The talk key: listen for one command."""
        return self._post(self._open_for_talk)

    def forward(self) -> Outcome:
        """A clicker's main button: the next step, or else the talk key, or the one key of a game."""

        def otherwise() -> None:
            now = self._session.conversation
            is_the_one_key = now.scene().kind == "game" and not now.settings.push_to_talk
            return self._press(Intent.NEXT) if is_the_one_key else self._open_for_talk()

        return self._press_offered((Intent.NEXT, Intent.MORE), otherwise)

    def back(self) -> Outcome:
        return self._press_offered((Intent.BACK,), otherwise=lambda: self._press(Intent.REPEAT))

    def toggle_pause(self) -> Outcome:
        def toggle() -> None:
            self._press(Intent.LISTEN if self._session.conversation.paused else Intent.PAUSE)

        return self._press_offered((Intent.WAIT, Intent.RESUME), otherwise=toggle)

    def _open_for_talk(self) -> None:
        self._runner.listening.talk(self._session.conversation.settings)

    def _press(self, intent: Intent) -> None:
        self._session.press(Command(intent))

    def _press_offered(self, intents: tuple[Intent, ...], otherwise: Callable[[], None]) -> Outcome:
        def press() -> None:
            intent = next(filter(self._session.conversation.offers, intents), None)
            return self._press(intent) if intent else otherwise()

        return self._post(press)
