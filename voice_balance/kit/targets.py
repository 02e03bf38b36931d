"""The kinds of computer that a kit can be made for."""

from dataclasses import dataclass
from types import MappingProxyType

PYTHON = "3.12"


@dataclass(frozen=True)
class Target:
    name: str
    conda_platform: str
    oldest_system: tuple[str, str]  # As conda's virtual package and its version.
    wheel_platform: str
    launcher: str
    conda_extras: tuple[str, ...] = ()

    @property
    def is_windows(self) -> bool:
        return self.name == "windows"

    @property
    def site_packages(self) -> str:
        return "Lib/site-packages" if self.is_windows else f"lib/python{PYTHON}/site-packages"


TARGETS = MappingProxyType(
    {
        target.name: target
        for target in (
            Target("windows", "win-64", ("__win", "10"), "x86_64-pc-windows-msvc", "voice-balance.cmd"),
            Target("macos", "osx-arm64", ("__osx", "13"), "aarch64-apple-darwin", "voice-balance.command"),
            # Only on Linux does sounddevice's wheel come without PortAudio.
            Target(
                "linux",
                "linux-64",
                ("__glibc", "2.28"),
                "x86_64-manylinux_2_28",
                "voice-balance.sh",
                conda_extras=("portaudio",),
            ),
        )
    }
)
