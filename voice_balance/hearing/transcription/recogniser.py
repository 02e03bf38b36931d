"""Vosk, behind the little that we ask of it: sound in, rival transcripts out."""

import json
import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import vosk

from voice_balance.audio.resampling import RATE, Samples, to_pcm
from voice_balance.hearing.habits import load_habits
from voice_balance.hearing.transcription.loading import load_model
from voice_balance.hearing.transcription.sampling import Sample, sample_speech
from voice_balance.hearing.transcription.wording import Wording
from voice_balance.language.reading.grammar import Grammar

if TYPE_CHECKING:
    from voice_balance.hearing.second_opinion.opinion import SecondOpinion

MAX_TRANSCRIPTS = 24
# A Vosk recogniser keeps each part of its graph that it has ever searched.
RENEW_AFTER_SECONDS = 300

Span = tuple[float, float]


@dataclass(frozen=True)
class Transcript:
    """`spans` has each word's start and end, in seconds. `score` is a log likelihood."""

    words: tuple[str, ...]
    spans: tuple[Span, ...]
    score: float
    sample_score: float
    """The part of `score` that comes from our sample of speech, and not from the sound."""
    wording: Wording
    rivals: int = 1
    """How many Vosk found in all."""
    is_supposed: bool = False
    """Vosk didn't list it, but can't be trusted to have ruled it out."""


class Decoder:
    """Decodes one stretch of sound after another, each from a clean slate."""

    def __init__(self, model: vosk.Model, sample: Sample) -> None:
        self._model = model
        # Escaped JSON loses every Russian word, and an empty list crashes the process.
        self._sentences = json.dumps(sample.sentences or ["[unk]"], ensure_ascii=False)
        self._pairs, self._wordings = sample.pairs, sample.wordings
        self._fed = self._start = 0
        self._renew()

    def feed(self, samples: Samples) -> None:
        # Not at the end of a stretch, where it would hold up the answer.
        if self._start == self._fed > RENEW_AFTER_SECONDS * RATE:
            del self._vosk
            self._renew()
        self._vosk.AcceptWaveform(to_pcm(samples))
        self._fed += len(samples)

    def finish(self) -> list[Transcript]:
        """What was fed since the last call may have been, likeliest first."""
        offset, self._start = self._start / RATE, self._fed
        alternatives = json.loads(self._vosk.FinalResult()).get("alternatives", [])
        return [self._transcript(each, offset, len(alternatives)) for each in alternatives]

    def _transcript(self, alternative: dict[str, Any], offset: float, rivals: int) -> Transcript:
        found, score = alternative.get("result", []), alternative["confidence"]
        words = tuple(word["word"] for word in found)
        spans = tuple((word["start"] - offset, word["end"] - offset) for word in found)
        return Transcript(
            words, spans, score, self._pairs.vosk_score(words), self._wordings.of(words), rivals
        )

    def _renew(self) -> None:
        self._vosk = vosk.KaldiRecognizer(self._model, RATE, self._sentences)
        self._vosk.SetMaxAlternatives(MAX_TRANSCRIPTS)
        self._vosk.SetWords(True)
        self._fed = self._start = 0


class Recogniser:
    """One language's model. Loading it may change the working folder for a moment."""

    def __init__(self, model_folder: Path, lang: str) -> None:
        self.habits = load_habits(lang)
        self._model = load_model(model_folder)
        self._samples = lru_cache(maxsize=4)(self._sample)
        self.second_opinion: SecondOpinion | None = None

    def consult(self, folder: Path) -> None:
        """Have Whisper's opinion from now on, if it loads and is quick enough. Safe during play."""
        try:
            from voice_balance.hearing.second_opinion.opinion import (
                SecondOpinion,  # Late: it is slow to load.
            )

            opinion = SecondOpinion(folder, self.habits.lang, self.habits.written)
            self.second_opinion = opinion if opinion.is_quick_enough() else None
        except Exception:
            logging.getLogger(__name__).exception("The second model could not be loaded")

    def knows(self, word: str) -> bool:
        """Whether this word, or each word of this name, can be heard."""
        words = word.lower().split()
        return (
            bool(words)
            and word.isprintable()
            and all(self._model.vosk_model_find_word(word) >= 0 for word in words)
        )

    def decoder(self, grammar: Grammar) -> Decoder:
        # A new one each time: SetGrammar can abort the process, and macOS lacks it.
        return Decoder(self._model, self._samples(grammar))

    def dictation(self, samples: Samples) -> list[str]:
        """The words by the model's whole vocabulary. It is slower, and gives its memory back."""
        anything = vosk.KaldiRecognizer(self._model, RATE)
        anything.AcceptWaveform(to_pcm(samples))
        return str(json.loads(anything.FinalResult())["text"]).split()

    def _sample(self, grammar: Grammar) -> Sample:
        return sample_speech(grammar, self.habits.lang).within(self.knows)
