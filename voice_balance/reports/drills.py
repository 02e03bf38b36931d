"""The sections of a report on drills. These adapt, so a share of right answers is told with its tier."""

from collections.abc import Iterator, Sequence

from voice_balance.language.texts import Texts, texts
from voice_balance.language.wording.figures import shown
from voice_balance.language.wording.narration import sentences
from voice_balance.practice.mistakes import PASS
from voice_balance.reports.dates import span_namer
from voice_balance.reports.figures import Progress, drill_score, grouped
from voice_balance.reports.sections import Bar, Grid, Section, Value
from voice_balance.reports.trend import Sample, in_words, trend
from voice_balance.store.drills import STEADINESS, DrillResult

Results = Sequence[DrillResult]


def sections(progress: Progress, lang: str) -> Iterator[Section]:
    words, by_kind = texts(lang, "progress"), grouped(progress.drills, lambda result: result.kind)
    asking = [kind for kind in by_kind if kind != STEADINESS]
    if asking and progress.pupil is None:
        yield _tiers(progress, asking, words)
    for kind, results in by_kind.items():
        yield _drill(kind, results, words, has_tiers=kind in asking and progress.pupil is not None)


def drill_title(kind: str, lang: str) -> str:
    return texts(lang, "progress")("drill_title", title=_name(kind, lang))


def tiers_reached(results: Results, kinds: Sequence[str], words: Texts) -> list[Value]:
    """One pupil's tier in each of these drills, and then how often they said "I don't know"."""
    tiers = (_tier([each for each in results if each.kind == kind], words) for kind in kinds)
    return [*tiers, _passed(results)]


def _tier(results: Results, words: Texts) -> str | None:
    """Where one pupil's latest sitting ended."""
    key = f"tier_{results[-1].level}" if results else ""
    return words(key) if key in words else None


def _passed(results: Results) -> int:
    return sum(result.answers.count(PASS) for result in results)


def _tiers(progress: Progress, kinds: Sequence[str], words: Texts) -> Section:
    rows = [
        (pupil.name, *tiers_reached(progress.of(pupil).drills, kinds, words)) for pupil in progress.pupils
    ]
    headings = [words("pupil"), *(_name(kind, words.lang) for kind in kinds), words("dont_know")]
    return Section(words("tiers"), words("tiers_sentence"), Grid(headings, rows))


def _drill(kind: str, results: Results, words: Texts, has_tiers: bool) -> Section:
    key, scale = ("tower", 1) if kind == STEADINESS else ("answers", 100)
    name_span = span_namer({result.made.date() for result in results}, words.lang)
    headings = ["when", f"{key}_count", f"{key}_score", *["tier"] * has_tiers]
    rows, bars = [], []
    for name, span in grouped(results, lambda result: name_span(result.made.date())).items():
        score = _score(span, scale)
        rows.append((name, sum(result.asked for result in span), score, _tier(span, words))[: len(headings)])
        bars += [] if score is None else [Bar(name, score)]
    overall = _score(results, scale)
    sentence = sentences(
        words("no_answers") if overall is None else words(f"{key}_overall", value=shown(overall, words.lang)),
        _change(results, words, key, scale, has_tiers) if overall is not None else "",
        words("passed", count=_passed(results)) if _passed(results) else "",
    )
    return Section(drill_title(kind, words.lang), sentence, Grid([*map(words, headings)], rows), bars)


def _change(results: Results, words: Texts, key: str, scale: int, has_tiers: bool) -> str:
    """Shares at different tiers can't be compared."""
    first, last = (_tier(each, words) if has_tiers else None for each in (results[:1], results))
    if first != last and first and last:
        return words("tier_changed", before=first, after=last)
    change = trend([Sample(result.made.date(), result.correct, result.asked) for result in results])
    return sentences(words("tier_reached", tier=last) if last else "", in_words(words, key, change, scale))


def _score(results: Results, scale: int) -> float | None:
    score = drill_score(results)
    return None if score is None else scale * score


def _name(kind: str, lang: str) -> str:
    """A class file from a newer version may hold a drill that is unknown here."""
    practice = texts(lang, "practice")
    return practice(f"title_{kind}") if f"title_{kind}" in practice else kind
