"""The school's old laptop: an emulated processor with no AVX, and libraries that crash or won't load."""

import json
import os
import platform
import subprocess
import sys

import pytest

from tests.support.command_line import events, run
from tests.support.speech import save_recording
from voice_balance.cli.checkup import exercises, libraries
from voice_balance.cli.checkup.libraries import Failure, failures, notice_of
from voice_balance.language.texts import explain

WESTMERE = ("qemu-x86_64", "-cpu", "Westmere")
emulated = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="QEMU runs this Python only on Linux"
)


@pytest.fixture(autouse=True)
def _let_libraries_see_the_processor(monkeypatch):
    monkeypatch.delenv("OPENBLAS_CORETYPE", raising=False)


@emulated
def test_the_emulated_processor_has_no_avx():
    check = "from numpy._core._multiarray_umath import __cpu_features__ as has; print(has['AVX'])"
    assert subprocess.check_output([*WESTMERE, sys.executable, "-c", check], text=True) == "False\n"


@emulated
def test_a_spoken_game_is_played_on_a_westmere(tmp_path):
    game = save_recording(tmp_path / "game.flac", "красный в центр", 2.0, "отмени ход", lang="ru")
    flags = ["--lang", "ru", "--players", "Аня:красный,Боря:синий", "--json", "--mute", "--no-display"]
    done = subprocess.run(
        [*WESTMERE, sys.executable, "-m", "voice_balance", "play", *flags, "--audio", game],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=1200,
    )
    happened = events(map(json.loads, done.stdout.splitlines()))
    assert (done.returncode, [each for each in happened if each in ("placed", "undone")]) == (
        0,
        ["placed", "undone"],
    )


@emulated
def test_every_native_library_works_on_a_westmere(monkeypatch):
    monkeypatch.setattr(libraries, "MOST_SECONDS", 1200)
    assert list(libraries.NEEDED_FOR) == list(exercises.EXERCISES)
    assert list(failures("en", (*WESTMERE, *libraries.CHILD))) == []


ILLEGAL = "import os, signal; os.kill(os.getpid(), signal.SIGILL)"
OLD_GLIBC = 'raise ImportError("version `GLIBC_2.34\' not found")'


def doctor_with(tmp_path, **modules):
    for name, source in modules.items():
        (tmp_path / f"{name}.py").write_text(source)
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    done = run("doctor", "--quick", "--lang", "en", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 1
    return done.stdout


def test_doctor_outlives_a_crash_names_it_and_checks_the_rest(tmp_path):
    said = doctor_with(tmp_path, onnxruntime=ILLEGAL, python_calamine=OLD_GLIBC)
    assert "onnxruntime needs a newer processor" in said and "play --keyboard" in said
    assert "calamine needs a newer system" in said and "Save them as CSV" in said
    assert "The voice is" in said


def test_doctor_names_a_stemmer_that_crashes(tmp_path):
    said = doctor_with(tmp_path, Stemmer=ILLEGAL)
    assert "PyStemmer needs a newer processor" in said and "I understand no commands" in said


def test_doctor_itself_needs_no_numpy_and_blames_nothing_that_stands_on_it(tmp_path):
    said = doctor_with(tmp_path, numpy=ILLEGAL)
    assert "numpy needs a newer processor" in said
    assert "soxr" not in said and "Vosk" not in said


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_bare_windows_is_told_which_files_it_lacks(monkeypatch, lang):
    monkeypatch.setattr(libraries, "_can_load", lambda name: not name.startswith(("MSVCP140.", "VCOMP")))
    said = explain(notice_of(Failure("soxr", "ImportError: DLL load failed"), "win32"), lang)
    assert all(part in said for part in ("soxr", "MSVCP140.dll", "VCOMP140.dll", "vc_redist.x64.exe"))
    assert "VCRUNTIME" not in said
