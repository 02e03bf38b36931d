"""Wakes the open pages when there is something new to show."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress


class Changes:
    """Nothing is queued: a page that falls behind skips to the present, and so never delays the game."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._next = asyncio.Event()
        self.closed = False

    def announce(self) -> None:
        """Safe from any thread, and returns at once."""
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._wake)

    def close(self) -> None:
        self.closed = True
        self._wake()

    async def follow(self) -> AsyncIterator[None]:
        """Yields at once, and then whenever anything has changed since it last did."""
        while not self.closed:
            change = self._next
            yield
            await change.wait()

    def _wake(self) -> None:
        self._next.set()
        self._next = asyncio.Event()
