"""Keeps what went wrong in the browser during the last few steps, in case one of them fails."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import ConsoleMessage, Error, Request, Response, WebError
from publicsuffixlist import PublicSuffixList

from verotui.browser.settling import AWAITED_RESOURCES
from verotui.browser.tabs import Tabs
from verotui.model.addresses import bare
from verotui.model.evidence import Exchange

MOST_KEPT = 20
# What went wrong longer ago than this has let too much pass to be the cause.
STEPS_REMEMBERED = 5
LOOK_SECONDS = 2
OVERDUE_SECONDS = 0.5


@cache
def _inquest() -> str:
    return files(__package__).joinpath("inquest.js").read_text(encoding="utf-8")


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()


def is_same_site(url: str, other: str) -> bool:
    """`api.shop.co.uk` belongs with `shop.co.uk`, and `ads.co.uk` does not."""
    hosts = {urlsplit(one).hostname or "" for one in (url, other)}
    if len(hosts) == 1 or any(host[-1:].isdigit() for host in hosts):
        return len(hosts) == 1
    return len({_suffixes().privatesuffix(host) or host for host in hosts}) == 1


class Witness:
    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs
        self._step = self._navigated_in = self._page_began = 0
        self._address = ""
        self.asked_for = ""
        """The address that the page's navigation began with, before any redirect."""
        self._console: deque[tuple[int, str]] = deque(maxlen=MOST_KEPT)
        self._scripts: deque[tuple[int, str]] = deque(maxlen=MOST_KEPT)
        self._failed: deque[tuple[int, Exchange]] = deque(maxlen=MOST_KEPT)
        self._open: dict[Request, tuple[int, float]] = {}
        self._listeners: dict[Any, Any] = {
            "console": self._on_console,
            "weberror": self._on_script_error,
            "request": self._on_request,
            "response": self._on_response,
            "requestfailed": self._on_failure,
        }
        for event, listener in self._listeners.items():
            tabs.context.on(event, listener)

    def detach(self) -> None:
        for event, listener in self._listeners.items():
            self._tabs.context.remove_listener(event, listener)

    def step_began(self) -> None:
        self._step += 1

    @property
    def console_errors(self) -> list[str]:
        return [text for step, text in self._console if self._is_recent(step)]

    @property
    def script_errors(self) -> list[str]:
        return [text for step, text in self._scripts if self._is_recent(step)]

    @property
    def failed_requests(self) -> list[Exchange]:
        page = bare(self._address)
        of_page = [(step, one) for step, one in self._failed if step >= self._page_began]
        return [one for step, one in of_page if self._is_recent(step) or one.url == page]

    @property
    def pending_requests(self) -> list[Exchange]:
        due = time.monotonic() - OVERDUE_SECONDS
        waiting = [request for request, (step, began) in self._open.items() if began < due and self._is_recent(step)]
        return [self._exchange(request) for request in waiting[:MOST_KEPT]]

    async def look(self) -> dict[str, Any]:
        """See `inquest.js`. Empty if the page does not answer."""
        if self._tabs.dialogs.held is None:
            with suppress(Error, TimeoutError, ValueError, TypeError):
                return dict(json.loads(await asyncio.wait_for(self._tabs.page.evaluate(_inquest()), LOOK_SECONDS)))
        return {}

    async def announcements(self) -> list[str]:
        """What the alerts and status messages in sight say, alerts first."""
        said: list[str] = []
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(LOOK_SECONDS):
                for role in ("alert", "status"):
                    said += await self._tabs.page.locator(f"[role={role}]:visible").all_inner_texts()
        return [text for text in said if text.strip()]

    def _is_recent(self, step: int) -> bool:
        return step >= self._page_began and self._step - step < STEPS_REMEMBERED

    def _exchange(self, request: Request, status: int = 0, failure: str = "") -> Exchange:
        is_own = is_same_site(request.url, self._address or self._tabs.page.url)
        return Exchange(request.method, bare(request.url), request.resource_type, is_own, status, failure)

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self._console.append((self._step, message.text))

    def _on_script_error(self, event: WebError) -> None:
        self._scripts.append((self._step, ": ".join(filter(None, [event.error.name, event.error.message]))))

    def _on_request(self, request: Request) -> None:
        if request.is_navigation_request() and self._is_of_page(request):
            # A second navigation within one step is a script's redirect.
            if not request.redirected_from and self._navigated_in != self._step:
                self.asked_for = bare(request.url)
                self._page_began = self._step
                self._open.clear()
            self._address, self._navigated_in = request.url, self._step
        if request.resource_type in AWAITED_RESOURCES:
            self._open[request] = (self._step, time.monotonic())

    def _is_of_page(self, request: Request) -> bool:
        try:
            return request.frame.parent_frame is None
        except Error:  # The first request of a new tab has no frame yet.
            return True

    def _on_response(self, response: Response) -> None:
        self._open.pop(response.request, None)
        if response.status >= 400:
            self._failed.append((self._step, self._exchange(response.request, response.status)))

    def _on_failure(self, request: Request) -> None:
        self._open.pop(request, None)
        if "ABORT" not in (failure := request.failure or "failed"):
            self._failed.append((self._step, self._exchange(request, failure=failure)))
