"""Holds a step while the tester gives the value of a `{{NAME}}` that has none."""

import asyncio
from collections.abc import Callable, Collection

from verotui.session.script import Script
from verotui.variables import Variables


class Asking:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.name: str | None = None
        """The variable that is being asked for."""
        self._changed = changed
        self._answer: asyncio.Future[bool] | None = None

    def answer(self, *, given: bool) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(given)
        self.name = None

    async def supply(self, names: Collection[str], script: Script, variables: Variables) -> None:
        """From the first row of the script's data file, or else from the tester."""
        if script.data and names:
            from verotui.project.data import read_rows

            script.row |= read_rows(script.data, [*script.row, *names])[0].variables(names)
        variables.row = script.row
        for name in (name for name in names if variables.get(name) is None):
            self.name, self._answer = name, asyncio.get_running_loop().create_future()
            self._changed()
            try:
                if not await self._answer:
                    return
            finally:
                self.name = None
