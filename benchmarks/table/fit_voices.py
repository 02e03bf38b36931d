"""Fit the weights in hearing/detection/voices.py and stretches.py, and print them.

Usage: python -m benchmarks.table.fit_voices [--seeds N...] [--noise FILE...] [--people FOLDER...]
The rounds are not transcribed: each voice is learned from the commands as they were meant. Each FOLDER
has clips of one real person each. They show how far a voice strays within a sentence, which a synthetic
one hardly does.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import soundfile
from scipy.optimize import minimize

from benchmarks.table.recordings import Recordings, add_recordings
from benchmarks.table.rounds import Round
from voice_balance.audio.resampling import RATE
from voice_balance.hearing.detection import voices as voices_module
from voice_balance.hearing.detection.frames import FRAME_SECONDS, VoiceDetector
from voice_balance.hearing.detection.passage import Passage
from voice_balance.hearing.detection.room import Room
from voice_balance.hearing.detection.stretches import Speakers
from voice_balance.hearing.detection.voices import Voices

SEATS, SHRINKAGE = 4, 0.3
# Voices matter most while little is known of them, so they are learned afresh after this many moments.
MOMENTS_OF_A_GAME = 40
# The longest pause across which a speaker has to be told.
FURTHEST_SECONDS = 1.5
SHORTEST_SECONDS = 0.12


def passages(moments):
    """Each moment as one passage, with the time at which it began."""
    detector, room, fed = VoiceDetector(), Room(), 0
    for moment in moments:
        frames = []
        for frame in detector.frames(moment.sound, lambda: room.level):
            room.add(frame)
            frames.append(frame)
        yield moment, Passage(frames, room.level), fed / RATE
        fed += len(moment.sound)


def author(phrase, moment, passage, began):
    """The part that a phrase belongs to, or None for noise. Of two at once, the first is the louder."""
    start = passage.frames[phrase.start].time - began
    end = start + len(phrase) * FRAME_SECONDS
    for part in moment.parts:
        shared = min(end, part.end + 0.1) - max(start, part.start)
        if shared > min(0.4 * (end - start), 0.6 * (part.end - part.start)):
            return part
    return None


def borders(speakers, authors, part):
    """Each stretch of one part with the talk on a side of it, and whether that is another's."""
    for stretch in speakers.stretches():
        is_own = all(authors[phrase] is part for phrase in stretch.phrases)
        if is_own and speakers.voice(stretch.phrases).seconds > SHORTEST_SECONDS:
            for side in filter(None, (stretch.before, stretch.after)):
                by_another = {authors[phrase] is not part for phrase in side.phrases}
                if side.seconds_away < FURTHEST_SECONDS and len(by_another) == 1:
                    yield stretch, side, by_another.pop()


def examples(heard):
    """Rival clues with the index of the right ones: for who speaks, and for whether it is another."""
    who, another, rng = [], [], np.random.default_rng(0)
    for index, (moment, passage, began) in enumerate(heard):
        if index % MOMENTS_OF_A_GAME == 0:
            voices = Voices(tuple(range(SEATS)))
        first = moment.parts[0]
        # A command comes from the player on turn, and talk from anybody.
        speakers, in_talk = (
            Speakers(passage, voices, seat) for seat in (first.person.seat, rng.integers(SEATS))
        )
        authors = {phrase: author(phrase, moment, passage, began) for phrase in speakers.phrases()}
        for stretch, side, by_another in borders(speakers, authors, first):
            another.append(
                ([{}, (speakers if by_another else in_talk).clues(stretch, side)], int(by_another))
            )
        for part in [first] if moment.around == "talked over" else moment.parts:
            phrases = tuple(phrase for phrase in authors if authors[phrase] is part)
            if phrases and part.words and voices.knows_anybody:
                seat = SEATS if part.person.seat is None else part.person.seat
                who.append((voices.clues(speakers.voice(phrases)), seat))
            if phrases and moment.typed and part is first:
                voices.learn(part.person.seat, speakers.voice(phrases))
    return who, another


def monologues(folder, played):
    for path in sorted(folder.glob("*.*")):
        if path.suffix != ".tsv":
            yield played.said_by_anybody(soundfile.read(path)[0])


def fit(examples):
    names = sorted({name for rivals, _ in examples for clues in rivals for name in clues})
    values = np.array(
        [[[each.get(name, 0) for name in names] for each in rivals] for rivals, _ in examples], float
    )
    right = np.eye(values.shape[1])[[right for _, right in examples]]

    def loss(weights):
        shares = np.exp(values @ weights)
        shares /= shares.sum(axis=1, keepdims=True)
        slope = np.einsum("er,ern->n", shares - right, values) + SHRINKAGE * weights
        return -np.log(shares[right > 0]).sum() + SHRINKAGE * weights @ weights / 2, slope

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1])
    add_recordings(parser)
    parser.add_argument("--people", nargs="+", type=Path, default=[])
    options = parser.parse_args()
    recordings = Recordings.of(options)
    rounds = [Round(*each, recordings) for each in product(["en", "ru"], ["chatty", "class"], options.seeds)]
    heard = [list(passages(played.moments())) for played in rounds]
    heard += [list(passages(monologues(folder, rounds[0]))) for folder in options.people]
    # Who speaks is a clue to whether it is another, so it is fitted first.
    voices_module.WEIGHTS = fit([example for each in heard for example in examples(each)[0]])
    print("voices.py", voices_module.WEIGHTS)
    print("stretches.py", fit([example for each in heard for example in examples(each)[1]]))


if __name__ == "__main__":
    main()
