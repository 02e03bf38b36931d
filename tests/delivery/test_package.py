"""The product as it is installed outside its checkout. The libraries are borrowed from this environment."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.model_files import files_of
from tests.support.speech import save_recording

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working files, committed under the project's own ignore rules."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "voice_balance", folder / "voice_balance")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "All"]):
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
    return folder


def as_wheel(repository, folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, repository], check=True)
    return next(folder.glob("*.whl"))


def as_git_url(repository, _):
    return f"git+{repository.as_uri()}"


def sources_in(package):
    return {name for name in files_of(package) if "__pycache__" not in name}


@pytest.mark.parametrize(
    ("package", "lang", "move"),
    [(as_wheel, "ru", "красный в центр"), (as_git_url, "en", "red in the centre")],
)
def test_an_installed_copy_has_every_file_and_plays_by_voice(package, lang, move, repository, tmp_path):
    site = tmp_path / "Мои программы"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, package(repository, tmp_path)], check=True)
    assert sources_in(site / "voice_balance") == sources_in(repository / "voice_balance")

    def run(*command):
        environ = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}
        options = {"cwd": tmp_path, "env": environ, "stdin": subprocess.DEVNULL, "encoding": "utf-8"}
        return subprocess.check_output(command, **options, timeout=300)

    assert str(site) in run(sys.executable, "-c", "import voice_balance; print(voice_balance.__file__)")
    output = run(
        *site.glob("*/voice-balance*"),
        *("play", "--lang", lang, "--players", "Ann:red,Bob:blue", "--mute", "--no-display", "--json"),
        *("--audio", save_recording(tmp_path / "move.wav", move, lang=lang)),
    )
    assert json.loads(output.splitlines()[-1])["state"]["board"] == {"C3": ["red"]}
