"""What a simulated room borrows from real ones: their noise, and their echoes."""

from dataclasses import dataclass
from pathlib import Path

import soundfile


@dataclass(frozen=True)
class Recordings:
    """Whatever is left empty is computed. `echoes` are measured impulse responses."""

    noises: tuple = ()
    echoes: tuple = ()

    @classmethod
    def of(cls, options):
        return cls(
            *(tuple(soundfile.read(path)[0] for path in each) for each in (options.noise, options.echoes))
        )


COMPUTED = Recordings()


def add_recordings(parser):
    parser.add_argument("--noise", nargs="+", type=Path, default=[], help="mono recordings at 16 kHz")
    parser.add_argument("--echoes", nargs="+", type=Path, default=[], help="impulse responses, the same")
