"""Phrases into sound, with one set of voices and one cache for any number of speakers."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from voice_balance.errors import Notice, Notify
from voice_balance.speaking.cache import PhraseCache
from voice_balance.speaking.manner import Manner

if TYPE_CHECKING:
    from voice_balance.audio.resampling import Samples
    from voice_balance.speaking.engines import Voice
    from voice_balance.speaking.voices import Voices


class Renderer:
    """Safe to use from any thread. It renders one phrase at a time, and those that are waited for first."""

    def __init__(self) -> None:
        self._cache = PhraseCache()
        self._voices: dict[str, Voices] = {}
        self._last_used: dict[Manner, Voice] = {}
        self._notices: list[Notice] = []
        self._freed = threading.Condition()
        self._is_busy = False
        self._due = 0

    def load(self, lang: str) -> None:
        """List the language's voices ahead of its first phrase: on Windows that takes seconds."""
        with self._turn(is_due=False):
            self._voices_of(lang)

    def cached(self, phrase: str, manner: Manner) -> "Samples | None":
        return self._cache.get((phrase, manner))

    def render(self, phrase: str, manner: Manner, notify: Notify, is_due: bool) -> None:
        """Put `phrase` in the cache. A voice's trouble is told once, to whoever meets it first."""
        with self._turn(is_due):
            if self.cached(phrase, manner) is not None:
                return
            voices = self._voices_of(manner.lang)
            voice = voices.choose(manner.voice)
            sound = voices.render(phrase, voice, manner.rate)
            if self._last_used.setdefault(manner, voice) != voice:
                # What a stand-in voice has rendered must not outlive its turn.
                self._last_used, self._cache = {manner: voice}, PhraseCache()
            self._cache.put((phrase, manner), sound)
            notices = self._notices.copy()
            self._notices.clear()
        for notice in notices:
            notify(notice)

    def close(self) -> None:
        with self._turn(is_due=True):
            while self._voices:
                self._voices.popitem()[1].close()

    def _voices_of(self, lang: str) -> "Voices":
        from voice_balance.speaking.voices import Voices  # Late: it loads numpy.

        if lang not in self._voices:
            self._voices[lang] = Voices(lang, self._notices.append)
        return self._voices[lang]

    @contextmanager
    def _turn(self, is_due: bool) -> Iterator[None]:
        with self._freed:
            self._due += is_due
            self._freed.wait_for(lambda: not self._is_busy and (is_due or not self._due))
            self._due -= is_due
            self._is_busy = True
        try:
            yield
        finally:
            with self._freed:
                self._is_busy = False
                self._freed.notify_all()
