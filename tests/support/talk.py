"""Drive a conversation as its players would."""

from dataclasses import replace

from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.effects import Call
from voice_balance.dialogue.protocol import event_reports, state_report
from voice_balance.game.activity import GameActivity
from voice_balance.game.players import parse_players, seat_players
from voice_balance.language.command import Command
from voice_balance.language.heard import Reading
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.rules.history import History
from voice_balance.rules.setup import Terms
from voice_balance.settings import Settings

PLAYERS = {"en": "Ann:red,Bob:blue,Cara:green", "ru": "Аня:красный,Боря:синий,Вика:зелёный"}


class Talk:
    """`type` and `say` take any number of lines, and return the words of the last reply."""

    def __init__(self, activity, lang="en", **settings):
        self.conversation = Conversation(load_language(lang), activity, Settings(**settings))
        self.begin(activity)

    def type(self, *lines):
        for line in lines:
            self.reply = self._done(self.conversation.type(line))
        return self.reply.say

    def say(self, *lines, chance=1.0):
        """As if each line had been heard word for word."""
        for line in lines:
            commands = self.conversation.activity.grammar().match(line.split()).commands
            self.hear([Reading(line, command, chance) for command in commands])
        return self.reply.say

    def mumble(self, chances=None, speaker=None):
        """One utterance, with the chance of each sentence that it may be. With none, it is unclear."""
        parse = self.conversation.activity.grammar().parse
        heard = [(words, parse(words), chance) for words, chance in (chances or {}).items()]
        return self.hear(
            [
                Reading(words, replace(command, speaker=speaker), chance)
                for words, command, chance in heard or [("", Command(Intent.UNCLEAR), 0.8)]
            ]
        )

    def hear(self, readings, talk=0):
        self.reply = self._done(self.conversation.hear(readings, talk))
        return self.reply.say

    def begin(self, activity):
        self.reply = self._done(self.conversation.begin(activity))
        return self.reply.say

    @property
    def events(self):
        return [event["type"] for event in self.reports]

    @property
    def reports(self):
        return event_reports(self.conversation.scene().naming, self.reply.events)

    @property
    def state(self):
        return state_report(self.conversation.scene())

    @property
    def scores(self):
        return self.state["scores"]

    @property
    def board(self):
        return self.state["board"]

    def _done(self, conversation):
        self.conversation, reply = conversation, conversation.reply
        for effect in reply.effects:
            if isinstance(effect, Call):
                effect.function()
        return reply


def table(lang="en", players=None, terms=None, **settings):
    language = load_language(lang)
    setup, party = seat_players(language, parse_players(language, players or PLAYERS[lang]), terms or Terms())
    return Talk(GameActivity(language, History(setup), party), lang, **settings)


def random_phrase(grammar, chance):
    return grammar.sample(chance.choice(grammar.intents), chance) or "hmm"
