"""Where the product keeps its files."""

import os
import sys
from pathlib import Path

import platformdirs

FIREWALL_SCRIPT = "allow-tablets.cmd"


def home() -> Path:
    """The folder of games, settings and logs. It may not exist yet."""
    chosen = os.environ.get("VOICE_BALANCE_HOME") or platformdirs.user_data_dir("VoiceBalance", False)
    return Path(chosen).expanduser().absolute()


def firewall_script() -> Path | None:
    """What an administrator runs to let tablets in. A Windows kit has it, beside its Python."""
    script = Path(sys.prefix) / FIREWALL_SCRIPT
    return script if script.exists() else None
