"""The secret in the pages' address. Loopback is open to every account on the computer."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from voice_balance.web.requests.web_server import LOOPBACK

FILE_NAME = "pages.key"
SECRET_BYTES = 16


class PageKey:
    """The secret is kept from run to run, so that a bookmark or a page left open finds its game again."""

    def __init__(self, folder: Path) -> None:
        self.secret = _lasting_secret(folder / FILE_NAME)
        self._ticket = ""

    def url(self, port: int) -> str:
        return f"http://{LOOPBACK}:{port}/{self.secret}/"

    def url_for_one_visit(self, port: int) -> str:
        """For a browser's command line, which other accounts can read."""
        self._ticket = secrets.token_hex(SECRET_BYTES)
        return f"http://{LOOPBACK}:{port}/{self._ticket}/"

    def fits(self, offered: str) -> bool:
        return _is_same(offered, self.secret)

    def take_ticket(self, offered: str) -> bool:
        if is_ticket := bool(self._ticket) and _is_same(offered, self._ticket):
            self._ticket = ""
        return is_ticket


def _is_same(offered: str, secret: str) -> bool:
    return offered.isascii() and secrets.compare_digest(offered, secret)


def _lasting_secret(path: Path) -> str:
    with suppress(OSError):
        if re.fullmatch(b"[0-9a-f]{%d}" % (2 * SECRET_BYTES), kept := path.read_bytes()):
            return kept.decode()
    secret = secrets.token_hex(SECRET_BYTES)
    with suppress(OSError):  # It then holds for this run alone.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.touch(0o600)
        path.write_bytes(secret.encode())
    return secret
