"""Gives each table of a lesson its microphone and loudspeaker, by the plan."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from voice_balance.audio.loudspeaker import Loudspeaker
from voice_balance.audio.microphone import Microphone
from voice_balance.audio.recording import read_recording
from voice_balance.classroom.crosstalk.separation import Separation
from voice_balance.classroom.crosstalk.sounds import Recorded, TableSound
from voice_balance.classroom.plan import Plan, Station
from voice_balance.classroom.tablet_line import TabletLine, TabletLoudspeaker, TabletMicrophone
from voice_balance.session.channels import Channels
from voice_balance.speaking.renderer import Renderer


class Wiring:
    """`shared` says whether the computer may listen and speak at all, and has the loaded model.

    `room_voice` is the computer's own voice, which no table must obey either.
    """

    def __init__(self, numbers: Sequence[int], shared: Channels, recordings: Mapping[int, Path]) -> None:
        self._renderer = Renderer()
        self._shared, self._recordings = replace(shared, renderer=self._renderer), recordings
        self.room_voice = TableSound()
        self.lines = {number: TabletLine() for number in numbers}
        self._sounds = {number: TableSound() for number in numbers}
        self._made: dict[tuple[int, Station | bool | None], Channels] = {}
        for path in recordings.values():
            read_recording(path)  # A bad one is refused before any game starts.

    def channels(self, number: int, plan: Plan) -> Channels:
        """The same value for as long as the table's devices stay, so that it isn't opened anew."""
        self._sounds[number].gain = plan.gains.get(number)
        devices = bool(plan.tablet_at(number)) or plan.station_at(number)
        if (number, devices) not in self._made:
            self._made[number, devices] = self._wire(number, devices)
        return self._made[number, devices]

    @property
    def unplugged(self) -> Channels:
        return replace(self._shared, microphone=False, voice=False)

    def close(self) -> None:
        self._renderer.close()

    def _wire(self, number: int, devices: Station | bool | None) -> Channels:
        shared, line = self._shared, self.lines[number]
        if recording := self._recordings.get(number):
            paths = [path for other, path in self._recordings.items() if other != number]
            return replace(
                shared, microphone=False, recording=recording, crosstalk=partial(_among_recordings, paths)
            )
        others = [sound for other, sound in self._sounds.items() if other != number]
        shared = replace(
            shared, crosstalk=partial(Separation, self._sounds[number], [*others, self.room_voice])
        )
        if isinstance(devices, Station):
            return replace(
                shared,
                source=partial(Microphone, devices.microphone or None, only=bool(devices.microphone)),
                sink=partial(Loudspeaker, devices.loudspeaker or None, only=bool(devices.loudspeaker)),
            )
        if devices:
            return replace(
                shared,
                microphone=True,
                source=lambda _: TabletMicrophone(line),
                sink=lambda _: TabletLoudspeaker(line),
            )
        return self.unplugged


def _among_recordings(others: Sequence[Path]) -> Separation:
    return Separation(TableSound(), [TableSound(Recorded(path)) for path in others])
