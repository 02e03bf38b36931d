"""Cases, heard by the real listener and kept as examples: every stretch, with its rivals and the truth."""

import csv
import pickle
import tempfile
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, partial
from math import ceil
from pathlib import Path
from random import Random

from benchmarks.hearing.cases import CLIP_ROOMS, UNREADABLE, Sitting, clips
from benchmarks.hearing.labelled import read_set
from benchmarks.reading.material import read_marked
from benchmarks.table.recordings import Recordings
from tests.support.listening import recogniser
from voice_balance.audio.resampling import RATE
from voice_balance.hearing import afterthought, search
from voice_balance.hearing.detection.frames import FRAME_SECONDS
from voice_balance.hearing.judgement.loudness import Loudness
from voice_balance.hearing.judgement.rivals import Rivals, Surroundings
from voice_balance.hearing.judgement.slips import slips_against
from voice_balance.hearing.listener import Listener
from voice_balance.language.heard import Fit
from voice_balance.language.reading.examples import Wording, read_wordings

ROUND_ROOMS = ("class", "chatty", "calm", "class", "chatty", "quiet", "class")
OWN_ROOMS = ("calm", "chatty", "calm")
ASSORTED_ROOMS, ASSORTMENTS = ("quiet", "calm", "quiet", "noisy"), 10
ROUNDS, CLIPS_IN_A_BATCH, FURTHER_SEEDS = 42, 100, 420
# In seconds, by which a stretch may fall short of the words.
SLACK = 0.3


@dataclass(frozen=True)
class Example:
    """`right` says of each rival whether it is what was said to us. For talk, none is."""

    case: int
    kind: str
    words: str
    is_talk: bool
    rivals: Rivals
    loudness: Loudness
    surroundings: Surroundings
    opinion: dict
    right: tuple[bool, ...]


class Recorder(Listener):
    """It is told whose voice was whose, so that the examples don't depend on the old weights' mistakes."""

    def __init__(self, lang, position):
        self.position, self.slips = position, frozenset()
        super().__init__(_never_met_the_wordings(lang), self._expectation)
        self._fed, self._known_slips = 0.0, defaultdict(frozenset)

    def examples(self, number, case):
        said = case.moment.parts[0]
        self.position, self.slips, self._found = case.position, self._known_slips[self._seat(case)], []
        for _ in [*self.feed(case.moment.sound), *self.flush()]:
            pass
        expectation, start, end = self._expectation(), self._fed + said.start, self._fed + said.end
        self._fed += len(case.moment.sound) / RATE
        if case.meant and expectation.fit(case.meant) == Fit.UNWANTED:
            return
        effect = expectation.effect(case.meant) if case.meant not in (None, UNREADABLE) else None
        is_among = {
            find: [effect is not None and each.effect == effect for each in find.decoded.rivals.candidates]
            for find, *_ in self._found
        }
        slack = 2 * SLACK if case.kind == "people" else SLACK  # A recording has silence at its ends.
        for find, begins, ends, opinion in self._found:
            overlaps = case.meant is not None and begins < end and start < ends
            is_whole = overlaps and begins <= start + slack and ends >= end - slack
            right = [overlaps and each for each in is_among[find]]
            # A part of a command may do the same as all of it, and an afterthought can't be foreseen.
            is_cut_short = start < ends < end - slack and not find.stretch.after
            if is_cut_short or (not is_whole and (any(right) or (overlaps and not find.stretch.after))):
                continue
            if is_whole and not any(map(any, is_among.values())):
                right[-1] = find.decoded.rivals.candidates[-1].is_unclear
            elif any(right) and case.seat is not None:
                self._teach(case, find, right.index(True))
                case = replace(case, seat=None)
            decoded = find.decoded
            yield Example(
                number, case.kind, said.words, case.meant is None, decoded.rivals,
                Loudness(decoded.utterance), find.surroundings, opinion, tuple(right),
            )  # fmt: skip

    def _teach(self, case, find, place):
        self._voices.learn(case.seat, find.voice)
        rivals = find.decoded.rivals
        if find.verdict.chance < 0.9:
            self._known_slips[case.seat] |= slips_against(rivals.candidates[place], rivals.listed)

    def _seat(self, case):
        return case.position.expectation().on_turn

    def _expectation(self):
        return replace(self.position.expectation(), slips=self.slips, steps=0)

    def _end(self, ended):
        began = ended.passage.frames[0].time
        for find in ended.finds:
            start, end = (began + at * FRAME_SECONDS for at in (find.stretch.start, find.stretch.end))
            if find.decoded.rivals.candidates:
                self._found.append((find, start, end, ended.opinions.get(find.decoded, {})))
        yield from super()._end(ended)

    def _again(self, heard, find):
        return heard


