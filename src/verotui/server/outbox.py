"""What waits to be sent to one client. Adding never waits, so a client that does not read holds nothing up."""

import asyncio
from collections import deque

MOST_BYTES = 8_000_000
# A client that is this far behind gets no more pictures until it has caught up.
MOST_BYTES_WITH_PICTURES = 1_000_000
ENDED = 1000
TOO_SLOW = 1013


class Outbox:
    def __init__(self) -> None:
        self.code = ENDED
        self.reason = ""
        self.is_closed = asyncio.Event()
        self._waiting: deque[str] = deque()
        self._bytes = 0
        self._has_news = asyncio.Event()

    def put(self, text: str, *, is_picture: bool = False) -> None:
        if self.is_closed.is_set() or (is_picture and self._bytes > MOST_BYTES_WITH_PICTURES):
            return
        if self._bytes > MOST_BYTES:
            self._waiting.clear()
            self.close("The client did not read its events.", TOO_SLOW)
            return
        self._waiting.append(text)
        self._bytes += len(text)
        self._has_news.set()

    def close(self, reason: str, code: int = ENDED) -> None:
        if not self.is_closed.is_set():
            self.code, self.reason = code, reason
            self.is_closed.set()
            self._has_news.set()

    async def take(self) -> str | None:
        """None once it is closed and empty."""
        while not self._waiting:
            if self.is_closed.is_set():
                return None
            self._has_news.clear()
            await self._has_news.wait()
        self._bytes -= len(self._waiting[0])
        return self._waiting.popleft()
