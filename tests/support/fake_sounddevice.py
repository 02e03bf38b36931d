"""sounddevice as it behaves on Windows, with devices that a test can unplug, mute and refuse.

As in PortAudio, the list of devices is fixed between `_initialize` and `_terminate`, terminating ends every
stream, an exception in a callback ends its stream in silence, and an unplugged device leaves it "active".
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
        hardware = self._hardware = library.listed[device]
        if hardware not in library.plugged or hardware.is_taken:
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
        self.listed = list(self.plugged)

    def _terminate(self):
        for stream in self.streams:
            stream.is_freed, stream.active = True, False

    def query_hostapis(self, index):
        kinds = [hardware.kind for hardware in self.listed]
        defaults = {kind: kinds.index(kind) if kind in kinds else -1 for kind in ("input", "output")}
        return {"devices": range(len(kinds))} | {
            f"default_{kind}_device": at for kind, at in defaults.items()
        }

    def query_devices(self, index):
        if index < 0:
            raise PortAudioError(f"Error querying device {index}")
        hardware = self.listed[index]
        info = {"index": index, "name": hardware.name[:31], "default_samplerate": float(hardware.rate)}
        for kind in ("input", "output"):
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
