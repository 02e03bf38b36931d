"""What a kit's launcher and its shortcut run: settle on the computer, then open the home page."""

import argparse
import compileall
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

from voice_balance.cli import main as command_line
from voice_balance.cli.leaving import leave
from voice_balance.cli.models import progress_lines
from voice_balance.cli.system_language import system_language
from voice_balance.errors import UserError
from voice_balance.kit.settle import copy_model, copy_program, remove_other_programs
from voice_balance.kit.shortcut import shortcut_path, write_shortcut
from voice_balance.language.texts import explain, languages, texts
from voice_balance.models.library import model_names

OFFERED = "shortcut-offered"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--kit", type=lambda text: Path(text).resolve())
    options, arguments = parser.parse_known_args(argv)
    lang = system_language()
    _shut_out_other_pythons()
    program = Path(sys.prefix).resolve()
    # A double click gives a console and no arguments.
    attended = not arguments and sys.stdin.isatty()
    if options.kit and program.is_relative_to(options.kit / "program"):
        if copy := _leave_the_stick(program, lang):
            signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the copy to answer.
            return subprocess.call([copy / "python.exe", "-I", "-m", "voice_balance.cli.kit_start", *argv])
        _copy_models(options.kit, lang)
    elif options.kit:
        _copy_models(options.kit, lang)
        # A kit is made by another Python, so it can't come compiled.
        compileall.compile_dir(Path(__file__).parents[1], quiet=2)
        # A desktop with no terminal has nowhere to ask, and the stick must not be needed again.
        is_windowless = not (arguments or attended) and bool({"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ))
        settle_shortcut(program, lang, attended, unasked=is_windowless)
        remove_other_programs(program)
    code = command_line.main(arguments or ["home"])
    if code and attended:
        _ask("press_enter", lang)  # Or the window would close on the explanation.
    return code


def settle_shortcut(program: Path, lang: str, attended: bool, unasked: bool = False) -> None:
    """Offer a shortcut once. One that an earlier kit made is turned to this program."""
    if (program / OFFERED).exists():
        return
    try:
        shortcut = shortcut_path()
        unasked = unasked or shortcut.exists()
        if not (attended or unasked):
            return
        if unasked or _agrees(_ask("offer_shortcut", lang)):
            write_shortcut(shortcut, Path(sys.executable))
            _tell("shortcut_made", lang)
        (program / OFFERED).touch()
    except OSError:
        _tell("no_shortcut", lang)


def _leave_the_stick(program: Path, lang: str) -> Path | None:
    """Only Windows runs from the stick, and can go on doing so if the copy fails."""
    _tell("wait", lang)
    programs = Path(os.environ["LOCALAPPDATA"]) / "Programs" / "VoiceBalance"
    try:
        with redirect_stdout(sys.stderr):
            return copy_program(program, programs, progress_lines(lang))
    except UserError as error:
        print(explain(error, lang), file=sys.stderr)
        return None


def _copy_models(kit: Path, lang: str) -> None:
    for name in model_names().values():
        try:
            copy_model(kit, name)
        except UserError as error:
            print(explain(error, lang), file=sys.stderr)


def _shut_out_other_pythons() -> None:
    """What -I does for this process, for the processes that the product starts."""
    for name in ("PYTHONHOME", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    os.environ["PYTHONNOUSERSITE"] = "1"


def _agrees(answer: str | None) -> bool:
    refusals = {word for lang in languages() for word in texts(lang, "kit")("refusals").split()}
    return answer is not None and answer.strip(" .!«»\"'").lower() not in refusals


def _tell(key: str, lang: str) -> None:
    print(texts(lang, "kit")(key), file=sys.stderr, flush=True)


def _ask(key: str, lang: str) -> str | None:
    _tell(key, lang)
    try:
        return input()
    except EOFError:
        return None


if __name__ == "__main__":
    try:
        sys.exit(leave(main(sys.argv[1:])))
    except KeyboardInterrupt:
        sys.exit(130)
