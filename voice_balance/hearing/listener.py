"""Samples in, commands out. It has no thread, clock or device: time is the sound that has been fed."""

import math
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace

from voice_balance.audio.resampling import Samples
from voice_balance.hearing.afterthought import Afterthought
from voice_balance.hearing.decoders import Decoders
from voice_balance.hearing.detection.frames import FRAME_SECONDS, Frame, VoiceDetector
from voice_balance.hearing.detection.passage import CERTAIN, Passage, stands_out
from voice_balance.hearing.detection.room import Room
from voice_balance.hearing.detection.voices import Voices
from voice_balance.hearing.finds import LIKELY, Find
from voice_balance.hearing.judgement.slips import Alternative
from voice_balance.hearing.open_words import heard_again
from voice_balance.hearing.search import Search
from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language.command import Command
from voice_balance.language.heard import Expectation, Fit, Reading
from voice_balance.language.intents import Intent

MAX_SECONDS = 15
# Of endless talk, this many frames go on into the next passage, since they may hold the start of a command.
CARRIED_OVER = 150
# Seconds after the last command. An earlier "yes" is no answer to it, and an earlier mumble is a remark.
SOONEST: dict[Intent | None, float] = {Intent.YES: 0, Intent.UNCLEAR: 1}


@dataclass(frozen=True)
class Heard:
    """A command, or table talk, which has no `readings`. `samples` go from its lead-in up to the present.

    The voice lasts from `start` to `end`, in seconds of all the sound that this listener has ever been fed.
    `talk` is how many seconds of table talk this is, or came just before it.
    """

    text: str
    readings: tuple[Reading, ...]
    samples: Samples = field(compare=False, repr=False)
    start: float = field(default=0.0, compare=False)
    end: float = field(default=0.0, compare=False)
    alternatives: tuple[Alternative, ...] = field(default=(), compare=False, repr=False)
    talk: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class Forecast:
    """What will be heard if the speaker doesn't go on. It is for preparing a reply, never for giving one."""

    readings: tuple[Reading, ...]


