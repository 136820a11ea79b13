"""Puts a check to the evaluator in the page, and gives it what it asks for. It decides nothing itself."""

import asyncio
import itertools
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from playwright.async_api import Error, Frame, Locator, Page

from verotui.browser import page_script
from verotui.browser.tabs import Tabs
from verotui.checks.verdicts import Verdict

POLL_SECONDS = 0.05
# A frame that answers nothing for this long is taken not to have loaded.
FRAME_SECONDS = 25.0
# The evaluator may wait for the page's timers, and then read a long list.
LONGEST_SECONDS = 30.0
_RUNS = itertools.count(time.time_ns() // 1000)


class Known(NamedTuple):
    """An element that a snapshot has just shown, which is quicker to reach than by its selector."""

    frame: Frame
    ref: int


Subject = Locator | Known | None


async def decide(
    page: Page,
    subject: Subject,
    check: Mapping[str, object],
    seconds: float,
    other: Locator | None = None,
    likely: Known | None = None,
) -> Verdict:
    """Asks until the check holds or the time is up, and at least once. With no subject it is about the page.

    `likely` is what the subject matched a moment ago.
    """
    if likely and isinstance(subject, Locator):
        verdict, count = await asyncio.gather(decide(page, likely, check, 0), subject.count())
        if count == 1 and not verdict.is_undecided and (verdict.holds or not seconds):
            return verdict
    deadline = time.monotonic() + seconds
    while True:
        is_late = time.monotonic() >= deadline
        try:
            answer = await _ask(page, subject, {**check, "run": next(_RUNS)}, other)
        except Error as error:
            # The page moved on meanwhile, so the question goes to the next one.
            if "context was destroyed" in error.message and time.monotonic() < deadline + FRAME_SECONDS:
                continue
            if "was detached" not in error.message and "Failed to find frame" not in error.message:
                raise
            answer = {"holds": False, "actual": "no such frame", "undecided": True}
        if answer["holds"] or is_late:
            return Verdict(
                answer["holds"],
                answer["actual"],
                answer.get("advice"),
                answer.get("undecided", False),
                answer.get("matched"),
                answer.get("whole"),
                answer.get("native", False),
                tuple(answer.get("messages") or ()),
            )
        await asyncio.sleep(POLL_SECONDS)


async def decide_dialog(tabs: Tabs, check: Mapping[str, object], seconds: float) -> Verdict:
    """About the latest alert, confirm or prompt. While that is open its page runs no script, so a blank one does."""
    dialogs, browser, deadline = tabs.dialogs, tabs.context.browser, time.monotonic() + seconds
    while dialogs.latest_message is None and time.monotonic() < deadline:
        await asyncio.sleep(POLL_SECONDS)
    check = {**check, "said": dialogs.latest_message}
    if dialogs.held is None or browser is None:
        return await decide(tabs.page, None, check, 0)
    async with await browser.new_page() as blank:
        return await decide(blank, None, check, 0)


async def _ask(page: Page, subject: Subject, check: dict[str, object], other: Locator | None) -> dict[str, Any]:
    if other:
        await page_script.call_on_all(other, "hold")
    while True:
        if isinstance(subject, Locator):
            answer = await page_script.call_on_all(subject, "decide", check)
        else:
            frame, ref = subject or (page.main_frame, 0)
            answer = await page_script.call(frame, "decideOf", {"ref": ref, "check": check})
        if "needs" not in answer:
            return dict(answer)
        if answer["needs"] == "frames":
            await _survey(page.main_frame, check)


async def _survey(parent: Frame, check: dict[str, object]) -> None:
    for frame in parent.child_frames:
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(FRAME_SECONDS):
                # A frame with no address has no document yet, and would never answer.
                if frame.url and await (owner := await frame.frame_element()).is_visible():
                    await _survey(frame, check)
                    report = await page_script.call(frame, "survey", check)
                    await page_script.call(parent, "tell", [owner, report])
