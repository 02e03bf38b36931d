"""What every stored value is, and the reading of a small file that holds one."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict

MAX_FILE_BYTES = 2**18


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def read_or_default(cls, path: Path) -> Self:
        """For choices that take a minute to make again: a missing or broken file gives the defaults."""
        try:
            with path.open("rb") as file:
                return cls.model_validate_json(file.read(MAX_FILE_BYTES))
        except (OSError, ValueError):
            return cls()
