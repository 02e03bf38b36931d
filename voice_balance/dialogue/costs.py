"""What each mistake costs a table. The unit is one short answer to one question of ours."""

from dataclasses import dataclass
from enum import Enum, auto


class Stake(Enum):
    """What hangs on a command."""

    ROLL = auto()
    LONE_NUMBER = auto()
    """A roll in one word, with which many a cry rhymes."""
    PIECE = auto()
    FALL = auto()
    UNDO = auto()
    CHANGE = auto()
    """Any other change, such as a skip or a name."""
    YES_OR_NO = auto()
    QUESTION_BACK = auto()
    """It changes nothing yet: we would ask for the rest."""
    REFUSAL = auto()
    ANSWER = auto()
    CONTROL = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Costs:
    """Of acting though it was not said, of silence though it was, and of a question to mere talk."""

    wrong: float
    missed: float
    needless: float = 1


# The comments give the chances at which the choice turns, where all the rest is talk.
COSTS = {
    Stake.ROLL: Costs(wrong=2.9, missed=2.5),  # asks from 0.4, acts from 0.65
    Stake.LONE_NUMBER: Costs(wrong=3, missed=1.3, needless=2),  # is held quietly, acts from 0.7
    Stake.PIECE: Costs(wrong=6.7, missed=2.5),  # 0.4, 0.85
    Stake.FALL: Costs(wrong=21, missed=3.5, needless=2),  # 0.44, 0.95
    Stake.UNDO: Costs(wrong=5, missed=2.5),  # 0.4, 0.8
    Stake.CHANGE: Costs(wrong=10, missed=2),  # 0.5, 0.9
    Stake.YES_OR_NO: Costs(wrong=4, missed=3.3),  # asks again from 0.43, acts from 0.6
    Stake.QUESTION_BACK: Costs(wrong=3, missed=3),  # acts from 0.5
    Stake.REFUSAL: Costs(wrong=2.3, missed=1.5),  # 0.6
    Stake.ANSWER: Costs(wrong=1.5, missed=1),  # 0.6
    Stake.CONTROL: Costs(wrong=6, missed=1),  # 0.86
    Stake.UNCLEAR: Costs(wrong=0, missed=3.5),  # asks from 0.4
}
RIGHT_GUESS = 1
"""They say yes."""
OPEN_QUESTION = 2
"""They say it all again."""
WRONG_GUESS = 2.5
"""They say no, and then it all again."""
