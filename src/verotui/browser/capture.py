"""Takes a capture of a tab: its words from every frame, and a screenshot."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from playwright.async_api import Error, Frame, Page

from verotui.browser.screenshots import screenshot
from verotui.model.capture import Capture, TextRun
from verotui.model.elements import Box
from verotui.redaction import Secrets

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
# Seconds. A page that is busy, or held by a dialog, must not hold up the next step.
_PATIENCE = 2.0
_MOST_FRAMES = 12


async def capture(page: Page, secrets: Secrets, previous: Capture | None = None) -> Capture | None:
    """None if the page does not answer. Given `previous`, returns that very object while the words are the same."""
    try:
        async with asyncio.timeout(_PATIENCE):
            words = await _read_words(page, secrets.redact)
    except (Error, TimeoutError):
        return None
    if previous and (previous.url, previous.runs) == (words.url, words.runs):
        return previous
    try:
        picture = await screenshot(page, secrets, _PATIENCE * 1000)
    except Error:
        return words
    return replace(words, screenshot=picture)


async def _read_words(page: Page, redact: Callable[[str], str]) -> Capture:
    read = json.loads(await page.evaluate(_SCRIPT))
    runs, labels = _runs(read["runs"]), read["labels"]
    frames = [frame for frame in page.frames if frame.parent_frame][:_MOST_FRAMES]
    for frame_runs, frame_labels in await asyncio.gather(*map(_read_frame, frames)):
        runs += frame_runs
        labels += frame_labels
    width, height = read["viewport"]
    return Capture(
        url=page.url,
        title=redact(read["title"]),
        viewport=(max(width, 1), max(height, 1)),
        runs=tuple(run._replace(text=redact(run.text)) for run in runs),
        labels=tuple(map(redact, labels)),
    )


async def _read_frame(frame: Frame) -> tuple[list[TextRun], list[str]]:
    """What shows through the frame's window. One that is hidden, gone or still loading gives nothing."""
    try:
        async with asyncio.timeout(_PATIENCE / 2):
            holder = await frame.frame_element()
            window = await holder.bounding_box()
            await holder.dispose()
            if not window:
                return [], []
            read = json.loads(await frame.evaluate(_SCRIPT))
    except (Error, TimeoutError):
        return [], []
    shown = [run for run in _runs(read["runs"]) if 0 <= run.box.y + run.box.height / 2 <= window["height"]]
    return [
        run._replace(box=run.box._replace(x=run.box.x + window["x"], y=run.box.y + window["y"]), panel=None)
        for run in shown
    ], read["labels"]


def _runs(rows: list[list[Any]]) -> list[TextRun]:
    return [
        TextRun(text, Box(x, y, width, height), kind, tuple(ink), tuple(paper), bold, panel and Box(*panel), part)
        for text, x, y, width, height, kind, ink, paper, bold, panel, part in rows
    ]
