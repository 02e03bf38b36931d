"""What the model is fitted on: sound in a position, with what was meant by it."""

import tempfile
import tomllib
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import soundfile

from benchmarks.hearing.corpus import COLOURS
from benchmarks.reading.material import as_marked
from benchmarks.table.rounds import Moment, Round
from tests.support.talk import PLAYERS, Talk, table
from tests.support.wordings import ROLLED, meets
from voice_balance.dialogue.conversation import Conversation
from voice_balance.game.activity import GameActivity
from voice_balance.game.setup.preparation import Preparation
from voice_balance.hearing.habits import load_habits
from voice_balance.language.command import Command
from voice_balance.language.heard import Reading
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.language.reading.tagging import ASIDE
from voice_balance.lessons.opening import open_lesson
from voice_balance.lessons.rules import rules_lesson
from voice_balance.practice.learner import Group
from voice_balance.practice.menu import Menu
from voice_balance.rules.board import CELLS, level
from voice_balance.rules.setup import Terms

TURNS = 14
UNREADABLE = Command(Intent.UNCLEAR)
SCENES = (*"123456", "", "C2", "C2;B2", "C2;B2;A1", "2;C4;3", "C3;A1;6")
CLIP_ROOMS = ("quiet", "calm", "noisy", "loud")


@dataclass(frozen=True)
class Case:
    """`meant` is None for talk. The voice of a roll or move is learned as that of the `seat`."""

    moment: Moment
    position: Conversation
    meant: Command | None = None
    kind: str = "talk"
    seat: int | None = None


def reading_of(words, position, is_a_cell=False):
    """What a perfect ear would make of them. "A four" could be a roll too."""
    expectation, plain = position.expectation(), words.replace("|", " ").replace("...", "")
    match = expectation.grammar.match(plain.lower().replace(".", "").replace(",", "").split())
    match = match if match.commands else expectation.grammar.read(plain)
    commands = [each for each in match.commands or match.guesses if bool(each.spot) or not is_a_cell]
    return min(commands, key=lambda each: (expectation.fit(each).value, bool(each.spot)), default=UNREADABLE)


