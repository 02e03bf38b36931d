"""What one table calls its players, colours, cells and lines."""

from dataclasses import dataclass

from voice_balance.language.language import Language
from voice_balance.language.texts import capitalised
from voice_balance.rules.board import CENTRE, COLUMNS, Cell, Colour, Line, level, offset
from voice_balance.rules.compass import HOURS, SIDES, Direction, Side, bearing, direction_of
from voice_balance.rules.party import Party
from voice_balance.rules.setup import Player, Setup
from voice_balance.settings import Verbosity


@dataclass(frozen=True)
class Naming:
    """With no `setup` it names only cells, lines and colours."""

    language: Language
    party: Party = Party(())
    setup: Setup | None = None
    verbosity: Verbosity = "normal"

    def say(self, key: str, /, **values: object) -> str:
        """The sentence `key`, in the variant for this verbosity if it has one."""
        variant = f"{key}_{self.verbosity}"
        return capitalised(self.language.say(variant if variant in self.language.say else key, **values))

    def player(self, player: Player) -> str:
        name = self.party.people[player].name
        return name or capitalised(self.colour(self.setup.colours[player][0]) if self.setup else "")

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(map(self.player, range(len(self.party.people))))

    def has_two_colours(self, player: Player) -> bool:
        return self.setup is not None and len(self.setup.colours[player]) > 1

    def colour(self, colour: Colour) -> str:
        return self.language.colour_word(self.party.shades.get(colour, colour))

    def cell(self, cell: Cell) -> str:
        if cell == CENTRE:
            return self.language.say("centre")
        key = "cell_by_landmark" if self.by_landmarks else "cell_by_hour" if cell in HOURS else "cell"
        return self.language.say(key, level=self.level(level(cell)), heading=self.heading(cell))

    def level(self, number: int) -> str:
        return self.language.say("level", level=number)

    def heading(self, cell: Cell) -> str:
        """The part of a cell's name that tells it from others of its level."""
        direction = direction_of(cell)
        if direction is None:
            return self.language.say("centre")
        if cell not in HOURS:
            return self.direction(direction)
        if not self.by_landmarks:
            return self.hour(cell)
        main = bearing(*(int(steps / 2) for steps in offset(cell)))
        lesser = next(side for side in SIDES if side in direction and side != main)
        return self.language.say("beside", main=self.direction(main), lesser=self.nearer(lesser))

    def hour(self, cell: Cell) -> str:
        key = f"hour_{HOURS[cell]}"
        return self.language.say(key if key in self.language.say else "hour", hour=HOURS[cell])

    def direction(self, direction: Direction) -> str:
        if not self.by_landmarks:
            return self.language.say(direction)
        sides = [side for side in SIDES if side in direction]
        if len(sides) == 1:
            return self.landmark(sides[0], "towards")
        if not all(map(self._can_decline, sides)):
            return self.language.say("between_any", landmarks=[self.landmark(side) for side in sides])
        first, second = (self.landmark(side, "between") for side in sides)
        return self.language.say("between", first=first, second=second)

    def towards(self, direction: Direction) -> str:
        return self.language.say(
            "by_landmark" if self.by_landmarks else "by_compass", way=self.direction(direction)
        )

    def line(self, line: Line) -> str:
        first, last = line[0], line[-1]
        if first[1] == last[1]:
            return self.language.say("row", row=int(first[1]))
        if first[0] == last[0]:
            return self.language.say("column", column=COLUMNS.index(first[0]) + 1)
        return self.language.say("falling_diagonal" if first[0] == COLUMNS[0] else "rising_diagonal")

    def grid_name(self, cell: Cell) -> str:
        """ "C2", in this language's alphabet."""
        return self.language.say("column_letters")[COLUMNS.index(cell[0])] + cell[1]

    def nearer(self, side: Side) -> str:
        return self.landmark(side, "nearer")

    @property
    def by_landmarks(self) -> bool:
        return len(self.party.landmarks) == len(SIDES)

    def landmark(self, side: Side, form: str = "name") -> str:
        """The usual landmarks have a sentence for each form. Any other is said back as it was told."""
        told = self.party.landmarks[side]
        return self.language.say(
            f"{told}_{form}" if self._can_decline(side) else f"any_{form}", landmark=told
        )

    def _can_decline(self, side: Side) -> bool:
        return f"{self.party.landmarks[side]}_between" in self.language.say
