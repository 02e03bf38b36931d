"""The opening roll: the highest starts, and those tied roll again."""

from dataclasses import dataclass

from voice_balance.rules.game import ANY_LEVEL
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player


@dataclass(frozen=True)
class OpeningRoll:
    contenders: tuple[Player, ...]
    rolls: tuple[int, ...] = ()

    @property
    def player(self) -> Player:
        """Who rolls next."""
        return self.contenders[len(self.rolls)]

    @property
    def starter(self) -> Player | None:
        return self.contenders[0] if len(self.contenders) == 1 else None

    def after(self, value: int) -> "OpeningRoll":
        if not 1 <= value <= ANY_LEVEL:
            raise Refusal("bad_roll")
        rolls = (*self.rolls, value)
        if len(rolls) < len(self.contenders):
            return OpeningRoll(self.contenders, rolls)
        return OpeningRoll(
            tuple(player for player, roll in zip(self.contenders, rolls, strict=True) if roll == max(rolls))
        )
