"""Where the product keeps its files."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of games, settings and logs. It may not exist yet."""
    chosen = os.environ.get("VOICE_BALANCE_HOME") or platformdirs.user_data_dir("VoiceBalance", False)
    return Path(chosen).expanduser().absolute()
