"""The people at a simulated table: their words, and their synthetic voices."""

import hashlib
import subprocess
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_balance.audio.resampling import RATE
from voice_balance.rules.board import CENTRE, level, offset

CACHE = Path(tempfile.gettempdir()) / "voice-balance-table-voices"
# The range by which pitch and formants are raised, and the loudness in dB.
KINDS = {
    "adult": ((1.0, 1.0), 0),
    "child": ((1.18, 1.25), 0),
    "shy": ((1.12, 1.2), -7),
    "lisp": ((1.15, 1.22), -2),
}
NEIGHBOUR_DB = -14


@dataclass(frozen=True)
class Person:
    """`voice` is one of RHVoice's, or one of flite's after "flite:". A neighbour has no `seat`."""

    kind: str
    seat: int | None
    voice: str
    raised: float
    decibels: float


class Cast:
    def __init__(self, lang, rng):
        self.script = tomllib.loads((Path(__file__).parent / f"{lang}.toml").read_text(encoding="utf-8"))
        self._rng = rng
        adults, children = (rng.permutation(self.script[key]).tolist() for key in ("adults", "children"))
        self.players = []
        for seat, kind in enumerate(rng.permutation(list(KINDS)).tolist()):
            raised, decibels = KINDS[kind]
            voice = (adults if kind == "adult" else children).pop()
            self.players.append(Person(kind, seat, voice, rng.uniform(*raised), decibels))
        self.neighbours = [
            Person("neighbour", None, adults.pop(), 1.0, NEIGHBOUR_DB),
            Person("neighbour", None, children.pop(), 1.2, NEIGHBOUR_DB),
        ]

    def pick(self, options):
        return options[self._rng.integers(len(options))]

    def line(self, key, **values):
        return self.pick(self.script[key]).format(**values)

    def number(self, value):
        return self.script["numbers"][value - 1]

    def way(self, cell):
        script, bearing = self.script, np.degrees(np.arctan2(offset(cell)[0], -offset(cell)[1])) % 360
        if level(cell) == 4:
            way = script["hours"][str(round(bearing / 30))]
        elif cell == CENTRE:
            way = script["centre_word"]
        else:
            way = script["compass"][round(bearing / 45)]
        return way

    def move(self, seat, cell, key="moves"):
        script = self.script
        return self.line(
            "centre" if cell == CENTRE and key != "bare_moves" else key,
            colour=script["colours"][seat],
            number=self.number(level(cell)),
            ordinal=script["ordinals"][level(cell) - 1],
            way=self.way(cell),
        )

    def speak(self, person, words):
        """Nobody says a thing twice in the same way: tempo and pitch vary, even from breath to breath."""
        rng, pieces = self._rng, []
        for plain, lisped in self.script["lisp"].items() if person.kind == "lisp" else ():
            words = words.replace(plain, lisped)
        tempo, pitch = self.pick([0.9, 1.1]) / (1 if person.raised == 1 else 1.2), rng.uniform(0.96, 1.04)
        for breath in words.split("|"):
            if not breath:  # A second "|" makes the pause a long one.
                pieces[-1] = np.zeros(int(rng.uniform(0.6, 1.1) * RATE))
                continue
            rate = RATE * person.raised * pitch * rng.uniform(0.98, 1.02)
            sound = soxr.resample(synthesised(person.voice, breath, tempo), rate, RATE)
            pieces += [sound * 10 ** (rng.uniform(-1, 1) / 20), np.zeros(int(rng.uniform(0.2, 0.5) * RATE))]
        return np.concatenate(pieces[:-1])


def synthesised(voice, words, tempo):
    path = CACHE / f"{hashlib.sha256(f'{voice} {tempo:.2f} {words}'.encode()).hexdigest()[:24]}.flac"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        raw = path.with_suffix(".wav")
        if voice.startswith("flite:"):
            stretch = f"duration_stretch={1 / tempo:.2f}"
            command = ["flite", "-voice", voice.removeprefix("flite:"), "--setf", stretch, "-f", "-"]
        else:
            command = ["RHVoice-test", "-p", voice, "-r", f"{100 * tempo:.0f}"]
        subprocess.run([*command, "-o", raw], input=words.encode(), check=True, capture_output=True)
        sound, rate = soundfile.read(raw)
        raw.unlink()
        sound = soxr.resample(sound, rate, RATE)
        sound /= 2 * np.abs(sound).max()
        audible = np.flatnonzero(np.abs(sound) > 0.005)
        soundfile.write(path, sound[audible[0] : audible[-1]], RATE)
    return soundfile.read(path)[0]
