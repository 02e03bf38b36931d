"""The voice, the loudspeaker and the microphone."""

import time
from contextlib import closing, suppress

import numpy as np

from voice_balance.audio.capture import Block, Capture
from voice_balance.audio.conditioning import Conditioner
from voice_balance.audio.devices import choose
from voice_balance.audio.levels import LIVE_SECONDS, decibels, live_seconds
from voice_balance.audio.microphone import Microphone
from voice_balance.audio.portaudio import portaudio
from voice_balance.audio.resampling import Resampler
from voice_balance.cli.checkup.report import Report
from voice_balance.errors import UserError, trouble
from voice_balance.settings import Settings
from voice_balance.speaking.voices import Voices

BACKGROUND_SECONDS, DEVICE_SECONDS = 2, 15
# In decibels. Hearing begins to fail at about this level.
NOISY_ROOM = -35


def check_voice(report: Report, settings: Settings) -> None:
    with closing(Voices(report.lang, report.note)) as voices:
        if len(voices.render(report.words("welcome"), voices.choose(settings.voice), settings.rate)):
            report.tell("voice_works", name=voices.choose(settings.voice).name)
    with suppress(UserError):  # The speaker has reported it.
        devices = portaudio().devices("output")
        if device := choose(devices, settings.loudspeaker) or choose(devices, None):
            report.tell("loudspeaker_works", name=device.name)


def check_microphone(report: Report, settings: Settings) -> bool:
    capture = Capture()
    with closing(Microphone(settings.microphone, report.note)) as microphone:
        microphone.start(capture)
        if not _record(microphone, capture, 0.1):
            return False
        report.tell("keep_quiet")
        while capture.read(0):
            pass
        blocks = _record(microphone, capture, BACKGROUND_SECONDS)
    if sum(map(live_seconds, blocks)) < LIVE_SECONDS:
        report.note(trouble("sound", "input_silent"))
        return False
    report.tell("microphone_works", name=microphone.device_name)
    resampler, conditioner = Resampler(blocks[0].rate), Conditioner()
    mended = [conditioner.mend(resampler.convert(block.samples)) for block in blocks]
    if np.median([decibels(samples) for samples in mended if len(samples)]) > NOISY_ROOM:
        report.fault("noisy_room")
    return True


def _record(microphone: Microphone, capture: Capture, seconds: float) -> list[Block]:
    blocks, deadline = [], time.monotonic() + DEVICE_SECONDS
    while seconds > 0 and not microphone.is_lost and time.monotonic() < deadline:
        if block := capture.read(0.2):
            blocks.append(block)
            seconds -= len(block.samples) / block.rate
    return blocks
