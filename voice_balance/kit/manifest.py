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

    @classmethod
    def write(cls, program: Path) -> Self:
        manifest = cls(id=uuid.uuid4().hex[:8], size=_size(program))
        (program / FILE).write_text(manifest.model_dump_json(), encoding="utf-8")
        return manifest

    @classmethod
    def read(cls, program: Path) -> Self:
        return cls.model_validate_json((program / FILE).read_bytes())

    def is_whole(self, program: Path) -> bool:
        # Not equality: Explorer and Finder add files of their own.
        return _size(program) >= self.size


def _size(program: Path) -> int:
    files = (path for path in program.rglob("*") if path.suffix != ".pyc" and path.name != FILE)
    return sum(path.stat().st_size for path in files if path.is_file())
