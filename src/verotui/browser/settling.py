"""Waits for what the last action started, and for nothing else."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Request

from verotui.browser import page_script
from verotui.browser.failures import unless_frozen
from verotui.browser.tabs import Tabs

AWAITED_RESOURCES = frozenset({"document", "xhr", "fetch", "script"})
# A request that is older than this is a long poll or a stream.
REQUEST_SECONDS = 2.5
# Only a request that begins this soon after an action, or after the answer to one of its requests, is its work.
CAUSED_WITHIN_SECONDS = 1.0
LONGEST_CHAIN_SECONDS = 6.0
PAGE_LOAD_SECONDS = 30.0
# Until a site's own script has come, the page may look ready and yet take no input.
SCRIPT_SECONDS = 10.0
POLL_SECONDS = 0.002
# How long a script is waited for before the page is asked whether it is a worker's.
WORKER_SECONDS = 0.1


@dataclass(frozen=True, order=True)
class Patience:
    """In milliseconds: which timers count, how long the DOM must be still, and when to stop waiting."""

    longest_timer: int
    silence: int
    bound: int
    motion: bool = True
    """Whether things that slide or fade count."""
    head_start: int = 0
    """How long they are given to begin."""

    @property
    def for_page(self) -> dict[str, object]:
        return {"longestTimer": self.longest_timer, "silence": self.silence, "motion": self.motion}


# Enough for reading something that can only turn up: requests and navigation, but no animation.
PROMPT = Patience(longest_timer=20, silence=0, bound=700, motion=False)
# What fades or slides in can be seen after two frames, long before it stops.
ARRIVING = replace(PROMPT, head_start=35)
# Enough for a step whose target is beyond doubt.
BRIEF = Patience(longest_timer=20, silence=0, bound=700)
# For what a late change would make wrong: a weak match, a position, an absence.
THOROUGH = Patience(longest_timer=2000, silence=60, bound=2500)


class _Stillness(NamedTuple):
    calm: Patience = PROMPT
    """How quiet the page was found to be, which may be more than was asked."""
    seen: str = ""
    """Its snapshot, if one was taken."""


class Settling:
    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs
        self._requests: dict[Request, float] = {}
        self._acted_at = self._caused_at = time.monotonic()
        self._reached: Patience | None = None
        self._navigations: set[Request] = set()
        self._navigated_at = 0.0
        self._site: list[str] = []
        self._scripts: dict[Request, float] = {}
        """The site's own scripts that are on their way, and when each was asked for."""
        self._workers_asked_at = 0.0
        self.pages_asked_for = 0
        self.scripts_arrived = 0
        """How many of the site's own scripts have come in the first seconds of their pages."""
        self.is_typing_held = False
        """Whether the page has yet to take in what was typed, so that a press now would send the old value."""
        tabs.context.on("request", self._on_request)
        tabs.context.on("requestfinished", self._on_answer)
        tabs.context.on("requestfailed", self._on_answer)

    def detach(self) -> None:
        self._tabs.context.remove_listener("request", self._on_request)
        self._tabs.context.remove_listener("requestfinished", self._on_answer)
        self._tabs.context.remove_listener("requestfailed", self._on_answer)

    def acted(self) -> None:
        self._acted_at = self._caused_at = time.monotonic()
        self._reached = None

    async def await_scripts(self) -> None:
        """Free unless a script that the page asked for as it loaded is still on its way."""
        while any(time.monotonic() < at + SCRIPT_SECONDS and not _is_orphan(one) for one, at in self._scripts.items()):
            await self._pause()
            if not self._scripts:
                self.acted()  # It has yet to run, and may ask for another.
                await self.settle()
        self._scripts.clear()

    def has_reached(self, patience: Patience) -> bool:
        return self._reached is not None and self._reached >= patience and not self._pending()

    def beyond(self, patience: Patience) -> Patience:
        """The next degree that could show something new."""
        return next((one for one in (ARRIVING, BRIEF) if one > patience and not self.has_reached(one)), THOROUGH)

    async def settle(self, patience: Patience = BRIEF, look: dict[str, object] | None = None) -> str:
        """Free when nothing has been done since the last time. A restless page is still a page.

        With `look`, the options of a snapshot, it may return one of the quiet page, which saves a call.
        """
        if self.has_reached(patience):
            return ""
        return await self._tabs.dialogs.unless_opened(self._settle(patience, look), PAGE_LOAD_SECONDS)

    async def _settle(self, patience: Patience, look: dict[str, object] | None) -> str:
        stillness = None
        if patience.head_start:
            await asyncio.sleep(patience.head_start / 1000)
        deadline = time.monotonic() + patience.bound / 1000
        with suppress(TimeoutError):
            async with asyncio.timeout(PAGE_LOAD_SECONDS):
                while not (stillness := await self._ask(patience, deadline, look)):
                    await asyncio.sleep(POLL_SECONDS)
        calm, seen = stillness or _Stillness()
        self._reached = max(patience, calm)
        return seen

    async def _ask(self, patience: Patience, deadline: float, look: dict[str, object] | None) -> _Stillness | None:
        """None while the page is still at work."""
        page = self._tabs.page
        if page.is_closed():
            return _Stillness()
        while self._pending():
            await self._pause()
        bound = max(100, (deadline - time.monotonic()) * 1000)
        options = {**patience.for_page, "bound": bound, "further": [BRIEF.for_page, THOROUGH.for_page]}
        options["look"] = None if self._navigations else look
        try:
            # The page cannot answer while the next one is on its way.
            async with unless_frozen(PAGE_LOAD_SECONDS if self._navigations else bound / 1000):
                answer = await _asked_until_answered(page, options, bound / 1000 + REQUEST_SECONDS)
            state, _, seen = answer.partition("\n")
            leaving, opening, ready, reached, typing = state.split(",")
        except Error as error:
            # Any other error, such as a crashed tab, is for the step itself to report.
            return None if "context was destroyed" in error.message or page.is_closed() else _Stillness()
        self.is_typing_held = typing == "true"
        calm = (PROMPT, BRIEF, THOROUGH if ready == "complete" else BRIEF)[int(reached)]
        if opening == "true":
            await self._tabs.wait_for_new(REQUEST_SECONDS)
        if ready != "complete":
            with suppress(Error):
                await page.wait_for_load_state("domcontentloaded", timeout=REQUEST_SECONDS * 1000)
                # Scripts often attach their handlers on load, but a slow image is not worth a long wait.
                await page.wait_for_load_state("load", timeout=REQUEST_SECONDS * 1000 if self._reached is None else 1)
        # A document that never ends is waited for once, and not again at each degree of patience.
        if leaving == "true" or (ready == "loading" and self._reached is None) or self._pending():
            return None
        return _Stillness(calm, seen if page is self._tabs.page else "")

    async def _pause(self) -> None:
        """One turn of waiting for requests. Those for a shared worker's script are given up, as they never end."""
        await asyncio.sleep(POLL_SECONDS)
        now = time.monotonic()
        is_slow = any(now > asked_at + WORKER_SECONDS for asked_at in self._scripts.values())
        if is_slow and not self._navigations and now > self._workers_asked_at + WORKER_SECONDS:
            with suppress(Error, TimeoutError):
                asked = page_script.call(self._tabs.page.main_frame, "scriptsOfWorkers")
                urls = await asyncio.wait_for(asked, REQUEST_SECONDS)
                for request in [one for one in self._scripts if one.url in urls]:
                    del self._scripts[request]
                    self._requests.pop(request, None)
            self._workers_asked_at = time.monotonic()

    def _pending(self) -> bool:
        now = time.monotonic()
        self._requests = {one: limit for one, limit in self._requests.items() if now < limit and not _is_orphan(one)}
        return bool(self._requests)

    def _on_request(self, request: Request) -> None:
        now = time.monotonic()
        if request.is_navigation_request():
            self._navigations.add(request)
            self._navigated_at = now
            if _is_of_top_frame(request):
                self._site, self.pages_asked_for = _site_of(request.url), self.pages_asked_for + 1
        is_early = request.resource_type == "script" and now - self._navigated_at < LONGEST_CHAIN_SECONDS
        if is_early and _site_of(request.url) in (self._site, _site_of(self._tabs.page.url)):
            self._scripts[request] = now
        if request.resource_type not in AWAITED_RESOURCES or now - self._acted_at > LONGEST_CHAIN_SECONDS:
            return
        if now - self._caused_at < CAUSED_WITHIN_SECONDS or request.is_navigation_request():
            self._requests[request] = now + REQUEST_SECONDS

    def _on_answer(self, request: Request) -> None:
        if request in self._navigations:
            self._navigated_at = time.monotonic()
        if self._scripts.pop(request, None) is not None:
            self.scripts_arrived += 1
        self._navigations.discard(request)
        # Only the first second's answers pass the cause on: a page that polls would otherwise never be still.
        if self._requests.pop(request, None) and time.monotonic() - self._acted_at < REQUEST_SECONDS:
            self._caused_at = time.monotonic() - CAUSED_WITHIN_SECONDS + 0.1


def _site_of(url: str) -> list[str]:
    """`static.shop.example` is the same site as `www.shop.example`."""
    return (urlsplit(url).hostname or "").split(".")[-2:]


def _is_of_top_frame(request: Request) -> bool:
    try:
        return request.frame.parent_frame is None
    except Error:  # The first request of a new tab has no frame yet.
        return False


def _is_orphan(request: Request) -> bool:
    """A popup that closes itself leaves its requests unanswered."""
    try:
        return request.frame.is_detached() or request.frame.page.is_closed()
    except Error:  # The first request of a new tab has no frame yet.
        return False


async def _asked_until_answered(page: Page, options: dict[str, object], seconds: float) -> str:
    """A question put to a document just as it is replaced may never be answered."""
    while True:
        with suppress(TimeoutError):
            return str(await asyncio.wait_for(page_script.call(page.main_frame, "settle", options), seconds))
        options["look"] = None  # That may be what took so long.