class Listener:
    """One table's ears. Several may share a `recogniser`."""

    def __init__(self, recogniser: Recogniser, expect: Callable[[], Expectation]) -> None:
        self._expect, self._dictation = expect, recogniser.dictation
        self._detector = VoiceDetector()
        self._decoders = Decoders(recogniser, expect)
        self._search: Search | None = None
        self._untaken: Find | None = None
        self._afterthought: Afterthought | None = None
        self._steps = 0
        self.reset()

    def feed(self, samples: Samples) -> Iterator[Heard | Forecast]:
        """Take any amount of sound. Nothing more is decoded until the caller has dealt with each result."""
        for frame in self._detector.frames(samples, lambda: self._room.level):
            self._room.add(frame)
            if self._afterthought and self._afterthought.is_too_late and not self._search:
                self._afterthought = None
            if self._afterthought:
                self._afterthought.add(frame)
            if self._search and not self._search.passage.is_outdone_by(frame):
                yield from self._follow(self._search, frame)
            elif self._search or self._is_a_voice(frame):
                self._begin(Passage(self._room.recent, self._room.level))

    def flush(self) -> Iterator[Heard | Forecast]:
        """The sound has ended, so whoever was speaking has finished."""
        while search := self._search:
            search.look()
            yield from self._end(search)
        self.interrupt()

    def reset(self) -> None:
        """Forget all that was heard, voices included."""
        self._room, self._voices, self._untaken = Room(), Voices(), None
        self._answered_at = -math.inf
        self.interrupt()
        self._detector.reset()

    def interrupt(self) -> None:
        """There is a break in the sound: drop the words so far, but remember the room and its players."""
        self._drop()
        self._afterthought = None
        self._room.recent.clear()

    def _is_a_voice(self, frame: Frame) -> bool:
        return stands_out(frame, self._room.level) and (self._room.is_known or frame.voice >= CERTAIN)

    def _begin(self, passage: Passage) -> Search:
        self._drop()
        expectation = self._expect()
        if expectation.players != self._voices.players:
            self._voices, self._untaken = Voices(expectation.players), None
        if expectation.steps != self._steps:
            self._steps = expectation.steps
            self._learn(expectation)
        hush, voices = list(self._room.hush), copy(self._voices)
        self._search = Search(passage, hush, self._decoders, voices, expectation.on_turn)
        return self._search

    def _drop(self) -> None:
        if self._search:
            self._search.abandon()
        self._search = None

    def _follow(self, search: Search, frame: Frame) -> Iterator[Heard | Forecast]:
        passage = search.passage
        search.add(frame)
        # A voice too soft to end the pause may have spoken in it, so there is a last look before the end.
        if passage.has_just_paused or search.is_over:
            search.look()
            if self._afterthought and self._afterthought.is_shown_by(search.finds, self._decoders.habits):
                yield from self._take_back(self._afterthought)
                return
        if passage.has_just_paused and search.command:
            yield Forecast(search.command.verdict.readings)
        if search.is_over:
            yield from self._end(search)
        elif passage.seconds > MAX_SECONDS and not passage.is_paused:
            search.look()
            yield from self._report_talk(search)
            self._afterthought = None
            self._begin(passage.rest(-CARRIED_OVER, is_sequel=True))

    def _take_back(self, afterthought: Afterthought) -> Iterator[Heard]:
        """The whole passage is then heard anew, in the position as it was."""
        passage, told = afterthought.search.passage, afterthought.told
        self._afterthought = self._untaken = None
        if self._expect().steps > told.decoded.expectation.steps:
            yield _heard(passage, told, (Reading(told.verdict.text, Command(Intent.UNDO, addressed=True)),))
        self._begin(passage.rest(0)).look()

    def _end(self, search: Search) -> Iterator[Heard]:
        self._drop()
        self._afterthought = None
        passage, command = search.passage, search.command
        if command is None:
            yield from self._report_talk(search)
            return
        self._room.forget_before(passage.frames[command.stretch.end - 1].time)
        heard = _heard(passage, command, command.verdict.readings, search.seconds_of_talk(before=command))
        is_far = self._room.is_distant(command.decoded.utterance.peak)
        is_too_soon = heard.start < self._answered_at + SOONEST.get(command.intent, -math.inf)
        if is_too_soon or (is_far and command.decoded.expectation.settings.ignore_distant):
            yield replace(heard, readings=())
        else:
            self._note(command, passage)
            yield self._again(heard, command)
        after = command.stretch.after
        if after and command.verdict.chance > LIKELY:
            # The talk that followed may be the start of a sentence that is still going on.
            self._begin(passage.rest(command.stretch.end + after.gap // 2)).look()
        elif not after and (command.is_of_the_turn or command.verdict.chance <= LIKELY):
            self._afterthought = Afterthought(search, command)

    def _report_talk(self, search: Search) -> Iterator[Heard]:
        if search.talk:
            yield self._again(_heard(search.passage, search.talk, (), search.seconds_of_talk()), search.talk)

    def _again(self, heard: Heard, find: Find) -> Heard:
        """With any new name or landmark that it holds."""
        expectation = find.decoded.expectation
        readings = heard_again(
            heard.text, heard.readings, expectation, lambda: self._dictation(heard.samples)
        )
        return replace(heard, readings=readings, text=readings[0].text if readings else heard.text)

    def _note(self, find: Find, passage: Passage) -> None:
        is_likely = find.verdict.chance > LIKELY
        # A "no" to our question doesn't show that anybody is playing.
        if is_likely and find.intent != Intent.NO:
            self._room.note_player(find.decoded.utterance.peak)
        if is_likely or find.is_of_the_turn:
            self._answered_at = passage.frames[-1].time
        if find.is_of_the_turn or (is_likely and find.intent != Intent.YES):
            best = find.verdict.best
            self._untaken = find if find.is_of_the_turn and best and best.fit == Fit.EXPECTED else None

    def _learn(self, now: Expectation) -> None:
        """A roll or move that was taken, at once or after a yes, shows the voice of the player on turn."""
        find, self._untaken = self._untaken, None
        if find and (then := find.decoded.expectation).on_turn is not None and now.steps > then.steps:
            self._voices.learn(then.on_turn, find.voice)


def _heard(passage: Passage, find: Find, readings: tuple[Reading, ...], talk: float = 0) -> Heard:
    start, end = (
        passage.frames[0].time + at * FRAME_SECONDS for at in (find.stretch.start, find.stretch.end)
    )
    samples = passage.samples(find.decoded.opens)
    return Heard(find.verdict.text, readings, samples, start, end, find.verdict.alternatives, talk)
