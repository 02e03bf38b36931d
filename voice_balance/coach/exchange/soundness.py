"""Whether a game from another computer is safe to list, count and go on with.

Its events are not judged by today's rules: a game keeps the score with which it was played.
"""

import re
from collections.abc import Iterator
from dataclasses import is_dataclass

from voice_balance.language.texts import languages, read_data
from voice_balance.rules.board import CELLS
from voice_balance.rules.history import Change, History
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.rules.setup import Setup
from voice_balance.store.saved import SavedGame
from voice_balance.store.summary import LEVELS

MAX_ENTRIES = 10_000
_MAX_DROP = 1000
_MAX_NUMBER = 1000
_SOURCES = {"typed", "page", "spoken", "confirmed"}


def is_sound(game: SavedGame) -> bool:
    """May also raise `Refusal`, for an undo or redo of nothing."""
    changes = [entry for entry in game.entries if isinstance(entry, Change)]
    return (
        _has_sound_heading(game)
        and len(game.sources) == len(game.entries) <= MAX_ENTRIES
        and _SOURCES.issuperset(game.sources)
        and all(0 <= change.drop <= _MAX_DROP and change.steps for change in changes)
        and all(step.events for change in changes for step in change.steps)
        and all(_fits(name, value, game.setup) for change in changes for name, value in _fields(change))
        and _can_go_on(game.history())
    )


def _has_sound_heading(game: SavedGame) -> bool:
    party, lists = game.party, read_data(game.lang)["lists"] if game.lang in languages() else None
    pupils = [person.pupil for person in party.people if person.pupil]
    return (
        lists is not None
        and re.fullmatch("[0-9a-f]{24}", game.id) is not None
        and game.started.tzinfo is not None
        and len(party.people) == len(game.setup.players)
        and len(set(pupils)) == len(pupils)
        and all(len(person.name or "") <= MAX_NAME_LENGTH for person in party.people)
        and all((person.name or "").isprintable() for person in party.people)
        and all(landmark in lists["landmark"] for landmark in party.landmarks.values())
        and all(shade in lists["colour"] for shade in party.shades.values())
    )


def _fields(record: object) -> Iterator[tuple[str, object]]:
    """Each plain value in nested dataclasses, with the name of its field."""
    for name, value in vars(record).items():
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, str | int):
                yield name, item
            elif is_dataclass(item):
                yield from _fields(item)


def _fits(name: str, value: object, setup: Setup) -> bool:
    match name:
        case "player" | "beneficiary" | "starter" | "winner":
            return value in setup.players
        case "cell" | "cells":
            return value in CELLS
        case "colour":
            return any(value in hand for hand in setup.colours)
        case "level":
            return value in LEVELS
        case "value":
            return value in range(1, 7)
    return not isinstance(value, int) or abs(value) <= _MAX_NUMBER


def _can_go_on(history: History) -> bool:
    game = history.game
    return game.over or (game.turn not in game.out and bool(game.hand(game.turn)))
