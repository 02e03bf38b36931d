"""Installing with apt, also from Debian's non-free component, without changing the user's sources."""

import re
import subprocess
import tempfile
from pathlib import Path

SOURCES = Path("/etc/apt")
# The word "main" among the components, in either format of a sources file.
MAIN_COMPONENT = re.compile(r"^(\s*(?:deb\s|Components:)[^#\n]*(?<=\s)main)(?=\s|$)", re.MULTILINE)
HAS_NON_FREE = re.compile(r"\snon-free(\s|$)")


def install(packages: list[str], as_root: list[str]) -> None:
    # RHVoice is non-free. It goes last and apart, so that its failure holds nothing else back.
    non_free = [name for name in packages if name.startswith("rhvoice")]
    if free := [name for name in packages if name not in non_free]:
        _update_and_install(free, as_root, [])
    if non_free:
        with tempfile.TemporaryDirectory() as scratch:
            _update_and_install(non_free, as_root, _scratch_sources(Path(scratch)))
            subprocess.run([*as_root, "rm", "-r", Path(scratch) / "lists"])  # Its files belong to root.


def with_non_free(sources: str) -> str:
    """The text of a sources file, with non-free beside main."""
    return "".join(
        line if HAS_NON_FREE.search(line.partition("#")[0]) else MAIN_COMPONENT.sub(r"\1 non-free", line)
        for line in sources.splitlines(keepends=True)
    )


def _scratch_sources(scratch: Path) -> list[str]:
    """Options that show apt a copy of the sources and keep its package lists apart."""
    scratch.chmod(0o755)  # apt downloads as a user of its own.
    parts, lists = scratch / "sources", scratch / "lists"
    parts.mkdir()
    (lists / "partial").mkdir(parents=True)
    for number, file in enumerate([SOURCES / "sources.list", *sorted(SOURCES.glob("sources.list.d/*"))]):
        if file.is_file() and file.suffix in (".list", ".sources"):
            copy = parts / f"{number:03}{file.suffix}"
            copy.touch(0o600)  # A source's address may hold a password.
            copy.write_text(with_non_free(file.read_text("utf-8", "replace")), encoding="utf-8")
    settings = {
        "Dir::Etc::SourceList": "/dev/null",
        "Dir::Etc::SourceParts": parts,
        "Dir::State::Lists": lists,
        "Dir::Cache::pkgcache": "",
        "Dir::Cache::srcpkgcache": "",
    }
    return [f"--option={name}={value}" for name, value in settings.items()]


def _update_and_install(packages: list[str], as_root: list[str], options: list[str]) -> None:
    apt_get = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", *options]
    # --no-remove: PulseAudio must never push out a desktop's own sound server.
    install = ["install", "--no-install-recommends", "--no-remove", "--option=DPkg::Lock::Timeout=300"]
    for arguments in (["update"], [*install, *packages]):
        subprocess.run([*apt_get, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
