"""The sixteen lessons. Their words are in each language's course.toml, by number."""

from dataclasses import dataclass

from voice_balance.practice.exercises import ASSESSMENTS
from voice_balance.rules.setup import Kind

MINUTES_IN_A_LESSON = 40


@dataclass(frozen=True)
class Plan:
    """`rules` are steps of the rules lesson, and `drill` is any exercise. The game lasts `minutes`."""

    unit: int
    rules: str
    drill: str
    game: Kind
    minutes: int
    has_a_final: bool = False

    @property
    def is_an_assessment(self) -> bool:
        return self.drill in ASSESSMENTS


PLANS = dict(
    enumerate(
        (
            Plan(1, "idea cells roll place fall", "start", "together", 6),
            Plan(1, "level_1 sides level_2 level_3 level_4 level_5", "level", "together", 10),
            Plan(1, "roll place six on_top hands_off", "touch", "together", 12),
            Plan(2, "sides", "cell", "together", 15),
            Plan(2, "", "hands", "together", 15),
            Plan(2, "", "depth", "together", 15),
            Plan(2, "level_4 clock", "clock", "together", 15),
            Plan(3, "", "middle", "together", 6),
            Plan(3, "hands_off level_5", "steadiness", "together", 12),
            Plan(4, "line completing completing_example fall penalty", "points", "scored", 12),
            Plan(4, "adding adding_example stack stack_example low_stack", "points", "scored", 12),
            Plan(4, "together together_example bump", "points", "scored", 15),
            Plan(5, "", "view", "scored", 15),
            Plan(5, "six level_5", "steadiness", "scored", 12),
            Plan(6, "", "end", "scored", 6),
            Plan(6, "", "cell", "scored", 8, has_a_final=True),
        ),
        1,
    )
)
UNITS = sorted({plan.unit for plan in PLANS.values()})
