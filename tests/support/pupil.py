"""Somebody at a lesson or a drill, behind the real desk and with every effect carried out."""

from voice_balance.coach.roster.classes import enrol
from voice_balance.coach.roster.names import parse
from voice_balance.language.reading import Reading
from voice_balance.store import database, pupils
from voice_balance.table.desk import Desk
from voice_balance.table.effects import Call


class Sitting:
    """Each way of giving words returns what is said in reply to the last of them."""

    def __init__(self, activity, **desk_options):
        self.desk = Desk(activity.scene().naming.language, activity, **desk_options)
        self.opening = self._carry_out(self.desk.begin(activity))

    @property
    def scene(self):
        return self.desk.scene()

    def type(self, *lines):
        return [self._carry_out(self.desk.type(line)) for line in lines][-1]

    def speak(self, *utterances, sure=True):
        return [self._carry_out(self.desk.hear(self._readings(words, sure))) for words in utterances][-1]

    def press(self, command):
        return self._carry_out(self.desk.command(command, "page"))

    def _readings(self, words, sure):
        as_recognised = words.replace("centre", "center").split()
        commands = self.desk.activity.grammar().match(as_recognised).commands
        return [Reading(words, command, sure) for command in commands]

    def _carry_out(self, reply):
        self.reply = reply
        for effect in reply.effects:
            if isinstance(effect, Call):
                effect.function()
        return reply.say


def enrolled(folder, class_name, *names):
    """The pupils of a new class."""
    with database.writing(folder) as db:
        enrol(db, class_name, [parse(name) for name in names])
        school_class = next(each for each in pupils.classes(db) if each.name == class_name)
        return pupils.pupils(db, school_class.id)
