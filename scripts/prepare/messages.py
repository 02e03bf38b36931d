"""The set-up's own sentences. They go to standard error, which leaves the product's output clean."""

import locale
import os
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "voice_balance" / "language" / "data"


def say(key: str, **values: object) -> None:
    catalogue = tomllib.loads(_catalogue().read_text(encoding="utf-8"))
    print(catalogue["say"][key].format(**values), file=sys.stderr, flush=True)


def _catalogue() -> Path:
    arguments = " ".join(sys.argv[1:]).replace("--lang=", "--lang ")
    wishes = [arguments.partition("--lang ")[2]]
    wishes += [os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    with suppress(ValueError):
        wishes.append(locale.getlocale()[0] or "")  # On Windows, "Russian_Russia".
    wished = DATA / next(filter(None, wishes), "en")[:2].lower() / "setup.toml"
    return wished if wished.is_file() else DATA / "en" / "setup.toml"
