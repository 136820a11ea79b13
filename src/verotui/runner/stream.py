"""`run -`: runs each line of standard input as it arrives."""

import asyncio
import itertools
import os
import sys
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from verotui.decoding import decode
from verotui.model.errors import VerotuiError
from verotui.model.results import StepResult
from verotui.project.catalog import list_scenarios, name_for
from verotui.project.steplines import StepScenario, read_step
from verotui.runner.cases import Case
from verotui.runner.execution import Runner
from verotui.runner.outcomes import Failure, Outcome, StepLine
from verotui.session.script import DEFAULT_FEATURE
from verotui.settings import Settings
from verotui.vero.tree import is_manual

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
            outcome.heals += result.heals
            if any(map(is_manual, result.statements)) and not outcome.failures:
                outcome.status, outcome.reason = "incomplete", result.text
            elif result.heals and not outcome.reason:
                outcome.status = "failed" if outcome.failures else "healed"
            if runner.options.save:
                results.append(replace(result, choices=()))
            if result.error:
                outcome.status = "failed"
                outcome.failures = outcome.failures or [Failure(result.text, result.error, f"-:{number}:1")]
                if not runner.options.keep_going:
                    break
        if (loss := session.performer.effects.loss) and not outcome.failures:
            error = loss.failure.error.redacted(session.variables.redact)
            outcome.status, outcome.failures = "failed", [Failure(outcome.steps[-1].text, error, f"-:{number}:1")]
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
        # The loop may have closed by the time a line comes.
        with suppress(RuntimeError):
            try:
                for block in _blocks():
                    for line in decode(block, "Standard input").removesuffix("\n").split("\n"):
                        loop.call_soon_threadsafe(arrived.put_nowait, line)
            except VerotuiError as error:
                ending = error
            loop.call_soon_threadsafe(arrived.put_nowait, ending)

    threading.Thread(target=read, daemon=True).start()
    while (item := await arrived.get()) is not None:
        if isinstance(item, VerotuiError):
            raise item
        yield item


def _blocks() -> Iterator[bytes]:
    """All the whole lines that have arrived, because many lines tell their encoding better than one."""
    block = b""
    # Not sys.stdin itself, whose lock the interpreter needs when it shuts down.
    while arrived := os.read(sys.stdin.fileno(), 1 << 20):
        block += arrived
        # UTF-16, which is full of zero bytes, cannot be cut at a newline byte.
        if block.endswith(b"\n") and 0 not in block:
            yield block
            block = b""
    if block:
        yield block
