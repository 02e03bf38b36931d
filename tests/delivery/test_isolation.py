"""What tests/conftest.py promises to every test."""

import subprocess
import sys

from voice_balance.folders import home
from voice_balance.language.texts import languages
from voice_balance.models.library import find_model


def test_the_home_is_a_new_scratch_folder(tmp_path_factory):
    assert home().is_relative_to(tmp_path_factory.getbasetemp())
    assert not list(home().iterdir())


def test_each_language_has_its_model():
    assert all(find_model(lang).is_dir() for lang in languages())


def test_a_child_process_gets_a_browser_that_does_nothing():
    script = "import webbrowser; print(webbrowser.get().name, webbrowser.get().open('about:blank'))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == f"{sys.executable} True\n"
