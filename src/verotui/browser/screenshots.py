"""Takes screenshots with the known secrets painted over. The page itself is not changed."""

import asyncio
import io
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from playwright.async_api import Error, Frame, Locator, Page

from verotui.model.elements import Box
from verotui.redaction import Secrets

COVER = (90, 90, 90)
JPEG_QUALITY = 60
_MARGIN = 2
_FRAME_SECONDS = 1.0
_CONTENT_CORNER = """frame => {
    const style = getComputedStyle(frame);
    return [frame.clientLeft + parseFloat(style.paddingLeft), frame.clientTop + parseFloat(style.paddingTop)];
}"""


@cache
def _script() -> str:
    return files(__package__).joinpath("screenshots.js").read_text(encoding="utf-8")


async def screenshot(
    page: Page, secrets: Secrets, timeout_ms: float, *, of: Locator | None = None, as_jpeg: bool = False
) -> bytes:
    """Of the window, or of one element. Raises Playwright's `Error` if the page does not answer."""
    if of:
        await of.scroll_into_view_if_needed(timeout=timeout_ms)
    boxes = await _secret_boxes(page, secrets, timeout_ms)
    # Hiding the caret would change the page's styles, which a page under test may notice.
    picture = await (of or page).screenshot(
        type="jpeg" if as_jpeg else "png",
        quality=JPEG_QUALITY if as_jpeg else None,
        caret="initial",
        scale="css",
        timeout=timeout_ms,
    )
    # Looked for again, as a message may have come or moved meanwhile.
    boxes += await _secret_boxes(page, secrets, timeout_ms)
    if not boxes:
        return picture
    corner = await of.bounding_box(timeout=timeout_ms) if of else None
    left, top = (corner["x"], corner["y"]) if corner else (0, 0)
    return await asyncio.to_thread(_covered, picture, [box._replace(x=box.x - left, y=box.y - top) for box in boxes])


def keep(picture: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(picture)


async def _secret_boxes(page: Page, secrets: Secrets, timeout_ms: float) -> list[Box]:
    if not secrets.names:
        return []
    try:
        async with asyncio.timeout(timeout_ms / 1000):
            inner = (_within(frame, secrets) for frame in page.frames if frame.parent_frame)
            found = await asyncio.gather(_boxes_in(page.main_frame, secrets), *inner)
    except TimeoutError as error:
        raise Error("The page did not answer in time for a screenshot.") from error
    return [box for boxes in found for box in boxes]


async def _boxes_in(frame: Frame, secrets: Secrets) -> list[Box]:
    reading = await frame.evaluate_handle(_script())
    try:
        text = await reading.evaluate("reading => reading.text")
        # JavaScript counts an emoji as two characters.
        spans = [[len(text[:at].encode("utf-16-le", "replace")) // 2 for at in one[:2]] for one in secrets.find(text)]
        boxes = await reading.evaluate("(reading, spans) => reading.boxes(spans)", spans) if spans else []
    finally:
        await reading.dispose()
    return [Box(*box) for box in boxes]


async def _within(frame: Frame, secrets: Secrets) -> list[Box]:
    """In the window's coordinates. A frame that cannot be read is covered whole."""
    window = None
    with suppress(Error, TimeoutError):
        holder = await frame.frame_element()
        if window := await holder.bounding_box():
            left, top = await holder.evaluate(_CONTENT_CORNER)
            boxes = await asyncio.wait_for(_boxes_in(frame, secrets), _FRAME_SECONDS)
            shown = (box for box in boxes if -box.height < box.y < window["height"])
            return [box._replace(x=box.x + window["x"] + left, y=box.y + window["y"] + top) for box in shown]
    return [Box(window["x"], window["y"], window["width"], window["height"])] if window else []


def _covered(picture: bytes, boxes: list[Box]) -> bytes:
    from PIL import Image, ImageDraw

    taken = Image.open(io.BytesIO(picture))
    image, result = taken.convert("RGB"), io.BytesIO()
    draw = ImageDraw.Draw(image)
    for box in (box for box in boxes if box.area):
        draw.rectangle((box.x - _MARGIN, box.y - _MARGIN, box.right + _MARGIN, box.bottom + _MARGIN), fill=COVER)
    image.save(result, taken.format)
    return result.getvalue()
