"""`voice-balance kit`: make the offline kit for a USB stick."""

import argparse
import importlib.util
from collections.abc import Iterator
from pathlib import Path

from voice_balance.cli.models import ensure_model
from voice_balance.errors import UserError
from voice_balance.kit.targets import TARGETS
from voice_balance.language.texts import explain, texts
from voice_balance.models.contents import SECOND_MODEL
from voice_balance.models.library import checkout, model_names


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

    build_kit(source, target, list(_models(options.lang)), kit, lambda step: print(words(step), flush=True))
    print(words("ready", folder=str(kit), launcher=target.launcher))
    return 0


def _models(lang: str) -> Iterator[Path]:
    for name in model_names().values():
        try:
            yield ensure_model(name, lang)
        except UserError as error:
            if name != SECOND_MODEL:
                raise
            print(explain(error, lang), texts(lang, "kit")("without_second"), sep="\n", flush=True)
