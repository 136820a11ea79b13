"""What every group of commands works with."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from verotui.model.errors import VerotuiError

if TYPE_CHECKING:
    from verotui.console.desk import Desk

Task = Callable[[], Coroutine[Any, Any, None]]

_POLL_SECONDS = 0.02


class ActionGroup:
    """Its method `do_NAME` is the command `:NAME`."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.app, self.screen = desk, desk.app, desk.screen
        self.bench, self.driver, self.keymap = desk.bench, desk.driver, desk.keymap

    async def until_idle(self) -> None:
        while not self.driver.is_idle:
            await asyncio.sleep(_POLL_SECONDS)

    async def reported(self, task: Task) -> None:
        """For work that outlasts its command, whose refusal would otherwise go unseen."""
        try:
            await task()
        except VerotuiError as error:
            words = self.driver.stage.variables.redact(error.with_advice)
            self.desk.message = (words, True)
            self.driver.note(words, "bad")
