"""How the pages look. Kept on disk, since a browser forgets its own store when the port changes."""

from pathlib import Path
from typing import Literal, get_args

from pydantic import Field

from voice_balance.errors import UserError
from voice_balance.files import write_whole
from voice_balance.rules.compass import Side
from voice_balance.store.model import Stored
from voice_balance.store.pupils import Scheme

FILE_NAME = "display.json"

SCHEMES: tuple[Scheme, ...] = get_args(Scheme)
SIZES = (100, 125, 150, 200, 300, 400)


class Appearance(Stored):
    """A scheme is named after its background. `size` is in per cent. `seat` is the side shown nearest.

    `digit_keys` can be switched off for those whose magnifier or dictation sends stray keys.
    """

    format: Literal[1] = 1
    scheme: Scheme = "white"
    size: int = Field(default=SIZES[0], ge=SIZES[0], le=SIZES[-1])
    seat: Side = "south"
    digit_keys: bool = True


def load_appearance(folder: Path) -> Appearance:
    return Appearance.read_or_default(folder / FILE_NAME)


def save_appearance(folder: Path, appearance: Appearance) -> None:
    path = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, appearance.model_dump_json().encode())
    except OSError:
        raise UserError("settings", "not_saved", path=str(path)) from None
