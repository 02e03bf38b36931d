"""A stream to one device that opens itself again whenever it breaks."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from typing import Any

from voice_balance.audio.devices import Device, Kind, choose
from voice_balance.audio.portaudio import portaudio
from voice_balance.audio.resampling import Samples
from voice_balance.errors import Notice, Notify, UserError, news, trouble

CHECK_SECONDS = 0.25
STALLED_CHECKS = 8
# A check that comes this late means that the computer has slept.
SLEEP_SECONDS = 10.0
# A search keeps the sound system busy for a moment, so searches grow rarer.
FIRST_SEARCH_SECONDS, RAREST_SEARCH_SECONDS = 0.5, 10.0

log = logging.getLogger(__name__)


class DeviceStream(ABC):
    """Tells `notify` once when the device is lost. With `only`, the default device never stands in for it."""

    def __init__(self, kind: Kind, name: str | None, latency: float, notify: Notify, only: bool) -> None:
        self.latency = latency
        self.hiccups = 0
        """How often the stream has lost samples or begun anew."""
        self._kind = kind
        self._name, self._only = name, only
        self._notify = notify
        self._portaudio = portaudio()
        self._stream: Any = None
        self._trouble: str | None = None
        self._missed_checks = 0
        self._search_pause = FIRST_SEARCH_SECONDS
        self._next_search = 0.0
        self.device_name: str | None = None
        self._is_substitute = self._has_moved = False
        self._renewing = threading.Event()
        self._flowing = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name=f"{kind} device", daemon=True)

    @abstractmethod
    def opening(self, rate: int) -> None:
        """A stream at `rate` is about to start."""

    @abstractmethod
    def on_block(self, block: Samples) -> None:
        """Read or fill one block, frames by channels, on the device's thread and without waiting."""

    @abstractmethod
    def returned(self) -> None:
        """The stream runs again, after its loss was told."""

    @property
    def is_lost(self) -> bool:
        return self._trouble not in (None, "substitute")

    def connect(self) -> None:
        self._thread.start()

    def renew(self) -> None:
        """Open the stream afresh."""
        self._renewing.set()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(timeout=3)

    def _callback(self, block: Samples, _frames: int, _time: object, lost_samples: object) -> None:
        # An exception here ends the stream in silence, which is then noticed as a stall.
        self.hiccups += bool(lost_samples)
        self.on_block(block)
        self._flowing.set()

    def _keep_open(self) -> None:
        self._portaudio.claims[self] = (self._kind, self._name)
        while not self._closing.is_set():
            try:
                self._check()
            except UserError as error:
                self._tell(error.key, error.notice)
            except Exception:
                # Such as sounddevice failing to decode a driver's Russian error text.
                log.exception("The %s device failed", self._kind)
                self._tell("failed", trouble("sound", f"{self._kind}_refused"))
            # The wall clock, because the monotonic one stands still in sleep on some systems.
            before = time.time()
            self._closing.wait(CHECK_SECONDS)
            if time.time() - before > SLEEP_SECONDS:
                self.renew()
        with self._portaudio.lock:
            self._drop()
            del self._portaudio.claims[self]

    def _check(self) -> None:
        if self._stream is None:
            # Only a fresh list will do: Windows renumbers its devices, and opens an old number with no error.
            if self._search():
                self._open()
        elif not self._portaudio.is_open(self._stream):
            self._open()
        elif self._renewing.is_set() or self._has_a_twins_device():
            self._next_search = time.monotonic()
            self._renewing.clear()
            self._drop()
        elif self._flowing.is_set():
            self._flowing.clear()
            self._working()
        else:
            self._stalling()

    def _working(self) -> None:
        self._missed_checks = 0
        has_moved, self._has_moved = self._has_moved, False
        if self._is_substitute:
            self._tell("substitute", trouble("sound", f"{self._kind}_substitute", name=self._name))
            if self._search() and self._wanted():
                self._open()
            return
        self._search_pause = FIRST_SEARCH_SECONDS
        was_lost, self._trouble = self.is_lost, None
        if was_lost:
            self.returned()
        elif has_moved:
            self._notify(news("sound", f"{self._kind}_moved", name=self.device_name))

    def _stalling(self) -> None:
        # The stream of an unplugged device may stay "active": only the missing blocks give it away.
        self._missed_checks += 1
        if self._missed_checks % STALLED_CHECKS == 0:
            log.warning("The %s stream has stalled", self._kind)
            self._drop()
            if self._missed_checks > STALLED_CHECKS:
                raise UserError("sound", f"{self._kind}_missing")

    def _drop(self) -> None:
        self._portaudio.close(self._stream)
        self._stream = None

    def _search(self) -> bool:
        """Refresh the list of devices if it is time to; True if the list is fresh."""
        now = time.monotonic()
        if now < self._next_search:
            return False
        # Set beforehand, so that it holds even when there is no PortAudio to search with.
        pause = self._search_pause
        self._next_search, self._search_pause = now + pause, min(2 * pause, RAREST_SEARCH_SECONDS)
        self._portaudio.search()
        return True

    def _claimed(self) -> set[str]:
        claims = self._portaudio.claims.copy().values()
        return {name for kind, name in claims if kind == self._kind and name and name != self._name}

    def _has_a_twins_device(self) -> bool:
        """Ours was absent, and a namesake was taken for it before its own table had started."""
        return self._only and self.device_name in self._claimed()

    def _wanted(self) -> Device | None:
        taken = self._claimed() | self._portaudio.in_use(self._kind) if self._only else ()
        return choose(self._portaudio.devices(self._kind), self._name, taken)

    def _open(self) -> None:
        with self._portaudio.lock:
            self._drop()
            wanted = self._wanted()
            device = wanted or (None if self._only else choose(self._portaudio.devices(self._kind), None))
            if device is None:
                raise UserError("sound", f"{self._kind}_missing")
            self._is_substitute = wanted is None
            self.hiccups += 1
            self._flowing.clear()
            self.opening(device.rate)
            self._stream = self._portaudio.open(self._kind, device, self.latency, self._callback)
        if self._stream is None:
            raise UserError("sound", f"{self._kind}_refused")
        self._has_moved |= self.device_name not in (None, device.name)
        self.device_name = device.name

    def _tell(self, fault: str, notice: Notice) -> None:
        is_new = fault != self._trouble and (fault == "substitute" or not self.is_lost)
        self._trouble = fault
        if is_new:
            self._notify(notice)
