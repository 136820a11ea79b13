"""Keeps a browser context on one origin, for as long as a language model chooses its steps."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

from playwright.async_api import Error, Page, Route

from verotui.browser.tabs import Tabs
from verotui.model.addresses import origin_of


def is_on(site: str, url: str) -> bool:
    """`site` is an origin."""
    with suppress(ValueError):
        return origin_of(url) == site
    return False


@asynccontextmanager
async def fenced(tabs: Tabs, site: str) -> AsyncIterator[None]:
    async def judge(route: Route) -> None:
        with suppress(Error):
            leaves = route.request.is_navigation_request() and not is_on(site, route.request.url)
            await (route.abort("blockedbyclient") if leaves else route.fallback())

    async with AsyncExitStack() as undo:
        await tabs.context.route("**/*", judge)
        undo.push_async_callback(_unless_closed, partial(tabs.context.unroute, "**/*", judge))
        for page in tabs.all:
            await _fence_redirects(page, site, undo)
        yield


async def _unless_closed(undo: Callable[[], Awaitable[None]]) -> None:
    with suppress(Error):
        await undo()


async def _fence_redirects(page: Page, site: str, undo: AsyncExitStack) -> None:
    """A route sees only the first request of a chain of redirects. Chromium's own protocol sees each."""
    try:
        line = await page.context.new_cdp_session(page)
    except Error:
        return  # Another browser.

    async def judge(paused: dict[str, Any]) -> None:
        request = {"requestId": paused["requestId"]}
        with suppress(Error):
            if is_on(site, paused["request"]["url"]):
                await line.send("Fetch.continueRequest", request)
            else:
                await line.send("Fetch.failRequest", {**request, "errorReason": "BlockedByClient"})

    line.on("Fetch.requestPaused", judge)
    undo.push_async_callback(_unless_closed, line.detach)
    await line.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]})
