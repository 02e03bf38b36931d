"""The running program: the computer's own session, its pages, and the classroom if one is wanted."""

import argparse
import signal
import threading
import webbrowser
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.classroom.equipment import Equipment
from voice_balance.cli.terminal.console import Console
from voice_balance.errors import trouble
from voice_balance.folders import home
from voice_balance.session.channels import Channels
from voice_balance.session.remote import RemoteControl
from voice_balance.session.runner import Runner
from voice_balance.web.server import Display

if TYPE_CHECKING:
    from voice_balance.classroom.classroom import Classroom


class Program(ExitStack):
    """For the main thread, which runs `runner`. `recordings` are for the tables of a lesson."""

    def __init__(
        self,
        options: argparse.Namespace,
        channels: Channels,
        console: Console,
        recordings: Mapping[int, Path] = {},
    ) -> None:
        super().__init__()
        _end_politely_on_termination()
        self.runner = self.enter_context(closing(Runner(home(), options.lang, console, channels)))
        self.control = RemoteControl(self.runner)
        self._classroom: Classroom | None = None
        self.callback(lambda: self._classroom.close() if self._classroom else None)
        self._display = None if options.no_display else self._open_display()
        self.url = self._display.url if self._display else None
        of_tables = replace(channels, microphone=not options.keyboard and not options.audio, recording=None)
        consoles = partial(Console, options.json)
        self._equipment = Equipment(home(), self.runner, of_tables, consoles, recordings, self.url)

    def classroom(self) -> "Classroom":
        # Late: the keyboard prompt must not wait for the libraries of sound.
        from voice_balance.classroom.classroom import Classroom

        self._classroom = self._classroom or Classroom(self._equipment)
        return self._classroom

    def show(self, page: str) -> None:
        if self._display:
            self._display.start()
            address = self._display.url_for_one_visit() + page
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    def _open_display(self) -> Display | None:
        try:
            return self.enter_context(closing(Display(self.control, home(), self.classroom)))
        except OSError:
            self.runner.notify(trouble("cli", "no_display"))
            return None


def _end_politely_on_termination() -> None:
    """So that the terminal is restored and a backup made. The game is on disk already."""
    if threading.current_thread() is threading.main_thread():
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
