"""sounddevice as it behaves on Windows, with devices that a test can unplug, mute and refuse.

As in PortAudio, the list of devices is fixed between `_initialize` and `_terminate`, terminating ends every
stream, an exception in a callback ends its stream in silence, and an unplugged device leaves it "active".
As in MME, a device is opened by its place among those that are plugged in now, whatever the list says, and
each kind is headed by the Sound Mapper, which is the default device under another name.
"""

import sys
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np

from voice_balance.audio import portaudio
from voice_balance.audio import stream as line
from voice_balance.language.texts import explain

KINDS = ("input", "output")
MAPPER = -1


class PortAudioError(Exception):
    pass


@dataclass(eq=False)
class Hardware:
    name: str
    kind: str
    rate: int = 48000
    channels: int = 2
    hiss: float = 0.001
    """Zero for a microphone that is muted or denied."""
    is_taken: bool = False
    is_late: bool = False
    latencies: list = field(default_factory=list)
    """One for each stream that has been opened."""
    blocks: deque = field(default_factory=deque)
    """What a loudspeaker has played, or what a microphone is about to hear."""

    def hear(self, samples):
        size = self.rate // 50
        samples = np.pad(samples, (0, -len(samples) % size))
        self.blocks.extend(samples.reshape(-1, size))

    def played(self):
        return np.concatenate([[], *list(self.blocks)])


class Stream:
    def __init__(self, library, device, samplerate, channels, dtype, blocksize, latency, callback):
        self._library, self._callback, self._shape = library, callback, (blocksize, channels)
        kind, number, _ = library.listed[device]
        present = [each for each in library.plugged if each.kind == kind]
        if max(number, 0) >= len(present):
            raise PortAudioError("Unanticipated host error: bad device ID", -9999)
        hardware = self._hardware = present[max(number, 0)]
        if hardware.is_taken:
            raise PortAudioError("Device unavailable", -9985)
        if (samplerate, channels) != (hardware.rate, hardware.channels):
            raise PortAudioError("Invalid sample rate or number of channels", -9997)
        hardware.latencies.append(latency)
        self.active = self.is_freed = False

    def start(self):
        self.active = True
        self._library.streams.append(self)
        threading.Thread(target=self._run, daemon=True).start()

    def close(self):
        assert not self.is_freed, "PortAudio would touch freed memory"
        self.active = False

    def _run(self):
        hardware, random, due = self._hardware, np.random.default_rng(0), time.monotonic()
        while self.active and hardware in self._library.plugged and not self._library.is_asleep:
            block = random.normal(0, hardware.hiss, self._shape).astype(np.float32)
            if hardware.kind == "input" and hardware.blocks:
                block = np.clip(block + hardware.blocks.popleft()[:, None], -1, 1).astype(np.float32)
            try:
                self._callback(block, len(block), None, hardware.is_late)
            except Exception:
                self.active = False
            if hardware.kind == "output":
                hardware.blocks.append(block[:, 0].copy())
            due += len(block) / hardware.rate / self._library.speed
            time.sleep(max(0, due - time.monotonic()))


class FakeSounddevice:
    PortAudioError = PortAudioError
    default = SimpleNamespace(hostapi=0)
    _initialized = True

    def __init__(self, *plugged, speed=4):
        self.plugged, self.speed, self.streams, self.is_asleep = list(plugged), speed, [], False
        self._initialize()

    def install(self, monkeypatch):
        monkeypatch.setitem(sys.modules, "sounddevice", self)
        monkeypatch.setattr(line, "CHECK_SECONDS", 0.05)
        monkeypatch.setattr(line, "STALLED_CHECKS", 20)
        monkeypatch.setattr(line, "RAREST_SEARCH_SECONDS", 0.5)
        monkeypatch.setattr(portaudio, "copy_library", Copy)
        portaudio.portaudio.cache_clear()
        return self

    def _initialize(self):
        self.listed = []
        for kind in KINDS:
            present = [each for each in self.plugged if each.kind == kind]
            self.listed += [(kind, *each) for each in enumerate(present[:1] + present, MAPPER)]

    def _terminate(self):
        for stream in self.streams:
            stream.is_freed, stream.active = True, False

    def query_hostapis(self, index):
        firsts = {kind: at for at, (kind, number, _) in enumerate(self.listed) if number == 0}
        defaults = {f"default_{kind}_device": firsts.get(kind, -1) for kind in KINDS}
        return {"name": "MME", "devices": range(len(self.listed))} | defaults

    def query_devices(self, index):
        if index < 0:
            raise PortAudioError(f"Error querying device {index}")
        kind, number, hardware = self.listed[index]
        name = f"Переназначение звуковых устр. - {kind.title()}" if number == MAPPER else hardware.name[:31]
        info = {"index": index, "name": name, "default_samplerate": float(hardware.rate)}
        for kind in KINDS:
            info[f"max_{kind}_channels"] = hardware.channels * (kind == hardware.kind)
            info[f"default_low_{kind}_latency"] = 0.05
        return info

    def InputStream(self, **settings):
        return Stream(self, **settings)

    OutputStream = InputStream


class Copy(FakeSounddevice):
    """The same hardware, with a list of devices and streams of its own."""

    def __init__(self, original):
        self._original, self.streams = original, []

    def __getattr__(self, name):
        return getattr(self._original, name)


class Troubles(list):
    """Collects the keys of what is reported, and checks that each can be told in both languages."""

    def __call__(self, error):
        self.append(error.key if explain(error, "en") != explain(error, "ru") else "untranslated")
