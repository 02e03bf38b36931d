"""A running table in this process: the real session and store, with no device."""

import threading
from contextlib import closing, contextmanager

from tests.support.talk import PLAYERS
from voice_balance.game.players import parse_players, seat_players
from voice_balance.language.language import load_language
from voice_balance.rules.setup import Terms
from voice_balance.session.channels import Channels
from voice_balance.session.remote import RemoteControl
from voice_balance.session.runner import Runner

PATIENCE_SECONDS = 120
USUAL = Terms()


class Transcript(list):
    """A console that keeps each reply."""

    as_json = False

    def show(self, heard, reply, scene):
        self.append(reply)

    @property
    def said(self):
        return [reply.say for reply in self]


class Running(RemoteControl):
    """Its requests are waited for."""

    def __init__(self, runner, console):
        super().__init__(runner)
        self.runner, self.console = runner, console
        self._post = lambda job: runner.post(job).result(PATIENCE_SECONDS)

    def enter(self, *lines):
        return [self.type(line, "typed") for line in lines][-1].reply.say


def new_game(runner, terms=USUAL):
    language = runner.session.conversation.language
    runner.lobby.start(*seat_players(language, parse_players(load_language("en"), PLAYERS["en"]), terms))


@contextmanager
def running(folder, opening=new_game, lang="en", console=None):
    console, opened, runners = Transcript() if console is None else console, threading.Event(), []

    def run():
        with closing(Runner(folder, lang, console, Channels())) as runner:
            runners.append(runner)
            runner.open(opening, None)
            opened.set()
            runner.run()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    assert opened.wait(PATIENCE_SECONDS)
    try:
        yield Running(runners[0], console)
    finally:
        runners[0].stop()
        thread.join(PATIENCE_SECONDS)
