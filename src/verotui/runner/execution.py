"""Runs one case in a fresh browser context, with its retries, its evidence and, if asked, its recording."""

import asyncio
import os
import shutil
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from playwright.async_api import Error

from verotui.browser import screenshots
from verotui.files import checksum, ensure_workspace
from verotui.language.directives import FINALLY, after
from verotui.language.masking import secrets_in
from verotui.model.errors import VerotuiError
from verotui.model.events import Event, Noticed, StepCompleted
from verotui.model.results import Heal, StepResult
from verotui.model.statements import MANUAL
from verotui.project.steplines import StepScenario
from verotui.runner.cases import Case, VeroScenario
from verotui.runner.forensics import file_away
from verotui.runner.outcomes import Failure, Outcome, Reporter, StepLine
from verotui.runner.traces import copy_without_secrets
from verotui.session.recorder import Recorder
from verotui.session.replay import Replay, ReplayFailed, replay_scenario
from verotui.session.session import Session
from verotui.session.unattended import Unattended
from verotui.settings import Settings
from verotui.variables import Variables
from verotui.vero.names import slug

SLOW_FACTOR = 3
SCREENSHOT_MS = 3000
# In a hurried run, how long a quiet page may yet bring what a step is missing.
HURRIED_SECONDS = 1.5


@dataclass(frozen=True)
class RunOptions:
    keep_going: bool = False
    """Go on with the English steps after one that failed."""
    retries: int = 0
    trace: bool = False
    screenshots: bool = False
    """Of every case's end, and not only of failures."""
    save: bool = False
    data: Path | None = None
    update: bool = False
    """Write the heals of the scenarios that pass into their pages."""
    fail_on_heal: bool = False
    repeat: int = 1
    video: bool = False
    is_hurried: bool = False
    """A step that the console would ask about fails soon, and is marked."""


