"""The computer's sound devices, as PortAudio sees them."""

import functools
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, get_args

from voice_balance.audio.devices import Device, Kind, numbered
from voice_balance.audio.library import Library, copy_library, load_library, restart

BLOCK_SECONDS = 0.02

log = logging.getLogger(__name__)


class _Use(NamedTuple):
    library: Library
    kind: Kind
    name: str


class PortAudio:
    """Every call into PortAudio, which is not safe to enter from two threads at once."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        """Hold it from choosing a device to opening it: a search changes the indices."""
        self.claims: dict[object, tuple[Kind, str | None]] = {}
        """The name that each user of a device has asked for. Read a copy: any thread may change it."""
        self._libraries: list[Library] = []  # The one with the freshest list comes first.
        self._devices: dict[Kind, list[Device]] = {"input": [], "output": []}
        self._streams: dict[Any, _Use] = {}
        self._can_copy = True
        self._searches = 0

    def devices(self, kind: Kind) -> list[Device]:
        """The devices that were there at the last search, each under a name of its own."""
        with self.lock:
            if not self._libraries:
                self.search()
            return self._devices[kind]

    def in_use(self, kind: Kind) -> set[str]:
        with self.lock:
            return {use.name for use in self._streams.values() if use.kind == kind}

    def search(self) -> None:
        """Look for devices that have come or gone. Open streams go on undisturbed."""
        searches = self._searches
        with self.lock:
            if self._searches != searches:  # Tables that start together share one search.
                return
            if self._libraries:
                library = self._spare_library()
                restart(library)
            else:
                library = load_library()
            self._libraries = [library, *(other for other in self._libraries if other is not library)]
            self._list()
            self._searches += 1

    def open(self, kind: Kind, device: Device, latency: float, callback: Callable[..., None]) -> Any:
        """A running stream at the device's own rate, or None. Many devices refuse 16 kHz, and some mono."""
        with self.lock:
            library = self._libraries[0]
            make = library.InputStream if kind == "input" else library.OutputStream
            for channels in dict.fromkeys((min(2, device.channels), device.channels, 1)):
                stream = None
                try:
                    stream = make(
                        device=device.index,
                        samplerate=device.rate,
                        channels=channels,
                        dtype="float32",
                        blocksize=round(device.rate * BLOCK_SECONDS),
                        latency=max(latency, device.least_latency),
                        callback=callback,
                    )
                    stream.start()
                except library.PortAudioError as error:
                    log.debug("The %s device refused %d channels: %s", kind, channels, error)
                    if stream is not None:
                        stream.close()
                else:
                    self._streams[stream] = _Use(library, kind, device.name)
                    return stream
            return None

    def is_open(self, stream: Any) -> bool:
        return stream in self._streams

    def close(self, stream: Any) -> None:
        with self.lock:
            if self._streams.pop(stream, None):
                stream.close()

    def _spare_library(self) -> Library:
        busy = [use.library for use in self._streams.values()]
        if spare := next((library for library in self._libraries if library not in busy), None):
            return spare
        if self._can_copy:
            try:
                return copy_library(load_library())
            except OSError:
                log.exception("PortAudio can't be copied, so each search will interrupt the sound")
                self._can_copy = False
        for stream in list(self._streams):
            self.close(stream)
        return self._libraries[0]

    def _list(self) -> None:
        for kind in get_args(Kind):
            found = _devices_of(self._libraries[0], kind)
            self._devices[kind] = numbered(found, self._devices[kind], self.in_use(kind))


@functools.cache
def portaudio() -> PortAudio:
    """The one list of devices that a process has."""
    return PortAudio()


def _devices_of(library: Library, kind: Kind) -> list[Device]:
    """Those of the system's usual audio interface, which lists each of them once."""
    try:
        interface = library.query_hostapis(library.default.hostapi)
    except library.PortAudioError:
        return []
    found = []
    for index in interface["devices"]:
        with suppress(library.PortAudioError, UnicodeDecodeError):
            found.append(_describe(library.query_devices(index), kind, interface))
    # Windows' Sound Mapper is the default device over again, and that may be any table's.
    # Its name is translated, but for the ending that PortAudio adds.
    mappers = (" - Input", " - Output") if interface["name"] == "MME" else ()
    return [device for device in found if device.channels and not device.name.endswith(mappers)]


def _describe(info: dict[str, Any], kind: Kind, interface: dict[str, Any]) -> Device:
    return Device(
        index=info["index"],
        name=info["name"],
        rate=int(info["default_samplerate"]),
        channels=info[f"max_{kind}_channels"],
        least_latency=info[f"default_low_{kind}_latency"],
        is_default=info["index"] == interface[f"default_{kind}_device"],
    )
