"""The spoken setting up of the tables' sound: "Table two, say hello"."""

import logging
import threading
from collections.abc import Callable, Mapping

from voice_balance.audio.devices import Device, choose, loudspeaker_of
from voice_balance.audio.microphone import Microphone
from voice_balance.audio.portaudio import portaudio
from voice_balance.audio.ports import Source
from voice_balance.classroom.plan import PlanFile, Station
from voice_balance.classroom.sound_check import SoundCheck
from voice_balance.classroom.tablet_line import TabletLine, TabletMicrophone
from voice_balance.errors import Notice, UserError, news, trouble


def sound_devices() -> tuple[list[Device], list[Device]]:
    """The microphones and the loudspeakers that are plugged in now. Raises if there is no sound at all."""
    portaudio().search()
    return portaudio().devices("input"), portaudio().devices("output")


class SoundSetup(threading.Thread):
    """`say` returns when the words have been said. The tables must have let go of their devices."""

    def __init__(
        self,
        lines: Mapping[int, TabletLine],
        plan: PlanFile,
        say: Callable[[Notice], None],
        on_end: Callable[[], None],
    ) -> None:
        super().__init__(name="sound set-up", daemon=True)
        self._lines, self._plan, self._say, self._on_end = lines, plan, say, on_end
        self._tablets = {number: f"tablet {number}" for number in lines if plan.now.tablet_at(number)}
        self.cancelled = threading.Event()

    def run(self) -> None:
        try:
            self._set_up()
        except UserError as error:
            self._say(error.notice)
        except Exception:
            logging.getLogger(__name__).exception("Setting the sound up failed")
            self._say(trouble("room", "set_up_failed"))
        finally:
            self._on_end()

    def _set_up(self) -> None:
        microphones, loudspeakers = sound_devices() if len(self._tablets) < len(self._lines) else ([], [])
        # One that won't open is simply never the nearest.
        sources: dict[str, Source] = {
            each.name: Microphone(each.name, lambda _: None, only=True) for each in microphones
        }
        sources |= {name: TabletMicrophone(self._lines[number]) for number, name in self._tablets.items()}
        found: dict[int, str] = {}
        with SoundCheck(sources, self.cancelled) as check:
            self._say(news("room", "keep_quiet"))
            for number in self._lines:
                if not self.cancelled.is_set() and (name := self._ask(check, number, found)):
                    found[number] = name
            gains = check.gains(found)
        if self.cancelled.is_set():
            return
        stations = {
            number: _station(microphone, loudspeakers)
            for number, name in found.items()
            for microphone in microphones
            if microphone.name == name
        }
        with self._plan.lock:
            before = self._plan.now.stations
            # The computer's main microphone may be one of those just found, under its own name.
            taken, main = set(found.values()), choose(microphones, None)
            taken |= {""} if main and main.name in taken else set()
            kept = {number: each for number, each in before.items() if each.microphone not in taken}
            # A table whose microphone is as it was keeps the loudspeaker that was chosen for it.
            same = {
                n: each for n, each in before.items() if each.loudspeaker and each.microphone == found.get(n)
            }
            self._plan.change(stations=kept | stations | same, gains=gains)
        self._say(news("room", "set_up_done"))

    def _ask(self, check: SoundCheck, number: int, found: Mapping[int, str]) -> str | None:
        self._say(news("room", "say_hello", table=number))
        name = check.listen(number)
        if self.cancelled.is_set():
            return None
        if name is None:
            self._say(news("room", "no_hello", table=number))
        elif number in self._tablets:
            return self._tablets[number]
        elif name in (*found.values(), *self._tablets.values()):
            self._say(news("room", "no_own_microphone", table=number))
        else:
            return name
        return None


def _station(microphone: Device, loudspeakers: list[Device]) -> Station:
    loudspeaker = loudspeaker_of(microphone, loudspeakers)
    return Station(microphone=microphone.name, loudspeaker=loudspeaker.name if loudspeaker else "")
