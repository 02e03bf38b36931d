"""The note in a kit's program folder that tells one kit from another, and a whole copy from a cut one."""

import uuid
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

FILE = "kit.json"


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    id: str = Field(pattern=r"^[0-9a-f]{8}$")
    size: int

    @property
    def mark(self) -> str:
        """The name of an empty file, by which a launcher sees that its own program is the installed one."""
        return f"kit-{self.id}"

    @classmethod
    def write(cls, program: Path) -> Self:
        size = sum(counted_size(path) for path in program.rglob("*") if path.is_file())
        manifest = cls(id=uuid.uuid4().hex[:8], size=size)
        (program / FILE).write_text(manifest.model_dump_json(), encoding="utf-8")
        (program / manifest.mark).touch()
        return manifest

    @classmethod
    def read(cls, program: Path) -> Self:
        return cls.model_validate_json((program / FILE).read_bytes())


def counted_size(file: Path) -> int:
    """What a file adds to the program's size. Python's caches come and go, so they add nothing."""
    return 0 if file.suffix == ".pyc" or file.name == FILE else file.stat().st_size
