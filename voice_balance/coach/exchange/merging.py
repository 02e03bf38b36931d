"""Adds a class file to what is here. Merging only adds and updates, and doing it twice changes nothing."""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from voice_balance.coach import seating
from voice_balance.coach.exchange import class_file
from voice_balance.coach.exchange.class_file import Cover
from voice_balance.coach.roster import classes
from voice_balance.coach.roster.errors import MAX_PUPILS, RosterError
from voice_balance.coach.roster.names import name_key, parse, spoken_names, tidy
from voice_balance.coach.seating import Seating, Tables
from voice_balance.rules.party import Person
from voice_balance.store import aliases, database, drills, pupils, saved
from voice_balance.store.database import Database
from voice_balance.store.errors import explained
from voice_balance.store.locks import is_claimed
from voice_balance.store.pupils import Pupil, SchoolClass
from voice_balance.store.saved import SavedGame

Fate = Literal["added", "continued", "known", "differs"]


@dataclass(frozen=True)
class Merged:
    """How many pupils and drill results were new, and what became of the games."""

    school_class: SchoolClass
    pupils: int
    drills: int
    games: Mapping[Fate, int]


def merge(folder: Path, data: bytes) -> Merged:
    cover = class_file.checked_cover(data)
    with explained(folder), closing(database.connect(folder)) as db:
        with database.transaction(db):
            school_class = _merge_class(db, cover.school_class)
            new_pupils = _merge_pupils(db, school_class, cover)
            new_drills = sum(
                drills.record(
                    db, result.model_copy(update={"pupil_id": aliases.resolve(db, result.pupil_id)})
                )
                for result in cover.drills
            )
            if cover.seating:
                _merge_seating(db, school_class, cover.seating)
        fates: Counter[Fate] = Counter()
        for game in class_file.games(data):
            # One at a time, so that a game in play here never waits long to save a move.
            with database.transaction(db):
                fates[_merge_game(db, folder, _localised(db, game, school_class))] += 1
    return Merged(school_class, new_pupils, new_drills, fates)


def _merge_class(db: Database, theirs: SchoolClass) -> SchoolClass:
    own_id = aliases.resolve(db, theirs.id)
    if aliases.is_erased(db, own_id):
        raise RosterError("class_erased", name=tidy(theirs.name))
    if own := next((each for each in pupils.classes(db) if each.id == own_id), None):
        return own
    if own := classes.class_named(db, theirs.name):  # Both computers imported the same list.
        aliases.add(db, theirs.id, own.id)
        return own
    return classes.rename_class(db, theirs.id, theirs.name)


def _merge_pupils(db: Database, school_class: SchoolClass, cover: Cover) -> int:
    for alias, their_id in cover.aliases.items():
        is_ours = pupils.pupil(db, alias) or aliases.is_erased(db, alias)
        if is_ours and not pupils.pupil(db, their_id):
            aliases.add(db, their_id, alias)
    ids = {pupil.id: aliases.resolve(db, pupil.id) for pupil in cover.pupils}
    living = [pupil for pupil in cover.pupils if not aliases.is_erased(db, ids[pupil.id])]
    strangers = [pupil for pupil in living if not pupils.pupil(db, ids[pupil.id])]
    unmatched = [pupil for pupil in pupils.pupils(db, school_class.id) if pupil.id not in ids.values()]
    matches = classes.match(db, unmatched, [pupil.name for pupil in strangers])
    for stranger, own in zip(strangers, matches, strict=True):
        if own:
            aliases.add(db, stranger.id, own.id)
    for theirs in living:
        own_ids = {"id": aliases.resolve(db, theirs.id), "class_id": school_class.id}
        _keep_later(db, theirs.model_copy(update=own_ids))
    if len(pupils.pupils(db, school_class.id)) > MAX_PUPILS:
        raise RosterError("too_many_pupils", limit=MAX_PUPILS)
    return matches.count(None)


def _keep_later(db: Database, theirs: Pupil) -> None:
    own = pupils.pupil(db, theirs.id)
    if own and own.revision >= theirs.revision:
        return
    name, spoken = tidy(theirs.name), tidy(theirs.spoken)
    if not (name and spoken):
        raise RosterError("not_an_export")
    taken = [other.spoken for other in pupils.pupils(db, theirs.class_id) if other.id != theirs.id]
    if name_key(spoken) in map(name_key, taken):
        spoken = spoken_names([parse(name)], taken)[0]
    if own and own.name != name:
        aliases.add_former_name(db, own.id, name_key(own.name))
    pupils.save_pupil(db, theirs.model_copy(update={"name": name, "spoken": spoken}))


def _merge_seating(db: Database, school_class: SchoolClass, theirs: Seating) -> None:
    def localised(tables: Tables) -> Tables:
        return tuple(tuple(aliases.resolve(db, pupil_id) for pupil_id in table) for table in tables)

    own = seating.load(db, school_class.id)
    if not own.tables or theirs.made > own.made:
        changes = {"tables": localised(theirs.tables), "earlier": tuple(map(localised, theirs.earlier))}
        seating.save(db, school_class.id, theirs.model_copy(update=changes))


def _localised(db: Database, game: SavedGame, school_class: SchoolClass) -> SavedGame:
    def person(theirs: Person) -> Person:
        if theirs.pupil is None:
            return theirs
        own = pupils.pupil(db, aliases.resolve(db, theirs.pupil))
        return Person(own.spoken, theirs.seat, own.id) if own else Person(seat=theirs.seat)

    party = replace(game.party, people=tuple(map(person, game.party.people)))
    return replace(game, party=party, class_id=school_class.id)


def _merge_game(db: Database, folder: Path, theirs: SavedGame) -> Fate:
    if saved.length(db, theirs.id) is None:
        saved.save(db, theirs, at_rest=True)
        return "added"
    own = saved.load(db, theirs.id)
    if saved.continues(own, theirs):
        return "known"
    if not saved.continues(theirs, own) or is_claimed(folder, own.id):
        return "differs"
    saved.save(db, theirs, at_rest=True)
    return "continued"
