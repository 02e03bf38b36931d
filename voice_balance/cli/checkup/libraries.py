"""Tries the native libraries in a child process, where a crash becomes a sentence with its fix."""

import ctypes
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voice_balance.errors import Notice, trouble
from voice_balance.speaking.engines import NO_WINDOW

# What can't be done without each library. Those that others stand on come first.
NEEDED_FOR = {
    "pydantic": "saving",
    "PyStemmer": "words",
    "rapidfuzz": "words",
    "numpy": "sound",
    "soxr": "sound",
    "soundfile": "sound",
    "PortAudio": "sound",
    "WebRTC": "hearing",
    "onnxruntime": "hearing",
    "Vosk": "hearing",
    "cryptography": "tablets",
    "calamine": "workbooks",
    "lxml": "papers",
}
UNDER_HEARING = ("sound", "words")
CHILD = (sys.executable, "-P", "-m", "voice_balance.cli.checkup.exercises")
# A virus scanner reads each library as it is first loaded.
MOST_SECONDS = 300
ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)
VISUAL_CPP = ("VCRUNTIME140_1.dll", "MSVCP140.dll", "MSVCP140_1.dll", "VCOMP140.dll")


class Failure(NamedTuple):
    library: str
    error: str = ""
    exit_code: int | None = None

    @property
    def loss(self) -> str:
        return NEEDED_FOR[self.library]


def failures(lang: str, child: Sequence[str] = CHILD) -> Iterator[Failure]:
    """One process serves until it crashes. Hearing is not tried if what it stands on fails."""
    waiting = list(NEEDED_FOR)
    while waiting:
        errors, exit_code = _run([*child, lang, *waiting])
        outcomes = [Failure(library, error) for library, error in zip(waiting, errors, strict=False)]
        if len(errors) < len(waiting):
            outcomes.append(Failure(waiting[len(errors)], "crash", exit_code))
        for outcome in outcomes:
            if outcome.library in waiting:
                waiting.remove(outcome.library)
                if outcome.error:
                    yield outcome
                    lost = (outcome.loss, "hearing") if outcome.loss in UNDER_HEARING else (outcome.loss,)
                    waiting = [library for library in waiting if NEEDED_FOR[library] not in lost]


def notice_of(failure: Failure, system: str = sys.platform) -> Notice:
    """The cause and the fix."""
    library = failure.library
    # numpy notices an old processor by itself.
    if failure.exit_code in ILLEGAL_INSTRUCTION or "baseline optimizations" in failure.error:
        return trouble("doctor", "old_processor", library=library)
    if "GLIBC" in failure.error or "newer than running OS" in failure.error:
        return trouble("doctor", "old_system", library=library)
    if system != "win32":
        return trouble("doctor", "library_broken", library=library)
    # Windows never says which file it has missed. An outdated runtime loads, and crashes later.
    if missing := [name for name in VISUAL_CPP if not _can_load(name)]:
        return trouble("doctor", "runtime_missing", library=library, files=missing)
    return trouble("doctor", "runtime_doubtful", library=library)


def _run(command: list[str]) -> tuple[list[str], int | None]:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=MOST_SECONDS,
            creationflags=NO_WINDOW,
        )
    except subprocess.TimeoutExpired as hung:
        return (hung.stdout or b"").decode().splitlines(), None
    return done.stdout.decode().splitlines(), done.returncode


def _can_load(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True
