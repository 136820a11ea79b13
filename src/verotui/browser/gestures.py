"""Actions that take several movements: dragging, and scrolling a list that draws only some of its items."""

import asyncio
import time
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import FloatRect, Locator, Page

from verotui.browser import page_script
from verotui.model.errors import ErrorKind, StepFailure

# Where in the target each kind of drop lands, as shares of its width and height.
DROP_POINTS = {None: (0.5, 0.5), "above": (0.5, 0.15), "below": (0.5, 0.85), "left": (0.15, 0.5), "right": (0.85, 0.5)}
# Drag libraries start only after some movement, and reorder on a timer of about this length.
DRAG_MOVES = 8
DRAG_TICK_SECONDS = 0.07
LONGEST_SCROLL_SECONDS = 20.0
LAST_SCROLL_MS = 1000


async def _box(locator: Locator, timeout_ms: float) -> FloatRect:
    box = await locator.bounding_box(timeout=timeout_ms)
    if box is None:
        raise StepFailure(ErrorKind.NOT_FOUND, "The place to drag from or to is hidden.", "Show it first.")
    return box


async def drag(
    page: Page, source: Locator, onto: Locator | tuple[float, float], edge: str | None, timeout_ms: float
) -> None:
    await source.hover(timeout=timeout_ms)
    start = await _box(source, timeout_ms)
    await page.mouse.down()
    try:
        await page.mouse.move(start["x"] + start["width"] / 2 + 6, start["y"] + start["height"] / 2 + 6, steps=2)
        await asyncio.sleep(DRAG_TICK_SECONDS)
        if isinstance(onto, tuple):
            box = await _box(page.locator("body"), timeout_ms)
            x, y = box["x"] + onto[0], box["y"] + onto[1]
        else:
            await onto.scroll_into_view_if_needed(timeout=timeout_ms)
            box = await _box(onto, timeout_ms)
            across, down = DROP_POINTS[edge]
            x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
        await page.mouse.move(x, y, steps=DRAG_MOVES)
        for nudge in (1, 0, 1, 0):
            await asyncio.sleep(DRAG_TICK_SECONDS)
            await page.mouse.move(x + nudge, y)
    finally:
        await page.mouse.up()


async def scroll_until(container: Locator, target: Locator, timeout_ms: float) -> None:
    deadline = time.monotonic() + LONGEST_SCROLL_SECONDS
    to_start = True
    while not await target.count():
        moved = await page_script.scroll_list(container, to_start=to_start, timeout_ms=timeout_ms)
        if not (moved or to_start) or time.monotonic() > deadline:
            raise StepFailure(ErrorKind.NOT_FOUND, "The list ended without that item.", "Check what the list holds.")
        to_start = False
    # Left to the click, this last scroll can have the list redraw its rows between the press and the release.
    with suppress(PlaywrightError):
        await target.first.scroll_into_view_if_needed(timeout=min(timeout_ms, LAST_SCROLL_MS))
