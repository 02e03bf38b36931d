"""Which voice speaks, and which takes over when it fails."""

import io
import logging
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import numpy as np
import soundfile

from voice_balance.audio.resampling import Samples
from voice_balance.errors import Notice, Notify, Tone, UserError
from voice_balance.files import write_whole
from voice_balance.settings import Settings
from voice_balance.speaking import clips
from voice_balance.speaking.engines import Engine, EngineError, Voice, embedded_engine, system_engine
from voice_balance.speaking.manner import Manner
from voice_balance.speaking.phrases import pause_after, phrases
from voice_balance.speaking.pronunciation import respelled

# Clear at speed and quick to render. Without them the system's own order holds.
FAVOURITES = ("anna", "slt")
RETRY_SECONDS = 60.0

log = logging.getLogger(__name__)


class Voices:
    """The voices of one language. For one thread at a time."""

    def __init__(
        self,
        lang: str,
        notify: Notify = lambda _: None,
        system: Engine | None = None,
    ) -> None:
        self._lang = lang
        self._notify = notify
        self._system = system or system_engine()
        self._embedded = embedded_engine()
        self._natural = sorted(self._list(self._system), key=lambda voice: not _is_favourite(voice))
        # Known without asking, so that its process starts only if it is needed.
        self._spare = Voice("eSpeak NG", lang, self._embedded)
        self._told: set[tuple[str, str | None]] = set()
        self._resting_until: dict[Voice, float] = {}
        self._failures = 0

    @property
    def names(self) -> list[str]:
        """Best first; the embedded voice is always the last."""
        return [voice.name for voice in self._all]

    def find(self, name: str) -> Voice | None:
        wanted = name.casefold().strip()
        matches = [voice for voice in self._all if wanted in voice.name.casefold()]
        return min(matches, key=lambda voice: voice.name.casefold() != wanted, default=None)

    def choose(self, name: str | None) -> Voice:
        """The voice that speaks now: the one asked for, if it is there and well."""
        if not self._natural:
            self._tell("embedded_voice", tone=Tone.NEWS)
        voice = self.find(name) if name else None
        if name and not voice:
            self._tell("voice_missing", name)
        voice = voice or self._all[0]
        return self._spare if time.monotonic() < self._resting_until.get(voice, 0) else voice

    def render(self, phrase: str, voice: Voice, rate: float) -> Samples:
        """The phrase and the pause after it. A voice that fails is replaced by the embedded one."""
        try:
            sound = self._render(phrase, voice, rate)
        except EngineError as error:
            log.warning("A voice failed: %s", error.code)
            if voice is self._spare:
                self._tell("no_voice")
                return clips.silence(0)
            self._rest(voice)
            return self.render(phrase, self._spare, rate)
        if not len(sound) and voice is not self._spare:
            # A voice is silent on letters that it doesn't know, such as a name in another alphabet.
            with suppress(EngineError):
                sound = self._render(phrase, self._spare, rate)
        return np.concatenate([sound, clips.silence(pause_after(phrase) / rate)]) if len(sound) else sound

    def close(self) -> None:
        self._system.close()
        self._embedded.close()

    @property
    def _all(self) -> Sequence[Voice]:
        return [*self._natural, self._spare]

    def _render(self, phrase: str, voice: Voice, rate: float) -> Samples:
        text = respelled(phrase, self._lang, voice.family)
        return clips.decode(voice.engine.render(text, voice.id, rate))

    def _list(self, engine: Engine) -> list[Voice]:
        try:
            return engine.voices(self._lang)
        except EngineError as error:
            log.warning("The system's voices can't be listed: %s", error.code)
            return []

    def _rest(self, voice: Voice) -> None:
        # Each try of a voice that hangs holds up an answer, so tries grow rarer.
        self._resting_until[voice] = time.monotonic() + RETRY_SECONDS * 2**self._failures
        self._failures += 1
        self._tell("voice_failed", voice.name)

    def _tell(self, key: str, name: str | None = None, tone: Tone = Tone.TROUBLE) -> None:
        if (key, name) not in self._told:
            self._told.add((key, name))
            self._notify(Notice(tone, "sound", key, {"name": name or ""}))


def _is_favourite(voice: Voice) -> bool:
    return voice.name.casefold().removeprefix("rhvoice ") in FAVOURITES


def render_to_file(passages: Sequence[tuple[str, str]], lang: str, settings: Settings, path: Path) -> None:
    """Save texts, each with its language, in the format of the file's ending: WAV, FLAC, Ogg or MP3."""
    sounds: list[Samples] = []
    with ExitStack() as stack:
        voices = {own: stack.enter_context(closing(Voices(own))) for own in {own for _, own in passages}}
        for text, own in passages:
            _, name, rate = Manner.of(own, lang, settings)
            sounds += (voices[own].render(phrase, voices[own].choose(name), rate) for phrase in phrases(text))
    if not any(map(len, sounds)):
        raise UserError("sound", "no_voice")
    encoded = io.BytesIO()
    try:
        with soundfile.SoundFile(encoded, "w", clips.RATE, channels=1, format=path.suffix[1:]) as file:
            for sound in sounds:
                file.write(np.clip(sound, -1, 1))
        write_whole(path, encoded.getvalue())
    except (soundfile.SoundFileError, ValueError, OSError) as error:
        raise UserError("sound", "cannot_save", path=str(path)) from error
