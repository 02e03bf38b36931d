"""Listening to a microphone as it sounds: source, echo and listener, on a thread of their own."""

import logging
import threading
from collections.abc import Callable, Iterable

from voice_balance.audio.capture import Block, Capture, CaptureTap
from voice_balance.audio.conditioning import Conditioner
from voice_balance.audio.echo.guard import EchoGuard
from voice_balance.audio.echo.playback import Playback
from voice_balance.audio.levels import LevelWatch
from voice_balance.audio.microphone import Microphone
from voice_balance.audio.playlist import Tap
from voice_balance.audio.ports import Source
from voice_balance.audio.resampling import RATE, Resampler, Samples
from voice_balance.errors import Notify, trouble
from voice_balance.hearing.listener import Forecast, Heard, Listener
from voice_balance.speaking.speaker import Speaker

# A key is often let go before the last syllable is out.
GATE_LINGERS = RATE * 3 // 10
POLL_SECONDS = 0.2
# While the room is quiet, sound is taken in larger pieces: waking up costs more than the work does.
DOZE_SECONDS = 0.2

log = logging.getLogger(__name__)


class MicrophoneFeed:
    """The callbacks run on threads of the feed. `device` is a source, or the name of a microphone."""

    def __init__(
        self,
        listener: Listener,
        speaker: Speaker | None,
        deliver: Callable[[Heard | Forecast], None],
        notify: Notify,
        on_state: Callable[[bool], None],
        device: Source | str | None = None,
    ) -> None:
        self._listener = listener
        self._speaker = speaker
        self._deliver = deliver
        self._notify = notify
        self._on_state = on_state
        self._source = Microphone(device, notify) if device is None or isinstance(device, str) else device
        self._capture = Capture(self._captured)
        self._levels = LevelWatch(notify, self._source.renew)
        self._playback = Playback()
        self._echo = EchoGuard()
        self._resampler, self._conditioner = Resampler(RATE), Conditioner()
        self._stream: int | None = None
        self.is_gate_open: Callable[[], bool] = lambda: True
        """Once it closes, what has been said so far is delivered."""
        self.tap: CaptureTap = lambda samples, rate, time: None
        """Sees all that the microphone hears, at once; or, if it hums, as soon as that is taken out."""
        self.tap_played: Tap = lambda samples, rate: None
        self.alter: Callable[[Samples, float], Samples] = lambda samples, time: samples
        """The last step before the listener."""
        self._lingering = 0
        self._is_listening = self._has_failed = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="microphone feed", daemon=True)

    @property
    def can_be_talked_over(self) -> bool:
        return self._echo.can_be_talked_over

    def start(self) -> None:
        if self._speaker:
            self._speaker.tap = self._played
        self._source.start(self._capture)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._speaker:
            self._speaker.tap = None
        self._source.close()
        if self._thread.is_alive():
            self._thread.join(timeout=3)

    def _captured(self, samples: Samples, rate: int, time: float) -> None:
        # To the other tables, hum would be a player who never stops talking.
        if not self._conditioner.is_humming:
            self.tap(samples, rate, time)

    def _played(self, samples: Samples, rate: int) -> None:
        self._playback.add(samples, rate)
        self.tap_played(samples, rate)

    def _run(self) -> None:
        while not self._closing.is_set():
            block = self._capture.read(POLL_SECONDS)
            try:
                if block:
                    self._hear(block)
            except Exception:
                self._recover()
            if self._source.is_lost or self._levels.is_dead:
                self._set_listening(False)
            elif block:
                self._set_listening(True)
            if self._levels.is_quiet and not self._capture.has_more:
                self._closing.wait(DOZE_SECONDS)
        self._set_listening(False)
        # soxr complains on the console of each of its streams that is still held when the program ends.
        self._resampler, self._playback = Resampler(RATE), Playback()

    def _hear(self, block: Block) -> None:
        if block.stream != self._stream:
            # Words cut short by a gap in the sound are dropped: "north" may have been "north-east".
            self._stream = block.stream
            self._resampler, self._conditioner = Resampler(block.rate), Conditioner()
            self._playback.restart(block.time)
            self._listener.interrupt()
        heard = self._conditioner.mend(self._resampler.convert(block.samples))
        if self._conditioner.is_humming and len(heard):
            self.tap(heard, RATE, block.time)
        for clean in self._echo.clean(heard, self._playback.take(len(heard), block.time)):
            if clean is None:
                self._listener.interrupt()
            else:
                self._pass_gate(self.alter(clean, block.time))
        self._levels.watch(block, heard, self._echo.is_sounding)

    def _pass_gate(self, samples: Samples) -> None:
        if self.is_gate_open():
            self._lingering = GATE_LINGERS
            self._report(self._listener.feed(samples))
        elif self._lingering > 0:
            self._lingering -= len(samples)
            self._report(self._listener.feed(samples))
            if self._lingering <= 0:
                self._report(self._listener.flush())

    def _report(self, results: Iterable[Heard | Forecast]) -> None:
        for result in results:
            if isinstance(result, Forecast) or self._echo.vouches_for(len(result.samples)):
                self._deliver(result)

    def _recover(self) -> None:
        log.exception("Hearing failed")
        self._listener.reset()
        if not self._has_failed:
            self._has_failed = True
            self._notify(trouble("sound", "hearing_failed"))

    def _set_listening(self, is_listening: bool) -> None:
        if is_listening != self._is_listening:
            self._is_listening = is_listening
            self._on_state(is_listening)
