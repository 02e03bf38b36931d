"""Samples in, commands out. It has no thread, clock or device: time is the sound that has been fed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from voice_balance.hearing import patience
from voice_balance.hearing.judging import Verdict, judge
from voice_balance.hearing.recogniser import Decoder, Recogniser
from voice_balance.hearing.resampling import Samples
from voice_balance.hearing.room import Room
from voice_balance.hearing.utterance import LEAD_IN, Utterance, stands_out
from voice_balance.hearing.voice import FRAME_SECONDS, Frame, VoiceDetector
from voice_balance.language.grammar import Grammar
from voice_balance.language.reading import Expectation, Reading

# Frames of silence after which the words so far are judged.
PAUSE = 3
MAX_SECONDS = 15
# A voice this much louder than the one being followed is somebody nearer.
NEARER_DB = 9
# A number said within this many seconds of talk is part of it.
TALK_LINGERS = 1.4


@dataclass(frozen=True)
class ListeningOptions:
    """`patience` stretches each pause that is waited out. `ignore_distant` drops speech far quieter than usual."""

    patience: float = 1.0
    ignore_distant: bool = False


@dataclass(frozen=True)
class Heard:
    """A whole utterance. Table talk has no `readings`."""

    text: str
    readings: tuple[Reading, ...]
    samples: Samples = field(compare=False, repr=False)


@dataclass(frozen=True)
class Forecast:
    """What will be heard if the speaker doesn't go on. It is for preparing a reply, never for giving one."""

    readings: tuple[Reading, ...]


class Listener:
    def __init__(
        self,
        recogniser: Recogniser,
        expect: Callable[[], Expectation],
        options: ListeningOptions = ListeningOptions(),  # noqa: B008 - it is frozen
    ) -> None:
        self.options = options
        self._recogniser, self._expect = recogniser, expect
        self._voice = VoiceDetector()
        self._decoders: dict[Grammar, Decoder] = {}
        self._speech: _Speech | None = None
        self.reset()
        # Preparing a grammar takes long enough to be noticed in the first answer.
        self._decoder(expect().grammar)

    def feed(self, samples: Samples) -> Iterator[Heard | Forecast]:
        """Take any amount of sound. Nothing further is decoded until the caller has dealt with each result."""
        for frame in self._voice.frames(samples):
            self._room.add(frame)
            self._since_talk += FRAME_SECONDS
            if self._speech:
                yield from self._follow(self._speech, frame)
            elif stands_out(frame, self._room.level):
                self._begin()

    def flush(self) -> Iterator[Heard | Forecast]:
        """The sound has ended, so whoever was speaking has finished."""
        if self._speech:
            if self._speech.verdict is None:
                self._speech.judge()
            yield from self._end(self._speech)
        self._since_talk = TALK_LINGERS
        self._room.recent.clear()

    def reset(self) -> None:
        """Forget all that was heard."""
        if self._speech:
            self._speech.abandon()
        self._speech = None
        self._voice.reset()
        self._room = Room()
        self._since_talk = TALK_LINGERS

    def _begin(self) -> None:
        expectation = self._expect()
        utterance = Utterance(self._room.recent, self._room.level)
        self._speech = _Speech(utterance, self._decoder(expectation.grammar), expectation, self._recogniser)
        self._follows_talk = self._since_talk < TALK_LINGERS

    def _decoder(self, grammar: Grammar) -> Decoder:
        if grammar not in self._decoders:
            # The one before is kept too, since a question is soon over.
            self._decoders = dict(list(self._decoders.items())[-1:])
            self._decoders[grammar] = self._recogniser.decoder(grammar)
        return self._decoders[grammar]

    def _follow(self, speech: "_Speech", frame: Frame) -> Iterator[Heard | Forecast]:
        utterance = speech.utterance
        if utterance.age > LEAD_IN and frame.level > utterance.peak + NEARER_DB and speech.is_murmur:
            speech.abandon()
            self._begin()
            return
        speech.add(frame)
        if utterance.silence == PAUSE:
            speech.judge()
            if readings := self._readings(speech):
                yield Forecast(readings)
        waited = utterance.silence * FRAME_SECONDS / self.options.patience
        if (
            utterance.silence >= PAUSE and waited >= speech.pause_needed and not utterance.may_be_resuming()
        ) or speech.is_too_long:
            yield from self._end(speech)

    def _readings(self, speech: "_Speech") -> tuple[Reading, ...]:
        verdict = speech.verdict
        if verdict is None or verdict.best is None:
            return ()
        counting = self._follows_talk and patience.is_bare_number(verdict.best)
        distant = self.options.ignore_distant and self._room.is_distant(speech.utterance.peak)
        return () if counting or distant else verdict.readings

    def _end(self, speech: "_Speech") -> Iterator[Heard]:
        speech.abandon()
        self._speech = None
        readings, text = self._readings(speech), speech.verdict.text if speech.verdict else ""
        if readings and readings[0].sure:
            self._room.note_player(speech.utterance.peak)
        if text and not readings and not speech.is_murmur:
            self._since_talk = speech.utterance.silence * FRAME_SECONDS
        if text:
            yield Heard(text, readings, speech.utterance.samples())


class _Speech:
    """An utterance on its way through the recogniser. It has a `verdict` while the speaker pauses."""

    def __init__(
        self, utterance: Utterance, decoder: Decoder, expectation: Expectation, recogniser: Recogniser
    ) -> None:
        self.utterance, self.expectation = utterance, expectation
        self.verdict: Verdict | None = None
        self.pause_needed = patience.TALK
        self._decoder, self._habits = decoder, recogniser.habits
        self._fed = 0

    @property
    def is_murmur(self) -> bool:
        return self.utterance.peak < self.utterance.room_level + 10

    @property
    def is_too_long(self) -> bool:
        return self.utterance.seconds > MAX_SECONDS

    def add(self, frame: Frame) -> None:
        self.utterance.add(frame, paused=self.utterance.silence >= PAUSE)
        if self.utterance.silence == 0 and self.verdict and not self.verdict.hopeless:
            self.verdict = None
        if self.verdict is None:
            self._catch_up()

    def judge(self) -> None:
        if self.verdict:
            return
        self.verdict = self._verdict()
        if not self.verdict.readings and not self.verdict.unfinished and self.utterance.last_phrase:
            self.utterance.drop_before(self.utterance.last_phrase)
            self.verdict = self._verdict()
        self.pause_needed = patience.pause_needed(self.verdict, self.expectation)

    def abandon(self) -> None:
        if self._fed:
            self._decoder.finish()
            self._fed = 0

    def _verdict(self) -> Verdict:
        self._catch_up()
        self._fed = 0
        return judge(self._decoder.finish(), self.utterance, self.expectation, self._habits)

    def _catch_up(self) -> None:
        if self._fed < len(self.utterance.frames):
            self._decoder.feed(self.utterance.samples(self._fed))
            self._fed = len(self.utterance.frames)
