"""A table's decoder for whatever it awaits at the moment."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

from voice_balance.hearing.transcription.recogniser import Decoder, Recogniser
from voice_balance.language.heard import Expectation


class Decoders:
    def __init__(self, recogniser: Recogniser, expect: Callable[[], Expectation]) -> None:
        self.recogniser, self.habits, self._expect = recogniser, recogniser.habits, expect
        # The one before is kept too, since a question is soon over.
        self._decoder = lru_cache(maxsize=2)(recogniser.decoder)
        self._expected = self._remembering = expect()
        # Preparing a grammar takes long enough to be noticed in the first answer.
        self._decoder(self._expected.grammar)

    def current(self) -> tuple[Decoder, Expectation]:
        """The expectation tries each command on the position only once, however many stretches hold it."""
        now = self._expect()
        if now != self._expected or self._remembering is self._expected:
            self._expected, self._remembering = (
                now,
                replace(now, fit=cache(now.fit), effect=cache(now.effect)),
            )
        return self._decoder(now.grammar), self._remembering
