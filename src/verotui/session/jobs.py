"""One task that does one job at a time, so that two things never touch the browser at once."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

Work = Callable[[], Coroutine[Any, Any, None]]


class Job(NamedTuple):
    activity: str
    work: Work


class Jobs:
    def __init__(self, otherwise: Callable[[], Job | None], changed: Callable[[], None]) -> None:
        """`otherwise` gives what to do when no chore is waiting."""
        self.chores: deque[Job] = deque()
        self.activity = "starting"
        """What is going on, in a word or two; empty when idle."""
        self.current: asyncio.Task[None] | None = None
        self._otherwise, self._changed = otherwise, changed
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        return not self.activity and not self._wake.is_set()

    def start(self, attempt: Callable[[Job], Coroutine[Any, Any, None]]) -> None:
        """`attempt` does a job, and deals with its failure."""
        self._task = asyncio.create_task(self._work(attempt))
        self.wake()

    def add(self, activity: str, work: Work) -> None:
        self.chores.append(Job(activity, work))
        self.wake()

    def wake(self) -> None:
        self._wake.set()
        self._changed()

    async def close(self, *others: asyncio.Task[None] | None) -> None:
        tasks = [task for task in (self._task, self.current, *others) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, attempt: Callable[[Job], Coroutine[Any, Any, None]]) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            while job := self.chores.popleft() if self.chores else self._otherwise():
                self.activity, self.current = job.activity, asyncio.create_task(attempt(job))
                self._changed()
                await asyncio.wait([self.current])
            self.current, self.activity = None, ""
            self._changed()