class Sitting:
    """Four players, whose voices come to be known. In every sixth, one of them calls all the moves."""

    def __init__(self, lang, room, seed, recordings):
        self._lang, self._dice = lang, Random(seed)
        self._round = Round(lang, room, seed, recordings)
        self._cast = cast = self._round.cast
        if room in ("quiet", "calm"):  # Only there can a whisper be heard.
            cast.players = [
                replace(it, decibels=it.decibels * self._dice.uniform(1, 3)) for it in cast.players
            ]
        self._has_a_caller = seed % 6 == 5
        seats = map(":".join, zip(cast.script["names"], cast.script["colours"], strict=True))
        self._talk = _with_a_fixed_die(table(lang, ",".join(seats), Terms(target=1000)))

    def game(self):
        cast, dice = self._cast, self._dice
        for turn in range(TURNS):
            seat, roll = turn % 4, dice.randint(1, 6)
            player = cast.players[0 if self._has_a_caller else seat]
            cell = dice.choice([cell for cell in CELLS if roll in (6, level(cell))])
            yield from (self._chatter(player, cell) for _ in range(2))
            words = cast.line("loose_rolls" if dice.random() < 0.2 else "rolls", number=cast.number(roll))
            yield from self._play(player, words, seat)
            if dice.random() < 0.85:
                self._talk.type(ROLLED[self._lang].format(roll))
            yield self._chatter(player, cell)
            is_short = self._talk.state["roll"] not in (None, 6) and dice.random() < 0.45
            forms = "moves_after_roll" if is_short else "loose_moves" if dice.random() < 0.25 else "moves"
            yield from self._play(player, cast.move(seat, cell, forms), seat)
            if level(cell) > 1 and dice.random() < 0.25:
                yield self._mumbled(player, cast.move(seat, cell, "mumbled_moves"))
            yield from self._mishap(seat, cell)
            self._talk.type(f"{cast.script['colours'][seat]} {cell}")

    def in_own_words(self):
        self._cast.script |= self._cast.script["own"]
        return self.game()

    def out_of_step(self):
        """After the first lap every other move goes unheard. The next player goes on, and we ask about it."""
        cast, dice, talk, lost = self._cast, self._dice, self._talk, None
        for turn in range(TURNS + 4):
            seat, cell = turn % 4, dice.choice(CELLS)
            player, roll, move = (
                cast.players[seat],
                cast.number(level(cell)),
                cast.move(seat, cell, "named_moves"),
            )
            typed = ROLLED[self._lang].format(level(cell)), f"{cast.script['colours'][seat]} {cell}"
            if lost is None and turn > 3 and dice.random() < 0.8:
                lost = player, cell, typed[1]
                talk.type(*typed[: dice.randint(0, 1)])
                if dice.random() < 0.4:
                    talk.hear([Reading("", reading_of(move, talk.conversation), 0.6)])
                continue
            teacher = None if lost else seat
            yield self._said(player, f"{cast.line('rolls', number=roll)}, {move}", "play", teacher)
            yield self._said(player, cast.line("rolls", number=roll), "play", teacher)
            talk.type(typed[0])
            yield self._said(player, cast.move(seat, cell), "play", teacher)
            for _ in range(2):
                if talk.state["turn"] != cast.script["names"][(seat + 1) % 4]:
                    talk.type(typed[1])
            if lost:
                yield from self._about_a_gap(*lost)
            lost = None

    def _about_a_gap(self, player, cell, typed):
        cast = self._cast
        yield from (self._chatter(player, cell) for _ in range(2))
        yield self._said(player, cast.line("forgotten"), "request")
        for forms in ("moves", "told_late"):
            yield self._said(player, cast.move(player.seat, cell, forms), "play")
        self._talk.type(typed)

    def lone_words(self):
        """Numbers, and the cries that rhyme with them, mostly from the player on turn."""
        cast, dice = self._cast, self._dice
        script = tomllib.loads(Path(__file__).with_name("script.toml").read_text(encoding="utf-8"))[
            self._lang
        ]
        cries = [*load_habits(self._lang).exclamations * 2, *script["rhymes"].split()]
        cries = [each for each in cries if each not in script["pardons"]]
        for turn in range(TURNS):
            seat, cell = turn % 4, dice.choice(CELLS)
            player = cast.players[seat]
            for speaker in (player, player, player, dice.choice(cast.players)):
                yield Case(
                    self._round.remark(speaker, dice.choice(cries)), self._talk.conversation, kind="cry"
                )
            for _ in range(3):
                yield self._said(player, cast.number(dice.randint(1, 6)), "play", seat)
            self._talk.type(ROLLED[self._lang].format(level(cell)))
            if turn < len(cast.players):
                yield self._said(player, cast.move(seat, cell), "play", seat)
            self._talk.type(f"{cast.script['colours'][seat]} {cell}")

    def outside_a_game(self):
        """The set-up, a lesson and a drill, each answered as its page offers or as the script has it."""
        language, dice = load_language(self._lang), self._dice
        with tempfile.TemporaryDirectory() as folder:
            lesson = open_lesson(language, rules_lesson(language, Terms()), Path(folder), None)
            for activity in (
                Preparation(language, GameActivity),
                lesson,
                Menu(language, Group(), dice.getrandbits(32)),
            ):
                self._talk = _with_a_fixed_die(Talk(activity, self._lang))
                for _ in range(10):
                    scene, player = self._talk.conversation.scene(), dice.choice(self._cast.players)
                    if scene.kind == "game":
                        break
                    offered = [choice.label for choice in scene.choices]
                    words = dice.choice(offered + self._cast.script["outside"].get(scene.kind, []))
                    words = self._cast.number(int(words)) if words in list("123456") else words
                    yield Case(
                        self._round.remark(player, self._cast.line("remarks")), self._talk.conversation
                    )
                    if (case := self._said(player, words, "outside")).meant != UNREADABLE:
                        yield case
                        self._talk.hear([Reading(words, case.meant)])

    def assorted(self):
        """One in two of the lines of assorted.toml, each from the start of a game."""
        cast, dice, start = self._cast, self._dice, self._talk
        listed = tomllib.loads(Path(__file__).with_name("assorted.toml").read_text(encoding="utf-8"))
        for kind, rows in listed[self._lang].items():
            for typed, line in ((row[0], line) for row in rows for line in row[1:] if dice.random() < 0.5):
                cell, colours = (
                    dice.choice([cell for cell in CELLS if level(cell) > 1]),
                    cast.script["colours"],
                )
                values = {
                    "roll": cast.number(level(cell)),
                    "number": cast.number(dice.randint(1, 6)),
                    "move": cast.move(0, cell),
                    "start": cast.move(0, cell, "mumbled_moves"),
                    "way": cast.way(cell),
                    "name": dice.choice(cast.script["names"]),
                } | {"colour": colours[0], "first": colours[0], "other": dice.choice(colours[1:])}
                self._talk, words = copy(start), line.format(**values)
                self._talk.type(*typed.format(**values).split(";"))
                case = self._said(dice.choice(cast.players), words, "assorted")
                yield case if kind == "commands" else replace(case, meant=None)

    def with_asides(self, sentences):
        """Marked sentences, each in some position in which it makes sense."""
        for words in sentences:
            scenes = self._dice.sample(SCENES, len(SCENES))
            positions = [position_of(self._lang, "red", scene).conversation for scene in scenes]
            meant = as_marked(words, positions[0].activity.grammar())
            if meant or all(word.label == ASIDE for word in words):
                position = min(positions, key=lambda each: (meant and each.fit(meant).value) or 0)
                moment = self._round.command(
                    self._dice.choice(self._cast.players), " ".join(it.text for it in words)
                )
                yield Case(moment, position, meant, "aside")

    def _chatter(self, player, cell):
        cast, dice = self._cast, self._dice
        if dice.random() < 0.15 and not self._has_a_caller:
            other = dice.choice([each for each in cast.players if each != player])
            move = cast.move(player.seat, cell, "bare_moves")
            words = cast.line("advice", move=move, number=cast.number(dice.randint(1, 6)))
            return Case(self._round.remark(other, words), self._talk.conversation, kind="advice")
        return Case(self._round.talk(player, cell), self._talk.conversation)

    def _play(self, player, words, seat):
        """Sometimes it is asked about, and then answered or said again."""
        case, dice, cast = self._said(player, words, "play", seat), self._dice, self._cast
        yield case
        if dice.random() < 0.25:
            before = copy(self._talk)
            self._talk.hear([Reading(words, case.meant, 0.5)])
            if dice.random() < 0.6:
                yield self._chatter(player, dice.choice(CELLS))
            answer = dice.choice(["yes", "yes", "no", ""])
            speaker = dice.choice(cast.players) if answer == "no" else player
            yield self._said(speaker, cast.line(answer) if answer else words, answer or "play")
            self._talk = before

    def _mumbled(self, player, start):
        """A move whose direction nobody could make out."""
        case = self._said(player, f"{start}, {self._cast.line('mumbles')}", "mumble")
        return replace(case, meant=reading_of(start, case.position))

    def _mishap(self, seat, cell):
        """A request, a move on the wrong level or called by a friend, or the next player going on."""
        cast, dice, following = self._cast, self._dice, (seat + 1) % 4
        anybody, other_cell, luck = dice.choice(cast.players), dice.choice(CELLS), dice.random()
        next_player = cast.players[0 if self._has_a_caller else following]
        if luck < 0.35:
            yield self._said(anybody, cast.line("requests", colour=cast.script["colours"][seat]), "request")
        elif luck < 0.43:
            yield self._said(
                cast.players[0 if self._has_a_caller else seat], cast.move(seat, other_cell), "mishap"
            )
        elif luck < 0.5:
            yield self._said(anybody, cast.move(seat, cell, "named_moves"), "mishap")
        elif luck < 0.58:
            yield self._said(
                next_player, cast.line("rolls", number=cast.number(dice.randint(1, 6))), "mishap"
            )
        elif luck < 0.66:
            yield self._said(next_player, cast.move(following, other_cell), "mishap")

    def _said(self, player, words, kind, seat=None):
        position = self._talk.conversation
        return Case(self._round.command(player, words), position, reading_of(words, position), kind, seat)


