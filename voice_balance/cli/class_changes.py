"""`voice-balance class import`, `add`, `merge` and `undo`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from voice_balance.classes.errors import MAX_LIST_BYTES, ClassError
from voice_balance.classes.exchange import class_file, class_news, importing, last_deed, merging
from voice_balance.classes.lists.account import account
from voice_balance.classes.lists.class_list import read_list, typed_name
from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.language.texts import texts
from voice_balance.store.merge.questions import ERASURES, Question, Questionnaire


def add_flags(parser: ArgumentParser, lang: str, erases: bool = False) -> None:
    words = texts(lang, "exchange")
    parser.add_argument("--preview", action="store_true", help=words("help_preview"))
    answers = parser.add_mutually_exclusive_group()
    for name in ("same", "different"):
        answers.add_argument(f"--{name}", action="store_true", help=words(f"help_{name}"))
    if erases:
        parser.add_argument("--yes", action="store_true", help=words("help_yes"))
        parser.add_argument("--bring-back", action="store_true", help=words("help_bring_back"))


def import_list(options: Namespace) -> None:
    name = options.file.stem if options.name is None else options.name
    found = read_list(_read(options.file, MAX_LIST_BYTES), name)
    answers = _answers(lambda given: importing.preview(home(), name, found.names, given)[1], options)
    if options.preview:
        enrolment, _ = importing.preview(home(), name, found.names, answers)
    else:
        enrolment = importing.apply(home(), name, found.names, answers)
    lines = class_news.of_import(enrolment, options.lang, is_done=not options.preview)
    _tell([*lines, account(replace(found, names=enrolment.kept), options.lang)], options)


def add(options: Namespace) -> None:
    enrolment = importing.apply(home(), options.class_name, list(map(typed_name, options.names)), None)
    print(*class_news.of_import(enrolment, options.lang), sep="\n")


def merge(options: Namespace) -> None:
    files = [class_file.read(_read(path, class_file.MAX_FILE_BYTES)) for path in options.files]
    answers = _answers(lambda given: merging.questions_of(home(), files, given), options)
    outcome = (merging.preview if options.preview else merging.apply)(home(), files, answers)
    lines = class_news.of_merge(outcome, options.lang, is_done=not options.preview)
    if any(each.kind in ERASURES and not answers[key] for key, each in outcome.questions.asked.items()):
        lines.append(texts(options.lang, "exchange")("erase_hint"))
    _tell(lines, options)


def take_back(options: Namespace) -> None:
    print(class_news.of_undo(last_deed.take_back(home()), options.lang))


def _tell(lines: list[str], options: Namespace) -> None:
    print(*lines, *[texts(options.lang, "exchange")("unchanged")] * options.preview, sep="\n")


def _answers(ask: Callable[[dict[str, bool]], Questionnaire], options: Namespace) -> dict[str, bool]:
    """One at a time, since an answer may raise or settle other questions."""
    answers: dict[str, bool] = {}
    while unanswered := [each for key, each in ask(answers).asked.items() if key not in answers]:
        answer = _answer(unanswered[0], options)
        if answer is None:
            doubts = (each for each in unanswered if each.kind == unanswered[0].kind and each.usual is None)
            questions = "\n".join(class_news.asked(each, options.lang) for each in doubts)
            raise UserError("exchange", "say_same", questions=questions)
        answers[unanswered[0].key] = answer
    return answers


def _answer(question: Question, options: Namespace) -> bool | None:
    """From the flags, or else the keyboard. With neither, nobody is erased."""
    words, text = texts(options.lang, "exchange"), class_news.asked(question, options.lang)
    if (given := _from_flags(question, options)) is not None:
        return given
    if sys.stdin and sys.stdin.isatty() and (typed := _from_keyboard(text, options.lang)) is not None:
        return typed
    if question.kind == "bring_back":
        raise ClassError("class_erased", name=question.name)
    if question.usual is not None:
        print(words("assumed", question=text, answer=words("yes" if question.usual else "no")))
    return False if question.kind in ERASURES else question.usual


def _from_flags(question: Question, options: Namespace) -> bool | None:
    if question.kind in ERASURES:
        return options.yes or None
    if question.kind in ("bring_back", "erased_class") and options.bring_back:
        return question.kind == "bring_back"
    if options.same and question.kind in ("same_pupil", "same_class"):
        return True
    return False if options.different and question.kind in ("same_pupil", "erased_pupil") else None


def _from_keyboard(question: str, lang: str) -> bool | None:
    words = texts(lang, "exchange")
    while True:
        try:
            typed = input(words("prompt", question=question)).strip(" .!").casefold()
        except EOFError:
            return None
        for key in ("yes", "no"):
            if typed and (words(key).startswith(typed) or key.startswith(typed)):
                return key == "yes"


def _read(path: Path, limit: int) -> bytes:
    """At most one byte past the limit, so that the reader can tell that it was passed."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError as error:
        raise ClassError("no_such_file", file=path) from error
    except OSError as error:
        raise ClassError("cannot_read", file=path) from error
