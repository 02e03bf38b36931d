"""The whole product through a real sound server, with its own voice coming back late and reverberant.

Only what holds however the threads are scheduled is asserted here. Talking over is in test_talking_over.py.
"""

import json
import os
import subprocess
import sys
import threading

import pytest

from tests.support.acoustics import echo_path
from tests.support.room import Room, wait_until
from tests.support.speech import speech

CHANGES = ("rolled", "placed", "fell", "undone", "redone", "skipped")
# A pause in the sound may be only a slow voice, so the game keeps a file for as long as it has the floor.
GAME = """
import os
from pathlib import Path

from voice_balance.cli.main import main
from voice_balance.session.microphone_feed import MicrophoneFeed

hear, flag = MicrophoneFeed._hear, Path(os.environ["HAS_THE_FLOOR"])

def hear_and_tell(feed, block):
    hear(feed, block)
    if feed._speaker.busy or feed._echo.is_sounding or feed._echo._withheld or feed._capture.has_more:
        flag.touch()
    else:
        flag.unlink(missing_ok=True)

MicrophoneFeed._hear = hear_and_tell
main()
"""


class Game:
    def __init__(self, room, flag):
        self.room, self.replies, self._flag = room, [], flag
        flags = ["play", "--lang", "en", "--players", "Ann:red,Bob:blue,Cara:green", "--json", "--no-display"]
        self.process = subprocess.Popen(
            [sys.executable, "-c", GAME, *flags],
            env=os.environ | room.env | {"HAS_THE_FLOOR": str(flag)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.replies.append(json.loads(line))

    def type(self, text):
        """Returns once it is answered."""
        count = len(self.replies)
        print(text, file=self.process.stdin, flush=True)
        wait_until(lambda: len(self.replies) > count)

    def hear_out(self):
        self.room.wait_for_quiet(1)
        wait_until(lambda: not self._flag.exists())

    def changes(self):
        return [
            event["type"] for reply in self.replies for event in reply["events"] if event["type"] in CHANGES
        ]

    def has_said(self, words):
        return any(words in reply["say"] for reply in self.replies)

    def say_move(self):
        self.room.play(speech("red in the centre", "en"))
        wait_until(self.changes)


@pytest.fixture
def game(tmp_path):
    with Room(echo_path(delay=0.15, reverberation=0.4)) as room:
        game = Game(room, tmp_path / "has the floor")
        try:
            wait_until(lambda: game.replies, timeout=120)
            yield game
        finally:
            game.process.kill()
            game.process.wait()


def test_it_does_not_obey_its_own_help_and_hears_the_player_afterwards(game):
    began = game.room.now()
    game.type("help")
    game.hear_out()
    assert game.has_said("red, level two north")
    assert abs(game.room.since(began)).max() > 0.1, "there was no echo"
    assert game.changes() == [], "it has obeyed its own help"
    game.say_move()
    game.hear_out()
    assert game.changes() == ["placed"]


SEARCH = """
from voice_balance.audio.capture import Capture
from voice_balance.audio.microphone import Microphone
from voice_balance.audio.portaudio import portaudio

for _ in range(2):
    microphone, capture = Microphone(None, print), Capture()
    microphone.start(capture)
    capture.read(60)
    streams = set(portaudio()._streams)
    portaudio().search()
    print(all(stream.active for stream in streams), len(portaudio()._libraries))
"""


def test_a_search_for_devices_leaves_real_streams_running():
    with Room() as room:
        found = subprocess.check_output(
            [sys.executable, "-c", SEARCH], env=os.environ | room.env, timeout=300
        )
    assert found.decode().splitlines() == ["True 2", "True 3"]


def test_it_listens_again_after_the_devices_have_vanished_and_returned(game):
    game.room.unplug()
    wait_until(lambda: game.has_said("no microphone") and game.has_said("no loudspeaker"))
    game.room.plug()
    wait_until(lambda: game.has_said("microphone works again") and game.has_said("loudspeaker works again"))
    game.hear_out()
    game.say_move()
    assert game.changes() == ["placed"]
