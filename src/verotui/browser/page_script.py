"""The script that verotui keeps in every frame, and calls into it."""

import asyncio
import json
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import Error, Frame, Locator, Page

from verotui.checks.script import HOME, installer

PARTS = ("settle.js", "abridge.js", "snapshot.js", "probes.js", "glance.js", "effects.js", "concealed.js")
EXPORTS = (
    "settle, letTypingIn, glance, snapshot, refsOf, valueOf, chosenIn, isHittable, scrollList, decideOf,"
    " readBack, readBackOf, finishOwnWork, afterLeaving, forgetEntry, testsALimit, scriptsOfWorkers, concealedIn,"
    " changesSoFar"
)
ABSENT = "verotui: no page script"


def _read(*parts: str) -> str:
    return "\n".join(files(__package__).joinpath(part).read_text(encoding="utf-8") for part in parts)


@cache
def source() -> str:
    return installer(_read(*PARTS), EXPORTS)


def source_for_exports() -> str:
    return installer(_read("effects.js", "exported.js"), "decide: decideGuarding")


async def call(frame: Frame, function: str, argument: object = None) -> Any:
    """Documents older than the session have no script yet, so it is installed on demand too."""
    expression = f'argument => {HOME} ? {HOME}.{function}(argument) : "{ABSENT}"'
    result = await frame.evaluate(expression, argument)
    if result == ABSENT:
        await frame.evaluate(source())
        result = await frame.evaluate(expression, argument)
    return result


async def call_on_all(locator: Locator, function: str, argument: object = None) -> Any:
    """With the elements that the locator matches now, in whichever frame they are."""
    calling = f"{HOME}.{function}(elements, argument)"
    result = await locator.evaluate_all(f'(elements, argument) => {HOME} ? {calling} : "{ABSENT}"', argument)
    if result == ABSENT:
        result = await locator.evaluate_all(f"(elements, argument) => ({source()}, {calling})", argument)
    return result


async def changes_in(page: Page) -> list[object]:
    """Differs from its last answer if anything in the page has changed since."""
    asking = (frame.evaluate(f"[location.href, {HOME}?.changesSoFar()]") for frame in page.frames)
    return [None if isinstance(one, Error) else one for one in await asyncio.gather(*asking, return_exceptions=True)]


async def refs_of(locator: Locator) -> list[int]:
    """The refs of what a locator matches now, in a frame that has been looked at."""
    joined = await locator.evaluate_all(f'elements => {HOME}?.refsOf(elements) ?? ""')
    return [int(ref) for ref in joined.split(",") if ref]


async def glance(locator: Locator, reach: int, words: list[str]) -> Any:
    """See `glance.js`. Empty in a frame that has no script yet."""
    expression = f'(elements, wish) => {HOME}?.glance(elements, wish) ?? "{{}}"'
    return json.loads(await locator.evaluate_all(expression, {"reach": reach, "words": words}))


async def let_typing_in(pressed: Locator) -> None:
    await pressed.evaluate_all(f"elements => {HOME}?.letTypingIn(elements[0])")


async def scroll_list(locator: Locator, *, to_start: bool, timeout_ms: float) -> bool:
    expression = f"(element, toStart) => {HOME}.scrollList(element, toStart)"
    return bool(await locator.evaluate(expression, to_start, timeout=timeout_ms))
