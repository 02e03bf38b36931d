"""`voice-balance models`: list, fetch and install the speech models."""

import argparse
from collections.abc import Callable
from pathlib import Path

from voice_balance.language.language import load_language
from voice_balance.language.texts import capitalised, languages, texts
from voice_balance.models.contents import damaged_files
from voice_balance.models.errors import ModelError, ModelMissing
from voice_balance.models.install import install_models
from voice_balance.models.library import fetch_model, find_model, model_folders, model_url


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
        _fetch(options.codes or languages(), options.lang)
    elif options.action == "install":
        _install(options.sources, options.lang)
    else:
        _list(options.lang)
    return 0


def ensure_model(code: str, lang: str) -> Path:
    """The whole model of the language `code`, downloaded if need be, with progress told in `lang`."""
    if _state(code)[0] == "installed":
        return find_model(code)
    print(texts(lang, "models")("fetching", name=load_language(code).model), flush=True)
    return fetch_model(code, progress_lines(lang))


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
    states = {code: _state(code) for code in languages()}
    for code, (state, details) in states.items():
        _report(code, lang, state, details)
    if any(state != "installed" for state, _ in states.values()):
        print(texts(lang, "models")("hint"))


def _fetch(codes: list[str], lang: str) -> None:
    for code in codes:
        if code not in languages():
            raise ModelError("unknown_language", code=code, codes=languages())
    for code in codes:
        ensure_model(code, lang)
        _report(code, lang, *_state(code))


def _install(sources: list[Path], lang: str) -> None:
    codes = {load_language(code).model: code for code in languages()}
    for source in sources:
        for model in install_models(source.expanduser(), list(codes), model_folders()[0]):
            _report(codes[model.name], lang, *_state(codes[model.name]))


def _state(code: str) -> tuple[str, dict[str, str]]:
    """The key of the sentence that describes the language's model, and its details."""
    name = load_language(code).model
    try:
        folder = find_model(code)
    except ModelMissing:
        return "absent", {"url": model_url(name)}
    if damaged := damaged_files(folder, name):
        return "broken", {"folder": str(folder), "file": damaged[0]}
    return "installed", {"folder": str(folder)}


def _report(code: str, lang: str, state: str, details: dict[str, str]) -> None:
    from babel import Locale

    language = capitalised(Locale.parse(lang).languages.get(code, code))
    print(texts(lang, "models")(state, language=language, name=load_language(code).model, **details))
