"""The last step of reading: which command a line is, and whether it is a report or only talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from voice_balance.language.command import Command
from voice_balance.language.intents import QUESTIONS, Intent
from voice_balance.language.reading.covering import (
    ALONE,
    BARE,
    DOUBT,
    REPAIR,
    UNEXPLAINED,
    Cover,
    Cue,
    Stretch,
)
from voice_balance.language.reading.lexicon import OTHER_FORM
from voice_balance.language.reading.repairs import can_be_mended, can_mend, mended, only_rules_out
from voice_balance.language.reading.slots import command_of
from voice_balance.language.reading.spotting import Span

FAIR_SHARE = 0.5
"""The share of a line that must be explained before we so much as ask about it."""
# The tagger's chances from which we ask, answer a question, and take a roll or any other change unasked.
FAIR_CHANCE, SURE_OF_A_QUESTION, SURE_OF_A_ROLL, SURE_OF_A_CHANGE = 0.18, 0.5, 0.8, 0.9
_SURE_OF = dict.fromkeys(QUESTIONS, SURE_OF_A_QUESTION) | {Intent.ROLL: SURE_OF_A_ROLL}
_SURE_OF_A_WORD = 0.6
_IDLE_WORTH = 0.5
_MOST_TURNS = 3
# Too slight to be guessed at from a line that says other things as well.
_ONLY_ALONE = frozenset(
    {Intent.YES, Intent.NO, Intent.PLAYER, Intent.ME, Intent.NEXT, Intent.MORE, Intent.READY}
)


@dataclass(frozen=True)
class Meaning:
    """One way to read a line. Its words are `meaningful`, `idle` or `unexplained`.

    It has a `chance` if the tagger picked it out.
    """

    command: Command
    meaningful: int
    idle: int
    unexplained: int
    is_talk: bool
    is_doubtful: bool
    is_bare: bool = False
    chance: float | None = None

    @property
    def report(self) -> float:
        """From 0 for talk to 1 for a line with no word left over."""
        explained = self.meaningful + _IDLE_WORTH * self.idle
        return 0.0 if self.is_talk else explained / (explained + self.unexplained)

    @property
    def is_fair(self) -> bool:
        if self.chance is None:
            return self.report >= FAIR_SHARE
        return self.chance >= (_SURE_OF_A_WORD if self.command.intent in _ONLY_ALONE else FAIR_CHANCE)

    @property
    def is_sure(self) -> bool:
        if self.chance is not None:
            return self.chance >= _SURE_OF.get(self.command.intent, SURE_OF_A_CHANGE) and not self.unexplained
        if self.command.intent in QUESTIONS:
            return self.report > FAIR_SHARE and not self.is_doubtful
        return self.report == 1 and not self.is_doubtful


def meanings(line: Stretch, cues: Sequence[Cue], repairs: int = _MOST_TURNS) -> list[Meaning]:
    """The best reading of `line` as a whole, then any others that leave no more of it unexplained."""
    if repairs and (changed := next(_changes_of_mind(line, cues, repairs), None)):
        return [changed]
    found: dict[Command, Meaning] = {}
    covers = line.covers(cues)
    for cover in covers:
        if (cover.talk, cover.unexplained) > (covers[0].talk, covers[0].unexplained):
            break
        if command := command_of(cover.cue.intent, (span.slots for span in cover.spans)):
            found.setdefault(command, _meaning(cover, command))
    return list(found.values())


def opening(line: Stretch, cues: Sequence[Cue]) -> list[Meaning]:
    """For the set-up, which has no tagger: a whole command with other words after it, as a guess."""
    for cover in line.covers(cues)[:1]:
        end = cover.meaningful[-1].end
        for meaning in meanings(replace(line, end=end), cues, 0)[:1]:
            if meaning.report == 1 and meaning.meaningful > 1 and meaning.command.intent not in _ONLY_ALONE:
                return [replace(meaning, is_doubtful=True)]
    return []


def _meaning(cover: Cover, command: Command) -> Meaning:
    words = cover.spans[-1].end - cover.spans[0].start
    meaningful = sum(span.end - span.start for span in cover.meaningful)
    must_be_alone = command.intent in _ONLY_ALONE or any(ALONE in span.slots for span in cover.spans)
    is_about_other_things = cover.unexplained > 0 and (must_be_alone or _counts_things(cover.spans))
    is_talk = is_about_other_things or (cover.talk > 0 and command.intent not in QUESTIONS)
    is_doubtful = any(DOUBT in span.slots or _is_strained(span) for span in cover.spans)
    is_doubtful = is_doubtful or _is_out_of_order(cover, command)
    is_bare = BARE in cover.spans[0].slots
    idle = words - meaningful - cover.unexplained
    return Meaning(command, meaningful, idle, cover.unexplained, is_talk, is_doubtful, is_bare)


def _is_strained(span: Span) -> bool:
    """Several new names in one phrase add up to as much, and are no doubt."""
    return span.strain >= OTHER_FORM and not any(slot == "name" for slot, _ in span.slots)


def _is_out_of_order(cover: Cover, command: Command) -> bool:
    """The roll comes first. A place before it is more likely the end of somebody's remark."""
    filled = [span for span in cover.spans if span.slots]
    is_last = bool(filled) and any(slot == "roll" for slot, _ in filled[-1].slots)
    return command.intent == Intent.MOVE and len(filled) > 1 and is_last


def _counts_things(spans: Sequence[Span]) -> bool:
    """ "I have three cats" is no roll."""
    return any(
        span.slots[-1][0] in ("roll", "number") and following.phrase == UNEXPLAINED
        for span, following in pairwise(spans)
        if span.slots
    )


def _changes_of_mind(line: Stretch, cues: Sequence[Cue], repairs: int) -> Iterator[Meaning]:
    for turn in line.turns(REPAIR)[:_MOST_TURNS]:
        said = next(iter(meanings(replace(line, end=turn), cues, 0)), None)
        if said is None or not said.is_fair or not can_be_mended(said.command):
            continue
        afterwards = meanings(replace(line, start=turn), cues, repairs - 1)
        meant = next((each for each in afterwards if each.is_fair and can_mend(each.command)), None)
        if meant and not only_rules_out(said.command, meant.command):
            yield Meaning(
                mended(said.command, meant.command),
                said.meaningful + meant.meaningful,
                said.idle + meant.idle,
                said.unexplained + meant.unexplained,
                is_talk=False,
                is_doubtful=said.is_doubtful and meant.is_doubtful,
            )
