"""The actions and flags of `voice-balance class`."""

import argparse
from pathlib import Path

from voice_balance.cli import class_changes, class_players, class_tables
from voice_balance.language.texts import Texts, texts


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "classes")
    parser.set_defaults(action="list")
    actions = parser.add_subparsers(dest="action")

    def action(name: str, of_class: bool = True, about: Texts = words) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=about(f"help_{name}"), description=about(f"help_{name}"))
        if of_class:
            added.add_argument("class_name", metavar=words("CLASS"), help=words("help_class"))
        return added

    action("list", of_class=False)
    _import_flags(action("import", of_class=False), words)
    action("add").add_argument("names", nargs="+", metavar=words("NAME"), help=words("help_names"))
    action("show").add_argument("--json", action="store_true", help=words("help_json"))
    action("rename").add_argument("new_name", metavar=words("NAME"), help=words("help_new_name"))
    _edit_flags(action("edit"), words)
    class_players.add_join_flags(action("join"), words)
    class_players.add_players_flags(action("players"), words)
    _erase_flags(action("erase"), words)
    for name, at_tables in class_tables.ACTIONS.items():
        at_tables.add_flags(action(name, about=texts(lang, "seats")), lang)
    action("export").add_argument("file", type=Path, nargs="?", metavar=words("FILE"), help=words("help_to"))
    merge = action("merge", of_class=False)
    merge.add_argument("files", type=Path, nargs="+", metavar=words("FILE"), help=words("help_files"))
    class_changes.add_flags(merge, lang, erases=True)
    action("undo", of_class=False, about=texts(lang, "exchange"))
    _report_flags(action("report"), words)
    papers = texts(lang, "papers")
    action("papers", about=papers).add_argument(
        "file", type=Path, nargs="?", metavar=words("FILE"), help=papers("help_to")
    )


def _import_flags(parser: argparse.ArgumentParser, words: Texts) -> None:
    parser.add_argument("file", type=Path, metavar=words("FILE"), help=words("help_list_file"))
    parser.add_argument("--name", metavar=words("CLASS"), help=words("help_import_name"))
    class_changes.add_flags(parser, words.lang)


def _edit_flags(parser: argparse.ArgumentParser, words: Texts) -> None:
    parser.add_argument("pupil", metavar=words("PUPIL"), help=words("help_pupil"))
    for field in ("name", "spoken"):
        parser.add_argument(f"--{field}", metavar=words("NAME"), help=words(f"field_{field}"))
    for field in ("rate", "patience", "verbosity", "scheme", "size"):
        parser.add_argument(f"--{field}", metavar="X", help=words(f"help_{field}"))


def _erase_flags(parser: argparse.ArgumentParser, words: Texts) -> None:
    parser.add_argument("pupil", nargs="?", metavar=words("PUPIL"), help=words("help_erased_pupil"))
    parser.add_argument("--yes", action="store_true", help=words("help_yes"))


def _report_flags(parser: argparse.ArgumentParser, words: Texts) -> None:
    parser.add_argument("--pupil", metavar=words("PUPIL"), help=words("help_pupil"))
    parser.add_argument("--from", dest="first", metavar=words("DATE"), help=words("help_first"))
    parser.add_argument("--to", dest="last", metavar=words("DATE"), help=words("help_last"))
    parser.add_argument("--out", type=Path, metavar=words("FILE"), help=words("help_out"))
