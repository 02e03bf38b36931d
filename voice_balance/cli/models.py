"""`voice-balance models`: list, fetch and install the speech models."""

import argparse
from collections.abc import Callable
from pathlib import Path

from voice_balance.language.texts import capitalised, texts
from voice_balance.models.contents import SECOND_MODEL, damaged_files
from voice_balance.models.errors import ModelError
from voice_balance.models.install import install_models
from voice_balance.models.library import find_named, model_folders, model_names, model_urls


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "models")
    actions = parser.add_subparsers(dest="action")
    actions.add_parser("list", help=words("help_list"))
    fetch = actions.add_parser("fetch", help=words("help_fetch"))
    fetch.add_argument("codes", nargs="*", metavar=words("code"), help=words("help_languages"))
    install = actions.add_parser("install", help=words("help_install"))
    install.add_argument("sources", nargs="+", type=Path, metavar=words("file"), help=words("help_source"))


def run(options: argparse.Namespace) -> int:
    if options.action == "fetch":
        _fetch(options.codes or list(model_names()), options.lang)
    elif options.action == "install":
        _install(options.sources, options.lang)
    else:
        _list(options.lang)
    return 0


def ensure_model(name: str, lang: str) -> Path:
    """The whole model, downloaded if need be, with progress told in `lang`."""
    if (folder := find_named(name)) and not damaged_files(folder, name):
        return folder
    from voice_balance.models.fetch import fetch_model

    print(texts(lang, "models")("fetching", name=name), flush=True)
    return fetch_model(name, progress_lines(lang))


def progress_lines(lang: str) -> Callable[[int, int], None]:
    """Prints a line for each tenth of a download. A screen reader would repeat a redrawn bar."""
    shown = 0

    def show(done: int, total: int) -> None:
        nonlocal shown
        if total and (tenths := done * 10 // total) > shown:
            shown = tenths
            print(texts(lang, "models")("progress", percent=tenths * 10), flush=True)

    return show


def _list(lang: str) -> None:
    states = [_report(code, lang) for code in model_names()]
    if any(state != "installed" for state in states):
        print(texts(lang, "models")("hint"))


def _fetch(codes: list[str], lang: str) -> None:
    for code in codes:
        if code not in model_names():
            raise ModelError("unknown_language", code=code, codes=list(model_names()))
    for code in codes:
        ensure_model(model_names()[code], lang)
        _report(code, lang)


def _install(sources: list[Path], lang: str) -> None:
    codes = {name: code for code, name in model_names().items()}
    for source in sources:
        for model in install_models(source.expanduser(), list(codes), model_folders()[0]):
            _report(codes[model.name], lang)


def _state(name: str) -> tuple[str, dict[str, object]]:
    """The key of the sentence that describes the model, and its details."""
    folder = find_named(name)
    if folder is None:
        return "absent", {"urls": list(model_urls(name).values())}
    if damaged := damaged_files(folder, name):
        return "broken", {"folder": str(folder), "file": damaged[0]}
    return "installed", {"folder": str(folder)}


def _report(code: str, lang: str) -> str:
    """Prints the model's state, and returns its key."""
    from babel import Locale

    words, name = texts(lang, "models"), model_names()[code]
    language = capitalised(Locale.parse(lang).languages.get(code, code))
    state, details = _state(name)
    print(words(state, purpose=words("second") if name == SECOND_MODEL else language, name=name, **details))
    return state
