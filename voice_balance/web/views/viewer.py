"""Whom a site is for: the whole product's user, one table of a lesson, or one pupil."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Link:
    address: str
    label: str


class KeptLook(Protocol):
    """Where a tablet's changes to its look outlast a restart."""

    def load(self) -> Mapping[str, object]: ...

    def keep(self, changes: Mapping[str, object]) -> None: ...


@dataclass(frozen=True)
class Viewer:
    """The default is whoever sits at the computer, and may go anywhere."""

    one_table: bool = False
    """Nothing then leads away from this table's game and its look, but `way_out`."""
    way_out: Link | None = None
    title: str = ""
    """Which table this is."""
    pupil: str | None = None
    """The id of the pupil whose own board this is: it has their seat, colours and size."""
    own_look: bool = False
    """Changes to the look are for this site alone, and the computer's saved look is left as it is."""
    kept_look: KeptLook | None = None
    extra: str | None = None
    """A template for the live pages to include. The game's updates leave it alone."""

    @property
    def is_teachers_table(self) -> bool:
        """One table of a lesson, opened on the teacher's own computer."""
        return self.one_table and self.way_out is not None
