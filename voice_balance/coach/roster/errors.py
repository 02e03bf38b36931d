"""Refusals about classes, and the limits behind some of them."""

from voice_balance.errors import UserError

MEGABYTE = 1_000_000
MAX_LIST_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 500
MAX_PUPILS = 500


class RosterError(UserError):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__("roster", key, **values)
