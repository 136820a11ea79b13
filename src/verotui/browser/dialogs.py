"""Alerts, confirms, prompts and the question before leaving. While one is open, the page answers nothing else."""

import asyncio
from collections import deque
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from playwright.async_api import Dialog, Error

from verotui.browser.failures import unless_frozen

T = TypeVar("T")

# A page with no dialog answers well within this.
PROBE_SECONDS = 0.15


class DialogOpened(Exception):
    """The call cannot finish until the dialog is answered."""


class Dialogs:
    """English steps hold a dialog for a later step to answer. Vero answers it beforehand, or it is dismissed.

    The question before leaving a page is accepted unless it is answered.
    """

    def __init__(self) -> None:
        self.holding = False
        self.held: Dialog | None = None
        self.latest_message: str | None = None
        self._answers: deque[tuple[bool, str | None]] = deque()
        self._has_acted = False
        self._is_own_navigation = False
        self._opened = asyncio.Event()

    async def on_dialog(self, dialog: Dialog) -> None:
        asks_to_leave = dialog.type == "beforeunload"
        if asks_to_leave and self._is_own_navigation:
            await self._send(dialog, True, None)
            return
        self.latest_message = dialog.message
        if self._answers:
            await self._send(dialog, *self._answers.popleft())
        elif self.holding:
            self.held = dialog
            self._opened.set()
        else:
            await self._send(dialog, asks_to_leave, None)

    def action_begins(self) -> None:
        """An earlier action's dialog says nothing about this one."""
        self.latest_message, self._has_acted = None, True

    @contextmanager
    def leaving(self) -> Iterator[None]:
        """To open an address or to reload is to have decided to leave."""
        self._is_own_navigation = True
        try:
            yield
        finally:
            self._is_own_navigation = False

    async def let_leave(self) -> None:
        """For when no step is left to answer."""
        if self.held and self.held.type == "beforeunload":
            await self.answer(True, None)

    @property
    def is_overdue(self) -> bool:
        """Whether an answer still waits, although an action has come after it."""
        return bool(self._answers) and self._has_acted

    def drop_answers(self) -> None:
        self._answers.clear()

    async def answer(self, accept: bool, text: str | None) -> None:
        """Answers the held dialog, or else the next one."""
        dialog = self.held
        if dialog is None:
            self._answers.append((accept, text))
            self._has_acted = False
            return
        self._forget()
        await self._send(dialog, accept, text)

    async def open_one(self) -> Dialog | None:
        """The held dialog, unless someone at the browser has answered it."""
        dialog = self.held
        if dialog and dialog.page:
            with suppress(TimeoutError):
                with suppress(Error):
                    await asyncio.wait_for(dialog.page.evaluate("0"), PROBE_SECONDS)
                if self.held is dialog:
                    self._forget()
        return self.held

    async def unless_opened(self, work: Coroutine[Any, Any, T], seconds: float = 0) -> T:
        """Awaits `work`, which may take `seconds`. Raises `DialogOpened` rather than hang behind a held dialog."""
        async with unless_frozen(seconds):
            return await (self._until_opened(work) if self.holding else work)

    async def _until_opened(self, work: Coroutine[Any, Any, T]) -> T:
        task = asyncio.ensure_future(work)
        opened = asyncio.ensure_future(self._opened.wait())
        try:
            await asyncio.wait((task, opened), return_when=asyncio.FIRST_COMPLETED)
            if task.done():
                return task.result()
            raise DialogOpened
        finally:
            opened.cancel()
            task.cancel()

    def _forget(self) -> None:
        self.held = None
        self._opened.clear()

    @staticmethod
    async def _send(dialog: Dialog, accept: bool, text: str | None) -> None:
        # Its tab may have closed meanwhile.
        with suppress(Error):
            await (dialog.accept(dialog.default_value if text is None else text) if accept else dialog.dismiss())
