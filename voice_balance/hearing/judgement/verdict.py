"""Rivals to readings with their chances. What to do about them is the dialogue's choice."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from voice_balance.hearing.judgement.candidates import Candidate
from voice_balance.hearing.judgement.model import model
from voice_balance.hearing.judgement.rivals import Opinion, Rivals, Surroundings
from voice_balance.hearing.judgement.slips import Alternative, alternatives
from voice_balance.language.heard import Reading

# Words are passed on as more than talk if some reading is this likely, and with it any that is not too faint.
WORTH_TELLING, FAINT = 0.12, 0.02
HOPELESS_WORDS = 4
ALONE = Surroundings()


@dataclass(frozen=True)
class Verdict:
    """`best` is the likeliest command, however small its `chance`."""

    text: str = ""
    readings: tuple[Reading, ...] = ()
    best: Candidate | None = None
    chance: float = 0.0
    unfinished: float = 0.0
    """The chance that a command has only been begun."""
    hopeless: bool = False
    """It is talk, and no more words could make it a command."""
    likeliest: tuple[Candidate, ...] = ()
    """The transcripts, likeliest first."""
    alternatives: tuple[Alternative, ...] = ()
    """To learn from, should one of them turn out to have been meant."""
    clearness: float = 0.0
    """The chance that the words were those of `best`, whoever they were said to."""


def judge(rivals: Rivals, surroundings: Surroundings = ALONE, opinion: Opinion | None = None) -> Verdict:
    if not rivals.candidates:
        return Verdict()
    shares, chances = model().weigh(rivals.clues(surroundings, opinion or {}))
    order = sorted(range(len(rivals.listed)), key=lambda place: -shares[place])
    # Wordings that would do the same pool their chances.
    pooled: Counter[Hashable] = Counter()
    wording: dict[Hashable, Candidate] = {}
    for place in (*order, -1):
        if (each := rivals.candidates[place]).command:
            pooled[each.effect] += chances[place]  # type: ignore[assignment]
            wording.setdefault(each.effect, each)
    ranked = [(wording[effect], chance) for effect, chance in pooled.most_common()]
    understood = {each.effect for each in rivals.listed if each.is_understood}
    readings = tuple(
        Reading(" ".join(each.words), each.command, chance, each.effect not in understood)
        for each, chance in ranked
        if each.command and chance >= FAINT and ranked[0][1] >= WORTH_TELLING
    )
    best, chance = next((pair for pair in ranked if not pair[0].is_unclear), (None, 0.0))
    weighed = list(zip(shares, rivals.candidates, strict=True))
    unfinished = sum(share for share, each in weighed if each.is_unfinished)
    likeliest = tuple(rivals.candidates[place] for place in order)
    return Verdict(
        readings[0].text if readings else " ".join(likeliest[0].words),
        readings,
        best,
        chance,
        1.0 if best and best.completes(rivals.listed[0]) else unfinished,
        pooled.total() + unfinished < 0.01 and len(likeliest[0].words) >= HOPELESS_WORDS,
        likeliest,
        alternatives(rivals.listed),
        sum(share for share, each in weighed if best and each.effect == best.effect),
    )
