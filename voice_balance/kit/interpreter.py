"""Python itself, from conda-forge, whose Windows build brings the C++ runtime that several wheels need."""

import asyncio
import shutil
import tempfile
from pathlib import Path

import rattler
from rattler.networking import Client
from rattler.package_streaming import download_and_extract

from voice_balance.errors import UserError
from voice_balance.kit.targets import PYTHON, Target

# The system's own ALSA is the one that knows its sound cards and its sound server.
UNWANTED_PACKAGES = frozenset({"alsa-lib", "tk", "ld_impl_linux-64"})
UNWANTED_FILES = (
    "include",
    "share",
    "libs",
    "Library",
    "Tools",
    "Scripts",
    "etc",
    "lib/terminfo",
    "lib/python3.1",
    "**/idlelib",
    "**/__pycache__",
    "**/*.a",
    "**/*.pdb",
)


def add_python(target: Target, folder: Path) -> None:
    """Unpack a Python for `target`. No path is written into it, so it runs from any folder."""
    try:
        asyncio.run(_unpack_packages(target, folder))
    except OSError:
        raise
    except Exception as error:  # rattler's errors share no base class.
        raise UserError("kit", "no_python", reason=str(error)) from error
    # Windows always finds a DLL beside python.exe, with no environment to activate.
    for library in list(folder.glob("Library/bin/*.dll")):
        library.replace(folder / library.name)
    for pattern in UNWANTED_FILES:
        for path in list(folder.glob(pattern)):
            _remove(path)


async def _unpack_packages(target: Target, folder: Path) -> None:
    system, version = target.oldest_system
    records = await rattler.solve(
        ["conda-forge"],
        [f"python {PYTHON}.*", *target.conda_extras],
        platforms=[rattler.Subdir(target.conda_platform), "noarch"],
        virtual_packages=[
            rattler.GenericVirtualPackage(
                rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
            )
            for name in (system, *([] if target.is_windows else ["__unix"]))
        ],
    )
    client = Client()
    for record in records:
        name = record.name.normalized
        if record.subdir == "noarch" or name in UNWANTED_PACKAGES:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            package = Path(scratch)
            await download_and_extract(client, record.url, package, record.sha256)
            if (licences := package / "info" / "licenses").is_dir():
                shutil.copytree(licences, folder / "licenses" / f"{name}-{record.version}")
            shutil.rmtree(package / "info")
            shutil.copytree(package, folder, symlinks=True, dirs_exist_ok=True)


def _remove(path: Path) -> None:
    if path.is_symlink() or path.is_file():
        path.unlink()
    elif path.exists():
        shutil.rmtree(path)
