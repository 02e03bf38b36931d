"""Who played: what the teacher is asked where a name at a table is unclear, and what the answers do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from voice_balance.classes.errors import ClassError
from voice_balance.classes.register import pupil_by_id
from voice_balance.rules.party import Party, Person
from voice_balance.rules.setup import Player
from voice_balance.store import (
    backups,
    database,
    erasure,
    linking,
    loose_files,
    parties,
    saved,
    table_names,
    unfinished_erasure,
)
from voice_balance.store.database import Database
from voice_balance.store.errors import explained
from voice_balance.store.saved import Heading, ListedGame
from voice_balance.store.table_names import PupilNames

GUEST, NAMELESS = "guest", "nameless"

Answers = Mapping[tuple[str, Player], str]
"""For a game's id and a player: a pupil's id, `GUEST`, or `NAMELESS` to erase the name."""


@dataclass(frozen=True)
class Unclear:
    """`likely` are the ids of the pupils whose name it may be."""

    game: ListedGame
    player: Player
    likely: Sequence[str]

    @property
    def name(self) -> str:
        return self.game.party.people[self.player].name or ""

    @property
    def is_renamed(self) -> bool:
        """They count as the pupil who had the seat, until the teacher says otherwise."""
        return self.game.party.people[self.player].pupil is not None


def unclear(db: Database, class_id: str) -> list[Unclear]:
    """Newest first: in the class's games, and in those of no class where half the names may be its own."""
    classmates = [each for each in table_names.living(db) if each.class_id == class_id]
    found = []
    for game_id, its_class, party in linking.with_own_names(db):
        doubts = dict(_doubts(party, classmates)) if its_class in (class_id, None) else {}
        if its_class is None:
            fitting = {player: likely for player, likely in doubts.items() if likely}
            doubts = fitting if 2 * len(fitting) >= len(doubts) else {}
        if doubts and (game := saved.listed_by_id(db, game_id)):
            found += [Unclear(game, player, likely) for player, likely in doubts.items()]
    return found


def answer(folder: Path, answers: Answers) -> list[Path]:
    """All or none. Returns the files that could not be cleaned of an erased name."""
    erased: list[PupilNames] = []
    with database.writing(folder) as db:
        for game_id in dict.fromkeys(game_id for game_id, _ in answers):
            game = saved.heading(db, game_id)
            own = {player: choice for (each, player), choice in answers.items() if each == game_id}
            parties.rewrite(db, game_id, _answered(db, game, own))
            unnamed = (game.party.people[player] for player in own if own[player] == NAMELESS)
            erased += [
                PupilNames(game_id, None, each.name) for each in unnamed if each.name and not each.pupil
            ]
        if erased:
            unfinished_erasure.add(folder)
            db.execute("DELETE FROM undo")
    uncleaned = []
    if erased:
        with explained(folder):
            uncleaned = loose_files.clean(folder, erased, ()) + erasure.erase(folder)
    backups.refresh(folder)
    return uncleaned


def _doubts(party: Party, classmates: Sequence[PupilNames]) -> Iterator[tuple[Player, list[str]]]:
    playing = {person.pupil for person in party.people}
    for player, person in enumerate(party.people):
        if person.name is None or person.is_guest:
            continue
        bearers = [each.id for each in classmates if each.may_be(person.name)]
        likely = [each for each in bearers if each not in playing]
        # A pupil who was renamed to a classmate's name may have given up their seat, or taken a nickname.
        if person.pupil is None or (likely and person.pupil not in bearers):
            yield player, likely


def _answered(db: Database, game: Heading, choices: Mapping[Player, str]) -> Party:
    party = game.party
    for player, choice in choices.items():
        if player not in range(len(party.people)):
            raise ClassError("gone")
        party = party.with_person(player, _person(db, party.people[player], choice))
    players = [pupil_by_id(db, person.pupil) for person in party.people if person.pupil]
    if twice := next((pupil for pupil in players if players.count(pupil) > 1), None):
        raise ClassError("plays_twice", name=twice.name)
    if len({pupil.class_id for pupil in players}) > 1:
        raise ClassError("one_class_a_game")
    return party


def _person(db: Database, person: Person, choice: str) -> Person:
    if choice == NAMELESS:
        return Person(seat=person.seat, is_guest=True)
    if choice == GUEST:
        return replace(person, pupil=None, is_guest=True)
    return Person(pupil_by_id(db, choice).spoken, person.seat, choice)
