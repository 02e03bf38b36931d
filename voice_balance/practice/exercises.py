"""Every exercise by its name, ready to begin."""

from random import Random

from voice_balance.dialogue.activity import Activity
from voice_balance.language.language import Language
from voice_balance.practice.assessment import assessment
from voice_balance.practice.drill import Drill
from voice_balance.practice.learner import SEED_BITS, Group, Onward, Result
from voice_balance.practice.questions.fixed import END, MIDDLE, START
from voice_balance.practice.sitting import Sitting
from voice_balance.practice.steadiness import Steadiness
from voice_balance.store.drills import STEADINESS

ASSESSMENTS = {"start": START, "middle": MIDDLE, "end": END}


def exercise(
    language: Language,
    kind: str,
    group: Group,
    seed: int,
    afterwards: Onward,
    way_out: Onward | None = None,
    length: int | None = None,
) -> Activity:
    """A drill, Steady hand or an assessment. The last two arguments are those of a `Drill`."""
    if kind in ASSESSMENTS:
        return assessment(language, group, ASSESSMENTS[kind], seed, afterwards)
    seeds = [Random(f"{seed} {turn}").getrandbits(SEED_BITS) for turn in range(len(group.learners))]
    if kind == STEADINESS:
        return Steadiness(language, group, tuple(seeds), afterwards, way_out)
    sittings = (
        Sitting(Result(own, kind)).shifted(learner.difficulties.get(kind, 0))
        for own, learner in zip(seeds, group.learners, strict=True)
    )
    return Drill(language, group, tuple(sittings), afterwards, way_out, length)
