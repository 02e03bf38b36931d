"""What comes of each kind of line in labelled sets, each said by a stranger in a simulated room.

Usage: python -m benchmarks.hearing.score SET... [--noise FILE...] [--rooms quiet noisy loud] [--every N]
The name of a set begins with its language. A command is `right` at once, `confirmed` by a yes, `wrong` if
it changed the game in some other way, or else `missed` or `silent`.
Talk is `obeyed`, `answered` or `left alone`.
"""

import argparse
from collections import Counter, defaultdict
from copy import copy
from pathlib import Path

from benchmarks.hearing.cases import CLIP_ROOMS, clips
from benchmarks.hearing.labelled import read_set
from benchmarks.table.recordings import Recordings, add_recordings
from tests.support.listening import Players
from tests.support.wordings import YES
from voice_balance.language.heard import Reading

SEED = 1000


def outcome(players, case):
    talk, game = players.talk, case.position.scene().game
    talk.conversation = case.position
    perfect = copy(talk)
    players.listener.reset()
    events = players.sound(case.moment.sound)
    has_changed = talk.conversation.scene().game != game
    if case.meant is None:
        return "obeyed" if has_changed else "answered" if events else "left alone"
    if not events:
        return "silent"
    perfect.hear([Reading("", case.meant)])
    if talk.reports == perfect.reports:
        return "right"
    if not has_changed and "asked" in events:
        talk.type(YES[players.lang])
        return "confirmed" if talk.reports == perfect.reports else "missed"
    return "wrong" if has_changed else "missed"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    add_recordings(parser)
    parser.add_argument("--rooms", nargs="+", default=["quiet", "noisy", "loud"], choices=CLIP_ROOMS)
    parser.add_argument("--every", type=int, default=1, help="take every Nth clip")
    options = parser.parse_args()
    recordings = Recordings.of(options)
    for folder in options.sets:
        lang, labelled, counts = folder.name[:2], read_set(folder)[:: options.every], defaultdict(Counter)
        players = Players(lang)
        # A command is heard in each room, and talk in one of them.
        for rooms in [options.rooms, *([room] for room in options.rooms)]:
            is_talk = rooms is options.rooms
            chosen = [each for each in labelled if (each[1].expect == "nothing") == is_talk]
            for (_, line), case in zip(chosen, clips(lang, chosen, SEED, recordings, rooms), strict=True):
                group = line.kind, line.expect.partition(":")[0], "" if is_talk else rooms[0]
                counts[group][outcome(players, case)] += 1
        for group, count in sorted(counts.items()):
            print(folder.name, *group, f"of {count.total()}:", dict(count.most_common()), flush=True)


if __name__ == "__main__":
    main()
