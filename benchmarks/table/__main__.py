"""Whole rounds among four synthetic players who talk before, after and over each other.

Usage: python -m benchmarks.table [--langs en ru] [--scenes calm chatty class] [--seeds N...] [--show]
Each seed is one round, with its own cast and noise. After a miss the command is typed, and play goes on.
Needs flite, and RHVoice with its English and Russian voices. Seeds below 1000 were used for tuning.

right    commands carried out first time
asked    commands that got a question
false    changes of the game that nobody meant, whether by talk or by a misheard command
nagged   talk that got any reply
named    commands that were right and had a speaker, and how many of those speakers were right
cpu      CPU seconds for a second of anybody's speech, with the quiet around it included
"""

import argparse
import json
import time
from collections import Counter, defaultdict

from benchmarks.table.recordings import Recordings, add_recordings
from benchmarks.table.rounds import SCENES, Round, changes, seated


class Tally:
    def __init__(self, show):
        self._show = show
        self._count, self._right = Counter(), defaultdict(list)

    def play(self, players, moments):
        talk = players.talk
        for moment in moments:
            before, began, reports, texts, speaker = talk.conversation, time.process_time(), [], [], None
            for heard in players.utterances(moment.sound):
                talk.hear(heard.readings, heard.talk)
                reports += talk.reports
                texts.append(heard.text)
                speaker = heard.readings[0].command.speaker if changes(talk.reports) else speaker
            self._count["cpu"] += time.process_time() - began
            self._count["speech"] += sum(part.end - part.start for part in moment.parts)
            talk.conversation = before
            if moment.typed:
                talk.type(moment.typed)
            is_right = changes(reports) == (changes(talk.reports) if moment.typed else [])
            self._note(moment, reports, is_right, speaker)
            if self._show and not is_right:
                said = [f"{part.person.kind}: {part.words}" for part in moment.parts]
                print(" ", moment.around, said, "heard", texts, [report["type"] for report in reports])

    def _note(self, moment, reports, is_right, speaker):
        count, person = self._count, moment.parts[0].person
        count["false"] += bool(changes(reports)) and not is_right
        if not moment.typed:
            count.update(talk=1, nagged=bool(reports))
            return
        count["asked"] += not is_right and any(report["type"] == "asked" for report in reports)
        for key in ("right", moment.around, person.kind):
            self._right[key].append(is_right)
        if is_right and speaker is not None:
            self._right["named"].append(speaker == person.seat)

    def figures(self):
        count = self._count
        return {
            "share": round(sum(self._right["right"]) / len(self._right["right"]), 3),
            **{key: count[key] for key in ("asked", "false", "talk", "nagged")},
            "cpu": round(count["cpu"] / count["speech"], 3),
            **{key: f"{sum(each)}/{len(each)}" for key, each in sorted(self._right.items())},
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--langs", nargs="+", default=["en", "ru"])
    parser.add_argument("--scenes", nargs="+", default=list(SCENES), choices=SCENES)
    parser.add_argument("--seeds", nargs="+", type=int, default=[1000, 1001])
    add_recordings(parser)
    parser.add_argument("--show", action="store_true", help="list the failures")
    options = parser.parse_args()
    recordings = Recordings.of(options)
    for lang in options.langs:
        for scene in options.scenes:
            tally = Tally(options.show)
            for seed in options.seeds:
                played = Round(lang, scene, seed, recordings)
                tally.play(seated(lang, played.cast), played.moments())
            print(json.dumps({"lang": lang, "scene": scene, **tally.figures()}), flush=True)


if __name__ == "__main__":
    main()
