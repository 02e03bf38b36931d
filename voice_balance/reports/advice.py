"""The section of a report that says what to practise next."""

from voice_balance.language.texts import Texts, capitalised, texts
from voice_balance.practice.mistakes import Kind
from voice_balance.reports.confusions import DRILL_FOR, LATEST, Confusion, confusions
from voice_balance.reports.figures import Progress
from voice_balance.reports.sections import Grid, Offer, Section


def advice(progress: Progress, lang: str) -> Section | None:
    """None until some drill has kept the kinds of its answers."""
    if not any(answer.kind in DRILL_FOR for result in progress.drills for answer in result.answers):
        return None
    words, practice = texts(lang, "progress"), texts(lang, "practice")
    rows, offers = [], {}
    for pupil in progress.pupils:
        for confusion in confusions(progress.of(pupil).drills):
            what, drill = _described(confusion, words), practice(f"title_{confusion.drill}")
            evidence = words(
                "evidence", times=confusion.times, chances=confusion.chances, days=confusion.days
            )
            rows.append((capitalised(what) if progress.pupil else f"{pupil.name}: {what}", evidence, drill))
            label = words("offer", name=pupil.spoken, drill=drill)
            offers[label] = Offer(label, pupil.id, confusion.drill)
    return Section(
        words("advice"),
        words("advice_some" if rows else "advice_none", latest=LATEST),
        Grid([words("difficulty"), words("how_often"), words("drill")], rows),
        offers=list(offers.values()),
    )


def _described(confusion: Confusion, words: Texts) -> str:
    one, other = confusion.pair
    if confusion.kind == Kind.SIDE:
        return words("mixes_north" if "north" in confusion.pair else "mixes_east")
    return words(f"mixes_{confusion.kind}", one=one, other=other)
