"""The way from one activity to the next: starting a game, going on with one, and going home."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol, Self, runtime_checkable

from voice_balance.dialogue.activity import Activity
from voice_balance.dialogue.effects import Call, StartGame
from voice_balance.dialogue.offer import Home, Offer
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import Language, load_language
from voice_balance.language.texts import languages
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.history import History
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Setup, Terms
from voice_balance.session.disk import Disk
from voice_balance.session.session import Session
from voice_balance.store.saved import SavedGame


@runtime_checkable
class GameInPlay(Activity, Protocol):
    def in_language(self, language: Language) -> Self: ...

    def with_party(self, party: Party) -> Self: ...


@runtime_checkable
class GuidedSetUp(Activity, Protocol):
    """A set-up whose game must stay guided, however it is started."""

    @property
    def class_id(self) -> str | None: ...

    def at_table(self, table: GameActivity) -> Activity: ...


class Lobby:
    def __init__(self, session: Session, disk: Disk) -> None:
        self._session, self._disk, self._store = session, disk, disk.games
        self._backup_declined = False
        # Whole, and not read again from the disk, so that an open question outlasts a lesson.
        self._left_game: GameInPlay | None = None
        self._offered: SavedGame | None = None
        self._allowed: set[tuple[str | None, str]] = set()

    @property
    def game_id(self) -> str | None:
        return self._disk.game_id

    def start(self, setup: Setup, party: Party, class_id: str | None = None) -> None:
        setup = replace(setup, record=self._disk.record_of(party)) if setup.is_alone else setup
        now, table = self._session.conversation, self._table(History(setup), party, class_id)
        guide = now.activity if isinstance(now.activity, GuidedSetUp) else None
        self._disk.save(StartGame(setup, party, class_id or (guide.class_id if guide else None)), now)
        self._session.begin(guide.at_table(table) if guide else table)

    def resume(self, game_id: str, in_its_language: bool = False) -> None:
        game = self._store.resume(game_id)
        at_hand = self._game_at_hand() if game_id == self._disk.game_id else None
        self._disk.game_id = game_id
        if in_its_language and game.lang in languages():
            self._session.speak(load_language(game.lang))
        table = at_hand or self._as_it_was_left(game)
        self._session.begin(table.in_language(self._language))

    def turn_to(self, activity: Activity) -> None:
        """A lesson or a drill. A game in play stays saved."""
        self._left_game = self._game_at_hand()
        self._session.begin(activity)

    def last_open(self) -> str | None:
        """The latest game, if it is not over."""
        game = self._store.latest()
        return game.id if game and not game.history().game.over else None

    def play(self, terms: Terms | None = None) -> None:
        """Turn to the game in play, or to an offer to go on, or to the set-up. `terms` need no asking."""
        now, game_id = self._session.conversation, self._disk.game_id
        if now.scene().kind in ("game", "setup"):
            self._session.begin(now.activity)
        elif game_id and game_id == self.last_open():
            self.resume(game_id)
        else:
            offer = self._backup_offer(partial(self.play, terms)) or self._game_offer(terms)
            self._session.begin(offer or self._set_up(terms))

    def go_home(self) -> None:
        home = Home(self._language, Call(self.play))
        game = self._offered = self._disk.unfinished()
        if game:
            home = replace(home, waiting=self._players(game), on_resume=Call(partial(self.resume, game.id)))
        self.turn_to(self._backup_offer(self.go_home) or home)

    def follow_language(self) -> None:
        """Go on in the session's language. A lesson is made for one language, so it gives way to home."""
        now = self._session.conversation
        if now.scene().naming.language is now.language:
            return
        if isinstance(now.activity, GameInPlay):
            self._session.begin(now.activity.in_language(now.language))
        elif now.scene().kind in ("setup", "offer"):
            self._session.begin(self._game_offer(None) or self._set_up(None))
        else:
            self.go_home()

    def follow_class_list(self) -> None:
        """A pupil may be erased or renamed meanwhile. Then nothing that holds the old name is kept."""
        if self._left_game and self._disk.is_outdated(self._left_game.scene()):
            self._left_game = None
        now = self._session.conversation
        if not (isinstance(now.activity, GameInPlay) and self._disk.game_id):
            if self._disk.is_outdated(now.scene()) or self._offer_is_outdated(now.activity):
                self.go_home()
            return
        was, today = now.scene().naming.party, self._disk.party_today(now.scene())
        if today.names != was.names:
            self._session.begin(self._as_it_was_left(self._store.load(self._disk.game_id)))
        elif today != was:
            # A newcomer has turned out to be a pupil, which is no news at the table.
            self._session.conversation = replace(now, activity=now.activity.with_party(today))

    def follow_allowances(self) -> None:
        """A pupil who joined, or was entered by name, gets theirs too. Once, so that it can be undone."""
        now = self._session.conversation
        table, game = now.activity, now.scene().game
        if not (isinstance(table, GameActivity) and game) or game.over or now.open_question() or now.paused:
            return
        for player in game.still_in:
            pupil = now.scene().naming.party.people[player].pupil
            is_open = (self.game_id, pupil) not in self._allowed and game.setup.settled(player) is None
            if pupil and is_open and (allowance := self._store.allowance(pupil)):
                self._allowed.add((self.game_id, pupil))
                self._session.impose(table.allow(player, allowance, now.context("page")))
                return

    def let_go(self, game_id: str) -> None:
        """So that it can be deleted."""
        if game_id == self._disk.game_id:
            self.hand_over()

    def hand_over(self) -> None:
        """Leave the game in play, so that another session can take it up."""
        self._store.release()
        self._disk.game_id = self._left_game = self._offered = None
        self._session.begin_silently(Home(self._language, Call(self.play)))

    def _table(self, history: History, party: Party, class_id: str | None) -> GameActivity:
        pupils = self._disk.spoken_names(class_id) if class_id else ()
        return GameActivity(self._language, history, party, pupils=pupils)

    def _as_it_was_left(self, game: SavedGame) -> GameActivity:
        table, cause = self._table(game.history(), game.party, game.class_id), self._disk.open_fall(game.id)
        return table.with_open_fall(cause) if cause else table

    def _offer_is_outdated(self, activity: Activity) -> bool:
        game = self._offered
        if game is None or not isinstance(activity, Home | Offer):
            return False
        today = self._store.heading(game.id)
        return today is None or today.party.names != game.party.names

    @property
    def _language(self) -> Language:
        return self._session.conversation.language

    def _game_at_hand(self) -> GameInPlay | None:
        activity = self._session.conversation.activity
        return activity if isinstance(activity, GameInPlay) else self._left_game

    def _players(self, game: SavedGame) -> tuple[str, ...]:
        return tuple(Naming(self._language, game.party, game.history().game.setup).players)

    def _backup_offer(self, then: Callable[[], None]) -> Offer | None:
        backup = self._store.offered_backup
        if backup is None or self._backup_declined:
            return None

        def answer(restore: bool) -> None:
            self._backup_declined = True
            if restore:
                self._store.restore_backup()
            then()

        from babel.dates import format_date

        date = format_date(backup.made.astimezone(), "d MMMM", self._language.code)
        text = self._language.say("offer_backup", date=date)
        return Offer(self._language, text, Call(partial(answer, True)), Call(partial(answer, False)))

    def _game_offer(self, terms: Terms | None) -> Offer | None:
        game = self._offered = self._disk.unfinished()
        if game is None:
            return None

        def decline() -> None:
            self._store.put_aside(game.id)
            self._session.begin(self._set_up(terms))

        text = self._language.say("offer_game", players=self._players(game))
        return Offer(self._language, text, Call(partial(self.resume, game.id)), Call(decline))

    def _set_up(self, terms: Terms | None) -> Preparation:
        players, pupils = self._disk.last_players(), self._disk.spoken_names()
        usual = Preparation(
            self._language, GameActivity, self._session.settings.terms, players, pupils=pupils
        )
        return replace(usual, terms=terms, length_agreed=True) if terms else usual
