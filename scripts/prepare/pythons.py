"""The Pythons for which every locked library has a wheel. `check_wheels.py` proves the table.

Run as a program, this exits with 0 if its own Python is one of them. Pythons back to 3.6 must be able to
run it, so its sentences are here and not in the catalogues, which they can't read.
"""

import os
import platform
import signal
import subprocess
import sys
import sysconfig
from typing import NamedTuple, NoReturn


class System(NamedTuple):
    """`minors` are those of Python 3. `wheel_platform` is uv's name for the system."""

    minors: range
    wheel_platform: str
    oldest_macos: str = "13.0"


SUPPORTED = {
    "win-amd64": System(range(11, 15), "x86_64-pc-windows-msvc"),
    "linux-x86_64": System(range(11, 15), "x86_64-manylinux_2_28"),
    "linux-aarch64": System(range(11, 15), "aarch64-manylinux_2_28"),
    # onnxruntime's wheels for Python 3.14 need macOS 14, and leave out Intel Macs.
    "macos14-arm64": System(range(11, 15), "aarch64-apple-darwin", "14.0"),
    "macos13-arm64": System(range(11, 14), "aarch64-apple-darwin"),
    "macos13-x86_64": System(range(11, 14), "x86_64-apple-darwin"),
}
ADVICE = """\
Voice Balance can't use this Python ({found}): its libraries are not made for it.
On this computer it needs Python {oldest} to {newest}, the ordinary 64-bit build{build}.
Install Python {newest} from {address} and run the same command again. Your other Python can stay.
For the systems that are supported, and a kit that needs no Python, see docs/install.md.

Этот Python ({found}) не подходит: для него нет библиотек, которые нужны Voice Balance.
На этом компьютере нужен Python от {oldest} до {newest}, обычная 64-разрядная сборка{build}.
Установите Python {newest} с сайта {address} и повторите ту же команду. Прежний Python удалять не нужно.
Какие системы подходят и как обойтись без Python, написано в docs/install.ru.md."""


def this_system() -> str:
    """As this Python sees it: a 32-bit or emulated one needs wheels of its own kind."""
    if sys.platform != "darwin":
        return sysconfig.get_platform()
    is_recent = platform.machine() == "arm64" and int(platform.mac_ver()[0].partition(".")[0]) >= 14
    return f"macos{14 if is_recent else 13}-{platform.machine()}"


def suits() -> bool:
    system = SUPPORTED.get(this_system())
    is_ordinary = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
    return system is not None and sys.version_info[1] in system.minors and is_ordinary


def is_suitable(*python: str) -> bool:
    """Whether the Python that this command starts suits."""
    try:
        quiet = subprocess.DEVNULL
        return subprocess.call([*python, "-I", __file__], stdin=quiet, stdout=quiet, stderr=quiet) == 0
    except OSError:
        return False


def switch() -> NoReturn:
    """Run this script again with a suitable Python, or say which one to install."""
    minors = SUPPORTED.get(this_system(), SUPPORTED["win-amd64"]).minors
    for minor in reversed(minors):
        python = ["py", f"-3.{minor}"] if os.name == "nt" else [f"python3.{minor}"]
        if is_suitable(*python):
            become(*python, *sys.argv)
    sys.exit(
        ADVICE.format(
            found=f"{platform.python_version()}, {this_system()}",
            oldest=f"3.{minors[0]}",
            newest=f"3.{minors[-1]}",
            build=" (x86-64)" if os.name == "nt" else "",
            address="https://www.python.org/downloads/",
        )
    )


def become(*command: str) -> NoReturn:
    """Give way to another program, so that Ctrl-C and the exit code are its own."""
    if os.name != "nt":
        os.execvp(command[0], command)
    # On Windows exec would give the console back to the shell at once.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    sys.exit(not suits())
