"""The kit after it is made. Its Python is a stand-in that borrows this environment and needs no network."""

import configparser
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.fake_firewall import Firewall
from tests.support.model_files import ENGLISH, files_of, real_model, write_folder
from voice_balance import files
from voice_balance.cli import kit_start
from voice_balance.errors import UserError
from voice_balance.folders import FIREWALL_SCRIPT
from voice_balance.kit import build
from voice_balance.kit.manifest import Manifest
from voice_balance.kit.settle import copy_program, remove_other_programs
from voice_balance.kit.shortcut import write_shortcut
from voice_balance.kit.targets import TARGETS
from voice_balance.language.texts import languages, texts

ROOT = Path(__file__).parents[2]
PROGRAM = {"python.exe": b"MZ", "Lib/os.py": b"pass"}


@pytest.fixture
def user(tmp_path, monkeypatch):
    """The home folder of someone who has no models."""
    home = tmp_path / "Мария Ивановна"
    monkeypatch.setenv("HOME", str(home))
    for name in ("VOICE_BALANCE_HOME", "VOICE_BALANCE_MODELS", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture
def kit(tmp_path):
    program, kit = tmp_path / "program", tmp_path / "Моя флешка (1)"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", program], check=True)
    [site] = program.glob("lib/*/site-packages")
    libraries = sysconfig.get_path("purelib")
    (site / "borrowed.pth").write_text(f"{ROOT}\nimport site; site.addsitedir({libraries!r})\n")
    kit.mkdir()
    build.pack(program, TARGETS["linux"], kit)
    return kit


def launch(kit, *arguments):
    command = ["sh", kit / "voice-balance.sh", *arguments]
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=300
    )


def test_the_first_start_moves_the_program_in_and_the_second_does_not(kit, user):
    first, second = launch(kit, "--version"), launch(kit, "--version")
    assert (first.returncode, second.returncode) == (0, 0)
    assert "Копирую" in first.stderr and not second.stderr
    assert len(list(user.glob(".local/lib/voice-balance/*/bin/python3"))) == 1


def test_a_new_kit_takes_the_place_of_the_last_unless_it_is_cut(kit, user, tmp_path):
    launch(kit, "--version")
    programs, newer = user / ".local/lib/voice-balance", tmp_path / "newer"
    newer.mkdir()
    (tmp_path / "program" / Manifest.read(tmp_path / "program").mark).unlink()
    build.pack(tmp_path / "program", TARGETS["linux"], newer)
    old, new = Manifest.read(programs / "program"), Manifest.read(tmp_path / "program")
    whole = (newer / "program.tar.gz").read_bytes()
    for archive, installed in ((whole[:-100], old), (whole, new)):
        (newer / "program.tar.gz").write_bytes(archive)
        launch(newer, "--version")
        assert [Manifest.read(each) for each in programs.iterdir()] == [installed]
    assert [each.name for each in programs.glob("program/kit-*")] == [new.mark]


def test_a_cut_kit_leaves_nothing_behind(kit, user):
    archive = kit / "program.tar.gz"
    archive.write_bytes(archive.read_bytes()[:-100])
    result = launch(kit, "--version")
    assert result.returncode == 1 and "не запускается" in result.stderr
    assert not list(user.glob(".local/lib/voice-balance/*"))


def test_the_kit_brings_its_models(tmp_path, monkeypatch):
    for name in (ENGLISH, "whisper-base"):
        shutil.copytree(real_model(name), tmp_path / "kit" / "models" / name)
    monkeypatch.setenv("VOICE_BALANCE_MODELS", str(tmp_path / "library"))
    kit_start._copy_models(tmp_path / "kit", "en")
    assert files_of(tmp_path / "library") == files_of(tmp_path / "kit" / "models")
    shutil.rmtree(tmp_path)


def test_with_no_arguments_the_home_page_opens(monkeypatch):
    calls = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(kit_start.command_line, "main", lambda arguments: calls.append(arguments) or 0)
    assert (kit_start.main([]), kit_start.main(["doctor"])) == (0, 0)
    assert calls == [["home"], ["doctor"]]


