"""The tabs of one browser context, and which of them the steps act on."""

import asyncio
import time
from contextlib import suppress

from playwright.async_api import BrowserContext, Error, Frame, Page

from verotui.browser import page_script
from verotui.browser.dialogs import Dialogs
from verotui.model.errors import ErrorKind, StepFailure

# As long as Vero waits for a tab.
NEW_TAB_SECONDS = 5.0
POLL_SECONDS = 0.02


class Tabs:
    def __init__(self, context: BrowserContext, page: Page) -> None:
        self.context = context
        self.dialogs = Dialogs()
        self._first = self._current = page
        self._trail: list[Page] = []
        self._unvisited: list[Page] = []
        self._warming: set[asyncio.Task[None]] = set()
        page.on("framenavigated", self._on_navigation)
        context.on("page", self._on_page)
        context.on("dialog", self.dialogs.on_dialog)

    @classmethod
    async def of(cls, context: BrowserContext) -> "Tabs":
        await context.add_init_script(page_script.source())
        return cls(context, context.pages[0] if context.pages else await context.new_page())

    def detach(self) -> None:
        """A context reached over CDP outlives its session."""
        for task in self._warming:
            task.cancel()
        self._first.remove_listener("framenavigated", self._on_navigation)
        self.context.remove_listener("page", self._on_page)
        self.context.remove_listener("dialog", self.dialogs.on_dialog)

    @property
    def page(self) -> Page:
        """When the current tab has closed itself, the one from which we came to it."""
        if self._current.is_closed():
            return next((page for page in reversed([*self.all, *self._trail]) if not page.is_closed()), self._current)
        return self._current

    @property
    def all(self) -> list[Page]:
        return [page for page in self.context.pages if not page.is_closed()]

    @property
    def has_closed(self) -> bool:
        return self._current.is_closed()

    @property
    def has_new(self) -> bool:
        self._unvisited = [page for page in self._unvisited if not page.is_closed()]
        return bool(self._unvisited)

    async def wait_for_new(self, seconds: float = NEW_TAB_SECONDS) -> bool:
        deadline = time.monotonic() + seconds
        while not self.has_new and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
        return self.has_new

    async def switch_to_new(self) -> None:
        if not await self.wait_for_new():
            raise StepFailure(ErrorKind.NOT_FOUND, "No new tab opened.", "Check that the step before opens one.")
        await self._switch(self._unvisited[0])

    async def switch_to(self, number: int) -> None:
        deadline = time.monotonic() + NEW_TAB_SECONDS
        while not 1 <= number <= len(self.all):
            if number < 1 or time.monotonic() > deadline:
                message = f"There is no tab {number}: {len(self.all)} open."
                raise StepFailure(ErrorKind.NOT_FOUND, message, "Tabs count from 1, in the order in which they opened.")
            await asyncio.sleep(POLL_SECONDS)
        await self._switch(self.all[number - 1])

    async def open_new(self) -> None:
        await self._switch(await self.context.new_page())

    async def close_current(self) -> None:
        pages, closing = self.all, self.page
        if len(pages) < 2:
            raise StepFailure(ErrorKind.NAVIGATION, "This is the only tab, so it stays open.", "Remove this step.")
        place = pages.index(closing)
        await closing.close()
        pages.remove(closing)
        await self._switch(pages[min(place, len(pages) - 1)])

    async def _switch(self, page: Page) -> None:
        self._trail = [*(seen for seen in self._trail if not seen.is_closed()), self._current][-20:]
        self._current = page
        self._unvisited = [other for other in self._unvisited if other is not page]
        # A popup may close itself as soon as it has loaded.
        with suppress(Error):
            await page.bring_to_front()

    def _on_navigation(self, frame: Frame) -> None:
        if frame.parent_frame is None and frame.url != "about:blank":
            self._warming.add(task := asyncio.create_task(_warm(frame)))
            task.add_done_callback(self._warming.discard)

    def _on_page(self, page: Page) -> None:
        self._unvisited.append(page)


async def _warm(frame: Frame) -> None:
    """Playwright sets up its selectors on their first use in a document, in some 50 ms. Better while that loads."""
    with suppress(Error):
        await frame.locator("xpath=/*/head").get_by_role("button", name="-").count()
