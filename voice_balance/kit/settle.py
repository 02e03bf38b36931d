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

# The same for every kit, since a firewall knows a program by its path.
PROGRAM = "program"
# An unfinished copy, the program that was replaced, or one that an early kit named by its id.
LEFTOVER = re.compile(rf"{PROGRAM}\.(\d+|old)|[0-9a-f]{{8}}(\.\d+)?")


def copy_program(source: Path, programs: Path, on_progress: Callable[[int, int], None]) -> Path:
    """Copy a kit's program, whole or not at all, in place of the one in `programs`."""
    try:
        manifest = Manifest.read(source)
    except (OSError, ValueError) as error:
        raise UserError("kit", "cut_short") from error
    program, unfinished = programs / PROGRAM, programs / f"{PROGRAM}.{os.getpid()}"
    try:
        # Not equality: Explorer and Finder add files of their own.
        if _copy_tree(source, unfinished, lambda done: on_progress(done, manifest.size)) < manifest.size:
            raise UserError("kit", "cut_short")
        _replace(program, unfinished)
    except OSError as error:
        raise UserError("kit", "cannot_copy", folder=str(programs)) from error
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    return program


def _replace(program: Path, new: Path) -> None:
    old = program.with_suffix(".old")
    if program.exists():
        shutil.rmtree(old, ignore_errors=True)
        try:
            rename(program, old)
        except PermissionError as error:  # Windows won't move a program that is running.
            raise UserError("kit", "still_running") from error
    try:
        rename(new, program)
    except OSError:
        old.rename(program)
        raise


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
    if program.name != PROGRAM:
        return
    for other in program.parent.iterdir():
        if LEFTOVER.fullmatch(other.name):
            shutil.rmtree(other, ignore_errors=True)


def copy_model(kit: Path, name: str) -> None:
    """Install the model, if the kit has it and the computer doesn't."""
    if not find_named(name) and (kit / "models" / name).is_dir():
        install_models(kit / "models" / name, [name], model_folders()[0])