class Runner:
    def __init__(self, settings: Settings, options: RunOptions, reporter: Reporter) -> None:
        self.settings, self.options, self.reporter = settings, options, reporter
        self._unattended = Unattended(settings)
        self._saved: set[int] = set()
        self.hook_heals: list[Heal] = []

    async def close(self) -> None:
        for problem in await self._unattended.close():
            self.reporter.event(None, Noticed(problem))

    def session(
        self, row: dict[str, str] | None = None, video: Path | None = None
    ) -> AbstractAsyncContextManager[Session]:
        return self._unattended.session(Variables(self.settings, row), video)

    async def run(self, case: Case) -> Outcome:
        outcome, started = Outcome(case), time.perf_counter()
        for attempt in range(self.options.retries + 1):
            self.reporter.started(case, attempt)
            failure = await self._repeated(outcome, attempt)
            outcome.status = "failed" if failure else "flaky" if attempt else "healed" if outcome.heals else "passed"
            outcome.status = "incomplete" if outcome.reason and not failure else outcome.status
            if failure is None:
                break
            outcome.failures.append(failure)
        outcome.duration_ms = (time.perf_counter() - started) * 1000
        try:
            file_away(outcome, self.settings)
        except (VerotuiError, OSError) as error:
            self.reporter.event(case, Noticed(f"The failure's file was not updated: {error}"))
        return outcome

    async def _repeated(self, outcome: Outcome, attempt: int) -> Failure | None:
        for number in range(1, self.options.repeat + 1):
            with tempfile.TemporaryDirectory() if self.options.video else nullcontext() as films:
                failure = await self._attempt(outcome, attempt, Path(films) if films else None)
                for tab, film in enumerate(
                    sorted(Path(films).iterdir(), key=os.path.getctime) if films and failure else (), 1
                ):
                    (folder := self._folder_of(outcome.case)).mkdir(parents=True, exist_ok=True)
                    outcome.videos.append(Path(shutil.move(film, folder / f"attempt-{attempt + 1}-tab-{tab}.webm")))
            if failure and number > 1:
                said = f"It passed once, and failed in run {number} of {self.options.repeat}. {failure.error.message}"
                return replace(failure, error=replace(failure.error, message=said))
            if failure:
                return failure
        return None

    def _folder_of(self, case: Case) -> Path:
        key = checksum(f"{case.path}:{case.line}:{case.label}")
        return self.settings.workspace / "runs" / f"{slug(case.full_label)[:80]}-{key}"

    async def run_hooks(self, case: Case, when: str) -> Failure | None:
        """The `BEFORE ALL` or `AFTER ALL` of the case's feature."""
        if not isinstance(case.source, VeroScenario) or not (hooks := case.source.feature.hook(when, "all")):
            return None
        async with self.session(case.row) as session:
            session.subscribe(lambda event: self.reporter.event(None, event))
            replay = Replay(session, case.source.program, case.path)
            try:
                for hook in hooks:
                    await replay.run_scoped(hook.body)
            except ReplayFailed as failure:
                return _failure(failure)
            self.hook_heals += replay.heals
        return None

    def save(self, results: Sequence[StepResult], title: str, feature: str, source: StepScenario | None = None) -> None:
        if not all(result.success for result in results):
            self.reporter.event(None, Noticed(f'"{title}" was not saved, as a step failed.'))
            return
        self.reporter.saved(Recorder(self.settings).save(results, title, feature, source, self.options.data))

    async def _attempt(self, outcome: Outcome, attempt: int, video: Path | None) -> Failure | None:
        case, folder = outcome.case, self._folder_of(outcome.case)
        if attempt == 0:
            shutil.rmtree(folder, ignore_errors=True)
        outcome.steps, outcome.heals, outcome.reason = [], [], ""

        def listen(event: Event) -> None:
            if isinstance(event, StepCompleted):
                outcome.steps.append(StepLine(event.result.text, event.result.success, event.result.duration_ms))
                outcome.heals += event.result.heals
            elif isinstance(event, Noticed) and event.message.startswith(MANUAL):
                outcome.reason = f"{outcome.reason} {event.message}".strip()
            elif isinstance(event, Noticed) and self.options.screenshots:
                _keep_taken_screenshot(event.message, outcome, folder)
            self.reporter.event(case, event)

        async with self.session(case.row, video) as session:
            session.subscribe(listen)
            session.performer.timeout_ms *= SLOW_FACTOR if "slow" in case.marks else 1
            tracing = session.tabs.context.tracing
            if self.options.trace:
                await tracing.start(title=case.full_label, screenshots=True, snapshots=True)
            picture = folder / f"attempt-{attempt + 1}.jpg"

            async def photograph(label: str = f"Failure of attempt {attempt + 1}") -> None:
                """Once, and before any cleaning up has changed the page."""
                if not any(path == picture and said == label for said, path in outcome.screenshots):
                    outcome.screenshots = [one for one in outcome.screenshots if one[1] != picture]
                    await self._screenshot(session, outcome, label, picture)

            if isinstance(case.source, StepScenario):
                failure = await self._english(session, case.source, photograph)
            else:
                failure = await self._vero(session, case, case.source, photograph)
            if failure or self.options.screenshots:
                await (photograph() if failure else photograph("At the end"))
            if self.options.trace:
                ensure_workspace(self.settings.workspace)
                with suppress(Error), tempfile.TemporaryDirectory() as private:
                    raw, trace = Path(private, "trace.zip"), folder / f"trace-{attempt + 1}.zip"
                    await tracing.stop(path=raw)
                    await asyncio.to_thread(copy_without_secrets, raw, trace, session.variables.secrets)
                    outcome.traces.append(trace)
        return failure

    async def _screenshot(self, session: Session, outcome: Outcome, label: str, path: Path) -> None:
        """Evidence is worth an attempt, but never a second failure."""
        if session.tabs.dialogs.held is None:
            ensure_workspace(self.settings.workspace)
            with suppress(Error, OSError):
                await session.settle()
                secrets = session.variables.secrets
                screenshots.keep(
                    await screenshots.screenshot(session.tabs.page, secrets, SCREENSHOT_MS, as_jpeg=True), path
                )
                outcome.screenshots.append((label, path))

    async def _english(
        self, session: Session, source: StepScenario, before_cleaning: Callable[[], Awaitable[None]]
    ) -> Failure | None:
        results: list[StepResult] = []
        failure = None
        # A page may show a secret before the step that types it.
        for text in (text for step in source.steps for text in secrets_in(step.text)):
            session.variables.secrets.add(text.text, getattr(text, "kind", "password"), in_use=False)
        asked: set[int] = set()

        async def hold_on(_: object) -> None:
            asked.add(len(results))
            await asyncio.sleep(HURRIED_SECONDS)

        session.helper, is_skipping = hold_on if self.options.is_hurried else None, False
        for index, step in enumerate(source.steps):
            if is_skipping := is_skipping and not after(FINALLY, step.text):
                continue
            following = "".join(one.text for one in source.steps[index + 1 : index + 2])
            result = await session.run_step(step.text, index, following)
            if result.error:
                place = f"{source.path}:{step.line}:{step.column}"
                failure = failure or Failure(result.text, result.error, place, len(results) in asked)
                is_skipping = not self.options.keep_going
                if is_skipping and any(after(FINALLY, one.text) for one in source.steps[index + 1 :]):
                    await before_cleaning()
            results.append(replace(result, choices=(), suggestion=None))
        # Variables stay symbolic, so one data row records the scenario for them all.
        if self.options.save and id(source) not in self._saved:
            self.save(results, source.title, source.feature, source)
            self._saved.update([] if failure else [id(source)])
        return failure

    async def _vero(
        self, session: Session, case: Case, source: VeroScenario, before_cleaning: Callable[[], Awaitable[None]]
    ) -> Failure | None:
        replay = Replay(session, source.program, case.path)
        replay.on_failure = before_cleaning
        try:
            await replay_scenario(replay, source.feature, source.scenario)
        except ReplayFailed as failure:
            return _failure(failure)
        return None


def _failure(failure: ReplayFailed) -> Failure:
    statement = failure.statement
    return Failure(failure.text, failure.error, f"{failure.path}:{statement.line}:{statement.column}")


def _keep_taken_screenshot(note: str, outcome: Outcome, folder: Path) -> None:
    """`TAKE SCREENSHOT` reports its file, which the next data row would overwrite."""
    taken = Path(note.removeprefix("Saved "))
    if note.startswith("Saved ") and taken.parent.name == "screenshots":
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            kept = shutil.copyfile(taken, folder / f"{len(outcome.screenshots) + 1}-{taken.name}")
            outcome.screenshots.append((taken.stem, kept))
