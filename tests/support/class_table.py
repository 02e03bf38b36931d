"""A real table for a class, driven from the test's own thread."""

from contextlib import closing, contextmanager

from tests.support.running import Transcript
from voice_balance.game.players import parse_players, seat_players
from voice_balance.language.language import load_language
from voice_balance.rules.party import Party, Person
from voice_balance.rules.setup import Setup, Terms
from voice_balance.session.channels import Channels
from voice_balance.session.runner import Runner

SEATED_HANDS = (("red",), ("yellow",), ("green",))


class ClassTable:
    def __init__(self, computer, runner):
        self.computer, self.session, self.lobby = computer, runner.session, runner.lobby

    def seat(self, *names):
        pupils = [self.computer.pupil(name) for name in names]
        party = Party(tuple(Person(each.spoken, pupil=each.id) for each in pupils))
        self.lobby.start(Setup(SEATED_HANDS[: len(names)], Terms()), party, self.computer.school_class.id)

    def enter(self, players):
        """As `--players` does."""
        language = load_language("en")
        self.lobby.start(*seat_players(language, parse_players(language, players), Terms()))

    def say(self, *lines):
        for line in lines:
            self.session.type(line)
        return self.session.conversation.reply.say

    @property
    def scene(self):
        return self.session.conversation.scene()


@contextmanager
def class_table(computer, lang="en", own_settings=None):
    with closing(Runner(computer.folder, lang, Transcript(), Channels(), own_settings)) as runner:
        yield ClassTable(computer, runner)
