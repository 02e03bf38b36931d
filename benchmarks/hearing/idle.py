"""A game is set up and nobody plays it, while people talk in the room.

Usage: python -m benchmarks.hearing.idle LANG RECORDING... --noise FILE... [--minutes N]
The recordings are played one after another in a random order, each at a loudness of its own, over the noise.
Each reply is listed, and after each change the game is put back.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.hearing.people import read
from benchmarks.table.rounds import changes
from tests.support.listening import Players
from tests.support.speech import RATE
from voice_balance.hearing.listener import Heard

# The talk above the noise, in dB, and the seconds between two recordings.
CLEARNESS, PAUSE = (8, 25), (0.3, 4)
NOISE_LEVEL = 0.004


def room(paths, noise, seconds, rng):
    done = 0
    while done < seconds * RATE:
        for index in rng.permutation(len(paths)):
            talk = read(paths[index])
            talk *= NOISE_LEVEL / talk.std() * 10 ** (rng.uniform(*CLEARNESS) / 20)
            talk = np.pad(talk, (int(rng.uniform(*PAUSE) * RATE), 0))
            yield (talk + noise.take(done + np.arange(len(talk)), mode="wrap")).clip(-1, 1).astype(np.float32)
            if (done := done + len(talk)) >= seconds * RATE:
                return


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lang")
    parser.add_argument("recordings", nargs="+", type=Path)
    parser.add_argument("--noise", nargs="+", type=Path, required=True, help="mono recordings at 16 kHz")
    parser.add_argument("--minutes", type=float, default=37)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    noise = np.concatenate([soundfile.read(path)[0] for path in options.noise])
    noise *= NOISE_LEVEL / noise.std()
    players, count = Players(options.lang), Counter(passages=0, replies=0, changes=0)
    talk, rng = players.talk, np.random.default_rng(options.seed)
    start = talk.conversation
    for sound in room(options.recordings, noise, options.minutes * 60, rng):
        for heard in (each for each in players.listener.feed(sound) if isinstance(each, Heard)):
            said = talk.hear(heard.readings, heard.talk)
            count.update(passages=1, replies=bool(said), changes=bool(changes(talk.reports)))
            if said:
                print(f"  {heard.start:.0f} s: {heard.text!r} got {said!r}", flush=True)
            if changes(talk.reports):
                talk.conversation = start
    print(json.dumps(count))


if __name__ == "__main__":
    main()
