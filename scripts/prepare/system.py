"""The system's own packages: finding what is missing, and installing it on Linux."""

import ctypes.util
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from prepare import apt
from prepare.messages import say


@dataclass(frozen=True)
class Need:
    """A package by its Debian name and, where it is known, its name in Fedora and Arch."""

    debian: str
    is_met: Callable[[], object]
    elsewhere: str | None = None


def _program(*names: str) -> Callable[[], bool]:
    return lambda: any(map(shutil.which, names))


def _file(*patterns: str) -> Callable[[], bool]:
    return lambda: any(any(Path("/usr").glob(pattern)) for pattern in patterns)


def _has_ensurepip() -> object:
    importlib.invalidate_caches()
    return importlib.util.find_spec("ensurepip")


VENV_MODULE = Need(f"python3.{sys.version_info.minor}-venv", _has_ensurepip)
PLAY = (
    Need("libportaudio2", lambda: ctypes.util.find_library("portaudio"), "portaudio"),
    # PortAudio speaks ALSA, which reaches a desktop's sound server through one of these plug-ins.
    Need(
        "libasound2-plugins",
        _file(
            "lib*/alsa-lib/*_pcm_pulse.so", "lib*/alsa-lib/*_pcm_pipewire.so", "lib/*/alsa-lib/*_pcm_pulse.so"
        ),
    ),
    Need("espeak-ng", _program("espeak-ng"), "espeak-ng"),
)
TESTS = (
    *PLAY,
    Need("pulseaudio", _program("pulseaudio")),
    Need("pulseaudio-utils", _program("pactl")),
    Need("chromium", _program("chromium", "chromium-browser"), "chromium"),
    Need("chromium-driver", _program("chromedriver")),
    Need("firefox-esr", _program("firefox-esr")),
    Need("webkit2gtk-driver", _program("WebKitWebDriver")),
    Need("xvfb", _program("Xvfb")),
    Need("fonts-dejavu-core", _file("share/fonts/**/DejaVuSans.ttf")),
    Need("flite", _program("flite"), "flite"),
    Need("rhvoice", _program("RHVoice-test")),
    Need("rhvoice-russian", _file("share/RHVoice/voices/aleksandr", "local/share/RHVoice/voices/aleksandr")),
    Need("rhvoice-english", _file("share/RHVoice/voices/alan", "local/share/RHVoice/voices/alan")),
    Need("poppler-utils", _program("pdftotext")),
    Need("libreoffice-writer", _program("soffice")),
    Need("iproute2", _program("ip")),
    Need("qemu-user", _program("qemu-x86_64"), "qemu-user"),
    Need("git", _program("git"), "git"),
)
OTHER_MANAGERS = {"dnf": ["dnf", "install", "-y"], "pacman": ["pacman", "-S", "--needed", "--noconfirm"]}


def provide(needs: Sequence[Need]) -> None:
    """Install what is missing, or say how to. Never fatal: whoever needs it explains its own trouble."""
    if missing := _missing(needs):
        if sys.platform == "linux" and (as_root := _way_to_root()) is not None:
            say("system_installing", packages=_names(missing))
            _install(missing, as_root)
        _advise(_missing(missing))


def offer(needs: Sequence[Need], tried: Path) -> None:
    """`provide`, but only once, so that no later game waits for a password or an absent network."""
    if sys.platform != "linux":  # Elsewhere the wheels and the system have it all.
        return
    if tried.exists():
        _advise(_missing(needs))
    elif _missing(needs):
        tried.touch()
        provide(needs)


def _missing(needs: Sequence[Need]) -> list[Need]:
    return [need for need in needs if not need.is_met()]


def _way_to_root() -> list[str] | None:
    if os.geteuid() == 0:
        return []
    if not shutil.which("sudo"):
        return None
    check = ["sudo", "true"] if sys.stdin.isatty() else ["sudo", "--non-interactive", "true"]
    allowed = subprocess.run(check, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode == 0
    return ["sudo"] if allowed else None


def _install(needs: Sequence[Need], as_root: list[str]) -> None:
    if shutil.which("apt-get"):
        apt.install([need.debian for need in needs], as_root)
    elif command := _command(needs):
        subprocess.run([*as_root, *command], stdin=subprocess.DEVNULL, stdout=sys.stderr)


def _command(needs: Sequence[Need]) -> list[str]:
    if shutil.which("apt-get"):
        return ["apt-get", "install", *(need.debian for need in needs)]
    names = [need.elsewhere for need in needs if need.elsewhere]
    return next(
        ([*command, *names] for name, command in OTHER_MANAGERS.items() if names and shutil.which(name)), []
    )


def _advise(missing: Sequence[Need]) -> None:
    if not missing:
        return
    say("system_missing", packages=_names(missing))
    if command := _command(missing):
        say("system_command", command=" ".join(["sudo", *command]))
    if any(need.debian.startswith("rhvoice") for need in missing):
        say("non_free")


def _names(needs: Sequence[Need]) -> str:
    return ", ".join(need.debian for need in needs)
