"""A teacher who leads the course from the pages, and pupils who answer and play as they are told to."""

from collections import Counter, defaultdict
from random import Random

from tests.support.classroom import NAMES, eventually, remotes
from tests.support.tablet_school import School
from voice_balance.course.today import Today
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.practice.drill import Drill
from voice_balance.practice.steadiness import Steadiness
from voice_balance.session.remote import RemoteControl


class Club(School):
    """`knows(name)` is how many of their questions a pupil gets right, and how many pieces they balance."""

    def __init__(self, folder, stack, lang="en", pupils=9):
        super().__init__(folder, stack, serving=False)
        self.names = NAMES["en"][:pupils]
        self.computer.enrol(*self.names)
        self.host.change_settings({"lang": lang}).result()
        self.knows, self.luck = lambda name: 2, Random(0)
        self.placed, self.wins, self.asked = Counter(), Counter(), defaultdict(list)

    @property
    def host(self):
        return RemoteControl(self.room.host.runner)

    @property
    def now(self):
        return self.host.snapshot().conversation.activity

    def begin(self, lesson, absent=()):
        here = [pupil.id for pupil in self.computer.pupils if pupil.name not in absent]
        form = {"size": 3, "rounds": 2, "mode": "scored", "colours": ["red", "yellow", "green", "blue"]}
        return self.press(f"{self.root}/course", lesson=lesson, here=here, **form)

    def click(self):
        return self.host.forward().result().reply.say

    def click_to(self, step):
        while not (isinstance(self.now, Today) and self.now.step == step):
            self.go_on()

    def start_games(self):
        self.click()
        eventually(lambda: getattr(self.now, "is_at_the_tables", False) and not self.now.tables.is_busy)
        return remotes(self.room)

    def go_on(self):
        match self.now:
            case Drill() | Steadiness():
                self._answer(self.now)
            case Today(is_at_the_tables=True) as before:
                self._play()
                eventually(lambda: not before.tables.is_busy)
                self.click()
                eventually(lambda: self.now is not before and not before.tables.is_busy)
            case Today(step="game"):
                self.start_games()
            case _:
                self.click()

    def _answer(self, exercise):
        name = exercise.scene().naming.party.people[0].name
        if isinstance(exercise, Steadiness):
            intents = [*[Intent.NEXT] * self.knows(name), Intent.FALL, Intent.YES]
            commands = map(Command, intents)
        elif exercise.explained:
            commands = [Command(Intent.NEXT)]
        else:
            sitting, answer = exercise.sittings[exercise.turn], exercise.question.answer
            self.asked[name].append(sitting.result.kind)
            commands = [_as_pressed(answer) if sitting.turns < self.knows(name) else Command(Intent.PASS)]
        for command in commands:
            self.host.press(command).result()

    def _play(self):
        """Two laps and a few pieces, and then the bell."""
        for number in remotes(self.room):
            control, lesson = self.room.lesson.tables[number].control, self.room.lesson
            while not (scene := control.snapshot().scene).game.over:
                game, name = scene.game, scene.naming.player(scene.game.turn)
                if game.board.pieces == 7:
                    lesson.order("bell", [number])
                cell = self.luck.choice(["C3", "C2"])
                control.press(
                    Command(Intent.MOVE, Spot.at(cell), colours=(game.hand(game.turn)[0],))
                ).result()
                self.placed[name] += 1
            if scene.game.is_scored:
                self.wins[scene.naming.player(scene.game.winner)] += 1


def _as_pressed(answer):
    if isinstance(answer, int):
        return Command(Intent.NUMBER, number=answer)
    return Command(Intent.MOVE, Spot.at(answer) if answer[-1].isdigit() else Spot(ways=(answer,)))
