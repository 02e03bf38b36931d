"""A table's listening: loads the model off the table's thread, then follows a microphone or file."""

import logging
import threading
import time
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from voice_balance.dialogue.conversation import Conversation
from voice_balance.errors import Notice, UserError, trouble
from voice_balance.language.heard import Expectation
from voice_balance.session.channels import Channels, Crosstalk
from voice_balance.session.snapshot import MicrophoneState, Snapshot
from voice_balance.settings import Settings
from voice_balance.speaking.speaker import Speaker

if TYPE_CHECKING:
    from voice_balance.hearing.listener import Forecast, Heard, Listener
    from voice_balance.hearing.transcription.recogniser import Recogniser
    from voice_balance.session.microphone_feed import MicrophoneFeed

# After the talk key, a command must begin and end within this time.
TALK_SECONDS = 10
MOST_SECONDS_TO_START = 30
MOST_SECONDS_TO_HANDLE = 5


class Recipient(Protocol):
    """Whoever the sound is for. Each method is safe to call from any thread."""

    snapshot: Snapshot

    def deliver(self, result: "Heard | Forecast") -> Future[Any]: ...

    def notify(self, notice: Notice) -> None: ...

    def listening_changed(self) -> None: ...

    def stop(self, exit_code: int) -> None: ...

    def finish_speaking(self) -> None: ...


class Listening:
    """Until `start` is called it hears nothing, which is how a keyboard game leaves it."""

    def __init__(self, recipient: Recipient, channels: Channels) -> None:
        self._channels = channels
        self.is_listening = False
        self.may_hear_more = False
        """Whether there may be more to hear once the keyboard's input has ended."""
        self._recipient = recipient
        self._recogniser: Recogniser | None = None
        self._feed: MicrophoneFeed | None = None
        self._talk_ends = 0.0
        self._opening = threading.Lock()
        self._settled, self._closed = threading.Event(), threading.Event()
        self.go = threading.Event()
        """Set once the opening words are out: a recording must not be answered before them."""

    def start(self, lang: str, speaker: Speaker | None) -> None:
        self.may_hear_more = True
        threading.Thread(target=self._run, args=(lang, speaker), name="hearing", daemon=True).start()

    def wait_until_settled(self) -> None:
        """Until it listens, has failed, or has a download before it."""
        deadline = time.monotonic() + MOST_SECONDS_TO_START
        while self.may_hear_more and not self._settled.is_set() and time.monotonic() < deadline:
            self._settled.wait(0.1)  # Short waits let Ctrl-C through on Windows.

    def state(self, now: Conversation) -> MicrophoneState:
        if not self.is_listening:
            return "off"
        return "paused" if now.paused else "listening" if self._is_wanted(now.settings) else "waiting"

    def cannot_hear(self, name: str) -> bool:
        return self._recogniser is not None and not self._recogniser.knows(name)

    def talk(self, settings: Settings) -> None:
        self._talk_ends = time.monotonic() + TALK_SECONDS * settings.patience

    def stop_talk(self) -> None:
        self._talk_ends = 0.0

    def close(self) -> None:
        with self._opening:
            self._closed.set()
        if self._feed:
            self._feed.close()

    def _is_wanted(self, settings: Settings) -> bool:
        return not settings.push_to_talk or time.monotonic() <= self._talk_ends

    def _run(self, lang: str, speaker: Speaker | None) -> None:
        failed, recording = True, self._channels.recording
        try:
            listener = self._load(lang)
            if recording:
                self._follow_recording(listener, recording)
            else:
                self._open_microphone(listener, speaker)
            failed = False
        except UserError as error:
            self._recipient.notify(error.notice)
        except Exception:
            logging.getLogger(__name__).exception("Hearing could not start")
            self._recipient.notify(trouble("cli", "no_hearing"))
        if failed and not recording:
            self._recipient.notify(trouble("cli", "keyboard_only"))
            self._give_up_waiting()
        if recording:
            self._settled.set()
            self._recipient.stop(int(failed))

    def _load(self, lang: str) -> "Listener":
        from voice_balance.hearing.listener import Listener
        from voice_balance.hearing.warming import warming_up

        recognisers, notify = self._channels.recognisers, self._recipient.notify
        with warming_up(self._expectation().grammar, lang):
            self._recogniser = recognisers.get(lang, notify, self._settled.set)
        listener = Listener(self._recogniser, self._expectation)
        recognisers.add_second(notify)
        return listener

    def _expectation(self) -> Expectation:
        return self._recipient.snapshot.conversation.expectation()

    def _follow_recording(self, listener: "Listener", recording: Path) -> None:
        from voice_balance.hearing.files import utterances

        self._channels.recognisers.wait_for_second()
        self._on_state(True)
        self.go.wait()
        crosstalk = self._crosstalk()
        alter = crosstalk.keep_own if crosstalk else lambda samples, time: samples
        for heard in utterances(listener, recording, alter):
            if self._closed.is_set():
                return
            if not crosstalk or crosstalk.is_ours(heard.start, heard.end):
                self._recipient.finish_speaking()
                wait([self._recipient.deliver(heard)])

    def _open_microphone(self, listener: "Listener", speaker: Speaker | None) -> None:
        from voice_balance.session.microphone_feed import MicrophoneFeed

        source, crosstalk = self._channels.source, self._crosstalk()
        device = source(self._notify) if source else self._recipient.snapshot.settings.microphone
        feed = MicrophoneFeed(
            listener, speaker, self._deliver, self._notify, self._on_state, device, crosstalk
        )
        feed.is_gate_open = lambda: self._is_wanted(self._recipient.snapshot.settings)
        with self._opening:
            if not self._closed.is_set():
                self._feed = feed
                feed.start()
        if not isinstance(device, str) and device.is_lost:
            self._settled.set()  # A tablet may take any time to come.

    def _crosstalk(self) -> Crosstalk | None:
        return self._channels.crosstalk() if self._channels.crosstalk else None

    def _deliver(self, result: "Heard | Forecast") -> None:
        # The next utterance must be heard in the light of this one.
        wait([self._recipient.deliver(result)], MOST_SECONDS_TO_HANDLE)

    def _notify(self, notice: Notice) -> None:
        self._recipient.notify(notice)
        if not self._settled.is_set():
            self._give_up_waiting()

    def _on_state(self, is_listening: bool) -> None:
        self.is_listening = is_listening
        self.may_hear_more |= is_listening
        self._settled.set()
        self._recipient.listening_changed()

    def _give_up_waiting(self) -> None:
        self.may_hear_more = False
        self._settled.set()
