"""What `doctor` has found, in print and aloud."""

import queue

from voice_balance.errors import Notice, Tone, trouble
from voice_balance.language.texts import explain, texts
from voice_balance.settings import Settings
from voice_balance.speaking.speaker import Speaker

SPEECH_SECONDS = 60


class Report:
    """Prints and says each finding, and counts the faults."""

    def __init__(self, lang: str, settings: Settings, aloud: bool) -> None:
        self.lang, self.words = lang, texts(lang, "doctor")
        self._noted: queue.SimpleQueue[Notice] = queue.SimpleQueue()
        self._told: set[str] = set()
        self._faults = 0
        self.speaker = Speaker(lang, settings, self.note) if aloud else None

    def note(self, notice: Notice) -> None:
        """Keep a trouble for the next pause. Safe to call from any thread."""
        self._noted.put(notice)

    def fault(self, key: str) -> None:
        self.note(trouble("doctor", key))
        self.catch_up()

    def tell(self, key: str, **values: object) -> None:
        self.catch_up()
        self._say(self.words(key, **values))

    def catch_up(self) -> None:
        while not self._noted.empty():
            notice = self._noted.get()
            text = explain(notice, self.lang)
            if text not in self._told:
                self._told.add(text)
                self._faults += notice.tone is Tone.TROUBLE
                self._say(text)

    def conclude(self) -> int:
        self.catch_up()
        self.tell("faults" if self._faults else "all_well", count=self._faults)
        return int(self._faults > 0)

    def close(self) -> None:
        if self.speaker:
            self.speaker.close()

    def _say(self, text: str) -> None:
        print(text, flush=True)
        if self.speaker:
            self.speaker.say(text)
            self.speaker.wait(SPEECH_SECONDS)
