"""Looks for a command among the stretches of one passage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from voice_balance.hearing.decoders import Decoders
from voice_balance.hearing.decoding import GAUGING_FRAMES, Decoded, Decodings
from voice_balance.hearing.detection.frames import FRAME_SECONDS, Frame
from voice_balance.hearing.detection.passage import Passage
from voice_balance.hearing.detection.stretches import Speakers, Stretch
from voice_balance.hearing.detection.voices import Voices
from voice_balance.hearing.ending import NOISY_DB, silence_needed
from voice_balance.hearing.finds import Find, first_command
from voice_balance.hearing.judgement.patience import NEW_SENTENCE, is_unfinished
from voice_balance.hearing.judgement.rivals import Opinion
from voice_balance.hearing.judgement.verdict import Verdict, judge
from voice_balance.hearing.surroundings import Cuts, Witness

# A stretch is decoded only at these log odds that the talk on either side is somebody else's.
WORTH_DECODING = -1.5
# Log odds of another speaker that end a sentence of talk.
SURELY_ANOTHER = 3.5
# Chances of a command.
NO_HOPE, SURE_IN_QUIET, BEYOND_DOUBT = 0.005, 0.9, 0.95
# Whisper is asked about a command of at least this chance, unless its words are this clear already.
WORTH_ASKING, CLEAR = 0.1, 0.95
COMMANDS_TO_ASK, TALK_TO_ASK = 5, 2
LONGEST_TO_ASK_SECONDS = 4


class Search:
    """`finds` and `command` are those of the latest look. `talk` is the longest of all that had words."""

    def __init__(
        self,
        passage: Passage,
        hush: Sequence[Frame],
        decoders: Decoders,
        voices: Voices,
        on_turn: int | None,
    ) -> None:
        self.passage = passage
        self._speakers = Speakers(passage, voices, on_turn)
        self._decodings = Decodings(passage, self._speakers, hush, decoders)
        self._witness = Witness(self._speakers, self._decodings)
        self._second_opinion = decoders.recogniser.second_opinion
        self.opinions: dict[Decoded, Opinion] = {}
        self.finds: list[Find] = []
        self.command: Find | None = None
        self.talk: Find | None = None
        self._needed = 0.0

    @property
    def is_over(self) -> bool:
        passage = self.passage
        has_waited = passage.is_paused and passage.silence * FRAME_SECONDS >= self._needed
        return has_waited and not passage.may_be_resuming()

    def add(self, frame: Frame) -> None:
        passage = self.passage
        passage.add(frame, answer_waits=self.command is not None and self.command.stretch.after is None)
        self._decodings.add(frame)
        if passage.age == GAUGING_FRAMES and not passage.is_paused:
            self._follow()

    def look(self) -> None:
        stretches = list(self._speakers.stretches())
        self._decodings.pause([stretch for stretch in stretches if stretch.after is None])
        decoded = dict(self._decode(stretches))
        self.finds = [self._judge(stretch, decoded) for stretch in decoded]
        self.command = first_command(self.finds)
        worded = [find for find in (*self.finds, self.talk) if find and find.verdict.text]
        self.talk = max(worded, key=lambda find: len(find.stretch), default=None)
        self._needed = silence_needed(self.passage, self.finds, self.command)

    def seconds_of_talk(self, before: Find | None = None) -> float:
        """In the whole passage, or `before` a command. The room's babble is not talk."""
        end = before.stretch.start if before else len(self.passage.frames)
        spoken = (each for each in self._speakers.phrases() if each.end <= end)
        return sum(len(each) for each in spoken if not self._speakers.is_murmur(each)) * FRAME_SECONDS

    def abandon(self) -> None:
        self._decodings.abandon()

    def _follow(self) -> None:
        """Somebody speaks again. They may be going on with a stretch, or beginning one."""
        heard = max((find.stretch.end for find in self.finds), default=0)
        for stretch in self._speakers.stretches():
            if stretch.after:
                continue
            goes_on = any(find.decoded.begins(stretch) and _has_hope(find.decoded) for find in self.finds)
            if (stretch.start >= heard or goes_on) and not self._is_futile(stretch):
                self._decodings.follow(stretch)
                return

    def _decode(self, stretches: Sequence[Stretch]) -> Iterator[tuple[Stretch, Decoded]]:
        commands: list[Stretch] = []
        for stretch in stretches:
            is_inside_a_command = any(each.start < stretch.start < each.end for each in commands)
            if is_inside_a_command or self._is_futile(stretch) or not self._may_be_whole(stretch):
                continue
            decoded = self._decodings.of(stretch)
            if decoded.verdict.chance > BEYOND_DOUBT and stretch.after is None:
                commands.append(stretch)
            yield stretch, decoded

    def _judge(self, stretch: Stretch, cuts: Cuts) -> Find:
        decoded, surroundings = cuts[stretch], self._witness.surroundings(stretch, cuts)
        verdict = judge(decoded.rivals, surroundings)
        if opinion := self._opinion(decoded, verdict):
            verdict = judge(decoded.rivals, surroundings, opinion)
        speaker = self._speakers.voices.speaker(self._speakers.guess(stretch.phrases))
        readings = tuple(replace(r, command=replace(r.command, speaker=speaker)) for r in verdict.readings)
        voice, apart = self._speakers.voice(stretch.phrases), self._witness.least_apart(stretch)
        return Find(stretch, decoded, replace(verdict, readings=readings), voice, surroundings, apart)

    def _opinion(self, decoded: Decoded, verdict: Verdict) -> Opinion | None:
        frames = decoded.utterance.frames
        is_wanted = _is_in_doubt(verdict, decoded) and len(frames) * FRAME_SECONDS < LONGEST_TO_ASK_SECONDS
        if self._second_opinion and is_wanted and decoded not in self.opinions:
            commands = {each.effect: each.spoken for each in reversed(verdict.likeliest) if each.command}
            ranked = dict.fromkeys(commands[each.effect] for each in verdict.likeliest if each.command)
            talk = [each.spoken for each in verdict.likeliest if each.words and not each.command]
            samples = np.concatenate([frame.samples for frame in frames])
            wordings = [*list(ranked)[:COMMANDS_TO_ASK], *talk[:TALK_TO_ASK]]
            self.opinions[decoded] = self._second_opinion.on(samples, wordings)
        return self.opinions.get(decoded)

    def _may_be_whole(self, stretch: Stretch) -> bool:
        return bool(self._decodings.known(stretch)) or self._witness.least_apart(stretch) > WORTH_DECODING

    def _is_futile(self, stretch: Stretch) -> bool:
        return self._is_closed(stretch) or self._speakers.is_babble(stretch)

    def _is_closed(self, stretch: Stretch) -> bool:
        """Whether the start of this stretch has been decoded, and can't begin a command of this length."""
        start = self._decodings.start_of(stretch)
        if start is None:
            return False
        verdict, rest = start.verdict, stretch.rest(start.closes)
        if verdict.hopeless or rest is None or rest.before is None:
            return verdict.hopeless
        if rest.before.seconds_away >= NEW_SENTENCE:
            return not verdict.readings and not is_unfinished(verdict, start.expectation)
        return not _has_hope(start) and (
            len(start.words) > 2 or self._speakers.another(rest, rest.before) > SURELY_ANOTHER
        )


def _is_in_doubt(verdict: Verdict, decoded: Decoded) -> bool:
    """Clear words in a quiet room must not wait for Whisper. But Vosk is sure of a letter too often."""
    if verdict.best is None or verdict.chance < WORTH_ASKING:
        return False
    enough = BEYOND_DOUBT if decoded.utterance.clearness < NOISY_DB else SURE_IN_QUIET
    return verdict.chance < enough or verdict.clearness < CLEAR or verdict.best.kind == "letter"


def _has_hope(decoded: Decoded) -> bool:
    verdict = decoded.verdict
    return verdict.chance + verdict.unfinished >= NO_HOPE or is_unfinished(verdict, decoded.expectation)
