"""The drills by name, in the order in which they are offered. The names are a stored format."""

from collections.abc import Callable

from voice_balance.practice.questions import cells, directions, points
from voice_balance.practice.questions.examiner import Examiner, Question

DRILLS: dict[str, Callable[[Examiner, int], Question]] = {
    "level": cells.name_the_level,
    "cell": cells.find_the_cell,
    "points": points.count_the_points,
    "hands": directions.left_and_right,
    "depth": directions.near_and_far,
    "clock": directions.clock_face,
    "view": directions.point_of_view,
    "touch": cells.find_by_touch,
}
