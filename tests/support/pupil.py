"""Pupils at a lesson or a drill."""

import json
import subprocess
import sys

from tests.support.talk import Talk
from voice_balance.classes.names import parse
from voice_balance.classes.register import enrol
from voice_balance.practice.answers import named
from voice_balance.store import database, pupils


class Sitting(Talk):
    def __init__(self, activity):
        super().__init__(activity, activity.scene().naming.language.code)
        self.opening = self.reply.say

    @property
    def scene(self):
        return self.conversation.scene()

    @property
    def question(self):
        return self.conversation.activity.question

    def words_for(self, answer):
        """An answer to the open question of a drill, as the product itself says it."""
        return named(self.question, answer, self.scene.naming)

    def press(self, command):
        self.reply = self._done(self.conversation.command(command, "page"))
        return self.reply.say


def run(*arguments, lines=()):
    """The real program, to its end."""
    program = "from voice_balance.cli.main import main; raise SystemExit(main())"
    command = [sys.executable, "-c", program, *map(str, arguments)]
    typed = "".join(f"{line}\n" for line in lines)
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=600)


def replies(*arguments, lines=()):
    """What a muted conversation answers, typed unless it is given `--audio`."""
    ears = [] if "--audio" in arguments else ["--keyboard"]
    done = run(*arguments, *ears, "--mute", "--no-display", "--json", lines=lines)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def enrolled(folder, class_name, *names):
    """The pupils of a new class."""
    with database.writing(folder) as db:
        enrol(db, class_name, [parse(name) for name in names])
        school_class = next(each for each in pupils.classes(db) if each.name == class_name)
        return pupils.pupils(db, school_class.id)
