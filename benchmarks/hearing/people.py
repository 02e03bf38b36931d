"""Add real people's voices to the corpus: lone words, numbers and sentences.

Usage: python -m benchmarks.hearing.people CORPUS SOURCES [--root FOLDER]
Writes CORPUS/{en,ru}-{people,talkers} to fit on, and CORPUS/{en,ru}-unseen, whose speakers are in no other.
docs/recognition.md lists the public sets that must lie in SOURCES, and the Debian packages that must be
installed or unpacked under FOLDER.
"""

import argparse
import gzip
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import soundfile
import soxr

from benchmarks.hearing.labelled import Line, write_set
from tests.support.speech import RATE

LONGEST_SECONDS, LONG_SECONDS = 3, 6
RUSSIAN_SENTENCES = 70
NUMBERS = {
    "en": ["one", "two", "three", "four", "five", "six"],
    "ru": ["один", "два", "три", "четыре", "пять", "шесть"],
}
DIGITS = ["zero", *NUMBERS["en"], "seven", "eight", "nine"]
UNSEEN_DIGIT_SPEAKERS = ("george", "lucas", "nicolas")
TAKES_OF_A_DIGIT = 4
# Said alone, these are fair commands, so they are neither talk nor a roll.
COMMAND_WORDS = {"yes", "no", "stop", "go", "left", "right", "up", "down", "forward", "backward"}
ANSWERS, TAKES_OF_AN_ANSWER = {"yes": "game_ended", "no": "answered:cancel"}, 40
OLDEST_CHILD = 12


def read(path):
    samples, rate = soundfile.read(path, always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, RATE).clip(-1, 1)


def said(lang, speaker, words, samples):
    """A number from one to six is a roll, and all else is talk."""
    words = words.lower().strip(" .")
    expect = f"rolled:{NUMBERS[lang].index(words) + 1}" if words in NUMBERS[lang] else "nothing"
    return Line(words, expect, speaker=speaker), samples


def lone_words(folder):
    """Speech Commands. A file lies in its word's folder, or has the word before its name."""
    answers = Counter()
    for path in sorted(folder.rglob("*_nohash_*.wav")):
        *_, word, speaker = [path.parent.name, *path.name.partition("_nohash_")[0].split("_")]
        answers[word] += 1
        if word in ANSWERS and answers[word] <= TAKES_OF_AN_ANSWER:
            yield Line(word, ANSWERS[word], "level one;end the game", speaker), read(path)
        if word in COMMAND_WORDS or word.startswith("_") or (word in ("on", "off") and speaker > "1"):
            continue
        yield said("en", speaker, word, read(path))


def telephone_digits(folder):
    """The Free Spoken Digit Dataset, at 8 kHz."""
    for path in sorted(folder.rglob("*.wav")):
        digit, speaker, take = path.stem.split("_")
        if int(take) < TAKES_OF_A_DIGIT:
            yield said("en", speaker, DIGITS[int(digit)], read(path))


def children(folder, part):
    """One short sentence from each two that a child reads in speechocean762."""

    def table(name):
        return dict(line.split(maxsplit=1) for line in (folder / part / name).read_text("ascii").splitlines())

    ages, speakers, files = table("spk2age"), table("utt2spk"), table("wav.scp")
    for name, words in list(table("text").items())[::2]:
        if int(ages[speakers[name]]) <= OLDEST_CHILD:
            samples = read(folder / files[name])
            if len(samples) < LONGEST_SECONDS * RATE:
                yield said("en", f"child-{speakers[name]}", words, samples)


def toy_words(share, lang):
    """The file names are English in both languages. None is a command."""
    for path in sorted(share.glob(f"ktuberling/sounds/{lang}/*.ogg")):
        yield said(lang, "ktuberling", path.stem, read(path))


def telephone_prompts(share, lang):
    """Asterisk's, at 8 kHz. Those that hold a digit are left out, but for the digits themselves."""
    script = share / f"doc/asterisk-core-sounds-{lang}/core-sounds-{lang}.txt.gz"
    voice = next(share.glob(f"asterisk/sounds/{lang}_*"))
    with gzip.open(script, "rt", encoding="utf-8") as file:
        transcripts = re.findall(r"^([\w/-]+): (.+)$", file.read(), re.MULTILINE)
    for name, words in transcripts:
        path = voice / f"{name}.wav"
        if re.fullmatch(r"digits/[1-6]", name):
            yield said(lang, voice.name, NUMBERS[lang][int(name[-1]) - 1], read(path))
        elif not path.is_file() or re.search(r"\d|silence|letters", name + words):
            continue
        elif len(samples := read(path)) < LONGEST_SECONDS * RATE:
            yield said(lang, voice.name, words, samples)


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
                yield said("ru", "nsh", f"from {labels.stem}", samples[int(start * RATE) : int(end * RATE)])


def long_talk(lang, paths):
    """People who go on and on, in pieces."""
    for path in sorted(paths):
        samples = read(path)
        for start in range(0, len(samples) - 2 * RATE, LONG_SECONDS * RATE):
            yield said(lang, path.stem, f"from {path.stem}", samples[start : start + LONG_SECONDS * RATE])


def names_of_pictures(share):
    """Tux Paint's stamps, named in Russian. Its alphabets are left out."""
    for path in sorted(share.glob("tuxpaint/stamps/**/*_desc_ru.ogg")):
        text = path.with_name(path.name.replace("_desc_ru.ogg", ".txt"))
        name = text.is_file() and re.search(r"^ru\.utf8=(.+)$", text.read_text("utf-8"), re.MULTILINE)
        if name and "alphabets" not in path.parts:
            yield said("ru", "tuxpaint", name[1], read(path))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("sources", type=Path)
    parser.add_argument("--root", type=Path, default=Path("/"))
    options = parser.parse_args()
    share, sources = options.root / "usr/share", options.sources
    digits = list(telephone_digits(sources / "spoken-digits"))
    unseen = [*lone_words(sources / "speech-commands-1"), *children(sources / "speechocean762", "test")]
    unseen += [clip for clip in digits if clip[0].speaker in UNSEEN_DIGIT_SPEAKERS]
    english = [*lone_words(sources / "speech-commands-2"), *children(sources / "speechocean762", "train")]
    english += [*digits, *toy_words(share, "en"), *telephone_prompts(share, "en")]
    kept_back = {line.speaker for line, _ in unseen}
    write_set(options.corpus / "en-unseen", unseen)
    write_set(options.corpus / "en-people", [clip for clip in english if clip[0].speaker not in kept_back])
    write_set(options.corpus / "ru-unseen", names_of_pictures(share))
    russian = [*toy_words(share, "ru"), *phrases_of_a_book(share), *telephone_prompts(share, "ru")]
    write_set(options.corpus / "ru-people", russian)
    write_set(options.corpus / "en-talkers", long_talk("en", (sources / "ami").rglob("trn*.wav")))
    book = sorted(share.glob("festival/voices/russian/*/wav/*.wav"))[: RUSSIAN_SENTENCES // 2]
    write_set(options.corpus / "ru-talkers", long_talk("ru", book))


if __name__ == "__main__":
    main()
