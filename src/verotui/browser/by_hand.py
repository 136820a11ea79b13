"""Hears what a person does in the browser's window."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from playwright.async_api import BrowserContext, Error

from verotui.browser.snapshot import Look, look_from
from verotui.model.elements import Element

_SCRIPT = Path(__file__).with_suffix(".js")


class Gesture(NamedTuple):
    act: str
    value: str
    url: str
    look: Look | None = None
    """The page from just before."""
    element: Element | None = None


async def listen(context: BrowserContext, is_wanted: Callable[[], bool], hear: Callable[[Gesture], None]) -> None:
    """The browser cannot tell a person's input from a step's, so `is_wanted` must."""

    def told(source: dict[str, Any], gesture: dict[str, str]) -> None:
        # The page's own scripts can call this too.
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            if is_wanted():
                look = look_from(source["frame"], gesture["seen"]) if gesture["seen"] else None
                by_ref = {str(one.ref): one for one in look.snapshot.elements} if look else {}
                element = next(filter(None, map(by_ref.get, gesture["refs"].split(","))), None)
                hear(Gesture(str(gesture["act"]), str(gesture["value"]), source["page"].url, look, element))

    script = _SCRIPT.read_text("utf-8")
    await context.expose_binding("verotuiByHand", told)
    await context.add_init_script(script)
    for frame in (frame for page in context.pages for frame in page.frames):
        with suppress(Error):
            await frame.evaluate(script)
