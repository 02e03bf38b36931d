"""Joining two records of one child."""

from contextlib import closing
from pathlib import Path

from voice_balance.classes.errors import ClassError
from voice_balance.classes.register import pupil_by_id
from voice_balance.rules.party import Person
from voice_balance.store import backups, database, facts, parties, pupils, saved, undo
from voice_balance.store.database import Database
from voice_balance.store.errors import explained
from voice_balance.store.merge import roster
from voice_balance.store.pupils import Pupil


def join(folder: Path, kept_id: str, twin_id: str) -> None:
    """The kept record gets the twin's games and drills, and the settings that it lacks. It can be undone."""
    with (
        explained(folder),
        closing(database.connect(folder)) as db,
        undo.noting(db, "join"),
        database.transaction(db),
    ):
        kept, twin = pupil_by_id(db, kept_id), pupil_by_id(db, twin_id)
        if kept == twin or kept.class_id != twin.class_id:
            raise ClassError("choose_a_twin")
        _leave_one_in_each_game(db, kept, twin)
        own = facts.about(db, kept.id)
        roster.unite(db, kept.id, twin.id)
        for field, fact in own.items():
            if fact.value is not None:
                # As an edit, so that it also beats the twin's on other computers.
                facts.edit(db, kept.id, field, fact.value)
        pupils.show_pupils(db, kept.class_id)
    backups.refresh(folder)


def _leave_one_in_each_game(db: Database, kept: Pupil, twin: Pupil) -> None:
    """Both records may have been seated, and one of them skipped. If both played, they are two children."""
    for game in saved.listed(db, kept.class_id):
        seats = [player for player, each in enumerate(game.party.people) if each.pupil in (kept.id, twin.id)]
        if len(seats) > 1:
            played = [player for player, share in enumerate(game.summary.shares) if share.has_played]
            if (idle := next((player for player in seats if player not in played), None)) is None:
                raise ClassError("played_together", one=kept.name, other=twin.name)
            nobody = Person(seat=game.party.people[idle].seat)
            parties.rewrite(db, game.id, game.party.with_person(idle, nobody))
