"""Whole hands-free rounds with no sound: each utterance is heard, doubted, confused or lost at set rates.

The players notice most missing or wrong replies, answer questions from their words, and soon give up.
"""

import random
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from tests.support import talk
from voice_balance.language.command import Command
from voice_balance.language.heard import Reading
from voice_balance.language.intents import Intent
from voice_balance.rules.board import CELLS, CENTRE, level
from voice_balance.rules.setup import Terms

TURNS, ATTENTION, PATIENCE = 24, 0.85, 3
COLOURS = ("red", "blue", "green", "yellow")
WORDS = {
    "en": {
        "names": ("Ann", "Bob", "Cara", "Dan"),
        "roll": "i rolled {}",
        "yes": "yes",
        "no": "no",
        "or": "or",
        "undo": "undo",
        "talk": ("undo", "why", "whose turn", "skip", "it fell"),
    },
    "ru": {
        "names": ("Аня", "Боря", "Вика", "Глеб"),
        "roll": "выпало {}",
        "yes": "да",
        "no": "нет",
        "or": "или",
        "undo": "отмени ход",
        "talk": ("отмени ход", "почему", "чей ход", "пропусти ход", "упало"),
    },
}


@dataclass(frozen=True)
class Room:
    """The shares of utterances that are lost, unclear, doubtful, or sooner taken for another."""

    lost: float
    unclear: float
    doubtful: float
    confused: float
    voices_known: float
    misheard_rolls: float = 0
    """Surely, and wrongly."""


def pieces(board):
    return Counter((cell, colour) for cell, stack in board.items() for colour in stack)


def mentions(text, words):
    found = re.search(rf"(?<![\w-]){re.escape(words)}(?![\w-])", text, re.IGNORECASE)
    return found.start() if found else None


@cache
def parse(lang, words):
    return talk.table(lang).conversation.activity.grammar().parse(words)


class Round:
    def __init__(self, lang, room, seed):
        self.lang, self.room, self.luck, self.words = lang, room, random.Random(seed), WORDS[lang]
        players = ",".join(
            f"{name}:{colour}" for name, colour in zip(self.words["names"], COLOURS, strict=True)
        )
        self.table, self.truth = (talk.table(lang, players, Terms(target=1000)) for _ in range(2))
        self.naming = self.table.conversation.scene().naming
        self.last_cell, self.extra, self.transcript = {}, 0, []

    @property
    def is_true(self):
        return (self.table.board, self.table.scores) == (self.truth.board, self.truth.scores)

    @property
    def false_pieces(self):
        return (pieces(self.table.board) - pieces(self.truth.board)).total()

    def play(self):
        for turn in range(TURNS):
            seat, roll = turn % len(COLOURS), self.luck.randint(1, 6)
            cell = self.luck.choice([cell for cell in CELLS if roll in (6, level(cell))])
            self.chatter()
            self.tell(seat, roll, bare=self.luck.random() < 0.5)
            self.chatter()
            self.truth.type(f"{COLOURS[seat]} {cell}" if self.lang == "en" else cell)
            self.tell(
                seat, cell, bare=self.luck.random() < 0.45, short=roll != 6 and self.luck.random() < 0.4
            )
            self.last_cell[seat] = cell
        return self

    def tell(self, seat, fact, **manner):
        """A roll or a cell, and then whatever it takes, while patience lasts."""
        before = pieces(self.table.board)
        self.state(seat, fact, **manner)
        for _ in range(PATIENCE):
            table, new = self.table, pieces(self.table.board) - before
            on_turn = (table.state["turn"], table.state["roll"])
            is_taken = new[fact, COLOURS[seat]] or on_turn == (self.words["names"][seat], fact)
            addressed = {"asked", "refused"} & set(table.events)
            if "asked" not in addressed and (is_taken or (not addressed and self.luck.random() > ATTENTION)):
                return
            about = self.subject(table.reply.say, seat) if addressed else seat
            about, wanted = (
                (about, self.last_cell[about]) if about != seat and about in self.last_cell else (seat, fact)
            )
            self.extra += 1
            if "placed" in table.events and new - (pieces(self.truth.board) - before):
                self.utter(seat, self.words["undo"])
            elif "asked" in addressed and self.states_truth(table.reply.say, wanted):
                self.utter(about, self.words["yes"])
            else:
                self.state(about, wanted)

    def subject(self, text, seat):
        called = [
            (each, word)
            for each, colour in enumerate(COLOURS)
            for word in (self.words["names"][each], self.naming.colour(colour))
        ]
        named = [(at, each) for each, word in called if (at := mentions(text, word)) is not None]
        return min(named)[1] if named else seat

    def states_truth(self, text, fact):
        if mentions(text, self.words["or"]) is not None or not text.endswith("?"):
            return False
        if fact in CELLS:
            return mentions(text, self.naming.cell(fact)) is not None
        has_a_place = any(mentions(text, self.naming.heading(cell)) is not None for cell in CELLS)
        return (
            mentions(text, self.naming.language.say("roll_option", number=fact)) is not None
            and not has_a_place
        )

    def state(self, seat, fact, **manner):
        others = [cell for cell in CELLS if level(cell) == level(fact)] if fact in CELLS else range(1, 7)
        rival = self.luck.choice([each for each in others if each != fact] or [None])
        is_misheard = fact not in CELLS and self.luck.random() < self.room.misheard_rolls
        fact, rival = (rival, fact) if is_misheard else (fact, rival)
        self.utter(seat, self.wording(seat, fact, **manner), rival and self.wording(seat, rival, **manner))

    def wording(self, seat, fact, bare=False, short=False):
        if fact not in CELLS:
            return str(fact) if bare else self.words["roll"].format(fact)
        place = self.naming.heading(fact) if short else self.naming.cell(fact)
        return place if bare and fact != CENTRE else f"{self.naming.colour(COLOURS[seat])} {place}"

    def utter(self, seat, words, rival=None):
        room, between = self.room, self.luck.uniform
        heard = {
            (): room.lost,
            ((None, between(0.5, 0.9)),): room.unclear,
            ((words, between(0.2, 0.75)), (rival, between(0.02, 0.2))): room.doubtful,
            ((rival, between(0.4, 0.6)), (words, between(0.1, 0.4))): room.confused,
        }
        heard[((words, between(0.93, 1)),)] = 1 - sum(heard.values())
        self.hear(seat, words, self.luck.choices(list(heard), list(heard.values()))[0])

    def chatter(self):
        """Mostly a faint reading. Now and then a cry that rhymes with a number, or advice."""
        seat, luck = self.luck.randrange(len(COLOURS)), self.luck
        number, place = str(luck.randint(1, 6)), self.naming.heading(luck.choice(CELLS))
        words, most = luck.choice([(luck.choice(self.words["talk"]), 0.25), (number, 0.7), (place, 0.4)])
        self.hear(seat, f"({words})", [(words, most * luck.random() ** 3)])
        if "asked" in self.table.events and luck.random() < 0.5:
            self.utter(luck.randrange(len(COLOURS)), self.words["no"])

    def hear(self, seat, said, chances):
        speaker = seat if self.luck.random() < self.room.voices_known else None
        commands = [
            (parse(self.lang, words) if words else Command(Intent.UNCLEAR), chance)
            for words, chance in chances
        ]
        reply = self.table.hear(
            [Reading("", replace(it, speaker=speaker), chance) for it, chance in commands]
        )
        heard = ", ".join(f"{words} {chance:.2f}" for words, chance in chances)
        self.transcript.append(f"{COLOURS[seat]}{'*' * (speaker is not None)}: {said} [{heard}] -> {reply}")
