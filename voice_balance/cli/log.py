"""A bounded log of failures, with no names or speech in it."""

import logging
import threading
import traceback
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

FILE_NAME = "errors.log"
MAX_BYTES = 256 * 1024


class _Private(logging.Formatter):
    """Says where and what failed. Values, messages and folders are left out: any of them may hold a name."""

    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.startswith("voice_balance")
        lines = [
            f"{self.formatTime(record)} {record.levelname} {record.name}: {record.msg if is_ours else ''}"
        ]
        error = record.exc_info[1] if record.exc_info else None
        if error:
            frames = traceback.extract_tb(error.__traceback__)
            lines += [f"  {'/'.join(Path(at.filename).parts[-2:])}:{at.lineno} {at.name}" for at in frames]
            lines.append(f"  {type(error).__module__}.{type(error).__qualname__}")
        return "\n".join(lines)


class _QuietFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk must not put a traceback on the console."""


def start_log(folder: Path) -> None:
    handler = _QuietFile(folder / FILE_NAME, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(_Private())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    threading.excepthook = lambda failure: logging.getLogger(__name__).error(
        "A thread failed", exc_info=failure.exc_value
    )