def clips(lang, labelled, seed, recordings, rooms=CLIP_ROOMS):
    """Each is said by a stranger, in a room that is drawn by lot."""
    dice, rounds = Random(seed), [Round(lang, room, seed, recordings) for room in rooms]
    for path, line in labelled:
        talk = copy(position_of(lang, line.turn, line.scene))
        position, meant = talk.conversation, None
        if line.expect != "nothing":
            meant = reading_of(line.words, position, line.kind == "letters")
            talk.hear([Reading(line.words, meant)])
            if line.kind == "wording" and not meets(talk, line.expect):
                meant = UNREADABLE
        sound = np.trim_zeros(soundfile.read(path)[0])
        yield Case(dice.choice(rounds).recorded(sound, line.words), position, meant, line.kind)


@cache
def position_of(lang, turn, scene):
    names = [player.partition(":")[0] for player in PLAYERS[lang].split(",")]
    colours = dict.fromkeys([turn, "blue", "green", *COLOURS])
    talk = table(lang, ",".join(map(":".join, zip(names, colours, strict=False))))
    talk.type(*(ROLLED[lang].format(step) if step.isdigit() else step for step in scene.split(";") if step))
    return _with_a_fixed_die(talk)


def _with_a_fixed_die(talk):
    talk.conversation = replace(talk.conversation, roll_die=lambda: 1)
    return talk
