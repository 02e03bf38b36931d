"""`voice-balance class serve`: every seated table of a class at once."""

import re
import threading
from argparse import ArgumentParser, Namespace
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from voice_balance.classes.register import find_class
from voice_balance.classes.seating import arrangement
from voice_balance.classroom.openings import can_resume, games_to_resume, new_games
from voice_balance.classroom.plan import load_plan
from voice_balance.cli.program import Program
from voice_balance.cli.running import add_flags
from voice_balance.cli.terminal.console import Console
from voice_balance.cli.terminal.keyboard import Keyboard
from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.scene import Scene
from voice_balance.errors import UserError, news
from voice_balance.folders import home
from voice_balance.language.texts import texts
from voice_balance.session.channels import Channels
from voice_balance.session.remote import RemoteControl
from voice_balance.store import database, pupils

if TYPE_CHECKING:
    from voice_balance.classroom.classroom import Classroom

_FOR_A_TABLE = re.compile(r"\s*(\d{1,2})\s*:(.*)", re.DOTALL)


def add_serve_flags(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("--new", action="store_true", help=texts(lang, "room")("help_new"))
    add_flags(parser, lang, several_tables=True)


def serve(options: Namespace) -> int:
    class_id, resume, numbers = _tables(options)
    paths = [path.absolute() for path in options.audio or ()]
    if paths and len(paths) != len(numbers):
        raise UserError("room", "wrong_recordings", tables=len(numbers), recordings=len(paths))
    recordings, console = dict(zip(numbers, paths, strict=False)), _RoomConsole(options.json)
    failures: list[Exception] = []
    with (
        suppress(KeyboardInterrupt),
        Program(options, Channels(voice=not options.mute), console, recordings) as program,
    ):

        def run_lesson() -> None:
            try:
                _run_lesson(program, class_id, resume, options)
            except Exception as error:
                failures.append(error)
                program.runner.stop()

        program.runner.open(lambda _: None, program.url and f"{program.url}room")
        threading.Thread(target=run_lesson, name="lesson", daemon=True).start()
        exit_code = program.runner.run()
        if failures:
            raise failures[0]
        return exit_code
    return 0


def _tables(options: Namespace) -> tuple[str, bool, list[int]]:
    """The class's id, whether its lesson goes on, and its tables. A class never seated gets the proposal."""
    with database.writing(home()) as db:
        class_id = find_class(db, options.class_name).id
        if not any(arrangement.seats(db, class_id)):
            arrangement.seat(db, class_id, [pupil.id for pupil in pupils.pupils(db, class_id)], {})
        plan = load_plan(home())
        resume = not options.new and can_resume(db, class_id, plan)
        games = games_to_resume(db, class_id, plan) if resume else new_games(db, class_id)
        return class_id, resume, sorted(games)


def _run_lesson(program: Program, class_id: str, resume: bool, options: Namespace) -> None:
    tables = program.classroom().start(class_id, resume).tables.values()
    program.show("room")
    for table in tables:
        table.opened.wait()
    input_ended = threading.Event()
    program.enter_context(Keyboard(_AllTables(program.classroom(), program.control), input_ended.set))
    if options.keyboard:
        input_ended.wait()
        for table in tables:
            table.runner.end_of_input()
    if options.keyboard or options.audio:
        for table in tables:
            table.wait(None)
            if table.failure:
                program.runner.notify(table.failure)
        program.runner.stop(max(table.exit_code for table in tables))


class _RoomConsole(Console):
    """The computer's own session has no game, so it prints only what it has to say."""

    def show(self, heard: str, reply: Reply, scene: Scene) -> None:
        if reply.say:
            super().show(heard, reply, scene)


class _AllTables:
    """A typed line names its table, as in "2: undo". A key is for all of them."""

    def __init__(self, classroom: "Classroom", host: RemoteControl) -> None:
        self._classroom, self._host, self.press = classroom, host, host.press

    def type(self, text: str, source: Literal["typed"], /) -> Future[Any]:
        tables, match = self._tables, _FOR_A_TABLE.fullmatch(text)
        if match and int(match[1]) in tables:
            return tables[int(match[1])].type(match[2], source)
        if len(tables) == 1 and not match:
            return next(iter(tables.values())).type(text, source)
        return self._host.tell(news("room", "which_table")) if text.strip() else self._host.ping()

    def toggle_pause(self) -> None:
        is_paused = any(table.snapshot().conversation.paused for table in self._tables.values())
        if lesson := self._classroom.lesson:
            lesson.order("go_on" if is_paused else "pause")

    def talk(self) -> None:
        for table in self._tables.values():
            table.talk()

    forward = talk

    def hush(self, *, urgent: bool) -> None:
        """Typing for one table must not cut the others short. Escape does."""
        for table in self._tables.values() if urgent else ():
            table.hush(urgent)

    def back(self) -> None:
        """All tables repeating at once would help nobody."""

    @property
    def _tables(self) -> dict[int, RemoteControl]:
        lesson = self._classroom.lesson
        return (
            {number: each.control for number, each in lesson.tables.items() if each.is_running}
            if lesson
            else {}
        )
