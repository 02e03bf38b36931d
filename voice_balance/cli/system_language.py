"""Which of our languages the computer's user speaks."""

import locale
import os
import subprocess
import sys
from collections.abc import Iterator

from voice_balance.language.texts import FALLBACK, languages


def system_language() -> str:
    codes = (name.replace("-", "_").split(".")[0].split("_")[0].lower() for name in _locale_names())
    return next((code for code in codes if code in languages()), FALLBACK)


def _locale_names() -> Iterator[str]:
    yield from os.environ.get("LANGUAGE", "").split(":")
    yield os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    if sys.platform == "win32":
        import ctypes

        yield locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        # A program started from the Finder has no LANG.
        yield subprocess.run(
            ["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True
        ).stdout.strip()
