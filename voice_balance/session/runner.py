"""A session at work: one thread and one queue, with a voice, a microphone and a data folder."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.dialogue.offer import Home
from voice_balance.dialogue.scene import Scene
from voice_balance.errors import Notice, UserError, trouble
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.rules.refusal import Refusal
from voice_balance.session.announcer import Announcer, Console
from voice_balance.session.channels import Channels
from voice_balance.session.disk import Disk
from voice_balance.session.inbox import Inbox, Job
from voice_balance.session.listening import Listening
from voice_balance.session.lobby import Lobby
from voice_balance.session.session import Session
from voice_balance.session.snapshot import Snapshot
from voice_balance.session.stopwatch import Stopwatch
from voice_balance.session.voice import Voice
from voice_balance.session.wake_lock import WakeLock
from voice_balance.session.welcome import Welcome
from voice_balance.settings import Settings

if TYPE_CHECKING:
    from voice_balance.hearing.listener import Forecast, Heard

TICK_SECONDS, CATCH_UP_SECONDS = 1, 3

Outcome = Future[Snapshot]
"""Done when the request has been carried out. It may hold a UserError or a Refusal."""


class Runner:
    """`open`, `run` and `close` are for the table's own thread. Others read `snapshot`, and `post` jobs.

    A table of a lesson has `own_settings`. What is changed there lasts only for this run, and "quit" pauses.
    """

    def __init__(
        self,
        folder: Path,
        lang: str,
        console: Console,
        channels: Channels,
        own_settings: Settings | None = None,
    ) -> None:
        self.channels, self._is_in_a_lesson = channels, own_settings is not None
        self._inbox: Inbox[Snapshot] = Inbox()
        self._disk = Disk(folder, self.notify, own_settings)
        self.voice = Voice(self.notify, channels)
        self.listening = Listening(self, channels)
        self._announcer = Announcer(console, self.voice)
        language = load_language(lang)
        self.session = Session(language, Home(language), self._disk, self._announcer)
        self.lobby = Lobby(self.session, self._disk)
        self.subscribers: list[Callable[[Snapshot], None]] = []
        self.snapshot = self._look()
        self._wake_lock = WakeLock()
        self._devices: object = None
        self._welcome = Welcome(self.voice, self.notify)
        self._input_ended = False
        self._exit_code: int | None = None

    def open(self, opening: Callable[["Runner"], None], url: str | None) -> None:
        opening(self)
        self._publish()
        self.listening.wait_until_settled()
        self._announcer.release(url, self.session.conversation)
        self._publish()
        self.listening.go.set()
        self.listening_changed()

    def run(self) -> int:
        caught_up, stopwatch = time.monotonic(), Stopwatch()
        while self._exit_code is None and not self.session.has_quit:
            self._inbox.run_next(self._run_job)
            # Telling the time must not cut an answer short.
            if stopwatch.look() >= TICK_SECONDS and not self.voice.is_speaking:
                self.post(partial(self.session.pass_time, stopwatch.take()))
            if time.monotonic() > caught_up + CATCH_UP_SECONDS:
                caught_up = time.monotonic()
                self.post(self._catch_up)
            if self._input_ended and not self.listening.may_hear_more and self._inbox.is_empty:
                break
        self.voice.finish()
        while not self._inbox.is_empty and self._input_ended:
            # A missing loudspeaker shows only once there is something to say.
            self._inbox.run_next(self._run_job)
        return self._exit_code or 0

    def close(self) -> None:
        self.listening.close()
        if unsaved := self._disk.games.close():
            self.session.tell(unsaved)
            self.voice.finish()
        self.voice.close()
        self._wake_lock.close()

    def post(self, job: Job) -> Outcome:
        return self._inbox.post(job)

    def notify(self, notice: Notice) -> None:
        self.post(lambda: self.session.tell(notice))

    def deliver(self, result: "Heard | Forecast") -> Outcome:
        return self.post(lambda: self._hear(result))

    def listening_changed(self) -> None:
        self.post(lambda: None)  # Every job ends by publishing.

    def end_of_input(self) -> None:
        self.post(lambda: setattr(self, "_input_ended", True))

    def rewire(self, channels: Channels) -> Outcome:
        return self.post(lambda: setattr(self, "channels", channels))

    def stop(self, exit_code: int = 0) -> None:
        self.post(lambda: setattr(self, "_exit_code", exit_code))

    def finish_speaking(self) -> None:
        self.voice.finish()

    def _run_job(self, job: Job) -> Snapshot:
        try:
            job()
            if self.session.has_quit and self._is_in_a_lesson:
                self.session.has_quit = False
                self.session.press(Command(Intent.PAUSE))
        except (UserError, Refusal):
            raise  # For the page that asked.
        except Exception:
            logging.getLogger(__name__).exception("A command failed")
            self.session.tell(trouble("cli", "command_failed"))
        finally:
            self._publish()
        self._welcome.offer(self.snapshot, self.listening)
        return self.snapshot

    def _publish(self) -> None:
        before, self.snapshot = self.snapshot, self._look()
        self._follow_devices()
        self._wake_lock.hold(_is_going_on(self.snapshot.scene))
        if self.snapshot != before:
            for subscriber in list(self.subscribers):
                subscriber(self.snapshot)

    def _look(self) -> Snapshot:
        session, now = self.session, self.session.conversation
        return Snapshot(
            now,
            session.revision,
            now.language.code,
            now.scene(),
            session.settings,
            *self._announcer.caption,
            self.listening.state(now),
            self._announcer.speaks,
        )

    def _follow_devices(self) -> None:
        """Listen anew in another language or with another device."""
        now, channels = self.session.conversation, self.channels
        devices = (now.language, now.settings.microphone, now.settings.loudspeaker, channels)
        if devices != self._devices:
            self._devices = devices
            self.listening.close()
            self.voice.rewire(channels)
            self.voice.tune(now)
            self.listening = Listening(self, channels)
            if channels.microphone or channels.recording:
                self.listening.start(now.language.code, self.voice.speaker)

    def _catch_up(self) -> None:
        self._disk.games.catch_up()
        self.lobby.follow_class_list()
        if not self.voice.is_speaking:
            self.lobby.follow_allowances()
        self.session.retune()

    def _hear(self, result: "Heard | Forecast") -> None:
        from voice_balance.hearing.listener import Forecast

        if isinstance(result, Forecast):
            self.voice.prepare(self.session.conversation.hear(result.readings))
            return
        self.session.hear(result)
        if self.session.conversation.reply.say:
            self.listening.stop_talk()


def _is_going_on(scene: Scene) -> bool:
    return scene.kind not in ("home", "offer") and not (scene.game and scene.game.over)
