"""The game with which each table of a lesson opens."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from voice_balance.classes.seating import arrangement
from voice_balance.classroom.plan import Plan
from voice_balance.errors import UserError
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Setup, Terms
from voice_balance.session.runner import Runner
from voice_balance.store import saved
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError
from voice_balance.store.saved import Heading

Opening = Callable[[Runner], None]


def waiting_games(db: Database, class_id: str, plan: Plan) -> dict[int, str]:
    """By table, the id of the game to go on with: the one that it had in a lesson that was broken off, even
    if that is over, or else the latest unfinished game of those who sit there. Empty if none is unfinished.
    """
    unfinished = [game for game in saved.waiting(db, class_id) if not game.aside]
    remembered, found = plan.games if plan.lesson == class_id else {}, {}
    for number, table in enumerate(arrangement.seats(db, class_id), 1):
        seated = {seat.pupil.id for seat in table}
        games = (*_headings(db, remembered.get(number)), *unfinished)
        theirs = (game.id for game in games if seated == _pupils(game.party))
        if table and (game_id := next(theirs, None)):
            found[number] = game_id
    return found if any(game.id in found.values() for game in unfinished) else {}


def openings(db: Database, class_id: str, terms: Terms, waiting: Mapping[int, str]) -> dict[int, Opening]:
    """A table goes on with the game that is `waiting` for it, or else starts one."""
    numbers = [number for number, table in enumerate(arrangement.seats(db, class_id), 1) if table]
    if not numbers:
        raise UserError("seats", "not_seated")
    return {
        number: resuming(waiting[number])
        if number in waiting
        else partial(_start, *arrangement.game_at(db, class_id, number, terms), class_id)
        for number in numbers
    }


def resuming(game_id: str) -> Opening:
    return lambda runner: runner.lobby.resume(game_id)


def _start(setup: Setup, party: Party, class_id: str, runner: Runner) -> None:
    runner.lobby.start(setup, party, class_id)


def _headings(db: Database, game_id: str | None) -> list[Heading]:
    """Of this game, if it is still there."""
    with suppress(StoreError):
        return [saved.heading(db, game_id)] if game_id else []
    return []


def _pupils(party: Party) -> set[str]:
    return {person.pupil for person in party.people if person.pupil}
