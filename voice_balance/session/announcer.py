"""Where a reply goes: the console, the voice and the pages' caption."""

from dataclasses import replace
from typing import NamedTuple, Protocol

from voice_balance.dialogue.activity import Reply
from voice_balance.dialogue.conversation import Conversation
from voice_balance.dialogue.events import Noticed, Ready
from voice_balance.dialogue.scene import Scene
from voice_balance.errors import Notice, Tone
from voice_balance.language.texts import explain, texts
from voice_balance.session.voice import Voice

_NO_SOUND_AT_ALL = frozenset({"no_portaudio", "no_sound_system"})
# What is wrong with the voice can't be told through it.
_UNSPEAKABLE = _NO_SOUND_AT_ALL | {"output_missing", "output_refused", "no_voice"}


class Console(Protocol):
    as_json: bool

    def show(self, heard: str, reply: Reply, scene: Scene) -> None: ...


class Caption(NamedTuple):
    serial: int = 0
    heard: str = ""
    reply: Reply = Reply()


class Announcer:
    """Replies are held back until `release`, so that the first words come when they can be answered."""

    def __init__(self, console: Console, voice: Voice) -> None:
        self.caption = Caption()
        self._console, self._voice = console, voice
        self._held: list[Reply] | None = []
        self._voice_works = True
        self._last_notice = ""

    @property
    def speaks(self) -> bool:
        return self._voice.is_on and self._voice_works

    def release(self, url: str | None, now: Conversation) -> None:
        first, *others = self._held or [Reply()]
        self._held = None
        for reply in (replace(first, events=(Ready(url), *first.events)), *others):
            self.announce("", reply, now)
        if url and not self._console.as_json:
            self._console.show("", Reply(texts(now.language.code, "cli")("page_at", url=url)), now.scene())

    def announce(self, heard: str, reply: Reply, now: Conversation) -> None:
        if self._held is not None:
            self._held.append(reply)
        else:
            self._write(heard, reply, now)
            self._voice.say(reply, now)

    def tell(self, notice: Notice, now: Conversation) -> None:
        key, text = notice.key, explain(notice, now.language.code)
        if key in _NO_SOUND_AT_ALL and key == self._last_notice:
            return  # The microphone and the loudspeaker each find it out.
        self._last_notice = key
        self._voice_works = key not in _UNSPEAKABLE and (self._voice_works or key.startswith("output_"))
        self._write("", Reply(text, (Noticed(key),)), now)
        if key not in _UNSPEAKABLE:
            self._voice.add(text, urgent=notice.tone is Tone.TROUBLE)

    def hush(self) -> None:
        self._voice.hush(urgent=True)

    def _write(self, heard: str, reply: Reply, now: Conversation) -> None:
        if reply.say:  # "Hush" leaves the caption, to be read instead.
            self.caption = Caption(self.caption.serial + 1, heard, reply)
        # With no voice, the console is all there is.
        if now.settings.console_text or self._console.as_json or not self.speaks:
            self._console.show(heard, reply, now.scene())
