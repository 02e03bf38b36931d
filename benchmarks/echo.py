"""Our echo canceller against WebRTC's (AEC3), on the same sound and before the same listener.

python -m benchmarks.echo [ROOM ...]

Neither was tuned on these sentences. Keep it so: tune on those of tests/audio/test_echo.py.
"""

import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle

import numpy as np
import soxr
from pywebrtc_audio import EchoCanceller
from scipy.signal import correlate, fftconvolve

from tests.support.acoustics import echo_path, guarded_readings
from tests.support.speech import RATE, speech
from voice_balance.audio.echo.canceller import Canceller, Frame
from voice_balance.audio.echo.filter import FRAME, EchoFilter
from voice_balance.audio.echo.guard import EchoGuard
from voice_balance.audio.resampling import Samples
from voice_balance.hearing.evidence import SURE
from voice_balance.hearing.listener import Listener
from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language.heard import Expectation, Fit, Reading
from voice_balance.language.language import load_language
from voice_balance.models.library import find_model

# The product's voice, and then the players'.
VOICES = {"ru": ("irina", "aleksandr", "elena", "pavel"), "en": ("slt", "rms", "awb")}
ANNOUNCEMENTS = {
    "ru": (
        "Жёлтый, третий уровень, запад. Девять очков, всего двадцать три. Ходит Вера.",
        "Это место занято. Свободны юг, восток и запад. Выбери другое место.",
        "Ход отменён. У Гриши семнадцать очков, у Веры двенадцать. Бросай кубик.",
    ),
    "en": (
        "Yellow, level three west. Nine points, twenty three in all. Vera to play.",
        "That place is taken. South, east and west are free. Choose another one.",
        "The move is undone. Greg has seventeen, and Vera has twelve. Roll the die.",
    ),
}
MOVES = {
    "ru": (
        "красный на третий уровень восток",
        "синий в центр",
        "жёлтый на второй уровень запад",
        "зелёный на пятый уровень север",
    ),
    "en": (
        "red on level three east",
        "blue in the centre",
        "yellow on level two west",
        "green on level five north",
    ),
}
# What the product may say that would be a command from a player.
OWN_WORDS = {
    "ru": ("отмени ход", "зелёный в центр", "какой счёт", "синий на второй уровень восток"),
    "en": ("skip turn", "green in the centre", "what is the score", "blue on level two east"),
}
PAUSE, PLAYER_GAIN, HISS = 2 * RATE, 0.7, 0.001


@dataclass(frozen=True)
class Room:
    delay: float = 0.12
    reverberation: float = 0.4
    gain: float = 0.5
    loudspeaker: Callable[[Samples], Samples] = lambda sound: sound


ROOMS = {
    "straight": Room(0.06, reverberation=0, gain=1),
    "classroom": Room(),
    "faint": Room(gain=0.05),
    "hall": Room(0.3, reverberation=0.7, gain=1),
    "1 s late": Room(1),
    "3 s late": Room(3),
    "50 ppm": Room(loudspeaker=lambda sound: soxr.resample(sound, RATE, RATE * (1 + 50e-6))),
    "distorted": Room(gain=1.5, loudspeaker=lambda sound: np.tanh(3 * sound) / 3),
}


class Scene:
    """A command of the product's own, two announcements to learn from, eight with a move, and three commands.

    A move begins a second after the announcement is first heard in the room, and the announcement goes on.
    """

    def __init__(self, lang: str, room: Room) -> None:
        voice, *players = VOICES[lang]
        texts, (first, *own_words) = cycle(ANNOUNCEMENTS[lang]), OWN_WORDS[lang]
        turns = [(first, ""), *((next(texts), move) for move in ("", "", *MOVES[lang] * 2))]
        turns += [(words, "") for words in own_words]
        sounds = [np.pad(speech(text, lang, voice), (0, PAUSE)) for text, _ in turns]
        played = np.concatenate([*sounds, np.zeros(round(room.delay * RATE), np.float32)])
        self.played = played[: len(played) // FRAME * FRAME]
        self.moves = [move for _, move in turns]
        self.starts = np.cumsum([round(room.delay * RATE), *map(len, sounds[:-1])])
        path = echo_path(room.delay, room.reverberation, room.gain, seed=7)
        heard = fftconvolve(room.loudspeaker(self.played), path)[: len(self.played)]
        speakers = iter(np.repeat(players, math.ceil(2 * len(MOVES[lang]) / len(players))))
        for start, move in zip(self.starts, self.moves, strict=True):
            if move:
                sound = speech(move, lang, str(next(speakers)))
                heard[start + RATE :][: len(sound)] += PLAYER_GAIN * sound
        hiss = np.random.default_rng(7).normal(0, HISS, len(heard))
        self.heard = (heard + hiss).clip(-1, 1).astype(np.float32)
        self.echo_alone = slice(self.starts[-len(own_words)], None)

    def move_at(self, position: int) -> tuple[int, str]:
        turn = max(0, int(np.searchsorted(self.starts, position)) - 1)
        return turn, self.moves[turn]


class Recorded(Canceller):
    """Ours. It keeps what it left, the played sound as it aligned it, and how long it held that back."""

    def __init__(self) -> None:
        super().__init__()
        self.rest: list[Samples] = []
        self.aligned: list[Samples] = []
        self.held: list[float] = []

    def take(self, heard: Samples, played: Samples) -> Frame:
        frame = super().take(heard, played)
        self.rest.append(frame.rest)
        self.aligned.append(self._line.last(FRAME))
        self.held.append(self._line.delay)
        return frame


class Replayed(Canceller, EchoFilter):
    """Stands in for our filter, with what another canceller left."""

    def __init__(self, rest: Samples) -> None:
        super().__init__()
        self._filter, self._rest = self, rest.reshape(-1, FRAME)

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        return self._rest[self._now - 1]

    def relearn(self, delay: int, played: Samples) -> None:
        """WebRTC sees to that itself."""


class NoGuard:
    def clean(self, heard: Samples, played: Samples) -> Iterator[Samples]:
        yield heard

    def vouches_for(self, length: int) -> bool:
        return True


def webrtc(heard: Samples, played: Samples, delays: np.ndarray) -> tuple[Samples, float]:
    """What it leaves, and its processor time. It gets whole frames of 10 ms, and is told the true delay."""
    canceller, rest = EchoCanceller(RATE), []
    started = time.process_time()
    for near, far, delay in zip(heard.reshape(-1, FRAME), played.reshape(-1, FRAME), delays, strict=True):
        canceller.stream_delay_ms = max(0, round(1000 * delay))
        rest.append(canceller.process(near, far))
    seconds = time.process_time() - started
    return np.roll(np.concatenate(rest), -webrtc_lag()), seconds


def webrtc_lag() -> int:
    """Its output is a little late. That is forgiven, since our guard compares it with the input."""
    noise = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32)
    return int(correlate(EchoCanceller(RATE).process(noise, 0 * noise), noise).argmax()) - RATE + 1


