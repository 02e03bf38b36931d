"""A labelled set on disk: a folder of clips, with a row for each in labels.tsv."""

import csv

import soundfile

from tests.support.speech import RATE


def write_set(folder, columns, clips):
    """Each of `clips` is its samples, and then its value for each of `columns`."""
    folder.mkdir(parents=True)
    rows = [["file", *columns]]
    for index, (samples, *values) in enumerate(clips):
        name = f"{index:04}.flac"
        soundfile.write(folder / name, samples, RATE)
        rows.append([name, *values])
    (folder / "labels.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def labels(folder):
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
