"""A class on one computer, with games written straight into its database."""

from dataclasses import replace
from datetime import UTC, datetime

from tests.support.saved_games import random_entries
from voice_balance.classes import register
from voice_balance.classes.exchange import class_file, importing, merging
from voice_balance.classes.lists.class_list import read_list
from voice_balance.classes.seating import arrangement
from voice_balance.reports.figures import Period, gather
from voice_balance.rules.party import Party, Person
from voice_balance.rules.setup import Setup, Terms
from voice_balance.store import database, drills, erasure, pupils, saved
from voice_balance.store.codec import encode
from voice_balance.store.saved import SavedGame

THREE = ("Иванова Анна", "Петров Борис", "Орлова Вера")
HANDS = (("red",), ("blue",), ("green",), ("yellow",))


def noon(day):
    return datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)


def _by_kind(ask, answers):
    given = {}
    while new := {
        key: each for key, each in ask(given).asked.items() if each.kind in answers and key not in given
    }:
        given |= {key: answers[each.kind] for key, each in new.items()}
    return given


class Computer:
    def __init__(self, folder, names=THREE, class_name="3Б"):
        self.folder, self.class_name = folder, class_name
        if names:
            self.enrol(*names)

    def read(self, query, *arguments):
        with database.reading(self.folder) as db:
            return query(db, *arguments)

    def write(self, change, *arguments):
        with database.writing(self.folder) as db:
            return change(db, *arguments)

    def enrol(self, *names):
        found = read_list("\n".join(names).encode(), self.class_name)
        return self.write(register.enrol, self.class_name, found.names)

    @property
    def school_class(self):
        return self.read(register.find_class, self.class_name)

    @property
    def pupils(self):
        return self.read(pupils.pupils, self.school_class.id)

    @property
    def names(self):
        return [pupil.name for pupil in self.pupils]

    @property
    def tables(self):
        return [
            [seat.pupil.spoken for seat in table]
            for table in self.read(arrangement.seats, self.school_class.id)
        ]

    @property
    def games(self):
        return {game.id: self.read(saved.load, game.id).entries for game in self.read(saved.listed)}

    def pupil(self, name):
        return self.read(register.find_pupil, self.school_class, name)

    def edit(self, who, **changes):
        return self.write(register.edit, self.pupil(who), changes)

    def seat(self, **choices):
        self.write(arrangement.seat, self.school_class.id, [pupil.id for pupil in self.pupils], choices)

    def setup(self, **terms):
        return Setup(HANDS[: len(self.pupils[:4])], Terms(**{"rounds": 1, **terms}))

    def add_game(self, entries=None, day="2026-09-01", game_id=None, **terms):
        """A game of the first four pupils: `entries`, or else a seeded one."""
        setup = self.setup(**terms)
        entries = tuple(entries or (entry for entry, _ in random_entries(setup)))
        party = Party(tuple(Person(pupil.spoken, pupil=pupil.id) for pupil in self.pupils[:4]))
        heading = (game_id or database.new_id(), "ru", setup, party, self.school_class.id, noon(day), False)
        game = SavedGame(*heading, entries, ("typed",) * len(entries))
        self.write(saved.save, game, True)
        return game

    def unlink(self, game, *names):
        """Leaves these players known only by name, as older programs did with those who were not seated."""
        party = game.party.with_each(lambda each: replace(each, pupil=None) if each.name in names else each)
        class_id = game.class_id if any(each.pupil for each in party.people) else None
        query = "UPDATE games SET party = ?, class_id = ? WHERE id = ?"
        self.write(lambda db: db.execute(query, (encode(party), class_id, game.id)))

    def games_of(self, who):
        return len(self.progress().of(self.pupil(who)).plays)

    def add_drill(self, who, kind="level", asked=5, correct=4, day="2026-09-01"):
        pupil_id = self.pupil(who).id
        result = drills.DrillResult(
            pupil_id=pupil_id, kind=kind, asked=asked, correct=correct, made=noon(day)
        )
        self.write(drills.record, result)
        return result

    def merge(self, data, **answers):
        """`answers` are by the kind of question."""
        files = [class_file.read(data)]
        given = _by_kind(lambda given: merging.questions_of(self.folder, files, given), answers)
        return merging.apply(self.folder, files, given).files[0]

    def import_list(self, *names, **answers):
        listed = read_list("\n".join(names).encode(), self.class_name).names
        given = _by_kind(
            lambda so_far: importing.preview(self.folder, self.class_name, listed, so_far)[1], answers
        )
        return importing.apply(self.folder, self.class_name, listed, given)

    def erase(self, who):
        return erasure.erase(self.folder, [self.pupil(who).id])

    def rename(self, name):
        self.write(register.rename_class, self.school_class.id, name)
        self.class_name = name

    def files_with(self, word):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return [path.name for path in files if word.encode() in path.read_bytes()]

    def export(self):
        return self.read(class_file.export, self.school_class)

    def progress(self, first=None, last=None):
        return self.read(gather, self.school_class, Period(first, last))

    def dump(self):
        return self.read(lambda db: sorted(db.iterdump()))
