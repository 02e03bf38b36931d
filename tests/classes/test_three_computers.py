"""Any order of edits, exports and merges ends the same on all, with nothing lost and nobody erased back."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.school import Computer
from voice_balance.classes.seating import arrangement
from voice_balance.rules.actions import Place, Roll
from voice_balance.rules.history import History
from voice_balance.store import clock, drills, identities, saved

LISTED = ("Иванова Анна", "Петров Борис", "Орлова Вера", "Ким Лев", "Цой Эрик", "Сафина Гульнара")
LATECOMERS = ("Жукова Анна", "Белый Борис", "Шишкин Юрий")
VALUES = {
    "rate": ("0.7", "2", "-"),
    "patience": ("2", "3"),
    "scheme": ("black", "blue"),
    "size": ("150", "300"),
}


class School:
    """Three computers, the files that lie on sticks, and what was truly done. A child is their first name."""

    def __init__(self, folder, chance):
        self.chance = chance
        self.computers = [Computer(folder / "a", LISTED), Computer(folder / "b", LISTED[::-1])]
        self.computers.append(Computer(folder / "c", names=()))
        self.computers[2].merge(self.computers[0].export())
        self.child = {pupil.id: pupil.name for each in self.computers for pupil in each.pupils}
        self.sticks, self.edits, self.drills, self.moves = [], {}, {}, []
        self.erased = {each: set() for each in self.computers}

    def children(self, computer):
        return {self.child[pupil.id]: pupil for pupil in computer.pupils}

    def step(self):
        computer = self.chance.choice(self.computers)
        deeds = [self.edit, self.edit, self.enrol, self.erase, self.drill, self.play, self.play, self.seat]
        self.chance.choice([*deeds, *[self.export, self.merge] * 3])(computer)
        assert self.erased[computer].isdisjoint(self.children(computer))

    def pick(self, computer):
        return self.chance.choice(list(self.children(computer).items()))

    def edit(self, computer):
        (child, pupil), field = self.pick(computer), self.chance.choice([*VALUES, "name"])
        value = self.chance.choice(VALUES.get(field, (f"{child} Ивановна", f"Новая{child}")))
        changed = getattr(computer.edit(pupil.name, **{field: value}), field)
        if changed != getattr(pupil, field):
            self.edits.setdefault((child, field), {})[computer] = changed

    def enrol(self, computer):
        name = self.chance.choice(LATECOMERS)
        if computer.import_list(name, same_pupil=False).newcomers:
            self.child[computer.pupils[-1].id] = name

    def erase(self, computer):
        child, pupil = self.pick(computer)
        if len(set().union(*self.erased.values())) < 2:
            computer.erase(pupil.name)
            self.erased[computer].add(child)

    def drill(self, computer):
        child, pupil = self.pick(computer)
        self.drills[computer.add_drill(pupil.name).id] = child

    def play(self, computer):
        """A new game, or one more turn of a known one: perhaps not the turn played on another computer."""
        game_id, entries = self.chance.choice([(None, ()), *sorted(computer.games.items())])
        history = History.replay(computer.setup(), entries)
        roll = history.plan(Roll(self.chance.randint(1, 6)))
        rolled = history.push(roll)
        entries = (*entries, roll, rolled.plan(Place(self.chance.choice(rolled.game.legal_cells))))
        if game_id:
            game = computer.read(saved.load, game_id)
            more = {"entries": entries, "sources": ("typed",) * len(entries)}
            computer.write(saved.save, replace(game, **more), True)
        else:
            computer.add_game(entries)
        self.moves.append(entries)

    def seat(self, computer):
        computer.seat(rounds=self.chance.randint(1, 9))

    def export(self, computer):
        self.sticks.append(computer.export())

    def merge(self, computer, data=None):
        """Any file, however old. The teacher knows who is who, and agrees to erasures."""
        if data or self.sticks:
            before = set(self.children(computer))
            computer.merge(data or self.chance.choice(self.sticks), same_class=True, erase_pupil=True)
            self.erased[computer] |= before - set(self.children(computer))

    def view(self, computer):
        """All that the teacher sees, with the computer's own ids left out."""
        games = [computer.read(saved.load, game_id) for game_id in computer.games]
        return (
            [(self.child[each.id], each.model_dump(exclude={"id", "class_id"})) for each in computer.pupils],
            [(game.id, game.entries, [person.name for person in game.party.people]) for game in games],
            [
                (self.child[each.id], [r.id for r in computer.read(drills.results, each.id)])
                for each in computer.pupils
            ],
            (computer.tables, computer.read(arrangement.load, computer.school_class.id).arrangement),
            [sorted(computer.read(identities.all_ids, each.id)) for each in computer.pupils],
        )


@pytest.fixture
def wild_clock(monkeypatch):
    """Each look at the clock gives any day of sixty years."""

    def set_going(chance):
        class Wild(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(days=chance.randrange(22_000))

        monkeypatch.setattr(clock, "datetime", Wild)

    return set_going


@pytest.mark.parametrize("seed", range(4))
def test_all_end_the_same(tmp_path, wild_clock, seed):
    chance = random.Random(seed)
    if seed % 2:
        wild_clock(chance)
    school = School(tmp_path, chance)
    for _ in range(45):
        school.step()
    for _ in range(2):
        for giver, taker in ((0, 1), (1, 2), (2, 0)):
            school.merge(school.computers[taker], school.computers[giver].export())

    first, *others = school.computers
    assert all(school.view(other) == school.view(first) for other in others)
    erased, children = set().union(*school.erased.values()), school.children(first)
    assert sorted(school.child[pupil.id] for pupil in first.pupils) == sorted(
        {*school.child.values()} - erased
    )
    assert not any(each.files_with(child.split()[0]) for each in school.computers for child in erased)
    for (child, field), latest in school.edits.items():
        assert child in erased or getattr(children[child], field) in latest.values()
    kept = {result.id for result in first.progress().drills}
    assert kept == {drill for drill, child in school.drills.items() if child not in erased}
    games = first.games.values()
    assert all(any(game[: len(played)] == played for game in games) for played in school.moves)
