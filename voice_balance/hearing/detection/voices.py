"""The players' voices, learned from the rolls and moves that they call on their turns. Only in memory."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from statistics import median

import numpy as np
import numpy.typing as npt

from voice_balance.hearing.detection.voiceprint import Spread, Voiceprint

Clues = dict[str, float]

# What a unit of each clue adds to a speaker's log odds. benchmarks/table/fit_voices.py finds these.
WEIGHTS = {
    "apart": -0.58,
    "distance": -2.28,
    "fainter": -1.53,
    "length": 5.94,
    "long_apart": 0.47,
    "long_distance": -2.86,
    "louder": -1.13,
    "pitch_apart": -0.45,
    "stranger": -9.1,
    "stranger_and_faint": 0.46,
    "stranger_and_smeared": 1.94,
    "unheard": -2.96,
    "unheard_and_faint": -0.59,
    "well_known": -3.47,
}

REMEMBERED_COMMANDS = 12
# A voice is never trusted to tell the player on turn more often than this.
MOST_AGREEMENT = 0.9
# A speaker is named at this chance, if the voices have earned this much trust.
SURE_OF_SPEAKER, ENOUGH_TRUST = 0.85, 0.7
# No guess is beyond this much doubt.
_DOUBT = 0.003
# A voice that is more direct than this is at the table however soft it is, by these log odds for each unit.
NEAR, PLAINLY_NEAR = 0.7, 150


@dataclass(frozen=True)
class Guess:
    """The chance of each seat. What they leave of 1 is the chance of somebody further off."""

    seats: tuple[float, ...] = ()

    @property
    def stranger(self) -> float:
        return max(1 - sum(self.seats), 0) if self.seats else 0


class _Voice:
    def __init__(self, prints: list[Voiceprint]) -> None:
        self.prints = prints[-REMEMBERED_COMMANDS:]
        self.whole = Voiceprint.joined(self.prints)
        self.level = median(each.level for each in self.prints[-5:])


class Voices:
    def __init__(self, players: tuple[Hashable, ...] = ()) -> None:
        self.players = players
        self._voices: dict[int, _Voice] = {}
        self._spread: Spread | None = None
        self._agreed: tuple[float, ...] = (0.75,) * 4
        """Whether each of the last commands sounded like the player on turn. It starts out hopeful."""

    @property
    def knows_anybody(self) -> bool:
        return bool(self._voices)

    @property
    def trust(self) -> float:
        """From 0 to 1. It falls when the voices are alike, or one person calls everybody's moves."""
        if len(self.players) < 2:
            return 0.0
        agreement, by_luck = sum(self._agreed) / len(self._agreed), 1 / len(self.players)
        return min(max((agreement - by_luck) / (MOST_AGREEMENT - by_luck), 0), 1)

    @property
    def acquaintance(self) -> float:
        """From 0 to 1: how far the players can be told apart by now."""
        return self.trust * self.share_known

    @property
    def share_known(self) -> float:
        return len(self._voices) / max(len(self.players), 1)

    def knows(self, seat: int | None) -> bool:
        return seat in self._voices

    def learn(self, seat: int, voice: Voiceprint) -> None:
        """A copy that was made before is not changed."""
        known, guessed = self._voices.get(seat), self.guess(voice).seats
        # Even a seat's first command can show that one person calls for all.
        if known or any(guessed[other] >= SURE_OF_SPEAKER for other in self._voices):
            self._agreed = (*self._agreed[-15:], float(np.argmax(guessed) == seat))
        self._voices = self._voices | {seat: _Voice([*(known.prints if known else ()), voice])}
        self._spread = Spread([known.whole for known in self._voices.values()])

    def apart(self, one: Voiceprint, other: Voiceprint) -> float:
        return (self._spread or Spread([one, other])).apart(one, other)

    def guess(self, voice: Voiceprint) -> Guess:
        if not self._voices:
            return Guess()
        scores = np.array([sum(WEIGHTS[name] * each[name] for name in each) for each in self.clues(voice)])
        scores[-1] -= PLAINLY_NEAR * max(voice.nearness - NEAR, 0)
        shares = np.exp(scores - scores.max())
        return Guess(tuple((shares[:-1] / shares.sum()).tolist()))

    def speaker(self, guess: Guess) -> int | None:
        """The seat, if there is little doubt."""
        sure = (seat for seat in self._voices if guess.seats[seat] >= SURE_OF_SPEAKER)
        return next(sure, None) if self.trust >= ENOUGH_TRUST else None

    def favour(self, guess: Guess, on_turn: int | None) -> float:
        """Log odds that this voice calls the turn's roll or move. Anybody may talk, but mostly one plays."""
        if not self._voices:
            return 0.0
        return math.log(float(self._callers(on_turn) @ guess.seats) + guess.stranger)

    def remoteness(self, voice: Voiceprint) -> tuple[float, float]:
        """How far it is below the loudest player, in dB, and how much more smeared than the players are."""
        known = self._voices.values()
        below = max(each.level for each in known) - voice.level
        return below, median(each.whole.nearness for each in known) - voice.nearness

    def two_speakers(self, caller: Guess, other: Guess, on_turn: int | None) -> float:
        """Log odds of a command and somebody else's remark, against one person's talk."""
        if len(self.players) < 2 or not self._voices:
            return 0.0
        own, others = np.array(caller.seats), np.array(other.seats)
        two = (self._callers(on_turn) * own) @ (1 - others) / (len(own) - 1)
        return self.trust * math.log((two + _DOUBT) / (own @ others + _DOUBT))

    def clues(self, voice: Voiceprint) -> list[Clues]:
        """The clues to each seat, and last to a stranger."""
        seats = [self._voices.get(seat) for seat in range(len(self.players))]
        levels = [known.level for known in self._voices.values()]
        fainter = min(max(min(levels) - voice.level, -4), 7)
        unheard: Clues = {"unheard": 1, "unheard_and_faint": min(max(max(levels) - voice.level - 8, 0), 5)}
        found = [self._likeness(voice, known) if known else unheard for known in seats]
        # A far voice is faint, and smeared by echoes too.
        smeared = min(max(NEAR - voice.nearness, 0), max(fainter, 0) / 20)
        return [*found, {"stranger": 1, "stranger_and_faint": fainter, "stranger_and_smeared": 10 * smeared}]

    def _callers(self, on_turn: int | None) -> npt.NDArray[np.float64]:
        """How many times likelier each seat is to be giving a command than to be talking."""
        seats = len(self.players)
        lead = 0 if on_turn is None else self.trust * (MOST_AGREEMENT * seats - 1) / max(seats - 1, 1)
        return np.asarray(1 - lead + lead * seats * (np.arange(seats) == on_turn))

    def _likeness(self, voice: Voiceprint, known: _Voice) -> Clues:
        distance, length = voice.distance_to(known.whole) - 1.5, min(voice.seconds, 1)
        apart = self.apart(voice, known.whole) - 2
        return {
            "distance": distance,
            "long_distance": distance * length,
            "apart": apart,
            "long_apart": apart * length,
            "length": length,
            # The more of a voice is known, the nearer anybody comes to some of it.
            "well_known": math.log(known.whole.seconds / 3),
            "louder": min(max(voice.level - known.level - 1, 0), 5),
            "fainter": min(max(known.level - voice.level - 1, 0), 5),
            "pitch_apart": min(abs(voice.pitch - known.whole.pitch), 6),
        }
