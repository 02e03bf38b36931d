"""`voice-balance kit`: make the offline kit for a USB stick."""

import argparse
import importlib.util
from pathlib import Path

from voice_balance.cli.models import ensure_model
from voice_balance.errors import UserError
from voice_balance.kit.targets import TARGETS
from voice_balance.language.texts import languages, texts
from voice_balance.models.library import checkout


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "kit")
    parser.add_argument("system", choices=list(TARGETS), help=words("help_system"))
    parser.add_argument("--output", type=Path, metavar=words("folder"), help=words("help_output"))


def run(options: argparse.Namespace) -> int:
    words, target = texts(options.lang, "kit"), TARGETS[options.system]
    kit = (options.output or Path()).absolute() / f"voice-balance-kit-{target.name}"
    source = checkout()
    if source is None or not all(map(importlib.util.find_spec, ("rattler", "uv"))):
        raise UserError("kit", "no_tools", system=target.name)
    if kit.exists():
        raise UserError("kit", "exists", folder=str(kit))
    from voice_balance.kit.build import build_kit

    models = [ensure_model(code, options.lang) for code in languages()]
    build_kit(source, target, models, kit, lambda step: print(words(step), flush=True))
    print(words("ready", folder=str(kit), launcher=target.launcher))
    return 0
