"""The checkout's virtual environment."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from prepare import pythons, system
from prepare.messages import say

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
LOCK = "constraints.txt"


def install(extra: str = "") -> None:
    """Install the project at its locked versions. Does nothing, and needs no network, if that is done."""
    stamp = VENV / f"installed-{extra or 'play'}"
    wanted = _fingerprint()
    if stamp.is_file() and stamp.read_text(encoding="ascii") == wanted and program("voice-balance").exists():
        return
    is_usable = pythons.is_suitable(str(program("python"))) and _has_pip()
    if not is_usable and not pythons.suits():
        pythons.switch()
    say("installing")
    if not is_usable:
        _create()
    if pip("install", "--prefer-binary", "--constraint", LOCK, "--editable", f".[{extra}]" if extra else "."):
        # pip compiles the libraries but not an editable project, which would slow every first prompt.
        _succeeds(program("python"), "-m", "compileall", ROOT / "voice_balance")
        for done in {stamp, VENV / "installed-play"}:
            done.write_text(wanted, encoding="ascii")
    elif not extra and program("voice-balance").exists():
        say("not_updated")
    else:
        fail("not_installed")


def program(name: str) -> Path:
    return PROGRAMS / (f"{name}.exe" if os.name == "nt" else name)


def pip(command: str, *arguments: str | Path) -> bool:
    options = ["--quiet", "--disable-pip-version-check", "--retries", "2"]
    python = program("python")
    result = subprocess.run(
        [python, "-m", "pip", command, *options, *arguments],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
    )
    return result.returncode == 0


def hand_over(name: str, *arguments: str, folder: Path = Path()) -> NoReturn:
    """Become one of the environment's programs."""
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", os.defpath)])
    os.chdir(folder)
    pythons.become(str(program(name)), *arguments)


def fail(key: str, **values: object) -> NoReturn:
    say(key, **values)
    sys.exit(1)


def _fingerprint() -> str:
    files = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", LOCK))
    # The environment holds absolute paths, so a moved checkout is installed again.
    return hashlib.sha256(files + os.fsencode(ROOT)).hexdigest()


def _has_pip() -> bool:
    python = program("python")
    # An environment that uv made has none until it is added.
    return _succeeds(python, "-m", "pip", "--version") or _succeeds(python, "-m", "ensurepip")


def _create() -> None:
    """Make the environment with this Python, over whatever another one has left."""
    venv: list[str | Path] = [sys.executable, "-m", "venv", "--clear", VENV]
    if not system.VENV_MODULE.is_met():
        # Debian packages it apart. The system's pip, if there is one, does as well and needs no root.
        borrow_pip: list[str | Path] = [sys.executable, "-m", "pip", "--python", program("python")]
        if _succeeds(*venv, "--without-pip") and _succeeds(*borrow_pip, "install", "pip"):
            return
        system.provide([system.VENV_MODULE])
    if subprocess.run(venv, stdout=sys.stderr).returncode:
        fail("no_environment", folder=VENV)


def _succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False
