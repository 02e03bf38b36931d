"""`voice-balance class`: all that the class pages do, from the command line."""

import json
from argparse import Namespace
from collections.abc import Callable, Mapping
from pathlib import Path

from voice_balance.classes import register
from voice_balance.classes.errors import ClassError
from voice_balance.classes.exchange import class_file, class_news
from voice_balance.cli import class_changes, class_players, class_tables
from voice_balance.cli.class_flags import configure
from voice_balance.cli.grid_lines import print_grid
from voice_balance.errors import UserError
from voice_balance.files import write_whole
from voice_balance.folders import home
from voice_balance.language.texts import explain, texts
from voice_balance.papers.term import Term
from voice_balance.reports import dates
from voice_balance.reports.exports import EXPORTS
from voice_balance.reports.figures import gather
from voice_balance.reports.report import report
from voice_balance.store import database, erasure, pupils
from voice_balance.store.pupils import Pupil
from voice_balance.store.settings import load_settings

__all__ = ["configure", "run"]


def run(options: Namespace) -> int:
    if at_tables := class_tables.ACTIONS.get(options.action):
        return at_tables.run(options)
    _ACTIONS[options.action or "list"](options)
    return 0


def _list(options: Namespace) -> None:
    with database.reading(home()) as db:
        sizes = [(each.name, len(pupils.pupils(db, each.id))) for each in pupils.classes(db)]
    lines = [texts(options.lang, "classes")("class_line", name=name, size=size) for name, size in sizes]
    print("\n".join(lines) or explain(ClassError("no_classes"), options.lang))


def _show(options: Namespace) -> None:
    with database.reading(home()) as db:
        school_class = register.find_class(db, options.class_name)
        everyone = pupils.pupils(db, school_class.id)
    if options.json:
        listed = [pupil.model_dump(include=set(pupils.EDITABLE)) for pupil in everyone]
        print(json.dumps({"name": school_class.name, "pupils": listed}, ensure_ascii=False))
        return
    print(texts(options.lang, "classes")("class_line", name=school_class.name, size=len(everyone)))
    for number, pupil in enumerate(everyone, 1):
        print(f"{number}. {_described(pupil, options.lang)}")


def _described(pupil: Pupil, lang: str) -> str:
    words = texts(lang, "classes")
    own = {name: value for name in pupils.OWN_SETTINGS if (value := getattr(pupil, name))}
    settings = (f"{words(f'field_{name}')}: {class_news.setting(name, own[name], lang)}." for name in own)
    return " ".join([words("pupil_line", name=pupil.name, spoken=pupil.spoken), *settings])


def _rename(options: Namespace) -> None:
    with database.writing(home()) as db:
        register.rename_class(db, register.find_class(db, options.class_name).id, options.new_name)
    print(texts(options.lang, "classes")("saved"))


def _edit(options: Namespace) -> None:
    changes = {field: value for field in pupils.EDITABLE if (value := getattr(options, field)) is not None}
    with database.writing(home()) as db:
        pupil = register.find_pupil(db, register.find_class(db, options.class_name), options.pupil)
        changed = register.edit(db, pupil, changes)
    print(_described(changed, options.lang))


def _erase(options: Namespace) -> None:
    with database.reading(home()) as db:
        school_class = register.find_class(db, options.class_name)
        doomed = (
            school_class if options.pupil is None else register.find_pupil(db, school_class, options.pupil)
        )
    if not options.yes:
        raise UserError(
            "classes", "confirm_class" if options.pupil is None else "confirm_pupil", name=doomed.name
        )
    print(class_news.of_erasure(erasure.erase(home(), [doomed.id]), options.lang))


def _export(options: Namespace) -> None:
    with database.reading(home()) as db:
        school_class = register.find_class(db, options.class_name)
        data = class_file.export(db, school_class)
    _write(_named(options.file, school_class.name, class_file.SUFFIX), data, options.lang)


def _report(options: Namespace) -> None:
    with database.reading(home()) as db:
        school_class = register.find_class(db, options.class_name)
        progress = gather(db, school_class, dates.period(options.first, options.last))
        if options.pupil:
            progress = progress.of(register.find_pupil(db, school_class, options.pupil))
    if options.out:
        if (export := EXPORTS.get(options.out.suffix.lower().lstrip("."))) is None:
            raise UserError("classes", "unknown_suffix", suffixes=[f".{suffix}" for suffix in EXPORTS])
        _write(options.out, export(progress, options.lang), options.lang)
        return
    told = report(progress, options.lang)
    print(told.title, told.summary, sep="\n")
    for section in told.sections:
        print(f"\n{section.title}. {section.sentence}")
        print_grid(section.grid, options.lang)
    print(f"\n{told.note}")


def _papers(options: Namespace) -> None:
    from voice_balance.papers import bundle  # Late: its library is slow to load.

    rest_minutes = load_settings(home())[0].rest_minutes
    with database.reading(home()) as db:
        school_class = register.find_class(db, options.class_name)
        term = Term.of(db, school_class, options.lang, rest_minutes)
    _write(_named(options.file, school_class.name, ".zip"), bundle.everything(term), options.lang)


def _named(path: Path | None, subject: str, suffix: str) -> Path:
    """`path`, or a new file in it if it is a folder."""
    path = path or Path()
    return path / class_news.file_name(subject, suffix) if path.is_dir() else path


def _write(path: Path, data: bytes, lang: str) -> None:
    try:
        write_whole(path, data)
    except OSError as error:
        raise ClassError("cannot_write", file=path) from error
    print(texts(lang, "classes")("written", file=path))


_ACTIONS: Mapping[str, Callable[[Namespace], None]] = {
    "list": _list,
    "import": class_changes.import_list,
    "add": class_changes.add,
    "show": _show,
    "rename": _rename,
    "edit": _edit,
    "join": class_players.join,
    "players": class_players.ask,
    "erase": _erase,
    "export": _export,
    "merge": class_changes.merge,
    "undo": class_changes.take_back,
    "report": _report,
    "papers": _papers,
}
