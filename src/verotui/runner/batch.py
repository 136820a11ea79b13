"""One whole run, from the paths to the reports."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from verotui.display import counted
from verotui.model.errors import VerotuiError
from verotui.model.events import Noticed
from verotui.model.results import Heal
from verotui.project.catalog import remember_results
from verotui.project.steplines import StepScenario
from verotui.project.updating import update
from verotui.redaction import without_evident_secrets
from verotui.runner import cases as selection
from verotui.runner.execution import Runner, RunOptions
from verotui.runner.history import add_to_history, last_failed, read_history
from verotui.runner.outcomes import Outcome, Reporter
from verotui.runner.pool import Pool
from verotui.runner.printing import JsonLines, Readable
from verotui.runner.reports import write_html, write_junit
from verotui.runner.stream import TITLE, run_stream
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
    is_verbose: bool = False
    columns: Mapping[str, str] | None = None
    only_failed: bool = False

    def run_files(
        self, paths: Sequence[Path], tags: Sequence[str], keyword: str | None, shard: tuple[int, int], workers: int
    ) -> bool:
        """Whether nothing failed. An error in a file is raised after the scenarios that do not use it have run."""
        matching = selection.select(selection.collect(paths, self.options.data, self.columns), tags, keyword)
        if all(case.problem for case in matching):
            selection.require_sound(matching)
        if self.only_failed:
            matching = last_failed(matching, read_history(self.settings))
        focused = selection.focused(matching)
        cases = selection.shard(focused, *shard)
        try:
            selection.require_variables(cases, Variables(self.settings))
        except VerotuiError as error:
            errors = dict.fromkeys(case.problem for case in cases if case.problem)
            raise VerotuiError("\n".join([*errors, error.message]), error.advice) from None
        if self.options.save and matching and all(isinstance(case.source, selection.VeroScenario) for case in matching):
            raise VerotuiError("--save records English steps, and these files are Vero already.", "Leave it out.")
        reporter = self._reporter(len(cases), workers, is_verbose=self.is_verbose)
        if any("only" in case.marks for case in focused):
            left_out = len(matching) - len(focused)
            reporter.event(None, Noticed(f"Warning: @only leaves out {left_out} of {len(matching)} scenarios."))
        runner = Runner(self.settings, self.options, reporter)
        pool = Pool(runner, cases)
        passed = self._complete(runner, lambda: pool.run(workers), pool.every_outcome)
        if broken := [case for case in cases if case.problem and not case.skipped_by]:
            message = f"{counted(len(broken), 'scenario')} could not run, for an error in a file."
            raise VerotuiError(message, "`verotui check` lists the errors.")
        return passed

    def run_stdin(self) -> bool:
        runner = Runner(self.settings, self.options, self._reporter(1, 1, is_verbose=True))
        outcomes: list[Outcome] = []

        async def work() -> None:
            outcomes.append(await run_stream(runner))

        def every_outcome(cause: str) -> list[Outcome]:
            source = StepScenario(TITLE, (), (), Path("-"), TITLE)
            case = selection.Case(source, TITLE, TITLE, TITLE, source.path, 1, (), (), ())
            return outcomes or [Outcome(case, "unfinished", reason=f"It did not finish. {cause}")]

        return self._complete(runner, work, every_outcome)

    def _reporter(self, total: int, workers: int, *, is_verbose: bool) -> Reporter:
        return (
            JsonLines(self.write) if self.as_json else Readable(self.write, total, workers > 1, is_verbose=is_verbose)
        )

    def _complete(
        self, runner: Runner, work: Callable[[], Awaitable[None]], every_outcome: Callable[[str], list[Outcome]]
    ) -> bool:
        started = time.perf_counter()
        # A process that is killed writes nothing more, and must not leave an earlier run's passes behind.
        self._write_reports(every_outcome("The run was killed, or is still going."), 0)
        try:
            finished = asyncio.run(until_signalled(runner, work))
        except BaseException as error:
            cause = without_evident_secrets(error.message) if isinstance(error, VerotuiError) else type(error).__name__
            self._write_reports(every_outcome(f"The run stopped: {cause}"), time.perf_counter() - started)
            raise
        outcomes, seconds = every_outcome("The run was interrupted."), time.perf_counter() - started
        self._write_reports(outcomes, seconds)
        heals = [heal for outcome in outcomes if outcome.status != "failed" for heal in outcome.heals]
        heals += runner.hook_heals
        if heals and finished:
            self._settle(heals, runner.reporter)
        runner.reporter.ended(outcomes, seconds)
        if self.settings.learn:
            remember(outcomes, self.settings)
            add_to_history(self.settings, outcomes)
        if not finished:
            raise KeyboardInterrupt
        return all(outcome.status != "failed" for outcome in outcomes) and not (heals and self.options.fail_on_heal)

    def _write_reports(self, outcomes: Sequence[Outcome], seconds: float) -> None:
        if self.junit:
            write_junit(self.junit, outcomes, seconds)
        if self.html:
            write_html(self.html, outcomes, seconds, read_history(self.settings))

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
        if isinstance(outcome.case.source, selection.VeroScenario) and outcome.status not in ("skipped", "unfinished"):
            results[outcome.case.feature, outcome.case.name] = (str(outcome.status), outcome.duration_ms)
    if results:
        remember_results(settings, results)


async def until_signalled(runner: Runner, work: Callable[[], Awaitable[None]]) -> bool:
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
