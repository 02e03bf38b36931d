"""Whether what came from another computer is safe to list, count and go on with.

A game's events are not judged by today's rules: a game keeps the score with which it was played.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import is_dataclass
from typing import get_args

from voice_balance.classes.names import tidy
from voice_balance.classes.seating.arrangement import Seating
from voice_balance.dialogue.activity import Source
from voice_balance.language.texts import languages, read_data
from voice_balance.rules.board import CELLS
from voice_balance.rules.events import Joined
from voice_balance.rules.history import Change, History
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.store import clock, notes, pupils
from voice_balance.store.journal import ClassPage, PupilPage
from voice_balance.store.merge.record import MAX_PUPILS, ClassRecord, Identity
from voice_balance.store.saved import SavedGame
from voice_balance.store.summary import LEVELS

MAX_ENTRIES = 10_000
_MAX_DROP = 1000
_MAX_NUMBER = 1000
_MAX_SECOND = 10**7


def is_sound_record(record: ClassRecord) -> bool:
    """May also raise `ValueError`."""
    classes = (record.school_class, *record.other_classes)
    everyone = (*classes, *record.pupils)
    ids = [each for identity in everyone for each in identity.ids]
    readings = (n for each in everyone for fact in each.facts.values() for n in (fact.clock, *fact.earlier))
    return (
        not record.school_class.is_erased
        and len(set(ids)) == len(ids)
        and all(abs(reading) < clock.LIMIT for reading in readings)
        and all(each.is_erased or _is_sound_class(each) for each in classes)
        and all(each.is_erased or _is_sound_pupil(each) for each in record.pupils)
    )


def is_sound(game: SavedGame) -> bool:
    """Whether it may be replayed."""
    changes = [entry for entry in game.entries if isinstance(entry, Change)]
    events = (event for change in changes for step in change.steps for event in step.events)
    joined = [event for event in events if isinstance(event, Joined)]
    players = {*game.setup.players, *(event.player for event in joined)}
    colours = {*(colour for hand in game.setup.colours for colour in hand), *(each.colour for each in joined)}
    return (
        _has_sound_heading(game)
        and len(game.sources) == len(game.entries) <= MAX_ENTRIES
        and set(game.sources) <= set(get_args(Source))
        and players == set(range(len(players)))
        and all(0 <= change.drop <= _MAX_DROP and change.steps for change in changes)
        and all(step.events for change in changes for step in change.steps)
        and all(_fits(*field, players, colours) for change in changes for field in _fields(change))
    )


def _is_sound_class(school_class: Identity) -> bool:
    known = school_class.facts
    if seating := known.get(notes.SEATING):
        Seating.model_validate_json(str(seating.value))
    ClassPage.from_facts(known)
    others = {field for field in known if not ClassPage.has(field)}
    return others - {notes.SEATING} == {"name"} and _is_name(known["name"].value, MAX_NAME_LENGTH)


def _is_sound_pupil(pupil: Identity) -> bool:
    PupilPage.from_facts(pupil.facts)
    shown, position = pupils.from_facts(pupil.id, pupil.id, pupil.facts), pupil.facts.get("position")
    return (
        all(field in (*pupils.EDITABLE, "position") or PupilPage.has(field) for field in pupil.facts)
        and position is not None
        and isinstance(position.value, int)
        and 0 <= position.value < MAX_PUPILS**3
        and all(_is_name(name, pupils.MAX_FULL_NAME_LENGTH) for name in (shown.name, shown.spoken))
    )


def _is_name(name: object, longest: int) -> bool:
    return isinstance(name, str) and 0 < len(name) <= longest and bool(tidy(name)) and name.isprintable()


def _has_sound_heading(game: SavedGame) -> bool:
    party, lists = game.party, read_data(game.lang)["lists"] if game.lang in languages() else None
    people = party.everyone
    ids = [person.pupil for person in people if person.pupil]
    words = [*(name for each in people for name in (each.name, *each.other_names)), *party.landmarks.values()]
    return (
        lists is not None
        and re.fullmatch("[0-9a-f]{24}", game.id) is not None
        and game.started.tzinfo is not None
        and not game.setup.joined
        and 0 <= game.setup.record <= _MAX_NUMBER
        and len(party.people) >= len(game.setup.players)
        and len(set(ids)) == len(ids)
        and all(not word or _is_name(word, MAX_NAME_LENGTH) for word in words)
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


def _fits(name: str, value: object, players: Collection[int], colours: Collection[str]) -> bool:
    match name:
        case "player" | "beneficiary" | "starter" | "winner" | "after":
            return value in players
        case "cell" | "cells":
            return value in CELLS
        case "colour":
            return value in colours
        case "level":
            return value in LEVELS
        case "second":
            return value in range(_MAX_SECOND)
        case "value":
            return value in range(1, 7)
    return not isinstance(value, int) or abs(value) <= _MAX_NUMBER


def can_go_on(history: History) -> bool:
    game = history.game
    return game.over or (game.turn not in game.out and bool(game.hand(game.turn)))
