"""The game with which each table of a lesson opens."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from voice_balance.classes.seating import arrangement
from voice_balance.classes.seating.arrangement import Arrangement
from voice_balance.classroom.plan import Plan
from voice_balance.classroom.stored_lesson import Games
from voice_balance.errors import UserError
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Setup, Terms
from voice_balance.session.runner import Runner
from voice_balance.store import saved
from voice_balance.store.database import Database
from voice_balance.store.errors import StoreError
from voice_balance.store.saved import ListedGame

Opening = Callable[[Runner], None]


def new_games(db: Database, class_id: str) -> Games:
    if not (seated := seated_pupils(db, class_id)):
        raise UserError("seats", "not_seated")
    return dict.fromkeys(seated)


def games_to_resume(db: Database, class_id: str, plan: Plan) -> Games:
    """A lesson that was not ended goes on as it was, however the class has been seated since.

    After one that was, tables with nothing to finish start anew, unless a pupil would then be at two.
    """
    stored, seated = plan.lesson_of(class_id), seated_pupils(db, class_id)
    as_it_was = {number: _if_saved(db, game_id) for number, game_id in stored.games.items()}
    as_it_was = {number: game_id for number, game_id in as_it_was.items() if game_id or number in seated}
    if plan.lesson == class_id and as_it_was:
        return as_it_was
    games = waiting_games(db, class_id, plan)
    waiting = {number: game.id for number, game in games.items()}
    playing = {pupil for game in games.values() for pupil in _still_playing(game)}
    if any(table & playing for number, table in seated.items() if number not in waiting):
        return {**{number: game_id for number, game_id in as_it_was.items() if game_id}, **waiting}
    return {**dict.fromkeys(seated), **waiting} or new_games(db, class_id)


def can_resume(db: Database, class_id: str, plan: Plan) -> bool:
    """Whether going on would differ from starting anew."""
    is_paused = any(table.paused for table in plan.lesson_of(class_id).tables.values())
    return is_paused or bool(waiting_games(db, class_id, plan))


def waiting_games(db: Database, class_id: str, plan: Plan) -> dict[int, ListedGame]:
    """By table, the game that has been begun there and not finished. No pupil is in two of them."""
    found: dict[int, ListedGame] = {}
    playing: set[str] = set()
    for number, game in _candidates(db, class_id, plan):
        if number not in found and playing.isdisjoint(players := _still_playing(game)):
            found[number] = game
            playing |= players
    return found


def opening(
    db: Database,
    class_id: str,
    number: int,
    game_id: str | None,
    terms: Terms,
    instead: Arrangement | None = None,
) -> Opening:
    if game_id:
        return lambda runner: runner.lobby.resume(game_id)
    return partial(_start, *arrangement.game_at(db, class_id, number, terms, instead), class_id)


def seated_pupils(db: Database, class_id: str) -> dict[int, set[str]]:
    tables = enumerate(arrangement.seats(db, class_id), 1)
    return {number: {seat.pupil.id for seat in table} for number, table in tables if table}


def pupils_of(party: Party) -> set[str]:
    return {person.pupil for person in party.people if person.pupil}


def _candidates(db: Database, class_id: str, plan: Plan) -> Iterator[tuple[int, ListedGame]]:
    stored, unfinished = plan.lesson_of(class_id), saved.waiting(db, class_id)
    yield from ((number, game) for game in unfinished if (number := stored.table_with(game.id)))
    if plan.lesson != class_id:
        seated = seated_pupils(db, class_id).items()
        # A table's earlier game comes back only if that takes nobody away from another table.
        for game in unfinished:
            if own := stored.played_at.get(game.id):
                players = _still_playing(game)
                if [number for number, table in seated if table & players] == [own]:
                    yield own, game
        # A game from another computer has been at no table here. It goes where its players sit.
        for game in (each for each in unfinished if not each.aside and each.id not in stored.played_at):
            yield from ((number, game) for number, table in seated if table == pupils_of(game.party))


def _still_playing(game: ListedGame) -> set[str]:
    people = enumerate(game.party.people)
    return {person.pupil for player, person in people if person.pupil and player not in game.summary.away}


def _if_saved(db: Database, game_id: str | None) -> str | None:
    """It may have been deleted, or lost with a damaged database."""
    with suppress(StoreError):
        return saved.load(db, game_id).id if game_id else None
    return None


def _start(setup: Setup, party: Party, class_id: str, runner: Runner) -> None:
    runner.lobby.start(setup, party, class_id)
