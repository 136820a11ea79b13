"""Sessions that nobody watches, as in a run or in generating: they share one browser and the workspace's memory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from verotui.browser.launch import Launcher
from verotui.memory.store import FILE_NAME, Memory
from verotui.session.remembering import Learner, RememberingGuide
from verotui.session.session import Session
from verotui.settings import Settings
from verotui.variables import Variables


class Unattended:
    def __init__(self, settings: Settings, launcher: Launcher | None = None) -> None:
        """A `launcher` that is given stays open afterwards."""
        self._settings = settings
        self._launcher, self._owns_launcher = launcher or Launcher(settings), launcher is None
        # Without learning, earlier corrections still hold.
        has_memory = settings.learn or (settings.workspace / FILE_NAME).exists()
        self._memory = Memory(settings.workspace, settings) if has_memory else None

    @asynccontextmanager
    async def session(self, variables: Variables, video: Path | None = None) -> AsyncIterator[Session]:
        """In a fresh browser context. It teaches nothing if an exception ends it."""
        guide = RememberingGuide(self._memory) if self._memory else None
        settings = replace(self._settings, video=video) if video else self._settings
        async with Session(settings, variables=variables, launcher=self._launcher, guide=guide) as session:
            learner = Learner(session, guide, "run") if guide else None
            yield session
            if learner:
                learner.conclude()

    async def close(self) -> list[str]:
        """Returns what went wrong with the memory, and has not been told yet."""
        try:
            if self._owns_launcher:
                await self._launcher.close()
        finally:
            if self._memory:
                self._memory.close()
        return self._memory.take_problems() if self._memory else []
