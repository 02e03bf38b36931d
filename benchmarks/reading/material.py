"""Lines to fit the tagger on: marked sentences, joined, recast and spoiled as speech spoils them."""

import re
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

from voice_balance.hearing.habits import load_habits
from voice_balance.language.intents import QUESTIONS, Intent
from voice_balance.language.language import load_language
from voice_balance.language.reading.covering import Stretch
from voice_balance.language.reading.examples import read_wordings
from voice_balance.language.reading.lexicon import split
from voice_balance.language.reading.picking import picked
from voice_balance.language.reading.tagging import ASIDE, Request, fact_words
from voice_balance.language.texts import DATA, spell

MARKED = Path(__file__).parent / "marked"
SAME_LABEL = {"number": "roll", "line": "cell", "correct:colour": "correct"}
KEPT_REQUESTS, KEPT_TALK = 6, 12
"""In per cent."""
# As often not a number or a side, so no other may stand in for them.
HOMONYMS = {"one", "right", "left", "second", "top", "bottom"}


class Word(NamedTuple):
    text: str
    label: str = ASIDE
    begins: bool = False


def marked(line):
    """ "so [roll two] [+move north]" as words. A plus begins a second request."""
    words = []
    for plus, label, inside, outside in re.findall(r"\[(\+?)(\S+) ([^\]]*)\]|([^\s\[]+)", line):
        texts = (inside or outside).split()
        label = SAME_LABEL.get(label, label) or ASIDE
        words += [Word(text, label, bool(plus) and not at) for at, text in enumerate(texts)]
    return words


def read_marked(lang, are_kept_back=False):
    """Some are kept from the tagger, so that hearing can learn how far to trust it with new words."""
    lines = (MARKED / f"{lang}.txt").read_text(encoding="utf-8").splitlines()
    return [
        marked(line)
        for line in lines[1:]
        if are_kept_back == (crc32(line.encode()) % 100 < (KEPT_REQUESTS if "[" in line else KEPT_TALK))
    ]


def tokens(words):
    """The reader's tokens, each with its word."""
    return [
        (token, word._replace(begins=word.begins and not at))
        for word in words
        for at, token in enumerate(split(word.text))
    ]


def as_marked(words, grammar):
    """The command that a tagger would find if it made no mistake."""
    pairs, parts = tokens(words), []
    for at, (_, word) in enumerate(pairs):
        if word.label != ASIDE:
            parts += [(set(), word.label)] * (word.begins or not parts)
            parts[-1][0].add(at)
    line = Stretch(grammar.spot([token for token, _ in pairs], typed=True)[1].spans, 0, len(pairs))
    requests = [Request([(frozenset(places), 1)], [(label, 1)]) for places, label in parts]
    return next((each.command for each in picked(requests, line, grammar.repertoire)), None)


