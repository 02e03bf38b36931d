"""A stretch of speech, said in a position of the game, and what is made of it."""

import argparse
import csv
import pickle
import tempfile
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.hearing.corpus import COLOURS
from benchmarks.hearing.labelled import Line
from benchmarks.hearing.stretches import stretches
from tests.support.listening import recogniser
from tests.support.talk import PLAYERS, table
from tests.support.wordings import ROLLED
from voice_balance.hearing.judgement.candidates import interpret
from voice_balance.hearing.judgement.loudness import Loudness
from voice_balance.language.reading.examples import Wording, read_wordings


@dataclass(frozen=True)
class Trial:
    lang: str
    line: Line
    room: str
    loudness: Loudness | None
    transcripts: list
    candidates: list


@cache
def _position(lang, turn, scene):
    names = [player.partition(":")[0] for player in PLAYERS[lang].split(",")]
    colours = dict.fromkeys([turn, "blue", "green", *COLOURS])
    talk = table(lang, ",".join(map(":".join, zip(names, colours, strict=False))))
    talk.type(*(ROLLED[lang].format(step) if step.isdigit() else step for step in scene.split(";") if step))
    talk.conversation = replace(talk.conversation, roll_die=lambda: 1)
    now = talk.conversation.expectation()
    return talk, replace(now, fit=cache(now.fit), effect=cache(now.effect))


def table_at(lang, line):
    return copy(_position(lang, line.turn, line.scene)[0])


def expectation_at(lang, line):
    return _position(lang, line.turn, line.scene)[1]


def meant_by(trial):
    """What the reader makes of the true words. For a letter it is a cell, though "a four" could be a roll."""
    expectation, line = expectation_at(trial.lang, trial.line), trial.line
    match = expectation.grammar.match(line.words.replace(".", "").split())
    match = match if match.commands else expectation.grammar.read(line.words.replace(" ... ", " "))
    commands = [each for each in match.commands or match.guesses if each.spot or line.kind != "letters"]
    return min(commands, key=lambda each: expectation.fit(each).value, default=None)


def decoder_that_never_met(sentences, grammar, lang):
    """Or the weights would learn to trust pairs of words that it knows only from these very sentences."""
    rows = [row for row in read_wordings(grammar.sampler.corpus) if row.words not in sentences]
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder) / "wordings.tsv"
        with corpus.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t", quoting=csv.QUOTE_NONE).writerows([Wording._fields, *rows])
        return recogniser(lang).decoder(replace(grammar, sampler=replace(grammar.sampler, corpus=corpus)))


def transcribe(lang, heard):
    sentences = {stretch.line.words for stretch in heard if stretch.line.kind in ("wording", "chatter")}
    decoder_for = cache(lambda grammar: decoder_that_never_met(sentences, grammar, lang))
    for stretch in heard:
        decoder = decoder_for(expectation_at(lang, stretch.line).grammar)
        decoder.feed(stretch.samples.astype(np.float32))
        transcripts = decoder.finish() if stretch.loudness else []
        yield Trial(lang, stretch.line, stretch.room, stretch.loudness, transcripts, [])


def read(trial):
    expectation, habits = expectation_at(trial.lang, trial.line), recogniser(trial.lang).habits
    return replace(trial, candidates=[interpret(each, expectation, habits) for each in trial.transcripts])


def trials(folder, noises):
    """The name of the set begins with its language. Each of three steps is kept beside it, until deleted."""

    def kept(step, make):
        path = folder.with_suffix(f".{step}")
        if not path.is_file():
            path.write_bytes(pickle.dumps(list(make())))
        return pickle.loads(path.read_bytes())

    def transcribed():
        return transcribe(folder.name[:2], kept("stretches", lambda: stretches(folder, noises)))

    return kept("readings", lambda: map(read, kept("transcripts", transcribed)))


def trials_asked_for(usage):
    """Those of each set on the command line, by its name."""
    parser = argparse.ArgumentParser(description=usage, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--noise", nargs="+", type=Path, required=True)
    options = parser.parse_args()
    noises = [soundfile.read(path)[0] for folder in options.noise for path in sorted(folder.glob("*.opus"))]
    return {folder.name: trials(folder, noises) for folder in options.sets}
