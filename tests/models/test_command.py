import subprocess
import sys

from tests.support.model_files import ENGLISH, RUSSIAN, tiny_files, write_folder


def models(*arguments):
    command = [sys.executable, "-X", "utf8", "-m", "voice_balance", "models", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)


def test_a_school_installs_from_a_zip(english_zip, library):
    assert models("install", english_zip, "--lang", "ru").returncode == 0
    english, russian, second, hint = models("--lang", "ru").stdout.splitlines()
    assert english == f"Английский: модель {ENGLISH} установлена в папке {library / ENGLISH}"
    assert f"{RUSSIAN} не установлена" in russian
    assert "whisper-base не установлена" in second
    assert "models fetch" in hint


def test_a_damaged_model_is_listed_as_such_and_fetched_anew(makers, library):
    write_folder(library / ENGLISH, tiny_files())
    assert "is damaged" in models("list", "--lang", "en").stdout
    first, *progress, last = models("fetch", "en", "--lang", "en").stdout.splitlines()
    assert progress == [f"{percent}%" for percent in range(10, 101, 10)]
    assert "Downloading" in first and "is installed" in last


def test_a_whole_model_is_not_fetched_again(makers):
    assert models("fetch").returncode == 0
    assert makers.ranges == []


def test_an_unknown_language_is_explained():
    result = models("fetch", "xx", "--lang", "en")
    assert result.returncode == 1
    assert "en, ru or whisper-base" in result.stdout + result.stderr
