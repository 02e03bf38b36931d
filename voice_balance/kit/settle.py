"""Moving from the stick to the computer, with no administrator's rights."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from voice_balance.errors import UserError
from voice_balance.files import rename
from voice_balance.kit.manifest import Manifest, counted_size
from voice_balance.models.install import install_models
from voice_balance.models.library import find_named, model_folders

PROGRAM_FOLDER = re.compile(r"[0-9a-f]{8}(\.\d+)?")


def copy_program(source: Path, programs: Path, on_progress: Callable[[int, int], None]) -> Path:
    """Copy a kit's program, whole or not at all, into a folder of its own in `programs`."""
    try:
        manifest = Manifest.read(source)
    except (OSError, ValueError) as error:
        raise UserError("kit", "cut_short") from error
    program = programs / manifest.id
    unfinished = programs / f"{manifest.id}.{os.getpid()}"
    try:
        # Not equality: Explorer and Finder add files of their own.
        if _copy_tree(source, unfinished, lambda done: on_progress(done, manifest.size)) < manifest.size:
            raise UserError("kit", "cut_short")
        shutil.rmtree(program, ignore_errors=True)  # A copy that has lost its python.exe.
        rename(unfinished, program)
    except OSError as error:
        raise UserError("kit", "cannot_copy", folder=str(programs)) from error
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    return program


def _copy_tree(source: Path, target: Path, on_copied: Callable[[int], None]) -> int:
    done = 0

    def copy(file: str, destination: str) -> None:
        nonlocal done
        done += counted_size(Path(shutil.copyfile(file, destination)))
        on_copied(done)

    shutil.copytree(source, target, copy_function=copy)
    return done


def remove_other_programs(program: Path) -> None:
    """Remove what earlier kits installed beside `program`. Games and models lie elsewhere."""
    if not PROGRAM_FOLDER.fullmatch(program.name):
        return
    for other in program.parent.iterdir():
        if other != program and PROGRAM_FOLDER.fullmatch(other.name):
            shutil.rmtree(other, ignore_errors=True)


def copy_model(kit: Path, name: str) -> None:
    """Install the model, if the kit has it and the computer doesn't."""
    if not find_named(name) and (kit / "models" / name).is_dir():
        install_models(kit / "models" / name, [name], model_folders()[0])