@pytest.mark.parametrize(
    ("typed", "made"), [("\n", True), ("да\n", True), ("Нет.\n", False), ("no\n", False), ("", False)]
)
def test_the_shortcut_is_offered_once(typed, made, user, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    for _ in range(2):
        kit_start.settle_shortcut(tmp_path, "ru", attended=True)
    assert capsys.readouterr().err.count("Сделать ярлык") == 1
    assert kit_start.shortcut_path().exists() == made


def test_a_new_kit_takes_over_the_shortcut_unasked(user, tmp_path):
    write_shortcut(kit_start.shortcut_path(), Path("/old/python3"))
    kit_start.settle_shortcut(tmp_path, "en", attended=False)
    assert sys.executable in kit_start.shortcut_path().read_text(encoding="utf-8")


def desktop_with(terminal, tmp_path, monkeypatch):
    """A desktop whose only terminal writes down what it is asked to run."""
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("sh", "dirname", "basename"):
        (programs / name).symlink_to(shutil.which(name))
    (programs / terminal).write_text('#!/bin/sh\necho "$@"\n')
    (programs / terminal).chmod(0o755)
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("DISPLAY", "none")


@pytest.mark.parametrize(("terminal", "flag"), [("konsole", "-e"), ("mate-terminal", "-x")])
def test_the_launcher_and_the_shortcut_use_the_terminal_that_is_there(
    kit, user, tmp_path, monkeypatch, terminal, flag
):
    desktop_with(terminal, tmp_path, monkeypatch)
    assert launch(kit).stdout == f"{flag} sh {kit}/voice-balance.sh\n"
    write_shortcut(tmp_path / "game.desktop", Path("/python3"))
    assert f'Exec={terminal} {flag} "/python3" -I' in (tmp_path / "game.desktop").read_text()


def test_with_no_terminal_to_ask_in_the_shortcut_is_made_and_needs_none(user, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    kit_start.settle_shortcut(tmp_path, "en", attended=False, unasked=True)
    entry = kit_start.shortcut_path().read_text(encoding="utf-8")
    assert f'Exec="{sys.executable}"' in entry and "Terminal=false" in entry


def test_a_desktop_entry_keeps_an_awkward_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    python = '/home/Мария "Ивановна"/100%/python3'
    write_shortcut(tmp_path / "game.desktop", Path(python))
    entry = configparser.ConfigParser()  # It undoes %% as a desktop does.
    entry.read(tmp_path / "game.desktop", encoding="utf-8")
    command = shlex.split(entry["Desktop Entry"]["Exec"].replace("\\\\", "\\"))
    assert command == [python, "-I", "-m", "voice_balance.cli.kit_start"]


def windows_kit(folder):
    build.pack(write_folder(folder / "program", PROGRAM), TARGETS["windows"], folder / "kit")
    return folder / "kit"


def test_a_windows_kit_is_copied_in_and_replaces_the_last(tmp_path):
    programs = write_folder(tmp_path / "Programs", {"0123abcd/python.exe": b"old", "notes/mine.txt": b"kept"})
    progress = []
    for name in ("first", "second"):
        kit = windows_kit(tmp_path / name)
        program = copy_program(kit / "program", programs, lambda *sizes: progress.append(sizes))
        remove_other_programs(program)
        assert progress[-1] == (Manifest.read(program).size,) * 2
        assert files_of(program) == files_of(kit / "program")
        assert set(programs.iterdir()) == {programs / "program", programs / "notes"}
        launcher = (kit / "voice-balance.cmd").read_bytes()
        assert (program / re.search(rb'%PROGRAM%.(kit-\w+)"', launcher)[1].decode()).exists()
        assert launcher.count(b"\n") == launcher.count(b"\r\n")


def test_the_administrators_script_lifts_a_block_and_holds_for_the_next_kit(tmp_path):
    programs, firewall = tmp_path / "Мария Ивановна", Firewall()
    python = copy_program(windows_kit(tmp_path / "first") / "program", programs, print) / "python.exe"
    firewall.answer_prompt_without_rights(python)
    assert not firewall.lets_in(python, "192.168.1.7")
    firewall.run(python.with_name(FIREWALL_SCRIPT))
    python = copy_program(windows_kit(tmp_path / "second") / "program", programs, print) / "python.exe"
    addresses = ("192.168.1.7", "10.1.2.3", "172.20.10.2", "203.0.113.5")
    assert [firewall.lets_in(python, address) for address in addresses] == [True, True, True, False]


@pytest.mark.parametrize(("held", "fault"), [("program", "still_running"), ("program.[0-9]*", "cannot_copy")])
def test_the_installed_program_stays_whole_if_windows_holds_a_folder(held, fault, tmp_path, monkeypatch):
    def replace(source, target):
        if source.match(held):
            raise PermissionError
        source.rename(target)

    program = copy_program(windows_kit(tmp_path / "first") / "program", tmp_path / "Programs", print)
    newer = windows_kit(tmp_path / "second")
    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(files, "RETRY_SECONDS", ())
    with pytest.raises(UserError, match=fault):
        copy_program(newer / "program", program.parent, print)
    assert list(program.parent.iterdir()) == [program]
    assert files_of(program) == files_of(tmp_path / "first" / "program")


@pytest.mark.parametrize("lost", ["Lib/os.py", "kit.json"])
def test_a_half_copied_windows_kit_is_not_installed(lost, tmp_path):
    program = write_folder(tmp_path / "program", PROGRAM)
    Manifest.write(program)
    (program / lost).unlink()
    with pytest.raises(UserError, match="cut_short"):
        copy_program(program, tmp_path / "Programs", print)
    assert not files_of(tmp_path / "Programs")


@pytest.mark.parametrize("lang", languages())
def test_what_a_launcher_says_is_not_read_as_a_command(lang):
    words = texts(lang, "kit")
    assert not re.search(r'["$`\\&|<>^%]', "".join(map(words, build.SCRIPTS_WORDS)))


def test_a_failed_build_leaves_no_kit(tmp_path, monkeypatch):
    def offline(*_):
        raise UserError("kit", "no_python", reason="")

    monkeypatch.setattr(build, "add_python", offline)
    with pytest.raises(UserError):
        build.build_kit(ROOT, TARGETS["windows"], [], tmp_path / "kit", print)
    assert not list(tmp_path.iterdir())
