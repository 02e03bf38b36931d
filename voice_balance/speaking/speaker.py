"""Says things aloud: what is new replaces what is stale, and what is urgent is never dropped."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from voice_balance.audio.ports import Sink
from voice_balance.errors import Notice, Notify, news, trouble
from voice_balance.settings import Settings
from voice_balance.speaking.manner import Manner
from voice_balance.speaking.phrases import phrases
from voice_balance.speaking.renderer import Renderer

if TYPE_CHECKING:
    from voice_balance.audio.playlist import Playlist, Tap
    from voice_balance.audio.resampling import Samples

# A long text is rendered only this far ahead: it may be talked over.
AHEAD_SECONDS = 5.0
# While there is no loudspeaker, announcements wait this long for one.
STALE_SECONDS, URGENT_STALE_SECONDS = 5.0, 60.0
TICK_SECONDS = 0.1
MOST_EXPECTED = 64

log = logging.getLogger(__name__)


class _Phrase(NamedTuple):
    text: str
    lang: str


@dataclass(eq=False)
class _Announcement:
    unplayed: deque[_Phrase]
    cue: str | None
    urgent: bool
    made: float = field(default_factory=time.monotonic)

    def is_stale(self) -> bool:
        return time.monotonic() - self.made > (URGENT_STALE_SECONDS if self.urgent else STALE_SECONDS)


class Speaker:
    """Safe to use from any thread. No method but `wait` and `close` waits for a voice or a device."""

    def __init__(
        self,
        lang: str,
        settings: Settings,
        notify: Notify,
        sink: Sink | None = None,
        renderer: Renderer | None = None,
    ) -> None:
        """With no `sink`, it speaks through the loudspeaker of the settings."""
        self._lang, self.settings, self._sink = lang, settings, sink
        self._renderer, self._owns_renderer = renderer or Renderer(), renderer is None
        self.tap: Tap | None = None
        """Is handed all that is played, for the echo canceller."""
        self._notify = notify
        self._changed = threading.Condition()
        self._announcements: list[_Announcement] = []
        self._forecast: deque[_Phrase] = deque()
        self._expected: deque[_Phrase] = deque(maxlen=MOST_EXPECTED)
        self._warming: deque[_Phrase] = deque()
        self._warmed_for = self._manner(lang)
        self._playlist: Playlist | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def say(
        self, text: str, cue: str | None = None, urgent: bool = False, queue: bool = False, lang: str = ""
    ) -> None:
        """Say `text` after the sound `cue`, instead of what is being said or, with `queue`, after it.

        `lang` is its language, if that is not the speaker's own.
        """
        with self._changed:
            if self._is_closed:
                return
            if not queue:
                self.hush()
            self._announcements.append(_Announcement(deque(self._phrases(text, lang)), cue, urgent))
            self._hand_over()
            self._changed.notify_all()

    def prepare(self, text: str, lang: str = "") -> None:
        """Render `text`, which is likely to be said in a moment."""
        with self._changed:
            self._forecast = deque(self._phrases(text, lang))
            self._changed.notify_all()

    def expect(self, texts: Iterable[str]) -> None:
        """Render the openings of `texts` when there is nothing else to do, so that they start at once."""
        with self._changed:
            openings = (phrase for text in texts for phrase in self._phrases(text)[:1])
            self._expected.extend(phrase for phrase in openings if phrase not in self._expected)
            self._warming = self._expected.copy()
            self._changed.notify_all()

    def hush(self, urgent: bool = False) -> None:
        """Stop speaking. An urgent announcement goes on, unless `urgent` asks for it to stop too."""
        with self._changed:
            self._drop(lambda announcement: urgent or not announcement.urgent)

    @property
    def busy(self) -> bool:
        """Whether something is sounding or about to."""
        with self._changed:
            sink, playlist = self._sink, self._playlist
            if self._is_closed or (sink and sink.is_lost):
                return False
            is_sounding = bool(sink and playlist and not playlist.has_ended(sink.latency))
            return is_sounding or any(announcement.unplayed for announcement in self._announcements)

    def wait(self, timeout: float) -> bool:
        """Wait until all has been said; False if `timeout` seconds were not enough."""
        deadline = time.monotonic() + timeout
        while self.busy:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
        return True

    def close(self) -> None:
        with self._changed:
            self.hush(urgent=True)
            self._is_closed = True
            self._changed.notify_all()
        if self._sink:
            self._sink.close()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        try:
            self._speak()
        except Exception:
            log.exception("Speech has stopped")
            self._is_closed = True
            self._notify(trouble("sound", "no_voice"))

    def _speak(self) -> None:
        # Imported here, on the speaker's thread, so that the keyboard prompt doesn't wait for numpy.
        from voice_balance.audio.loudspeaker import Loudspeaker
        from voice_balance.audio.playlist import Playlist
        from voice_balance.speaking.clips import RATE

        sink = self._sink = self._sink or Loudspeaker(self.settings.loudspeaker, self._notify)
        self._playlist = Playlist(RATE, self._played)
        with ExitStack() as stack:
            if self._owns_renderer:
                stack.callback(self._renderer.close)
            stack.callback(sink.close)
            sink.start(self._playlist)
            self._renderer.load(self._lang)
            while phrase := self._await_phrase(sink):
                notify = self._notify if phrase.lang == self._lang else self._notify_of_other_language
                self._renderer.render(
                    phrase.text, self._manner(phrase.lang), notify, is_due=bool(self._announcements)
                )

    def _notify_of_other_language(self, notice: Notice) -> None:
        """The usual words would name the wrong language as the one with no voice."""
        self._notify(news("sound", "embedded_voice_for_text") if notice.key == "embedded_voice" else notice)

    def _played(self, sound: "Samples", rate: int) -> None:
        if tap := self.tap:
            tap(sound, rate)

    def _phrases(self, text: str, lang: str = "") -> list[_Phrase]:
        return [_Phrase(phrase, lang or self._lang) for phrase in phrases(text)]

    def _manner(self, lang: str) -> Manner:
        return Manner.of(lang, self._lang, self.settings)

    def _cached(self, phrase: _Phrase) -> "Samples | None":
        return self._renderer.cached(phrase.text, self._manner(phrase.lang))

    def _await_phrase(self, sink: Sink) -> _Phrase | None:
        """The next phrase to render; None once closed."""
        with self._changed:
            while not self._is_closed:
                if sink.is_lost:
                    self._drop(_Announcement.is_stale)
                elif phrase := self._hand_over() or self._next_ahead():
                    return phrase
                self._changed.wait(TICK_SECONDS if self._announcements else 10 * TICK_SECONDS)
        return None

    def _next_ahead(self) -> _Phrase | None:
        if self._warmed_for != (manner := self._manner(self._lang)):
            self._warmed_for, self._warming = manner, self._expected.copy()
        for waiting in (self._forecast, self._warming):
            while waiting:
                if self._cached(phrase := waiting.popleft()) is None:
                    return phrase
        return None

    def _hand_over(self) -> _Phrase | None:
        """Play all that is rendered and due; return the phrase that holds up the rest."""
        playlist = self._playlist
        if playlist is None:
            return None
        self._drop(lambda each: not (each.unplayed or each.cue or playlist.holds(each)))
        for announcement in self._announcements:
            while announcement.unplayed:
                if playlist.seconds_waiting() > AHEAD_SECONDS:
                    return None
                sound = self._cached(announcement.unplayed[0])
                if sound is None:
                    return announcement.unplayed[0]
                # The cue waits for its first words: a beep followed by silence is no answer.
                self._play_cue(announcement, playlist)
                playlist.play(sound * self.settings.volume, announcement)
                announcement.unplayed.popleft()
            self._play_cue(announcement, playlist)
        return None

    def _play_cue(self, announcement: _Announcement, playlist: "Playlist") -> None:
        from voice_balance.speaking.clips import cue_sound

        if cue := announcement.cue:
            announcement.cue = None
            playlist.play(cue_sound(cue) * self.settings.volume, announcement)

    def _drop(self, is_unwanted: Callable[[_Announcement], bool]) -> None:
        for announcement in list(filter(is_unwanted, self._announcements)):
            self._announcements.remove(announcement)
            if self._playlist:
                self._playlist.drop(announcement)
