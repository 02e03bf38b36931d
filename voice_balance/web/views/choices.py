"""How a page refers to one of a scene's choices."""

import zlib

from voice_balance.dialogue.scene import Choice, Scene
from voice_balance.errors import UserError


def choice_id(choice: Choice) -> str:
    """It follows from the meaning and not the position, so a late press can't pick another answer."""
    return f"choice-{zlib.crc32(repr(choice.command).encode()):x}"


def find_choice(scene: Scene, wanted: str) -> Choice:
    for choice in scene.choices:
        if choice_id(choice) == wanted:
            return choice
    raise UserError("display", "choice_gone")
