"""The one choice between acting, asking and silence: whichever is expected to cost the table least."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

from voice_balance.dialogue.costs import COSTS, OPEN_QUESTION, RIGHT_GUESS, WRONG_GUESS, Stake
from voice_balance.language.command import Command


@dataclass(frozen=True)
class Option:
    """A reading, with what it would do. One that `needs_a_yes` is never acted on, however sure.

    Its `age` is in seconds of table talk.
    """

    command: Command
    chance: float
    effect: Hashable
    stake: Stake
    can_be_asked: bool = False
    needs_a_yes: bool = False
    is_a_guess: bool = False
    age: float = 0


@dataclass(frozen=True)
class Decision:
    """To "confirm" is to ask whether it was `option`. To "ask" is to ask what it was."""

    what: Literal["silence", "act", "confirm", "ask"]
    option: Option | None = None


def decide(options: Sequence[Option]) -> Decision:
    """What the chances of `options` leave of 1 is talk."""
    if not options:
        return Decision("silence")
    for_us = sum(each.chance for each in options)
    talk = max(1 - for_us, 0)
    silence = sum(each.chance * COSTS[each.stake].missed for each in options)
    likeliest = max(options, key=lambda each: each.chance)
    choices = [
        (silence, Decision("silence")),
        (for_us * OPEN_QUESTION + talk * COSTS[likeliest.stake].needless, Decision("ask")),
    ]
    for each in options:
        costs, rivals = COSTS[each.stake], for_us - each.chance
        # Only the likeliest, even if it is illegal: a move is refused, never bent into a legal one.
        if each is likeliest and each.stake != Stake.UNCLEAR and not each.needs_a_yes:
            rivals_missed = silence - each.chance * costs.missed
            choices.append(((1 - each.chance) * costs.wrong + rivals_missed, Decision("act", each)))
        if each.can_be_asked:
            cost = each.chance * RIGHT_GUESS + rivals * WRONG_GUESS + talk * costs.needless
            choices.append((cost, Decision("confirm", each)))
    return min(choices, key=lambda choice: choice[0])[1]
