"""Listening to a microphone as it sounds: source, echo and listener, on a thread of their own."""

import logging
import threading
from collections.abc import Callable, Iterable
from functools import partial

from voice_balance.audio.capture import Block, Capture
from voice_balance.audio.conditioning import Conditioner
from voice_balance.audio.echo.canceller import Canceller
from voice_balance.audio.echo.guard import EchoGuard
from voice_balance.audio.echo.playback import Playback
from voice_balance.audio.levels import LevelWatch
from voice_balance.audio.microphone import Microphone
from voice_balance.audio.ports import Source
from voice_balance.audio.resampling import RATE, Resampler, Samples
from voice_balance.errors import Notify, trouble
from voice_balance.hearing.listener import Forecast, Heard, Listener
from voice_balance.session.channels import Crosstalk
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
        crosstalk: Crosstalk | None = None,
    ) -> None:
        self._listener = listener
        self._speaker = speaker
        self._deliver = deliver
        self._notify = notify
        self._on_state = on_state
        self._source = Microphone(device, notify) if device is None or isinstance(device, str) else device
        self._crosstalk = crosstalk
        self._capture = Capture(crosstalk.note_heard if crosstalk else None)
        self._levels = LevelWatch(notify, self._source.renew)
        self._playback = Playback()
        self._echo = EchoGuard(Canceller(partial(self._keep_own, crosstalk) if crosstalk else None))
        self._resampler, self._conditioner = Resampler(RATE), Conditioner()
        self._stream: int | None = None
        self.is_gate_open: Callable[[], bool] = lambda: True
        """Once it closes, what has been said so far is delivered."""
        self._captured_at = 0.0
        # In samples: what is left of the latest block, and all that the listener got.
        self._ahead = self._fed = 0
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

    def _played(self, samples: Samples, rate: int) -> None:
        self._playback.add(samples, rate)
        if self._crosstalk:
            self._crosstalk.note_played(samples, rate)

    def _keep_own(self, crosstalk: Crosstalk, frame: Samples) -> Samples:
        self._ahead -= len(frame)
        return crosstalk.keep_own(frame, self._now)

    @property
    def _now(self) -> float:
        """When the sound that is being dealt with was captured."""
        return self._captured_at - self._ahead / RATE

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
            if self._crosstalk:
                self._crosstalk.note_break()
        heard = self._conditioner.mend(self._resampler.convert(block.samples))
        self._captured_at, self._ahead = block.time, self._echo.waiting + len(heard)
        for clean in self._echo.clean(heard, self._playback.take(len(heard), block.time)):
            if clean is None:
                self._listener.interrupt()
            else:
                self._pass_gate(clean)
        self._levels.watch(block, heard, self._echo.is_sounding)

    def _pass_gate(self, samples: Samples) -> None:
        if self.is_gate_open():
            self._lingering = GATE_LINGERS
            self._feed(samples)
        elif self._lingering > 0:
            self._lingering -= len(samples)
            self._feed(samples)
            if self._lingering <= 0:
                self._report(self._listener.flush())

    def _feed(self, samples: Samples) -> None:
        self._fed += len(samples)
        self._report(self._listener.feed(samples))

    def _report(self, results: Iterable[Heard | Forecast]) -> None:
        for result in results:
            if isinstance(result, Forecast) or self._is_a_players(result):
                self._deliver(result)

    def _is_a_players(self, heard: Heard) -> bool:
        # The listener counts only the sound that it was fed, and no utterance spans a break in that.
        origin = self._now - self._fed / RATE
        is_ours = not self._crosstalk or self._crosstalk.is_ours(origin + heard.start, origin + heard.end)
        return is_ours and self._echo.vouches_for(len(heard.samples))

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
