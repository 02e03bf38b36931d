"""Putting a kit together."""

import os
import shlex
import shutil
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from voice_balance.errors import UserError
from voice_balance.files import rename
from voice_balance.folders import FIREWALL_SCRIPT
from voice_balance.kit.interpreter import add_python
from voice_balance.kit.manifest import Manifest
from voice_balance.kit.shortcut import TERMINALS
from voice_balance.kit.targets import Target
from voice_balance.kit.wheels import add_wheels
from voice_balance.language.texts import languages, texts
from voice_balance.models.install import install_models

LAUNCHERS = Path(__file__).parent / "launchers"
SCRIPTS_WORDS = ("wait", "cannot_start", "tablets_allowed", "needs_administrator")


def build_kit(
    checkout: Path, target: Target, models: Sequence[Path], kit: Path, on_step: Callable[[str], None]
) -> None:
    """Make the new folder `kit`, whole or not at all. `on_step` gets the key of a sentence."""
    unfinished = kit.with_name(f"{kit.name}.unfinished-{os.getpid()}")
    try:
        unfinished.mkdir(parents=True)
        on_step("adding_models")
        for model in models:
            install_models(model, [model.name], unfinished / "models")
        # Not on the stick itself: its file system has no links, which Python has on Linux and macOS.
        with tempfile.TemporaryDirectory() as scratch:
            program = Path(scratch) / "program"
            on_step("adding_python")
            add_python(target, program)
            on_step("adding_wheels")
            add_wheels(checkout, target, program / target.site_packages)
            on_step("packing")
            pack(program, target, unfinished)
        shutil.copyfile(checkout / "LICENSE", unfinished / "LICENSE.txt")
        rename(unfinished, kit)
    except OSError as error:
        raise UserError("kit", "cannot_write", folder=str(kit), reason=error.strerror or "") from error
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def pack(program: Path, target: Target, kit: Path) -> None:
    """Put the finished program into the kit, with its launcher and a guide in each language."""
    if target.is_windows:
        _write_script("firewall.cmd", program / FIREWALL_SCRIPT)
    manifest = Manifest.write(program)
    if target.is_windows:
        # Unpacked, because an old Windows 10 has no tar and a school may forbid PowerShell.
        shutil.copytree(program, kit / "program")
    else:
        with tarfile.open(kit / "program.tar.gz", "w:gz", compresslevel=4) as archive:
            archive.add(program, ".")
    _write_script("windows.cmd" if target.is_windows else "unix.sh", kit / target.launcher, manifest.mark)
    for lang in languages():
        words = texts(lang, "kit")
        guide = words(
            "guide",
            start=words(f"start_{target.name}"),
            voice=words(f"voice_{target.name}"),
            folder=words("folder_windows" if target.is_windows else "folder_unix"),
        )
        # With a BOM and CRLF for the Notepad of an old Windows.
        (kit / words("guide_file")).write_text(guide, encoding="utf-8-sig", newline="\r\n")


def _write_script(template: str, file: Path, mark: str = "") -> None:
    """No Python runs when a script has something to say, so it says it in every language."""
    script = (LAUNCHERS / template).read_text(encoding="utf-8")
    script = script.replace("@MARK@", mark).replace("@TERMINALS@", shlex.join(TERMINALS))
    for key in SCRIPTS_WORDS:
        sentences = dict.fromkeys(texts(lang, "kit")(key) for lang in languages())
        script = script.replace(f"@{key.upper()}@", " ".join(sentences))
    file.write_text(script, encoding="utf-8", newline="\r\n" if file.suffix == ".cmd" else "\n")
    file.chmod(0o755)
