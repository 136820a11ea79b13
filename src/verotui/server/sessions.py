"""The live API's sessions, which share one browser, and the limits on how many there are and how long they idle."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from verotui.browser.launch import Launcher
from verotui.server.live import LiveSession
from verotui.settings import Settings

_LOOK_SECONDS = 0.5


class Sessions:
    def __init__(self, settings: Settings, most: int, idle_seconds: float) -> None:
        self.settings, self.most, self.idle_seconds = settings, most, idle_seconds
        self.by_id: dict[str, LiveSession] = {}
        self._launcher = Launcher(settings)
        self._tally: Counter[str] = Counter()
        self._began = time.monotonic()
        self._closing: set[asyncio.Task[None]] = set()

    async def start(self, url: str | None, steps: Sequence[str]) -> LiveSession | None:
        """None if there is no room. Raises `VerotuiError`."""
        session = LiveSession(self.settings, self._launcher, steps, self._tally)
        if len(self.by_id) >= self.most:
            if not (stopped := next((one for one in self.by_id.values() if one.state == "stopped"), None)):
                return None
            self.end(stopped, "The session made room for another.")
        self.by_id[session.id] = session
        try:
            await session.remote.open(url)
        except BaseException:
            self.end(session, "The session did not start.")
            raise
        self._tally["sessions_started"] += 1
        return session

    def end(self, session: LiveSession, reason: str) -> asyncio.Task[None]:
        self.by_id.pop(session.id, None)
        task = asyncio.create_task(session.close(reason))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
        return task

    async def end_idle_ones(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            for session in list(self.by_id.values()):
                if session.state != "starting" and time.monotonic() - session.active_at > self.idle_seconds:
                    self.end(session, f"The session was idle for {self.idle_seconds:g} s.")

    async def close(self) -> None:
        for session in list(self.by_id.values()):
            self.end(session, "The server is ending.")
        await asyncio.gather(*self._closing, return_exceptions=True)
        await self._launcher.close()

    def stats(self) -> dict[str, Any]:
        counts = ("sessions_started", "steps_passed", "steps_failed", "corrections")
        return {
            "active_sessions": sum(one.state != "stopped" for one in self.by_id.values()),
            "max_sessions": self.most,
            **{name: self._tally[name] for name in counts},
            "uptime_seconds": round(time.monotonic() - self._began),
            "environment": self.settings.env,
            "protected": self.settings.protected,
        }
