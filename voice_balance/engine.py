"""The game for other programs: words or sound in, an answer out. No device, no port, nothing saved."""

import copy
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voice_balance.dialogue.activity import Activity, Reply
from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.protocol import event_reports, state_report
from voice_balance.errors import Notice, UserError
from voice_balance.game.activity import GameActivity
from voice_balance.game.players import entrant, seat_players
from voice_balance.game.setup.preparation import Preparation
from voice_balance.language.language import load_language
from voice_balance.language.texts import explain
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import refusal_words, sentences
from voice_balance.rules.history import History
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.scoring import Edition
from voice_balance.rules.setup import MAX_PLAYERS, Finish, Mode, Terms
from voice_balance.session.recognisers import installed_recogniser
from voice_balance.session.session import Session
from voice_balance.session.storage import Storage

if TYPE_CHECKING:
    from voice_balance.hearing.listener import Listener


class EngineError(Exception):
    """A bad request. The message, in the engine's language, names the cause. Nothing has changed."""


@dataclass(frozen=True)
class Player:
    """With no `name`, a player is called by their colour. `colours` may be in any language."""

    name: str | None
    colours: Sequence[str]


@dataclass(frozen=True)
class Answer:
    heard: str
    events: Sequence[Mapping[str, Any]]
    say: str
    state: Mapping[str, Any]


class _Replies:
    """The engine's output: what has been said since the last request."""

    def __init__(self) -> None:
        self._events: list[dict[str, object]] = []
        self._said = ""

    def announce(self, heard: str, reply: Reply, now: Conversation) -> None:
        self._events += event_reports(now.scene().naming, reply.events)
        self._said = sentences(self._said, reply.say)

    def tell(self, notice: Notice, now: Conversation) -> None:
        """With no device and no disk, nothing comes from outside the conversation."""

    def hush(self) -> None:
        """It has no voice."""

    def take(self) -> tuple[list[dict[str, object]], str]:
        taken, self._events, self._said = (self._events, self._said), [], ""
        return taken


class Engine:
    """One table, for one thread. Until `new` is called, it sets a game up in conversation."""

    def __init__(self, lang: str = "en") -> None:
        self._lang = lang
        with self._explaining():
            self._language = load_language(lang)
        self._replies = _Replies()
        self._session = self._session_of(Preparation(self._language, GameActivity))
        self._listener: Listener | None = None

    def new(
        self,
        players: Sequence[Player],
        *,
        target: int = 100,
        rounds: int | None = None,
        mode: Mode = "scored",
        finish: Finish = "lap",
        edition: Edition = "russian",
        pieces: int = 12,
        strict: bool = False,
        keep_everyone_in: bool = False,
        minutes: int | None = None,
    ) -> Answer:
        """Start afresh, forgetting all that was heard. The first player starts."""
        language = self._language
        with self._explaining():
            terms = Terms(
                target, rounds, mode, finish, edition, pieces, strict, keep_everyone_in, minutes=minutes
            )
            entrants = [entrant(language, one.name, one.colours) for one in players[: MAX_PLAYERS + 1]]
            setup, party = seat_players(language, entrants, terms)
        table = GameActivity(language, History(setup), party)
        self._session = self._session_of(table)
        # So that another game keeps these rules.
        self._session.change_settings(
            {"finish": finish, "edition": edition, "pieces": pieces, "strict": strict}
        )
        self._forget_sound()
        self._session.begin(table)
        table.grammar().prepare()
        return self._answer("")

    def text(self, words: str) -> Answer:
        """Typed words."""
        self._pass_time()
        self._session.type(words)
        return self._answer(words)

    def audio(self, path: str | os.PathLike[str]) -> Answer:
        """A recording, through the path that the microphone takes. It may hold several commands."""
        from voice_balance.hearing.files import utterances

        self._pass_time()
        before, heard = copy.copy(self._session), []
        with self._explaining():
            try:
                for utterance in utterances(self._listening(), Path(path)):
                    heard.append(utterance.text)
                    self._session.hear(utterance)
            except UserError:
                # A file may break off halfway, and a bad request must change nothing.
                self._session = before
                self._replies.take()
                self._forget_sound()
                raise
        return self._answer(" | ".join(heard))

    def _session_of(self, activity: Activity) -> Session:
        self._asked_at = time.monotonic()
        return Session(self._language, activity, Storage(), self._replies)

    def _pass_time(self) -> None:
        """It has no thread, so a timed game learns of the time with each request."""
        before, self._asked_at = self._asked_at, time.monotonic()
        if self._session.conversation.scene().seconds_left is not None:
            self._session.pass_time(self._asked_at - before)

    def _listening(self) -> "Listener":
        from voice_balance.hearing.listener import Listener

        if self._listener is None:
            recogniser = installed_recogniser(self._lang)
            self._listener = Listener(recogniser, lambda: self._session.conversation.expectation())
        return self._listener

    def _forget_sound(self) -> None:
        if self._listener:
            self._listener.reset()

    def _answer(self, heard: str) -> Answer:
        events, say = self._replies.take()
        return Answer(heard, events, say, state_report(self._session.conversation.scene()))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            raise EngineError(explain(error, self._lang)) from error
        except Refusal as refusal:
            raise EngineError(refusal_words(Naming(self._language), refusal)) from refusal
