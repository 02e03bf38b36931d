"""The product and its libraries, unpacked from the wheels of another platform."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from voice_balance.errors import UserError
from voice_balance.kit.targets import PYTHON, Target
from voice_balance.language.texts import languages

UV = (sys.executable, "-m", "uv", "--quiet", "--system-certs")
# Vosk requires srt, which is published only as source. It is one file of pure Python, so a wheel
# built on any system serves every other.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "srt")


def add_wheels(checkout: Path, target: Target, site_packages: Path) -> None:
    """Install the checkout and its locked libraries, so that the school's computer has nothing to resolve."""
    _uv(
        checkout,
        *("pip", "install", "--target", str(site_packages), "--link-mode", "copy"),
        *("--python-platform", target.wheel_platform, "--python-version", PYTHON),
        *("--constraints", "constraints.txt", *WHEELS_ONLY, "--no-binary", "voice-balance"),
        *("--reinstall-package", "voice-balance", "."),
    )
    # These name folders of the computer that made the kit.
    for scripts in ("bin", "Scripts"):
        shutil.rmtree(site_packages / scripts, ignore_errors=True)
    for origin in site_packages.glob("*.dist-info/direct_url.json"):
        origin.unlink()
    _slim(site_packages)


def _slim(site_packages: Path) -> None:
    """Drop over a quarter of the files, since a stick and an antivirus are slow by the file."""
    for tests in list(site_packages.glob("numpy/**/tests")):
        shutil.rmtree(tests, ignore_errors=True)
    wanted = {"root", *languages()}
    for locale in list(site_packages.glob("babel/locale-data/*.dat")):
        if locale.stem.partition("_")[0] not in wanted:
            locale.unlink()


def _uv(checkout: Path, *arguments: str) -> None:
    result = subprocess.run(
        [*UV, *arguments],
        cwd=checkout,
        env=os.environ | {"UV_PYTHON": sys.executable},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise UserError("kit", "no_wheels", reason=result.stderr.strip())
