"""Keeps every test, and every program that a test starts, away from the user's data, browser and network."""

import ctypes
import os
import shlex
import sys
import webbrowser
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from voice_balance.__main__ import tune_process

MODELS = Path(os.environ.get("VOICE_BALANCE_MODELS") or Path(__file__).parents[1] / "models").absolute()
# They start first, so that no worker is left with one of them when the others have finished.
LONGEST = (
    "tests/web/test_whole_lesson.py",
    "tests/web/test_tablet_browsers.py",
    "tests/audio/test_room.py",
    "tests/delivery/test_old_computer.py",
    "tests/web/",
    "tests/audio/",
    "tests/hearing/",
    "tests/delivery/",
    "tests/cli/",
    "tests/classroom/",
)
# Each worker holds both speech models, a browser and a running product.
MOST_WORKERS = 8

tune_process()

# No deadline: a loaded machine must not fail a test.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for sound, the disk or a page's timer."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores + 1, MOST_WORKERS)


def pytest_collection_modifyitems(config, items):
    def place(item):
        return next((at for at, path in enumerate(LONGEST) if item.nodeid.startswith(path)), len(LONGEST))

    if hasattr(config, "workerinput"):
        items.sort(key=place)


@pytest.fixture(scope="session", autouse=True)
def _isolated_run(tmp_path_factory):
    """For the whole run, so that fixtures of a wider scope than one test are covered too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICE_BALANCE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("VOICE_BALANCE_MODELS", str(MODELS))
        # No download can start from this address: it fails, as being offline does, before any socket opens.
        patch.setenv("VOICE_BALANCE_MIRROR", "offline:")
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        # In a child process, a "browser" that does nothing and succeeds, so that no other is tried.
        patch.setenv("BROWSER", f"{shlex.quote(sys.executable)} -c pass %s")
        patch.setattr(webbrowser, "open", lambda *_, **__: True)
        yield


@pytest.fixture(autouse=True)
def _scratch_home(tmp_path_factory):
    # Not the test's own monkeypatch, which the test may undo.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICE_BALANCE_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def _seeded_dither():
    """Vosk adds noise from C's `rand`, so a close call would otherwise depend on the tests before it."""
    if os.name == "posix":
        ctypes.CDLL(None).srand(1)
