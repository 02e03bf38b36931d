import json
import os
import signal
import subprocess

import pytest

from tests.support.command_line import COMMAND, QUIET, events, replies, run
from voice_balance.folders import home

PLAYERS = ("--players", "Ann:red,Bob:blue")


def test_keyboard_play_prints_plain_lines_and_ends_with_its_input():
    done = run("--lang", "en", *PLAYERS, *QUIET, typed=["two", "", "north", "qwxz"])
    assert done.returncode == 0
    assert done.stdout.splitlines() == [
        "Ann starts. Roll the die.",
        "Two: north, east, south or west.",
        "Red, level two north. Bob.",
        "I didn't understand. Say or type: help.",
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251", "cp866"])
def test_lines_that_are_not_utf_8_change_nothing(encoding):
    typed = "Боре минус 3\r\nвыпало 2\r\nда\r\nв\r\nкрасный на C3".encode(encoding)
    first, *rest = replies("--lang", "ru", *PLAYERS, *QUIET, "--json", typed=typed)
    assert all(reply["state"] == first["state"] for reply in rest)


def test_commands_from_a_file_saved_on_windows():
    typed = "выпало два\r\nсевер".encode("utf-8-sig")
    assert replies("--lang", "ru", *PLAYERS, *QUIET, "--json", typed=typed)[-1]["state"]["board"] == {
        "C2": ["red"]
    }


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT, signal.SIGHUP])
def test_a_game_that_is_broken_off_is_offered_with_its_undo(ending):
    command = [*COMMAND, "--lang", "en", *PLAYERS, *QUIET]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as game:
        game.stdin.write(b"C3\nA1\n")
        game.stdin.flush()
        assert b"Blue, level five" in [game.stdout.readline() for _ in range(3)][-1]
        game.send_signal(ending)
        assert game.stderr.read() == b""
    offer, _, undone = replies("--lang", "en", *QUIET, "--json", typed=["yes", "undo"])
    assert offer["say"] == "There is an unfinished game: Ann and Bob. Go on with it?"
    assert undone["state"]["board"] == {"C3": ["red"]}


def test_resume_goes_on_at_once_in_the_language_of_the_game():
    run("--lang", "ru", *PLAYERS, *QUIET, typed=["в центр"])
    [opening] = replies("--resume", *QUIET, "--json")
    assert (events([opening]), opening["state"]["board"]) == (["ready"], {"C3": ["red"]})
    assert opening["say"].startswith("Продолжаем первый раунд.")


def test_a_declined_game_is_kept_and_its_players_can_play_again():
    run("--lang", "en", *PLAYERS, *QUIET, typed=["C3"])
    *_, started = replies("--lang", "en", *QUIET, "--json", typed=["no", "same as last time", "Bob starts"])
    assert (started["state"]["turn"], started["state"]["board"]) == ("Bob", {})
    assert "Put aside" in run("games", "--lang", "en").stdout


def test_with_no_model_it_says_why_and_goes_on_by_keyboard(tmp_path):
    env = os.environ | {"VOICE_BALANCE_MODELS": str(tmp_path)}
    said = replies("--lang", "en", *PLAYERS, "--mute", "--no-display", "--json", typed=["C3"], env=env)
    assert "placed" in events(said)
    assert any("voice-balance models" in reply["say"] for reply in said)


def test_with_no_portaudio_it_names_the_fix_and_goes_on_by_keyboard(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    done = run(
        "--lang", "en", *PLAYERS, "--no-display", typed=["C3"], env=os.environ | {"PYTHONPATH": str(tmp_path)}
    )
    assert "Red, centre. Bob." in done.stdout
    assert done.stdout.count("libportaudio2") == 1


def test_a_broken_recording_is_named_and_the_exit_code_tells(tmp_path):
    (tmp_path / "broken.wav").write_bytes(b"not sound")
    done = run("--lang", "en", *PLAYERS, "--mute", "--no-display", "--audio", tmp_path / "broken.wav")
    assert (done.returncode, "broken.wav" in done.stdout) == (1, True)


def test_bad_players_are_refused_in_the_user_s_language():
    done = run(
        "--players",
        "Аня:red,Боря:красный",
        *QUIET,
        env=os.environ | {"LC_ALL": "ru_RU.UTF-8", "LANGUAGE": ""},
    )
    assert (done.returncode, done.stderr) == (1, "Красный цвет уже занят. Выбери другой.\n")


def test_help_and_mistakes_in_flags_are_in_russian():
    assert "запуск: voice-balance play" in run("play", "--lang", "ru", "--help").stdout
    assert "ошибка: --target: значение 'сто' не подходит" in run("--lang", "ru", "--target", "сто").stderr


def test_the_version():
    assert run("--version").stdout.startswith("voice-balance 0.")


def test_a_spoken_setting_lasts():
    run("--lang", "en", *PLAYERS, *QUIET, typed=["slower", "say less"])
    assert run("settings", "rate", "--lang", "en").stdout == "rate = 0.85 (Speech rate)\n"
    assert run("--lang", "en", *PLAYERS, *QUIET, typed=["four"]).stdout.splitlines()[-1] == "Four."


def test_a_failure_is_one_sentence_and_the_log_has_no_names_or_speech(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from voice_balance.rules import advice\n"
        "def fail(board): raise ValueError('Ann said something private')\n"
        "advice.best_move = fail\n"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    _, _, failed, undone = replies(
        "--lang", "en", *PLAYERS, *QUIET, "--json", typed=["C3", "hint", "undo"], env=env
    )
    assert failed["say"] == "Something went wrong, but the game is safe; please try again."
    assert events([undone]) == ["undone"]
    log = (home() / "errors.log").read_text(encoding="utf-8")
    assert "answers/advising.py" in log
    assert "ValueError" in log
    assert not {"Ann", "private"} & set(log.split())


def test_the_ready_event_comes_first_even_with_broken_settings():
    home().mkdir(parents=True, exist_ok=True)
    (home() / "settings.toml").write_text("rate = 1.2\nvolume = loud\n")
    lines = run("--lang", "en", *PLAYERS, *QUIET, "--json").stdout.splitlines()
    assert events(map(json.loads, lines)) == ["ready", "notice"]
    assert "Line 2" in lines[1]
