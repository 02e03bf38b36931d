"""The session's voice: silent if muted, and made anew when its language or loudspeaker changes."""

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.conversation import Conversation
from voice_balance.errors import Notify
from voice_balance.language.wording.aloud.passages import Passage, passages
from voice_balance.rules.events import GameEnded
from voice_balance.session.channels import Channels
from voice_balance.settings import Settings
from voice_balance.speaking.speaker import Speaker

# What is being said at the end is heard out, unless something hangs.
MOST_SECONDS_TO_FINISH = 60


class Voice:
    def __init__(self, notify: Notify, channels: Channels) -> None:
        self._notify, self._channels = notify, channels
        self._lang, self._settings = "", Settings()
        self._speaker: Speaker | None = None

    @property
    def is_on(self) -> bool:
        return self._channels.voice

    @property
    def is_speaking(self) -> bool:
        return self._speaker is not None and self._speaker.busy

    @property
    def speaker(self) -> Speaker | None:
        """Made at its first use, so that loading a voice doesn't hold up the first printed prompt."""
        if self.is_on and self._speaker is None:
            sink = self._channels.sink(self._notify) if self._channels.sink else None
            self._speaker = Speaker(self._lang, self._settings, self._notify, sink, self._channels.renderer)
            self._speaker.tap = self._channels.overheard
        return self._speaker

    def rewire(self, channels: Channels) -> None:
        if (channels.voice, channels.sink) != (self._channels.voice, self._channels.sink):
            self.close()
        self._channels = channels
        if self._speaker:
            self._speaker.tap = channels.overheard

    def tune(self, now: Conversation) -> None:
        lang, settings = now.language.code, now.settings
        if (lang, settings.loudspeaker) != (self._lang, self._settings.loudspeaker):
            self.close()
        self._lang, self._settings = lang, settings
        if self._speaker:
            self._speaker.settings = settings

    def say(self, reply: Reply, now: Conversation) -> None:
        """A fall is never dropped, and neither is the end of the game."""
        self.tune(now)
        if reply.say and (speaker := self.speaker):
            urgent = reply.cue == "fall" or reply.has(GameEnded)
            first, *rest = self._passages(reply.say, now)
            speaker.say(first.words, reply.cue, urgent, lang=first.lang)
            for passage in rest:
                speaker.say(passage.words, urgent=urgent, queue=True, lang=passage.lang)

    def add(self, text: str, urgent: bool) -> None:
        if speaker := self.speaker:
            speaker.say(text, urgent=urgent, queue=True)

    def prepare(self, forecast: Conversation) -> None:
        self.tune(forecast)
        if forecast.reply.say and self._speaker:
            self._speaker.prepare(*self._passages(forecast.reply.say, forecast)[0])

    def expect(self, texts: list[str]) -> None:
        if speaker := self.speaker:
            speaker.expect(texts)

    def hush(self, urgent: bool = False) -> None:
        if speaker := self._speaker:
            speaker.hush(urgent)

    def finish(self) -> None:
        if speaker := self._speaker:
            speaker.wait(MOST_SECONDS_TO_FINISH)

    def close(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            speaker.close()

    def _passages(self, text: str, now: Conversation) -> list[Passage]:
        written_in = now.scene().written_in
        return passages(text, written_in) if written_in else [Passage(text, self._lang)]
