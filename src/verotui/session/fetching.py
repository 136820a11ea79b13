"""Fetches what is missing while the console stays usable, and tells how that is going."""

import asyncio
import itertools
import sys
from collections.abc import Callable
from contextlib import suppress

from verotui.model.errors import VerotuiError
from verotui.settings import Settings

_LOOK_SECONDS = 0.25


async def fetch_model(settings: Settings, tell: Callable[[str], None]) -> None:
    """Downloads the embedding model if it is not there. Steps run meanwhile."""
    from verotui.embeddings.local import shared_model

    model = shared_model(settings.model)
    if model.is_downloaded:
        return
    if settings.model:
        tell(f"{settings.model} holds no embedding model, so steps are matched by their words.")
        return
    tell("Fetching the embedding model (23 MB, once). Steps run meanwhile.")
    while not model.wait(0) and model.problem is None:
        await asyncio.sleep(_LOOK_SECONDS)
    if model.problem:
        tell("The embedding model could not be fetched, so steps are matched by their words. :install tries again.")
    else:
        tell("The embedding model is ready.")


async def install(settings: Settings, tell: Callable[[str], None], tick: Callable[[int], None]) -> None:
    """Runs `verotui doctor --fix`, passing on each line that it prints, and the seconds that have gone."""

    async def count() -> None:
        for seconds in itertools.count():
            tick(seconds)
            await asyncio.sleep(1)

    options = ["--fix", "--browser", settings.browser, "--workspace", str(settings.workspace)]
    doctor = await asyncio.create_subprocess_exec(
        sys.executable,
        *("-P", "-W", "ignore", "-m", "verotui", "doctor", *options),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    clock, said = asyncio.create_task(count()), []
    try:
        assert doctor.stdout
        async for line in doctor.stdout:
            said.append(" ".join(line.decode(errors="replace").split()))
            tell(said[-1])
        if await doctor.wait():
            failed = next((line[2:] for line in said if line.startswith("✗")), "")
            raise VerotuiError(f"The installation did not succeed: {failed}", "The log says what to do next.")
    finally:
        clock.cancel()
        with suppress(ProcessLookupError):
            doctor.terminate()
