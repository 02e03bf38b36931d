"""The `voice-balance` command: picks the language and the subcommand, and never shows a traceback."""

import io
import logging
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from voice_balance.cli.arguments import Parser, chosen_language, translated
from voice_balance.cli.log import start_log
from voice_balance.cli.system_language import system_language
from voice_balance.cli.terminal import output
from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.language.language import load_language
from voice_balance.language.texts import explain, languages, texts
from voice_balance.language.wording.naming import Naming
from voice_balance.language.wording.narration import refusal_words
from voice_balance.rules.refusal import Refusal
from voice_balance.store import unfinished_erasure
from voice_balance.store.errors import StoreError
from voice_balance.store.settings import load_settings

# Each subcommand's module in this package. Only the chosen one is imported.
SUBCOMMANDS = {
    "play": "play",
    "home": "home",
    "lesson": "lesson",
    "practice": "practice",
    "games": "games",
    "class": "classes",
    "print": "sheets",
    "settings": "settings",
    "doctor": "doctor",
    "devices": "devices",
    "voices": "voices",
    "models": "models",
    "replay": "replay",
    "kit": "kit",
    "engine": "engine",
}
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    _make_output_safe()
    start_log(home())
    chosen, arguments = chosen_language(sys.argv[1:] if argv is None else argv)
    lang = next(
        code for code in (chosen, load_settings(home())[0].lang, system_language()) if code in languages()
    )
    try:
        load_language(chosen or lang)
        return _run(arguments, lang, lang_chosen=bool(chosen))
    except UserError as error:
        words = explain(error, lang)
    except Refusal as refusal:
        words = refusal_words(Naming(load_language(lang)), refusal)
    except (KeyboardInterrupt, BrokenPipeError):
        return INTERRUPTED
    except Exception:
        logging.getLogger(__name__).exception("The command failed")
        words = texts(lang, "cli")("crashed")
    finally:
        output.drain()
    print(words, file=sys.stderr)
    return 1


def _run(arguments: list[str], lang: str, lang_chosen: bool) -> int:
    words = texts(lang, "cli")
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["play", *arguments]
    with translated(lang):
        parser = Parser(prog="voice-balance", description=words("about"), lang=lang)
        parser.add_version()
        subcommands = parser.add_subparsers(title=words("commands"), metavar=words("command"), required=True)
        for name, module_name in SUBCOMMANDS.items():
            about = words(f"about_{name}")
            subparser = subcommands.add_parser(name, help=about, description=about, lang=lang)
            if name == arguments[0]:
                module = import_module(f"voice_balance.cli.{module_name}")
                module.configure(subparser, lang)
                subparser.set_defaults(subcommand=module)
        options = parser.parse_args(arguments)
    options.lang, options.lang_chosen = lang, lang_chosen
    if arguments[0] != "engine" and unfinished_erasure.exists(home()):  # The engine touches no saved data.
        _finish_erasure(lang)
    return int(options.subcommand.run(options))


def _finish_erasure(lang: str) -> None:
    from voice_balance.store import erasure  # Late: it is slow to load.

    with suppress(StoreError):  # The next start tries again, and play must not wait for that.
        for path in erasure.erase(home()):
            print(texts(lang, "classes")("not_cleaned", file=path), file=sys.stderr)


def _make_output_safe() -> None:
    """Pipes on Windows default to a code page without dashes, and with no console there are no streams."""
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
