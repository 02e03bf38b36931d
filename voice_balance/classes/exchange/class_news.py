"""What the teacher is told of a change to a class, the same on the page and at the command line."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from voice_balance.classes.exchange.changes import Changes
from voice_balance.classes.exchange.last_deed import LastDeed
from voice_balance.classes.exchange.merging import Merged, Outcome
from voice_balance.classes.register import Enrolment
from voice_balance.language.texts import Texts, texts
from voice_balance.language.wording.figures import shown
from voice_balance.store import notes
from voice_balance.store.facts import Value
from voice_balance.store.merge.questions import ERASURES, Question


def of_import(enrolment: Enrolment, lang: str, is_done: bool = True) -> list[str]:
    words, name = texts(lang, "exchange"), enrolment.school_class.name
    key = "imported" if is_done else "to_import"
    lines = [words("new_class", name=name)] if enrolment.is_new and not is_done else []
    lines.append(words(key, name=name, added=enrolment.added, known=enrolment.known))
    if enrolment.newcomers and enrolment.known:
        lines.append(words("newcomers", names=_listed(enrolment.newcomers)))
    lines += [
        words("respelt" if is_done else "to_respell", was=was, now=now) for was, now in enrolment.renamed
    ]
    if enrolment.left_out:
        lines.append(words("stay_erased", names=_listed(enrolment.left_out)))
    return lines


def of_merge(outcome: Outcome, lang: str, is_done: bool = True) -> list[str]:
    words = texts(lang, "exchange")
    lines = [line for merged in outcome.files for line in _of_file(merged, lang)]
    for question in outcome.questions.asked.values():
        is_yes = outcome.questions.answer_to(question)
        if question.kind in ERASURES:
            lines.append(words(f"{question.kind}_{'yes' if is_yes else 'no'}", name=question.name))
        elif question.kind == "edit" and not is_yes:
            lines.append(words("edit_no", **_details(question, lang)))
    erasures = (each for each in outcome.questions.asked.values() if each.kind in ERASURES)
    if not is_done and any(map(outcome.questions.answer_to, erasures)):
        lines.append(words("no_way_back"))
    return [*lines, *of_uncleaned(outcome.uncleaned, lang)]


def of_erasure(uncleaned: Sequence[Path], lang: str) -> str:
    return "\n".join([texts(lang, "classes")("erased"), *of_uncleaned(uncleaned, lang)])


def of_deed(deed: LastDeed, lang: str) -> tuple[str, str]:
    """What undoing it is called, and what that does."""
    words = texts(lang, "exchange")
    lines = [words("broken_off")] if deed.is_broken_off else []
    lines += [words("undo_removes_class", name=name) for name in deed.new_classes]
    if deed.new_pupils or deed.new_games:
        lines.append(words("undo_removes", pupils=deed.new_pupils, games=deed.new_games))
    return words(f"undo_{deed.kind}", classes=list(deed.classes.values())), " ".join(
        [*lines, words("undo_join_about" if deed.kind == "join" else "undo_about")]
    )


def of_undo(deed: LastDeed, lang: str) -> str:
    words = texts(lang, "exchange")
    removed = (words("undo_removed_class", name=name) for name in deed.new_classes)
    kept = [name for name in deed.classes.values() if name not in deed.new_classes]
    return " ".join([words("undone", classes=kept) if kept else words("undone_whole"), *removed])


def asked(question: Question, lang: str) -> str:
    key = "seating" if question.detail == notes.SEATING else question.kind
    return texts(lang, "exchange")(f"ask_{key}", **_details(question, lang))


def setting(field: str, value: Value, lang: str) -> str:
    words = texts(lang, "classes")
    if value is None:
        return words("as_for_all")
    if field == "scheme":
        return texts(lang, "display")(f"scheme_{value}").lower()
    if field == "size":
        return words("per_cent", size=value)
    return words(f"verbosity_{value}") if field == "verbosity" else shown(value, lang)


def _of_file(merged: Merged, lang: str) -> Iterator[str]:
    words, name, changes, games = (
        texts(lang, "exchange"),
        merged.school_class.name,
        merged.changes,
        merged.games,
    )
    if changes is None:
        yield words("class_stays_erased", name=name)
        return
    new_games = sum(games.get(fate, 0) for fate in ("added", "continued", "forked"))
    counts = {"pupils": len(changes.added), "games": new_games, "drills": merged.drills}
    details = list(_of_changes(changes, words))
    if changes.is_new:
        yield words("new_class", name=name)
    is_news = any(counts.values()) or details or merged.doomed or games.get("named")
    yield words("merged" if is_news else "nothing_new", name=name, **counts)
    yield from details
    if merged.left_out:
        yield words("erased_here", count=merged.left_out)
    for fate in ("named", "forked", "in_play", "deleted"):
        if games.get(fate):
            yield words(fate, count=games[fate])


def _of_changes(changes: Changes, words: Texts) -> Iterator[str]:
    if changes.added:
        yield words("newcomers", names=_listed(changes.added))
    yield from (words("class_renamed", was=was, now=now) for was, now in changes.renamed)
    yield from (words("united", name=name) for name in changes.united)
    for edit in changes.edits:
        was, now = (setting(edit.field, value, words.lang) for value in (edit.was, edit.now))
        yield words("edited", name=edit.name, field=_field(edit.field, words.lang), was=was, now=now)
    if changes.is_reseated:
        yield words("reseated")
    if changes.has_journal_entries:
        yield words("journal_entries")


def _details(question: Question, lang: str) -> dict[str, object]:
    here, there = (setting(question.detail, value, lang) for value in (question.here, question.there))
    field = _field(question.detail, lang) if question.detail else ""
    return {"name": question.name, "field": field, "here": here, "there": there}


def _field(field: str, lang: str) -> str:
    return texts(lang, "exchange")(f"the_{field}")


def _listed(names: Sequence[str]) -> str:
    return "; ".join(names).rstrip(".")


def of_uncleaned(paths: Sequence[Path], lang: str) -> list[str]:
    return [texts(lang, "classes")("not_cleaned", file=path) for path in paths]


def file_name(subject: str, suffix: str) -> str:
    """Timed, so that several tables' files can lie on one stick, and with no sign that Windows forbids."""
    words = re.findall(r"\w[\w-]*", subject)
    return " ".join([*words, f"{datetime.now():%Y-%m-%d %H-%M-%S}{suffix}"])
