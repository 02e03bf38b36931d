"""Typed commands, from a terminal or a pipe, on a thread of their own."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from typing import Any, Literal, Protocol

from voice_balance.cli.terminal import keys, output
from voice_balance.cli.terminal.lines import read_lines
from voice_balance.dialogue.typed import MAX_LINE_LENGTH
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent

_MOST_BYTES_IN_A_LETTER = 4
_ENTER, _BACKSPACE, _INTERRUPT, _END = ("\r", "\n"), ("\b", "\x7f"), "\x03", ("\x04", "\x1a")
_BLANK = (".", "ю")


class Control(Protocol):
    """What keys act on: one table's remote control, or something that passes them on to several."""

    def type(self, text: str, source: Literal["typed"], /) -> Future[Any]: ...

    def press(self, command: Command, /) -> object: ...

    def hush(self, *, urgent: bool) -> object: ...

    def forward(self) -> object: ...

    def back(self) -> object: ...

    def toggle_pause(self) -> object: ...

    def talk(self) -> object: ...


class Keyboard:
    def __init__(self, control: Control, on_end: Callable[[], None] | None) -> None:
        self._control, self._on_end = control, on_end
        self._terminal = ExitStack()
        self._line = ""

    def __enter__(self) -> None:
        is_terminal = keys.is_a_terminal()
        if is_terminal:
            self._terminal.enter_context(keys.unbuffered_terminal())
        threading.Thread(target=self._read, args=(is_terminal,), name="keyboard", daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._terminal.close()

    def _read(self, is_terminal: bool) -> None:
        with suppress(OSError):  # There may be no standard input at all.
            if is_terminal:
                self._read_keys()
            else:
                for line in read_lines(0, MAX_LINE_LENGTH * _MOST_BYTES_IN_A_LETTER):
                    # What is not UTF-8 stays as unknown words, so that a digit among them is no command.
                    text = line.decode(errors="backslashreplace").replace("\0", "\\x00")
                    # Waiting keeps a long file from piling up in memory.
                    wait([self._control.type(text, "typed")])
        if self._on_end:
            self._on_end()

    def _read_keys(self) -> None:
        for key in keys.read_keys():
            if key in _END:
                return
            self._control.hush(urgent=key == keys.ESCAPE)
            if key == _INTERRUPT:
                self._control.press(Command(Intent.QUIT))
            elif not self._act_on(key):
                self._edit(key)

    def _act_on(self, key: str) -> bool:
        """A clicker's third button types a full stop, which is «ю» on a Russian layout."""
        if key == keys.FORWARD:
            self._control.forward()
        elif key == keys.BACK:
            self._control.back()
        elif key == keys.PAUSE or (key in _BLANK and not self._line):
            self._control.toggle_pause()
        elif key == " " and not self._line:
            self._control.talk()
        else:
            return False
        return True

    def _edit(self, key: str) -> None:
        if key in _ENTER:
            line, self._line = self._line, ""
            output.write("\n")
            wait([self._control.type(line, "typed")])
        elif key in _BACKSPACE and self._line:
            self._line = self._line[:-1]
            output.write("\b \b")
        elif len(key) == 1 and key.isprintable() and len(self._line) <= MAX_LINE_LENGTH:
            self._line += key
            output.write(key)
