"""All that was said since the game last changed. A sentence said twice is surer than one said once."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from voice_balance.dialogue.costs import Stake
from voice_balance.dialogue.decision import Option
from voice_balance.language.command import Command
from voice_balance.language.heard import Reading
from voice_balance.language.intents import Intent

# An earlier try multiplies a reading's odds by 1 + this times its own odds.
WEIGHT_OF_A_TRY = 4
# One child's slips repeat themselves, so no number of tries counts for more than one of this chance.
SUREST_TRY = 0.75
# Words that repeat what we asked about are this much less likely to be talk.
TALK_IN_ANSWER = 0.15
# Fainter readings alone gain nothing from earlier tries, or any talk could finish what one of them began.
FAINT = 0.15
# What was denied is asked about again only if it is heard this well: the first time may have been talk.
DESPITE_A_NO = 0.75
BEYOND_DOUBT = 0.97
MOST_TRIES = 60
# After so many seconds of table talk, whoever tried to tell us something has given up.
TALK_OVER_A_TRY = 15


@dataclass(frozen=True)
class Evidence:
    """`tries` are oldest first. `said` are our own questions and refusals, which are not to be repeated.

    `guessed` are our yes-or-no questions, oldest first. They outlast the turn while there is a gap.
    `talk` is in seconds.
    """

    tries: tuple[Option, ...] = ()
    ruled_out: frozenset[Hashable] = frozenset()
    said: frozenset[str] = frozenset()
    has_offered_two: bool = False
    guessed: tuple[str, ...] = ()
    talk: float = 0

    @property
    def earlier(self) -> tuple[Reading, ...]:
        """What may well have been said, for the activity to take into account."""
        standing = (each for each in self.tries if each.effect not in self.ruled_out)
        return tuple(Reading("", each.command, each.chance) for each in standing if each.chance >= FAINT)

    def chance(self, effect: Hashable) -> float:
        return max((each.chance for each in self.tries if each.effect == effect), default=0)

    def weigh(self, options: Sequence[Option], asked_about: Hashable = None) -> list[Option]:
        """`options` with the chances that they have after the earlier tries."""
        options = [self._unless_denied(each) for each in options]
        talk = max(1 - sum(each.chance for each in options), 0)
        if any(each.effect == asked_about and each.chance >= 2 * FAINT for each in options):
            talk *= TALK_IN_ANSWER
        is_a_new_try = any(each.chance >= FAINT and self.chance(each.effect) for each in options)
        weights = [each.chance * (self._support(each) if is_a_new_try else 1) for each in options]
        total = talk + sum(weights)
        return [replace(each, chance=weight / total) for each, weight in zip(options, weights, strict=True)]

    def after(self, options: Iterable[Option]) -> Self:
        telling = (each for each in options if each.stake not in (Stake.UNCLEAR, Stake.YES_OR_NO))
        return replace(self, tries=(*self.tries, *telling)[-MOST_TRIES:])

    def after_talk(self, seconds: float) -> Self:
        aged = (replace(each, age=each.age + seconds) for each in self.tries)
        recent = tuple(each for each in aged if each.age <= TALK_OVER_A_TRY)
        return replace(self, tries=recent, talk=self.talk + seconds)

    def without(self, effects: Iterable[Hashable]) -> Self:
        return replace(self, ruled_out=self.ruled_out.union(effects))

    def having_said(self, words: str) -> Self:
        return replace(self, said=self.said | {words})

    def _support(self, option: Option) -> float:
        earlier = min(self.chance(option.effect), SUREST_TRY)
        return 1 + WEIGHT_OF_A_TRY * earlier / (1 - earlier)

    def _unless_denied(self, option: Option) -> Option:
        """Heard again, it is sooner the same slip than a change of mind. But somebody is talking to us."""
        if option.effect not in self.ruled_out or option.chance >= BEYOND_DOUBT:
            return option
        if option.chance >= DESPITE_A_NO:
            return replace(option, needs_a_yes=option.can_be_asked)
        return Option(Command(Intent.UNCLEAR), option.chance, Intent.UNCLEAR, Stake.UNCLEAR)
