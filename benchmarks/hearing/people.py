"""Add real people's voices to the corpus: lone words, sentences and one speaker's numbers.

Usage: python -m benchmarks.hearing.people CORPUS [--root FOLDER]
Reads Debian's asterisk-core-sounds-en, asterisk-core-sounds-en-wav, festvox-ru and ktuberling-data,
installed or unpacked under FOLDER. Writes CORPUS/en-people and CORPUS/ru-people.
"""

import argparse
import gzip
import re
from itertools import pairwise
from pathlib import Path

import soundfile
import soxr

from benchmarks.hearing.labelled import write_set
from tests.support.speech import RATE
from voice_balance.hearing.habits import load_habits
from voice_balance.language.language import load_language
from voice_balance.language.spelling import tokens

LONGEST_SECONDS = 3
RUSSIAN_SENTENCES = 70


def read(path):
    samples, rate = soundfile.read(path, always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, RATE)


def toy_words(share, lang):
    """The file names are English in both languages. None is a command."""
    for path in sorted(share.glob(f"ktuberling/sounds/{lang}/*.ogg")):
        yield "ktuberling", "nothing", path.stem, read(path)


def telephone_prompts(share):
    grammar, homophones = load_language("en").grammar(("game",)), load_habits("en").homophones
    with gzip.open(
        share / "doc/asterisk-core-sounds-en/core-sounds-en.txt.gz", "rt", encoding="utf-8"
    ) as file:
        transcripts = re.findall(r"^([\w/-]+): (.+)$", file.read(), re.MULTILINE)
    for name, words in transcripts:
        path = share / f"asterisk/sounds/en_US_f_Allison/{name}.wav"
        if not path.is_file():
            continue
        if re.fullmatch(r"digits/[1-6]", name):
            yield "allison", f"rolled:{name[-1]}", words, read(path)
        elif grammar.parse(words) or " ".join(tokens(words)) in homophones:
            continue
        elif len(samples := read(path)) < LONGEST_SECONDS * RATE and "silence" not in name:
            yield "allison", "nothing", words, samples


def phrases_of_a_book(share):
    """Read aloud in Russian, and cut at the reader's pauses."""
    voice = share / "festival/voices/russian/msu_ru_nsh_clunits"
    for labels in sorted(voice.glob("lab/*.lab"))[:RUSSIAN_SENTENCES]:
        samples = read(voice / f"wav/{labels.stem}.wav")
        phones = [line.split() for line in labels.read_text(encoding="ascii").splitlines()[1:]]
        pauses = [
            (float(before[0]), float(end)) for before, (end, _, name) in pairwise(phones) if name == "pau"
        ]
        for (_, start), (end, _) in pairwise(pauses):
            if 0.2 < end - start < LONGEST_SECONDS:
                yield "nsh", "nothing", f"from {labels.stem}", samples[int(start * RATE) : int(end * RATE)]


def write(folder, clips):
    rows = ((samples.clip(-1, 1), speaker, "red", expect, words) for speaker, expect, words, samples in clips)
    write_set(folder, ["speaker", "turn", "expect", "words"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--root", type=Path, default=Path("/"))
    options = parser.parse_args()
    share = options.root / "usr/share"
    write(options.corpus / "en-people", [*toy_words(share, "en"), *telephone_prompts(share)])
    write(options.corpus / "ru-people", [*toy_words(share, "ru"), *phrases_of_a_book(share)])


if __name__ == "__main__":
    main()
