"""New names and landmarks, which no list of ours can hold: a second hearing, by the model's whole vocabulary.

Our own vocabulary hears every sound as one of its words, so it would turn «Зульфия» into «Софья».
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from voice_balance.language.command import UNHEARD_NAME
from voice_balance.language.heard import Expectation, Fit, Reading
from voice_balance.language.intents import Intent
from voice_balance.language.reading.grammar import Grammar
from voice_balance.language.reading.spelling import tokens

_NAMING_PEOPLE = frozenset({Intent.PLAYERS, Intent.COUNT, Intent.JOIN, Intent.RENAME})
_NAMING_THINGS = frozenset({Intent.LANDMARK, Intent.LANDMARK_HERE})
# The whole vocabulary seldom spells a rare name right, but it comes near.
_ALIKE = 0.65
_MOST_WORDS = 8
# The chance of what only one of the two hearings found: enough to ask, too little to act.
_ONE_HEARING = 0.6
_A_NEW_WORD = "xyz"


def heard_again(
    text: str, readings: tuple[Reading, ...], expectation: Expectation, dictation: Callable[[], list[str]]
) -> tuple[Reading, ...]:
    """`readings` as they stand after a `dictation`, which is taken only if a new word may have been said."""
    command = readings[0].command if readings and readings[0].command.intent != Intent.UNCLEAR else None
    if command and command.intent in _NAMING_PEOPLE and set(command.names) - {"", UNHEARD_NAME}:
        return _with_the_names_checked(readings[0], dictation(), expectation)
    if command is None or command.intent in _NAMING_THINGS:
        said = text.split()
        if len(said) <= _MOST_WORDS and (command or _may_have_a_new_word(said, expectation.grammar)):
            return _with_new_words(readings, dictation(), expectation)
    return readings


def _may_have_a_new_word(said: list[str], grammar: Grammar) -> bool:
    """A dictation takes about a second, so most talk must go without one."""
    if Intent.LANDMARK_HERE in grammar.intents or (grammar.takes_any_word and grammar.match(said).game_words):
        return True
    like_north_is = grammar.read(" ".join([*said[:2], _A_NEW_WORD])).meanings if len(said) > 2 else ()
    return any(each.command.intent == Intent.LANDMARK for each in like_north_is)


def _with_the_names_checked(
    reading: Reading, words: list[str], expectation: Expectation
) -> tuple[Reading, ...]:
    names = tuple(
        name if name in ("", *expectation.players) or _is_among(name, words) else UNHEARD_NAME
        for name in reading.command.names
    )
    return (replace(reading, command=replace(reading.command, names=names)),)


def _with_new_words(
    readings: tuple[Reading, ...], words: list[str], expectation: Expectation
) -> tuple[Reading, ...]:
    """What only the whole vocabulary heard is asked about."""
    for command in expectation.grammar.match(words).commands:
        if command.intent in _NAMING_PEOPLE | _NAMING_THINGS and expectation.fit(command) != Fit.UNWANTED:
            agrees = bool(readings) and readings[0].command == command
            return readings if agrees else (Reading(" ".join(words), command, _ONE_HEARING),)
    return readings


def _is_among(name: str, words: Sequence[str]) -> bool:
    """It may have been heard as two words."""
    heard = tokens(" ".join(words))
    runs = [*heard, *map("".join, pairwise(heard))]
    return any(SequenceMatcher(None, part, run).ratio() >= _ALIKE for part in tokens(name) for run in runs)
