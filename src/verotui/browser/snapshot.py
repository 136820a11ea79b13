"""Takes a snapshot: one call per frame, joined into one tree."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from playwright.async_api import Error, Frame, Page

from verotui.browser import page_script
from verotui.checks.script import HOME
from verotui.model.elements import Box, Element, Snapshot
from verotui.model.errors import ErrorKind, StepFailure

# An advertisement that never answers must not hold up the page around it.
FRAME_SECONDS = 2.0
# More elements than this are read off the event loop, on which the console echoes keys.
LARGE = 1500
MOST_ELEMENTS = 100_000
# What a frame's own element passes on to everything in it.
INHERITED_FLAGS = frozenset({"covered", "faint"})


@dataclass(frozen=True)
class Look:
    """A snapshot, and the frames that `Element.frame` counts."""

    snapshot: Snapshot
    frames: tuple[Frame, ...]


@dataclass(frozen=True)
class _Document:
    frame: Frame
    data: dict[str, Any]
    embedded: dict[int, "_Document"]


def snapshot_options(step_words: Sequence[str] | None = None) -> dict[str, object]:
    """With `step_words`, long runs of rows are cut down to those that hold the words."""
    return {"stepWords": None if step_words is None else list(step_words), "mostElements": MOST_ELEMENTS}


async def take_snapshot(page: Page, options: dict[str, object] | None = None, seen: str = "") -> Look:
    """`seen` is what the main frame has just answered to those options, if it has."""
    document = await _read(page.main_frame, options or snapshot_options(), seen)
    is_large = len(document.data["nodes"]) > LARGE
    return await asyncio.to_thread(_join, document) if is_large else _join(document)


def look_from(frame: Frame, seen: str) -> Look:
    """Of one frame by itself, from what its script has answered."""
    return _join(_Document(frame, json.loads(seen), {}))


def _join(document: _Document) -> Look:
    width, height = document.data["viewport"]
    snapshot = Snapshot(document.data["url"], document.data["title"], [], (width, height))
    frames: list[Frame] = []
    _graft(document, None, snapshot, frames)
    for element in reversed(snapshot.elements):
        element.last = element.children[-1].last if element.children else element.index
    return Look(snapshot, tuple(frames))


async def _read(frame: Frame, options: dict[str, object], seen: str = "") -> _Document:
    try:
        data = json.loads(seen or await page_script.call(frame, "snapshot", options))
    except Error as error:
        if "verotui: too many elements" not in error.message:
            raise
        message = f"The page shows more than {MOST_ELEMENTS:,} elements."
        raise StepFailure(
            ErrorKind.BAD_VALUE, message, "Filter it first, or name a row by words that it holds."
        ) from error
    embedded: dict[int, _Document] = {}
    if frame.child_frames:
        drawn = {node["ref"] for node in data["nodes"] if node["tag"] in ("iframe", "frame")}

        async def embed(child: Frame) -> None:
            with suppress(Error, TimeoutError):
                async with asyncio.timeout(FRAME_SECONDS):
                    is_alone = len(drawn) == len(frame.child_frames) == 1
                    ref = min(drawn) if is_alone else await _ref_of(child)
                    if ref in drawn:
                        embedded[ref] = await _read(child, options)

        if drawn:
            await asyncio.gather(*map(embed, frame.child_frames))
    return _Document(frame, data, embedded)


async def _ref_of(frame: Frame) -> int:
    handle = await frame.frame_element()
    ref = int(await handle.evaluate(f"element => {HOME}.refsOf([element])"))
    await handle.dispose()
    return ref


@lru_cache(maxsize=1024)
def _flags(joined: str) -> frozenset[str]:
    return frozenset(joined.split())


def _graft(document: _Document, host: Element | None, snapshot: Snapshot, frames: list[Frame]) -> None:
    number = len(frames)
    frames.append(document.frame)
    snapshot.abridged |= document.data["abridged"]
    left, top = (host.box.x, host.box.y) if host else (0, 0)
    inherited = "".join(f" {flag}" for flag in host.flags & INHERITED_FLAGS) if host else ""
    made: list[Element] = []
    for node in document.data["nodes"]:
        parent = made[node["parent"]] if node["parent"] >= 0 else host
        x, y, width, height = node["box"]
        element = Element(
            ref=node["ref"],
            index=len(snapshot.elements),
            tag=node["tag"],
            box=Box(x + left, y + top, width, height),
            frame=number,
            role=node.get("role", ""),
            name=node.get("name", ""),
            label=node.get("label", ""),
            text=node.get("text", ""),
            own_text=node.get("own", ""),
            value=node.get("value", ""),
            options=tuple(node.get("options", ())),
            chosen=tuple(node.get("chosen", ())),
            attributes=node["attributes"],
            flags=_flags(node["flags"] + inherited),
            icon=node.get("icon", ""),
            colour=node.get("colour", ""),
            ground=node.get("ground", ""),
            font_size=node.get("size", 0),
            position=node["position"],
            controls=node.get("controls", 0),
            depth=parent.depth + 1 if parent else 0,
            parent=parent,
        )
        made.append(element)
        snapshot.elements.append(element)
        if parent:
            parent.children.append(element)
        if element.ref in document.embedded:
            _graft(document.embedded[element.ref], element, snapshot, frames)