class Writer:
    def __init__(self, lang, sentences, seed=0):
        language = load_language(lang)
        self.grammar = language.grammar(("game", "room"), tuple(language.traits.cast))
        self._random, self._habits = Random(seed), load_habits(lang)
        families = (
            [word for word in family.split() if word not in HOMONYMS] for family in self._habits.kindred
        )
        self._kindred = {word: family for family in families for word in family}
        self._labels = {word.label for line in sentences for word in line}
        corpus = read_wordings(DATA / lang / "wordings.tsv")
        self._talk = [line for line in sentences if not _labels(line)]
        self._talk += [marked(row.words) for row in corpus if row.kind == "talk"]
        self._requests = [line for line in sentences if _labels(line)]
        self._requests += filter(None, (self._by_phrases(row.words) for row in corpus if row.kind != "talk"))
        forms = [form for usual in self._habits.usual.values() for form in usual.forms]
        plain = (self.grammar.expand(form, self._random) for form in forms for _ in range(12))
        self._plain = [*filter(None, map(self._by_phrases, plain))]
        short = [line for line in (*self._requests, *self._plain) if len(line) <= 9]
        self._moves = [line for line in short if _labels(line) == {"move"}]
        self._rolls = [line for line in short if _labels(line) == {"roll"} and len(line) > 1]
        # The hardest: those in which one number or place is told, and another only mentioned.
        self._contrasts = [
            it for it in self._requests if any(w.label == ASIDE and w.text in self._kindred for w in it)
        ]
        self._counting = [spell(lang, number) for number in range(1, 10)]
        self._frames = [*filter(None, map(self._frame, self._talk))]
        places = ([word for word in line if word.label != ASIDE] for line in self._moves)
        self._places = [
            place for place in places if not any(word.begins or word.text.istitle() for word in place)
        ]
        self._told = [word.text for line in self._plain for word in line]

    def lines(self, count):
        """Every sentence as it was written, and then `count` others; each with whether it was typed."""
        yield from ((line, True) for line in (*self._requests, *self._talk))
        for typed in self._random.choices((True, False), k=count):
            shares = {
                self._request: 56,
                self._two_requests: 4,
                self._chatter: 34,
                self._mishearing: 2 if typed else 25,
            }
            [write] = self._random.choices([*shares], [*shares.values()])
            yield self._spoiled(write(), typed), typed

    def _by_phrases(self, text):
        """A sentence that the phrases explain is marked by them."""
        line = split(text)
        spans = self.grammar.spot(line, typed=True)[1].spans
        covers = Stretch(spans, 0, len(line)).covers(self.grammar.repertoire.cues)
        if not covers or covers[0].unexplained or covers[0].talk:
            return None
        cover, slots = covers[0], dict(slot for span in covers[0].spans for slot in span.slots)
        label = SAME_LABEL.get(cover.cue.intent, cover.cue.intent)
        label = next(filter(self._labels.__contains__, (f"{label}:{slots.get('topic')}", label)), None)
        if label is None or "mends" in slots or "doubt" in slots:
            return None
        kept = {at for span in cover.meaningful for at in range(span.start, span.end)}
        kept = kept & fact_words(spans) or kept if label == "roll" else kept
        return [Word(token.text, label if at in kept else ASIDE) for at, token in enumerate(line)]

    def _request(self):
        [kind] = self._random.choices((self._plain, self._contrasts, self._requests), (8, 17, 75))
        line = self._random.choice(kind)
        if len(line) > 2 and self._chance(0.35 if len(line) < 10 else 0.1):
            aside = self._random.choice(self._talk)
            line = [*aside, *self._link(), *line] if self._chance(0.5) else [*line, *self._link(), *aside]
        return line

    def _two_requests(self):
        first = self._random.choice(self._moves)
        second = [*self._random.choice(self._rolls if self._chance(0.6) else self._moves)]
        at = next(at for at, word in enumerate(second) if word.label != ASIDE)
        second[at] = second[at]._replace(begins=True)
        return [*first, *self._link(), *second]

    def _chatter(self):
        line = self._random.choice(self._talk)
        if self._chance(0.05):
            return marked(self.grammar.expand(self._random.choice(self._habits.lookalikes), self._random))
        if self._chance(0.02):
            start = self._random.randint(0, 2)
            return marked(" ".join(self._counting[start : start + self._random.randint(3, 7)]))
        if self._chance(0.25):
            return self._about_a_place(self._random.choice(self._frames))
        return [*line, *self._link(), *self._random.choice(self._talk)] if self._chance(0.25) else line

    def _about_a_place(self, frame):
        """The same talk, of any place that a move has named."""
        before, after = frame
        return [*before, *(Word(word.text) for word in self._random.choice(self._places)), *after]

    def _frame(self, talk):
        """The words before and after a place that it mentions."""
        pairs = tokens(talk)
        spans, where = (
            self.grammar.spot([token for token, _ in pairs], True)[1].spans,
            self.grammar.repertoire.phrase("where"),
        )
        places = (span for span in spans if span.phrase == where and span.end - span.start > 1)
        span, words = (
            max(places, key=lambda it: it.end - it.start, default=None),
            [Word(it.text) for it, _ in pairs],
        )
        return span and (words[: span.start], words[span.end :])

    def _mishearing(self):
        """What the recogniser makes of talk that it wasn't told of: common words, and many of the game's."""
        sources = [self._random.choice(self._talk), marked(" ".join(self._random.sample(self._told, 3)))]
        count = self._random.randint(2, 12)
        return [
            self._stranger() if self._chance(0.5) else self._random.choice(self._random.choice(sources))
            for _ in range(count)
        ]

    def _spoiled(self, words, typed):
        is_counting = len(words) > 2 and all(word.text in self._counting for word in words)
        swaps = {} if is_counting else {text: self._random.choice(kin) for text, kin in self._kindred.items()}
        strangeness, spoiled = self._random.choice((0, 0.05, 0.15) if typed else (0, 0.1, 0.2, 0.4)), []
        for word in words:
            may_go = word.label == ASIDE or (
                Intent(word.label.partition(":")[0]) in QUESTIONS and len(words) > 5
            )
            if may_go and self._chance(strangeness if word.label == ASIDE else strangeness / 4):
                spoiled += [self._stranger()._replace(label=word.label)] * self._chance(0.8)
                continue
            spoiled.append(word._replace(text=swaps.get(word.text, word.text)))
            if self._chance(0.01):
                spoiled.append(spoiled[-1]._replace(begins=False))
            if self._chance(0.015):
                spoiled.append(Word(self._random.choice(self.grammar.fillers)))
        return spoiled or words

    def _link(self):
        return marked(self.grammar.expand("<idle>", self._random)) if self._chance(0.35) else []

    def _stranger(self):
        decoys = self._habits.decoys
        return Word(decoys[int(len(decoys) * self._random.random() ** 3)])

    def _chance(self, share):
        return self._random.random() < share


def _labels(line):
    return {word.label for word in line} - {ASIDE}
