"""A table that is spoken to: real recogniser, synthesised players."""

from dataclasses import replace
from functools import cache

from tests.support.speech import recording
from tests.support.talk import table
from voice_balance.hearing.listener import Heard, Listener
from voice_balance.session.recognisers import installed_recogniser

recogniser = cache(installed_recogniser)


class Players:
    def __init__(self, lang="en", talk=None, **options):
        self.lang, self.talk = lang, talk or table(lang)
        self.listener = Listener(recogniser(lang), self._expectation)
        self.talk.conversation = replace(
            self.talk.conversation, settings=replace(self.talk.conversation.settings, **options)
        )

    def say(self, *parts, voice=None):
        """Sentences and pauses in one recording. Returns the events that came of it."""
        return self.sound(recording(*parts, lang=self.lang, voice=voice))

    def sound(self, samples):
        return [outcome(event) for heard in self.utterances(samples) for event in self._answer(heard)]

    def utterances(self, samples):
        yield from (result for result in self.listener.feed(samples) if isinstance(result, Heard))
        yield from self.listener.flush()

    def _expectation(self):
        return self.talk.conversation.expectation()

    def _answer(self, heard):
        self.talk.hear(heard.readings, heard.talk)
        return self.talk.reports


def outcome(event):
    """Such as "placed C2"."""
    detail = next((event[key] for key in ("cell", "value", "cause", "topic") if key in event), "")
    return f"{event['type']} {detail}".strip()