def guard_seconds(scene: Scene, canceller: Canceller) -> float:
    started = time.process_time()
    list(EchoGuard(canceller).clean(scene.heard, scene.played))
    return time.process_time() - started


def compare(lang: str, listener: Listener, room: Room) -> Iterator[tuple[str, Counter[str]]]:
    scene, ours = Scene(lang, room), Recorded()
    heard, played = scene.heard, scene.played
    ours_seconds = guard_seconds(scene, Canceller())
    found = guarded_readings(listener, heard, played, EchoGuard(ours))
    yield "ours", score(lang, scene, found, np.concatenate(ours.rest), ours_seconds)

    rest, seconds = webrtc(heard, played, np.full(len(ours.held), room.delay))
    found = guarded_readings(listener, rest, played, NoGuard())
    yield "WebRTC alone", score(lang, scene, found, rest, seconds)

    rest, seconds = webrtc(heard, np.concatenate(ours.aligned), room.delay - np.array(ours.held) / RATE)
    seconds += guard_seconds(scene, Replayed(rest))
    found = guarded_readings(listener, rest, played, NoGuard())
    yield "WebRTC, aligned", score(lang, scene, found, rest, seconds)
    found = guarded_readings(listener, heard, played, EchoGuard(Replayed(rest)))
    yield "WebRTC, aligned and guarded", score(lang, scene, found, rest, seconds)


def score(
    lang: str, scene: Scene, found: list[tuple[int, Reading]], rest: Samples, seconds: float
) -> Counter[str]:
    """Only a sure reading is obeyed. Of any other, the product would ask."""
    grammar = load_language(lang).grammar(("game", "room"))
    counts, right = Counter[str](), set()
    for position, reading in found:
        turn, move = scene.move_at(position)
        if reading.chance < SURE:
            counts["asked"] += 1
        elif not move:
            counts["own"] += 1
        elif reading.command == grammar.parse(move):
            right.add(turn)
        else:
            counts["wrong"] += 1
    before, after = (float(np.square(sound[scene.echo_alone]).sum()) for sound in (scene.heard, rest))
    counts.update(right=len(right), moves=sum(map(bool, scene.moves)), before=before, after=after)
    counts.update(seconds=seconds, length=len(rest) / RATE)
    return counts


def listener_of(lang: str) -> Listener:
    expectation = Expectation(load_language(lang).grammar(("game", "room")), lambda _: Fit.EXPECTED)
    return Listener(Recogniser(find_model(lang), lang), lambda: expectation)


def main(rooms: list[str]) -> None:
    listeners = {lang: listener_of(lang) for lang in VOICES}
    for room in rooms:
        totals: dict[str, Counter[str]] = {}
        for lang, listener in listeners.items():
            for name, counts in compare(lang, listener, ROOMS[room]):
                totals.setdefault(name, Counter()).update(counts)
        for name, n in totals.items():
            print(
                f"{room:10} {name:28} {10 * np.log10(n['before'] / n['after']):3.0f} dB,"
                f" {n['right']:2} of {n['moves']} right, {n['wrong']} wrong, {n['asked']} asked about,"
                f" {n['own']} own words obeyed, {100 * n['seconds'] / n['length']:.1f}% of a core",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:] or list(ROOMS))
