"""One whole run, from the paths to the reports."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from verotui.display import counted
from verotui.model.errors import VerotuiError
from verotui.model.events import Noticed
from verotui.model.results import Heal
from verotui.project.catalog import remember_results
from verotui.project.updating import update
from verotui.runner import cases as selection
from verotui.runner.execution import Runner, RunOptions
from verotui.runner.outcomes import Outcome, Reporter
from verotui.runner.pool import Pool
from verotui.runner.printing import JsonLines, Readable
from verotui.runner.reports import write_html, write_junit
from verotui.runner.stream import run_stream
from verotui.settings import Settings
from verotui.signals import on_signal
from verotui.variables import Variables


@dataclass(frozen=True)
class Batch:
    settings: Settings
    options: RunOptions
    write: Callable[[str], None]
    as_json: bool = False
    junit: Path | None = None
    html: Path | None = None

    def run_files(
        self, paths: Sequence[Path], tags: Sequence[str], keyword: str | None, shard: tuple[int, int], workers: int
    ) -> bool:
        """Whether nothing failed. Every input error is raised before the browser starts."""
        matching = selection.select(selection.collect(paths, self.options.data), tags, keyword)
        focused = selection.focused(matching)
        cases = selection.shard(focused, *shard)
        selection.require_variables(cases, Variables(self.settings))
        if self.options.save and all(isinstance(case.source, selection.VeroScenario) for case in matching):
            raise VerotuiError("--save records English steps, and these files are Vero already.", "Leave it out.")
        reporter = self._reporter(len(cases), workers)
        if any("only" in case.marks for case in focused):
            left_out = len(matching) - len(focused)
            reporter.event(None, Noticed(f"Warning: @only leaves out {left_out} of {len(matching)} scenarios."))
        runner = Runner(self.settings, self.options, reporter)
        pool = Pool(runner, cases)
        return self._complete(runner, lambda: pool.run(workers), pool.outcomes)

    def run_stdin(self) -> bool:
        runner = Runner(self.settings, self.options, self._reporter(1, 1))
        outcomes: list[Outcome] = []

        async def work() -> None:
            outcomes.append(await run_stream(runner))

        return self._complete(runner, work, outcomes)

    def _reporter(self, total: int, workers: int) -> Reporter:
        return JsonLines(self.write) if self.as_json else Readable(self.write, total, workers > 1)

    def _complete(self, runner: Runner, work: Callable[[], Awaitable[None]], outcomes: list[Outcome]) -> bool:
        started = time.perf_counter()
        finished = asyncio.run(_until_signalled(runner, work))
        seconds = time.perf_counter() - started
        heals = [heal for outcome in outcomes if outcome.status != "failed" for heal in outcome.heals]
        heals += runner.hook_heals
        if heals and finished:
            self._settle(heals, runner.reporter)
        runner.reporter.ended(outcomes, seconds)
        if self.junit:
            write_junit(self.junit, outcomes, seconds)
        if self.html:
            write_html(self.html, outcomes, seconds)
        if self.settings.learn:
            remember(outcomes, self.settings)
        if not finished:
            raise KeyboardInterrupt
        return all(outcome.status != "failed" for outcome in outcomes) and not (heals and self.options.fail_on_heal)

    def _settle(self, heals: Sequence[Heal], reporter: Reporter) -> None:
        if self.options.update:
            changes, left = update(heals, self.settings.scenarios)
            notes = [*(f"Updated {change.path}" for change in changes), *left]
        else:
            count = len({(heal.path, heal.field) for heal in heals})
            notes = [f"{counted(count, 'field')} healed. No file was changed: --update keeps what healed."]
        for note in notes:
            reporter.event(None, Noticed(note))


def remember(outcomes: Sequence[Outcome], settings: Settings) -> None:
    results = {}
    # The worst comes last, so that one failed or flaky data row marks its scenario.
    for outcome in sorted(outcomes, key=lambda one: (one.status == "failed", one.status == "flaky")):
        if isinstance(outcome.case.source, selection.VeroScenario) and outcome.status != "skipped":
            results[outcome.case.feature, outcome.case.name] = (str(outcome.status), outcome.duration_ms)
    if results:
        remember_results(settings, results)


async def _until_signalled(runner: Runner, work: Callable[[], Awaitable[None]]) -> bool:
    """False if a signal cut the work short. Either way the browser is closed."""
    task = asyncio.ensure_future(work())
    on_signal(task.cancel)
    try:
        await task
    except asyncio.CancelledError:
        return False
    finally:
        await runner.close()
    return True
