"""Follows the requirements, and generates from each criterion as it appears or changes."""

import asyncio
from collections.abc import Callable

from verotui.authoring.attempt import Unreachable
from verotui.authoring.generation import Generator, Outcome
from verotui.knowledge.coverage import Standing
from verotui.knowledge.library import Library
from verotui.model.errors import VerotuiError

# Polling works on network and container mounts too, where file events do not arrive.
POLL_SECONDS = 0.5
RETRY_SECONDS = 5.0


async def follow(
    library: Library,
    generator: Generator,
    is_wanted: Callable[[Standing], bool],
    report: Callable[[Outcome], None],
    conclude: Callable[[], None],
    complain: Callable[[str], None],
) -> None:
    """Until it is cancelled. A criterion is tried once for each wording, as its steps act on the application."""
    tried: set[str] = set()
    await asyncio.to_thread(library.coverage)
    while True:
        stamp = await asyncio.to_thread(library.stamp)
        try:
            async for outcome in generator.generate(lambda one: one.criterion.tag not in tried and is_wanted(one)):
                tried.add(outcome.standing.criterion.tag)
                report(outcome)
        except VerotuiError as error:
            complain(error.with_advice)
            if isinstance(error, Unreachable):
                await asyncio.sleep(RETRY_SECONDS)
                continue
        conclude()
        await _until_changed(library, stamp)


async def _until_changed(library: Library, stamp: str) -> None:
    """And then still, so that a file is not read while an editor writes it."""
    earlier, latest = stamp, stamp
    while latest == stamp or latest != earlier:
        await asyncio.sleep(POLL_SECONDS)
        earlier, latest = latest, await asyncio.to_thread(library.stamp)
