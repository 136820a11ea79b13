"""`run -`: runs each line of standard input as it arrives."""

import asyncio
import codecs
import itertools
import sys
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from verotui.files import decode
from verotui.model.errors import VerotuiError
from verotui.model.results import StepResult
from verotui.project.catalog import list_scenarios, name_for
from verotui.project.stepfiles import StepScenario, read_step
from verotui.runner.cases import Case
from verotui.runner.execution import Runner
from verotui.runner.outcomes import Failure, Outcome, StepLine
from verotui.session.script import DEFAULT_FEATURE
from verotui.settings import Settings

TITLE = "Typed steps"


async def run_stream(runner: Runner) -> Outcome:
    source = StepScenario(TITLE, (), (), Path("-"), DEFAULT_FEATURE)
    outcome, started = Outcome(Case(source, TITLE, TITLE, TITLE, source.path, 1, (), (), ())), time.perf_counter()
    results: list[StepResult] = []
    async with runner.session() as session:
        session.subscribe(lambda event: runner.reporter.event(None, event))
        number = 0
        async for line in _lines():
            number += 1
            if (step := read_step(line, number)) is None:
                continue
            result = await session.run_step(step.text, len(outcome.steps))
            outcome.steps.append(StepLine(result.text, result.success, result.duration_ms))
            if result.heals:
                outcome.heals += result.heals
                outcome.status = "failed" if outcome.failures else "healed"
            if runner.options.save:
                results.append(replace(result, choices=()))
            if result.error:
                outcome.status = "failed"
                outcome.failures = outcome.failures or [Failure(result.text, result.error, f"-:{number}:1")]
                if not runner.options.keep_going:
                    break
    if not outcome.steps:
        raise VerotuiError("No step arrived on standard input.", "Send one step a line.")
    if runner.options.save:
        runner.save(results, _unused_title(runner.settings), DEFAULT_FEATURE)
    outcome.duration_ms = (time.perf_counter() - started) * 1000
    return outcome


def _unused_title(settings: Settings) -> str:
    """Typed steps have no name of their own, so they never replace those typed before."""
    taken = {saved.name for saved in list_scenarios(settings) if saved.feature == DEFAULT_FEATURE}
    titles = itertools.chain([TITLE], (f"{TITLE} {number}" for number in itertools.count(2)))
    return next(title for title in titles if name_for(title) not in taken)


async def _lines() -> AsyncIterator[str]:
    """A thread reads, so that the browser's events are served while no line comes. It never holds up the exit."""
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[str | VerotuiError | None] = asyncio.Queue()

    def read() -> None:
        ending = None
        # Not sys.stdin itself, whose lock the interpreter needs when it shuts down. The loop may have closed by then.
        with suppress(RuntimeError), open(sys.stdin.fileno(), "rb", closefd=False) as source:
            try:
                for line in _decoded(source):
                    loop.call_soon_threadsafe(arrived.put_nowait, line)
            except VerotuiError as error:
                ending = error
            loop.call_soon_threadsafe(arrived.put_nowait, ending)

    threading.Thread(target=read, daemon=True).start()
    while (item := await arrived.get()) is not None:
        if isinstance(item, VerotuiError):
            raise item
        yield item


def _decoded(source: BinaryIO) -> Iterator[str]:
    for raw in source:
        # UTF-16 cannot be cut at a newline byte.
        is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or 0 in raw
        yield from decode(raw + source.read() if is_wide else raw, "Standard input").removesuffix("\n").split("\n")