@cache
def _never_met_the_wordings(lang):
    """Or the weights would learn to trust pairs of words that it knows only from these very sentences."""
    loaded = recogniser(lang)
    sample = loaded._sample

    @cache
    def without_them(grammar):
        rows = [row for place, row in enumerate(read_wordings(grammar.sampler.corpus)) if place % 3]
        with tempfile.TemporaryDirectory() as folder:
            corpus = Path(folder) / "wordings.tsv"
            with corpus.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file, delimiter="\t", quoting=csv.QUOTE_NONE).writerows([Wording._fields, *rows])
            return sample(replace(grammar, sampler=replace(grammar.sampler, corpus=corpus)))

    loaded._samples = without_them
    return loaded


def batches(corpus, lang, recordings, is_further=False):
    """The name of each batch of cases, and how to make it. Those of a round share their voices."""

    def some(seed):
        """Two batches in three have recorded noise, and one in four measured echoes."""
        return Recordings(recordings.noises if seed % 3 else (), recordings.echoes if seed % 4 == 1 else ())

    def drawn(seeds, one_in):
        """A further fit hears only a part, and with other casts and rooms."""
        return [seed + FURTHER_SEEDS for seed in seeds[: ceil(len(seeds) / one_in)]] if is_further else seeds

    def sittings(kind, seeds, rooms, cases):
        for seed in drawn(seeds, 3):
            sitting = partial(Sitting, lang, rooms[seed % len(rooms)], seed, some(seed))
            yield f"{lang}-{kind}-{seed}", lambda sitting=sitting: cases(sitting())

    yield from sittings("round", range(ROUNDS), ROUND_ROOMS, Sitting.game)
    yield from sittings("lone", range(80, 90), ROUND_ROOMS, Sitting.lone_words)
    yield from sittings("own", range(100, 106), OWN_ROOMS, Sitting.in_own_words)
    yield from sittings("gaps", range(90, 96), ROUND_ROOMS, Sitting.out_of_step)
    yield from sittings("outside", range(3), CLIP_ROOMS, Sitting.outside_a_game)
    yield from sittings("assorted", range(50, 50 + ASSORTMENTS), ASSORTED_ROOMS, Sitting.assorted)
    marked = read_marked(lang, are_kept_back=True)
    for nth in range(ASSORTMENTS // (1 + is_further)):
        with_asides = partial(Sitting.with_asides, sentences=marked[nth::ASSORTMENTS])
        yield from sittings("asides", [60 + nth], ASSORTED_ROOMS, with_asides)
    for name in (lang, f"{lang}-people", f"{lang}-talkers"):
        labelled = read_set(corpus / name) if (corpus / name / "labels.tsv").is_file() else []
        # Few recordings of people hold a command, so each that does is heard more than once.
        labelled += [each for each in labelled if each[1].kind == "people" and each[1].expect != "nothing"]
        Random(0).shuffle(labelled)
        starts = range(0, len(labelled), CLIPS_IN_A_BATCH)
        for seed, start in zip(drawn(range(len(starts)), 2), starts, strict=False):
            part = labelled[start : start + CLIPS_IN_A_BATCH]
            yield f"{name}-clips-{seed}", partial(clips, lang, part, seed, some(seed))


def examples_of(path, cases):
    """They are kept at `path`, until that is deleted."""
    if not path.is_file():
        # The fit must also see the cuts that the old weights would pass over, and Whisper's opinion of them.
        search.WORTH_DECODING, search.WORTH_ASKING, search.CLEAR = -2.2, 0.008, 0.995
        afterthought.SURELY_TALK = 1
        recorder, found = None, []
        for number, case in enumerate(cases()):
            recorder = recorder or Recorder(path.name[:2], case.position)
            if "clips" in path.name:
                recorder.reset()
            found += recorder.examples(number, case)
        path.write_bytes(pickle.dumps(found))
    return pickle.loads(path.read_bytes())
