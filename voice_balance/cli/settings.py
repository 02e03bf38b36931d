"""`voice-balance settings`: show or change the settings that last."""

import argparse
import json

from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.language.language import load_language
from voice_balance.language.texts import explain, texts
from voice_balance.store.settings import NAMES, change_settings, load_settings


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "settings")
    parser.add_argument("name", nargs="?", help=words("help_name"))
    parser.add_argument("value", nargs="?", help=words("help_value"))


def run(options: argparse.Namespace) -> int:
    name = options.name and options.name.replace("-", "_")
    if name and name not in NAMES:
        raise UserError("settings", "unknown", name=name, known=NAMES)
    if options.value is not None:
        if name == "lang" and options.value:
            load_language(options.value)
        change_settings(home(), {name: options.value})
    settings, trouble = load_settings(home())
    if trouble:
        print(explain(trouble, options.lang))
    for key in [name] if name else NAMES:
        about = texts(options.lang, "settings")(f"about_{key}")
        print(f"{key} = {json.dumps(getattr(settings, key), ensure_ascii=False)} ({about})")
    return 0
