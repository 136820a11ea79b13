"""What a coding agent can do through MCP. One scenario is being written at a time, and one thing done at a time."""

import asyncio
import dataclasses
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from verotui.browser.launch import Launcher
from verotui.diagnosis.explain import explain
from verotui.model.errors import VerotuiError
from verotui.page.summary import controls_of, summarise
from verotui.project.bundles import Bundle
from verotui.project.loading import expand
from verotui.runner import cases as selection
from verotui.runner.batch import remember
from verotui.runner.events import Events
from verotui.runner.execution import Runner, RunOptions
from verotui.runner.forensics import failures_named, summary_of
from verotui.runner.pool import Pool
from verotui.server.redaction import redacted
from verotui.server.remote import Remote, lines_in
from verotui.session.review import review, save
from verotui.session.script import State
from verotui.settings import Settings
from verotui.variables import Variables

T = TypeVar("T")
Data = dict[str, Any]

# A result has to fit into a model's context.
MOST_CONTROLS = 200
MOST_TEXT = 12_000
MOST_FAILURES = 20
MOST_EVENTS = 600


class Agent:
    def __init__(self, settings: Settings) -> None:
        assert settings.confinement
        self.settings, self._confinement = settings, settings.confinement
        self._launcher = Launcher(settings)
        self._remote: Remote | None = None
        self._events: list[Data] = []
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()

    async def in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        """In a task of its own: the SDK cancels a call again and again, which would cut its clean-up short."""

        async def run() -> T:
            async with self._turn:
                self._events = []
                return await work()

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        try:
            return await asyncio.shield(task)
        finally:
            task.cancel()

    async def close(self) -> None:
        for task in self._tasks:
            if not task.cancelling():
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        try:
            await self._forget()
        finally:
            await self._launcher.close()

    def redacted(self, data: T) -> T:
        variables = self._remote.variables if self._remote else Variables(self.settings)
        cleaned: T = redacted(data, variables)
        return cleaned

    async def run_steps(self, steps: Sequence[str], *, fresh: bool) -> Data:
        if not (lines := lines_in(steps)):
            raise VerotuiError("There is no step to run.", 'Send some, such as ["Open /", "Click Save"].')
        if fresh:
            await self._forget()
        remote = await self._opened()
        failed = remote.failed
        added = remote.queue(lines)
        if failed:
            failed.state = State.SKIPPED
        remote.run(None, go_on=True)
        passed = await self._finish(remote)
        return self._report(remote, passed) | {"not_run": sum(step.result is None for step in added)}

    async def correct(self, correction: str) -> Data:
        remote = self._writing()
        await remote.correct(correction, go_on=False)
        return self._report(remote, await self._finish(remote))

    async def look(self) -> tuple[Data, bytes]:
        stage = (await self._opened()).driver.stage
        capture = await stage.capture(fresh=True)
        controls: list[str] = []
        if capture:
            snapshot = await stage.session.snapshot()
            found = controls_of(snapshot)
            controls = [
                summarise(one, snapshot) + " (disabled)" * ("disabled" in one.flags) for one in found[:MOST_CONTROLS]
            ]
            controls += [f"and {len(found) - MOST_CONTROLS} more"] * (len(found) > MOST_CONTROLS)
        text, last = "", None
        for run in capture.runs if capture else ():
            text += ("" if last is None else " " if run.box.shares_line(last) else "\n") + run.text
            last = run.box
        page = {"url": stage.url, "title": capture.title if capture else "", "dialog": stage.held_dialog}
        page["text"] = text if len(text) <= MOST_TEXT else text[:MOST_TEXT] + "…"
        return self.redacted({**page, "controls": controls}), capture.screenshot if capture else b""

    async def save(self, title: str, feature: str, *, replace: bool) -> Data:
        remote = self._writing()
        reviewed = review(remote.bench, title, feature)
        if reviewed.overwrites and not replace:
            message = f"{reviewed.plan.path} already has the scenario {reviewed.plan.scenario}."
            raise VerotuiError(message, "Give another title, or set replace.")
        for change in reviewed.plan.changes:
            self._confinement.writable(self.settings.scenarios, change.path)
        plan = save(remote.bench, reviewed)
        files = [change.path for change in plan.changes]
        saved = {"scenario": plan.scenario, "path": plan.path, "files": files, "warnings": reviewed.warnings}
        return self.redacted(saved) | remote.vero()

    async def run_scenario(self, path: str | None, name: str | None, *, confirm: bool) -> Data:
        settings, variables = self.settings, Variables(self.settings)
        if settings.protected and not confirm:
            raise VerotuiError(f"{settings.env} is protected.", "Ask the user, and if they agree, set confirm.")
        cases = self._cases(path, name, variables)
        events = Events(lambda kind, data: self._keep(kind, redacted(data, variables)))
        runner, started = Runner(settings, RunOptions(), events), time.perf_counter()
        pool = Pool(runner, cases)
        try:
            await pool.run(1)
        finally:
            await runner.close()
        events.ended(pool.outcomes, time.perf_counter() - started)
        if settings.learn:
            remember(pool.outcomes, settings)
        ran = {outcome.status for outcome in pool.outcomes} - {"skipped"}
        passed = bool(ran) and ran.isdisjoint(("failed", "incomplete"))
        if len(self._events) > MOST_EVENTS:
            self._events = [one for one in self._events if not one["data"].get("success")]
        return {"success": passed, "events": self._events}

    async def diagnose(self, name: str | None) -> Data:
        result = self._remote.failed.result if self._remote and self._remote.failed and not name else None
        current = None
        if result and (found := explain(result)):
            current = {"step": result.text, "message": found.cause} | found.as_data(f"step {result.index + 1}")
        unread: list[VerotuiError] = []
        failures = [summary_of(*found) for found in failures_named(name, self.settings, unread.append)]
        failures.sort(key=lambda failure: str(failure["timestamp"]), reverse=True)
        warnings = [error.with_advice for error in unread[:MOST_FAILURES]]
        return self.redacted({"step": current, "scenarios": failures[:MOST_FAILURES], "warnings": warnings})

    def _cases(self, path: str | None, name: str | None, variables: Variables) -> list[selection.Case]:
        """Refuses what the run may not read before it has done anything."""
        start = Path(path) if path else self.settings.scenarios
        self._require_readable(start)
        files = expand([start])
        for file in files:
            self._require_readable(file)
        found = selection.collect(files)
        selection.require_sound(found)
        try:
            cases = selection.focused(selection.select(found, keyword=name))
        except VerotuiError as error:
            advice = "Leave name out, or give words of a title." if found else "Save one first, or give another path."
            raise VerotuiError(error.message, advice) from error
        for case in (case for case in cases if not case.skipped_by):
            if case.root and (data := Bundle(case.root, case.feature, case.name).data_path()):
                self._require_readable(data)
            for needed in set(case.needs) - set(case.row):
                variables.for_step(needed)
        selection.require_variables(cases, variables)
        return cases

    def _require_readable(self, path: Path) -> None:
        """The scenarios' folder counts as a part of the project, wherever it is."""
        scenarios, confinement = self.settings.scenarios, self._confinement
        if path.resolve().is_relative_to(scenarios.resolve()):
            confinement = dataclasses.replace(confinement, project=scenarios)
        confinement.readable(path)

    async def _opened(self) -> Remote:
        if self._remote is None:
            self._remote = Remote(self.settings, self._launcher, self._keep)
            try:
                await self._remote.open()
            except BaseException:
                await self._forget()
                raise
        return self._remote

    def _writing(self) -> Remote:
        if self._remote is None:
            raise VerotuiError("No step has run yet.", "Call run_steps first.")
        return self._remote

    async def _forget(self) -> None:
        remote, self._remote = self._remote, None
        if remote:
            await remote.close()

    @staticmethod
    async def _finish(remote: Remote) -> bool:
        """Whether all that was queued has passed. What has not run is dropped, as the agent will send its own next."""
        queued = remote.script.in_state(State.QUEUED)
        try:
            await remote.idle()
        except asyncio.CancelledError:
            remote.driver.stop()
            await remote.idle()
            raise
        finally:
            for step in queued:
                if step.state is State.QUEUED or (step.state is State.STALE and step.result is None):
                    remote.script.steps.remove(step)
        return all(step.state is State.PASSED for step in queued)

    def _report(self, remote: Remote, passed: bool) -> Data:
        return {"success": passed, "url": self.redacted(remote.driver.stage.url), "events": self._events}

    def _keep(self, kind: str, data: Data) -> None:
        if kind not in ("step_start", "scenario_start"):
            self._events.append({"type": kind, "data": data})
