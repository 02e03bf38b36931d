"""All that the first command needs but Vosk's model, which loads without the interpreter."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from voice_balance.hearing.detection.frames import VoiceDetector
from voice_balance.hearing.judgement.model import model
from voice_balance.hearing.transcription.sampling import sample_speech
from voice_balance.language.reading.grammar import Grammar


@contextmanager
def warming_up(grammar: Grammar, lang: str) -> Iterator[None]:
    """On a thread of its own, while the block loads the model."""
    thread = threading.Thread(target=_warm_up, args=(grammar, lang), name="warming", daemon=True)
    thread.start()
    yield
    thread.join()


def _warm_up(grammar: Grammar, lang: str) -> None:
    with suppress(Exception):  # It fails again where it is needed, and is explained there.
        sample_speech(grammar, lang)
        VoiceDetector()
        model()
        grammar.match([grammar.wake_word, *grammar.fillers])
