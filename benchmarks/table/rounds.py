"""A round of the game as its microphone would hear it, with what was meant at each moment."""

from dataclasses import dataclass

import numpy as np
from scipy.signal import fftconvolve

from benchmarks.table.cast import Cast, Person, synthesised
from benchmarks.table.recordings import COMPUTED
from tests.support.listening import Players
from tests.support.talk import table
from voice_balance.audio.resampling import RATE
from voice_balance.rules.board import CELLS, level
from voice_balance.rules.setup import Terms

TURNS = 32
CHANGES = {"rolled", "placed", "fell", "undone", "redone", "skipped"}
NEIGHBOURING_TALK = {"alone": 0.35, "after a remark": 0.3, "before a remark": 0.2, "talked over": 0.15}
TALKED_OVER_DB = -10
# The echo's amplitude against the direct sound.
NEAR, FAR = 0.5, 1.6
# A measured response begins with this much direct sound.
DIRECT_SAMPLES = 40


@dataclass(frozen=True)
class Scene:
    """`clearness` is an adult's voice above the noise, in dB. `reverberation` is in seconds."""

    clearness: float
    reverberation: float
    chatter: bool = True
    neighbours: bool = False


SCENES = {
    "calm": Scene(28, 0.35, chatter=False),
    "chatty": Scene(22, 0.35),
    "class": Scene(15, 0.5, neighbours=True),
}
ROOMS = SCENES | {"quiet": Scene(45, 0.01), "noisy": Scene(18, 0.35), "loud": Scene(9, 0.5)}


@dataclass(frozen=True)
class Part:
    """One person's words in a moment. Times are in seconds."""

    person: Person
    words: str
    start: float
    end: float


@dataclass(frozen=True)
class Moment:
    """The first part is the one that matters. A command has the same `typed`; talk has none."""

    sound: np.ndarray
    parts: tuple[Part, ...]
    typed: str = ""
    around: str = "alone"


class Round:
    def __init__(self, lang, scene, seed, recordings=COMPUTED):
        self._rng = rng = np.random.default_rng([seed, list(ROOMS).index(scene)])
        self.cast, self._scene = Cast(lang, rng), ROOMS[scene]
        noises, self._echoes = recordings.noises, recordings.echoes
        noise = noises[seed % len(noises)] if noises else self._babble() if seed % 2 else self._fan()
        self._noise = noise / _loudest(noise) / 10 ** (self._scene.clearness / 20)

    def moments(self):
        cast, rng = self.cast, self._rng
        for turn in range(TURNS):
            player, roll = cast.players[turn % len(cast.players)], int(rng.integers(1, 7))
            cell = cast.pick([cell for cell in CELLS if roll in (6, level(cell))])
            yield self.talk(player, cell)
            typed = cast.script["rolls"][-1].format(number=roll)
            yield self.command(player, cast.line("rolls", number=cast.number(roll)), typed)
            if rng.random() < 0.5:
                yield self.talk(player, cell)
            key = "moves_after_roll" if roll != 6 and rng.random() < 0.4 else "moves"
            typed = f"{cast.script['colours'][player.seat]} {cell}"
            yield self.command(player, cast.move(player.seat, cell, key), typed)

    def recorded(self, dry, words=""):
        """A clip of somebody at the table, alone in this room."""
        return Moment(*self._mix([(Person("recorded", 0, "", 1.0, 0), words, dry, 0, 0)]))

    def remark(self, person, words):
        return Moment(*self._mix([(person, words, self.cast.speak(person, words), 0, person.decibels)]))

    def talk(self, on_turn, cell):
        cast = self.cast
        number, move = cast.number(self._rng.integers(1, 7)), cast.move(on_turn.seat, cell)
        if self._scene.neighbours and self._rng.random() < 0.3:
            person, words = cast.pick(cast.neighbours), cast.pick([cast.line("rolls", number=number), move])
        else:
            colour, name = (cast.pick(cast.script[key]) for key in ("colours", "names"))
            values = {"way": cast.pick(cast.script["compass"]), "colour": colour, "name": name}
            person, words = cast.pick(cast.players), cast.line("talk", number=number, move=move, **values)
        return self.remark(person, words)

    def command(self, player, words, typed=""):
        cast, rng = self.cast, self._rng
        around = (
            str(rng.choice(list(NEIGHBOURING_TALK), p=list(NEIGHBOURING_TALK.values())))
            if self._scene.chatter
            else "alone"
        )
        command = cast.speak(player, words)
        said = [(player, words, command, 0, player.decibels)]
        if around != "alone":
            other, words = cast.pick([each for each in cast.players if each != player]), cast.line("remarks")
            remark, gap = cast.speak(other, words), rng.uniform(0.2, 0.7) * RATE
            start, decibels = {
                "after a remark": (-gap - len(remark), other.decibels),
                "before a remark": (len(command) + gap, other.decibels),
                "talked over": (
                    rng.uniform(-len(remark), len(command)) / 2,
                    player.decibels + TALKED_OVER_DB,
                ),
            }[around]
            said.append((other, words, remark, int(start), decibels))
        return Moment(*self._mix(said), typed, around)

    def _mix(self, said):
        origin = min(start for *_, start, _ in said) - RATE
        length = max(start + len(dry) for _, _, dry, start, _ in said) - origin + 3 * RATE // 2
        mix, parts = np.resize(np.roll(self._noise, self._rng.integers(len(self._noise))), length), []
        for person, words, dry, start, decibels in said:
            wet, at = self._echoed(dry, FAR if person.seat is None else NEAR), start - origin
            mix[at : at + len(wet)] += (
                wet / _loudest(wet) * 10 ** ((decibels + self._rng.uniform(-2, 2)) / 20)
            )
            parts.append(Part(person, words, at / RATE, (at + len(dry)) / RATE))
        return (mix * 0.07).astype(np.float32), tuple(parts)

    def _echoed(self, dry, strength):
        """People fidget, so the echo is never the same twice and can't give a speaker away."""
        length = int(self._scene.reverberation * RATE)
        if self._echoes:
            measured = self.cast.pick(self._echoes)
            echo = measured[np.abs(measured).argmax() :][:length].copy()
            echo[:DIRECT_SAMPLES] = 0
        else:
            echo = self._rng.standard_normal(length) * np.logspace(0, -3, length)
        echo *= strength * min(self._scene.reverberation * 5, 1) / np.linalg.norm(echo)
        echo[0] = 1
        return fftconvolve(dry, echo)

    def _babble(self):
        script, babble = self.cast.script, np.zeros(20 * RATE)
        for _ in range(300):
            dry = synthesised(self.cast.pick(script["adults"][:2]), self.cast.line("remarks"), 0.9)
            babble += np.roll(np.pad(dry, (0, len(babble) - len(dry))), self._rng.integers(len(babble)))
        return self._echoed(babble, FAR)[: len(babble)]

    def _fan(self):
        spectrum = np.fft.rfft(self._rng.standard_normal(20 * RATE))
        return np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 2000))


def seated(lang, cast):
    seats = map(":".join, zip(cast.script["names"], cast.script["colours"], strict=True))
    return Players(lang, table(lang, ",".join(seats), Terms(target=1000)))


def changes(reports):
    return [report for report in reports if report["type"] in CHANGES]


def _loudest(sound):
    """The amplitude of the loudest eighth of a second."""
    energy = np.cumsum(sound**2)
    return np.sqrt((energy[RATE // 8 :] - energy[: -RATE // 8]).max() / (RATE // 8))
