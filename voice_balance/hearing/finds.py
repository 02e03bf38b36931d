"""The stretches of a passage as they were judged, and which of them is passed on."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_balance.hearing.decoding import Decoded
from voice_balance.hearing.detection.stretches import Stretch
from voice_balance.hearing.detection.voiceprint import Voiceprint
from voice_balance.hearing.judgement.rivals import Surroundings
from voice_balance.hearing.judgement.verdict import Verdict
from voice_balance.language.intents import OF_THE_TURN, Intent

LIKELY = 0.5


@dataclass(frozen=True, eq=False)
class Find:
    """`verdict` takes the `surroundings` into account; that of `decoded` doesn't.

    `apart` is the log odds that the talk on either side is somebody else's.
    """

    stretch: Stretch
    decoded: Decoded
    verdict: Verdict
    voice: Voiceprint
    surroundings: Surroundings
    apart: float

    @property
    def intent(self) -> Intent | None:
        return self.verdict.readings[0].command.intent if self.verdict.readings else None

    @property
    def is_of_the_turn(self) -> bool:
        return self.intent in OF_THE_TURN


def first_command(finds: Sequence[Find]) -> Find | None:
    """The likeliest of those that overlap the first likely one. If none is likely, the likeliest of all."""
    # Words that were meant for us but not understood are answered only if they are the last.
    told = [
        find for find in finds if find.intent and (find.intent != Intent.UNCLEAR or not find.stretch.after)
    ]
    whole = [find for find in told if not any(_completes(other, find) for other in told)]
    first = next((find for find in whole if find.verdict.chance > LIKELY), None)
    rivals = [find for find in whole if first is None or find.stretch.overlaps(first.stretch)]
    return max(rivals, key=_merit, default=None)


def _merit(find: Find) -> tuple[float, bool, bool, int]:
    """Among equals the longest, unless it has taken in strange words or another's voice."""
    is_understood, is_on_turn = (
        not find.verdict.readings[0].is_a_guess,
        find.surroundings.caller["on_turn"] > 0,
    )
    return round(find.verdict.chance, 1), is_understood, is_on_turn, len(find.stretch)


def _completes(longer: Find, shorter: Find) -> bool:
    """However sure "north" is, it is not taken while "north-east" may have been said."""
    goes_on = longer.stretch.start == shorter.stretch.start and longer.stretch.end > shorter.stretch.end
    one, other = (find.verdict.readings[0].command for find in (longer, shorter))
    return goes_on and one.intent == other.intent == Intent.MOVE and one.spot != other.spot
