"""A cell said back as the player told it: by the hand, by a landmark, by the compass or by the grid."""

from dataclasses import dataclass, replace

from voice_balance.language.command import Spot
from voice_balance.language.wording.naming import Naming
from voice_balance.rules.board import CENTRE, COLUMNS, Cell, level
from voice_balance.rules.compass import HOURS, SIDES, Side, direction_of, seen_from

_HANDS = ("left", "right", "near", "far")
_CORNER_LEVEL = 5


@dataclass(frozen=True)
class OwnTerms:
    """What the player at `seat` said. With an empty `spot`, a cell has the table's usual name."""

    naming: Naming
    spot: Spot = Spot()
    seat: Side = "south"

    def cell(self, cell: Cell) -> str:
        return self._whole(cell) or self._with_level(cell, "cell")

    def short(self, cell: Cell, level_is_known: bool) -> str:
        """For a table that knows the names by now."""
        if whole := self._whole(cell):
            return whole
        return self._heading(cell) if level_is_known else self._with_level(cell, "short_cell")

    def _whole(self, cell: Cell) -> str | None:
        """A name that needs no level."""
        spot, say = self.spot, self.naming.language.say
        row, column = int(cell[1]), COLUMNS.index(cell[0])
        if spot.letter:
            return say("cell_by_letter", letter=say("letter_names").split()[column], row=row)
        if spot.row and spot.column:
            return say("cell_by_grid", row=row, column=column + 1)
        if cell == CENTRE:
            return say("centre")
        if cell in HOURS and self._heading(cell) == self.naming.hour(cell):
            return self.naming.hour(cell)
        if level(cell) == _CORNER_LEVEL and self._is_by_hand:
            return say(f"corner_{'_'.join(self._hands(cell))}")
        return None

    def _with_level(self, cell: Cell, key: str) -> str:
        naming, heading = self.naming, self._heading(cell)
        if key == "short_cell":
            return naming.language.say(key, level=level(cell), heading=heading)
        if heading == naming.heading(cell):
            return naming.cell(cell)
        return naming.language.say("cell_by_landmark", level=naming.level(level(cell)), heading=heading)

    def _heading(self, cell: Cell) -> str:
        naming, ways = self.naming, self.spot.ways
        # With fewer than four landmarks, a cell of level four has no name in them.
        is_nameless = cell in HOURS and not naming.by_landmarks and any(way not in SIDES for way in ways)
        if self._is_by_hand or is_nameless:
            hands = self._hands(cell)
            return naming.language.say(f"{'edge' if cell in HOURS else 'hand'}_{'_'.join(hands)}")
        if self.spot.hour or (ways and all(way in SIDES for way in ways)):
            return replace(naming, party=replace(naming.party, landmarks={})).heading(cell)
        side = next((side for side in SIDES if side == direction_of(cell)), None)
        if side and naming.party.landmarks.get(side) in ways:
            return naming.landmark(side, "towards")
        return naming.heading(cell)

    @property
    def _is_by_hand(self) -> bool:
        spot = self.spot
        return any(
            way in _HANDS
            for way in (*spot.ways, spot.beside, *(way for way, _ in (*spot.lines, *spot.steps)))
        )

    def _hands(self, cell: Cell) -> list[str]:
        """The ways to it from the centre, the longer first."""
        right, near = seen_from(self.seat, cell)
        legs = (("near" if near > 0 else "far", abs(near)), ("right" if right > 0 else "left", abs(right)))
        return [way for way, steps in sorted(legs, key=lambda leg: -leg[1]) if steps]
