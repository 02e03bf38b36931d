"""Check that the locked libraries resolve to wheels alone on each supported system and Python.

A pass is recorded in `wheels.sha256`, to be committed. Nothing is resolved again until what it
depends on changes, or that file is deleted.
"""

import hashlib
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from prepare.pythons import SUPPORTED, System
from voice_balance.kit.wheels import UV, WHEELS_ONLY

ROOT = Path(__file__).resolve().parents[1]
PASSED = ROOT / "scripts" / "wheels.sha256"


def check() -> None:
    digest = _digest()
    if PASSED.is_file() and PASSED.read_text(encoding="utf-8").strip() == digest:
        print("Wheels: nothing has changed since the check passed.")
        return
    locked = set(_read("constraints.txt").split())
    for name, system in SUPPORTED.items():
        for minor in system.minors:
            result = _resolve(system, minor)
            if result.returncode:
                sys.exit(f"{name}, Python 3.{minor}: no wheels")
            if missing := set(result.stdout.split()) - locked:
                sys.exit(f"Not in constraints.txt: {', '.join(sorted(missing))}")
            print(f"{name}, Python 3.{minor}: wheels")
    PASSED.write_text(f"{digest}\n", encoding="utf-8")
    print(f"Commit scripts/{PASSED.name}.")


def _digest() -> str:
    project = tomllib.loads(_read("pyproject.toml"))["project"]
    wanted = [project[key] for key in ("requires-python", "dependencies", "optional-dependencies")]
    method = (WHEELS_ONLY, Path(__file__).read_text(encoding="utf-8"))
    return hashlib.sha256(repr((wanted, _read("constraints.txt"), SUPPORTED, method)).encode()).hexdigest()


def _resolve(system: System, minor: int) -> subprocess.CompletedProcess[str]:
    command = [*UV, "pip", "compile", "pyproject.toml", "--all-extras", "--constraints", "constraints.txt"]
    command += ["--python-platform", system.wheel_platform, "--python-version", f"3.{minor}", *WHEELS_ONLY]
    # Unless it is given a Python, uv downloads each version that it resolves for.
    command += ["--python", sys.executable, "--no-python-downloads", "--no-annotate", "--no-header"]
    environ = os.environ | {"MACOSX_DEPLOYMENT_TARGET": system.oldest_macos}
    return subprocess.run(command, cwd=ROOT, env=environ, stdout=subprocess.PIPE, text=True)


def _read(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")


if __name__ == "__main__":
    check()
