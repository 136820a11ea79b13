"""The commands that use the language model."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from verotui.console.actions.base import ActionGroup, Task
from verotui.model.errors import VerotuiError
from verotui.model.results import StepResult
from verotui.session.script import State

if TYPE_CHECKING:
    from textual.worker import Worker

    from verotui.console.desk import Desk


class ConsultingActions(ActionGroup):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.thinking = ""
        """What the model is being asked for, in a word or two."""
        self._worker: Worker[None] | None = None

    def do_settings(self) -> None:
        self.app.open_settings()

    def _think(self, about: str, task: Task) -> None:
        if self.thinking:
            raise VerotuiError("The model is still at work.", "Wait for it, or stop it with esc.")

        async def work() -> None:
            try:
                await self.reported(task)
            finally:
                self.thinking = ""
                self.screen.redraw_soon()

        self.thinking, self._worker = about, self.app.run_worker(work)

    def stop(self) -> bool:
        if not (self.thinking and self._worker):
            return False
        self._worker.cancel()
        self.thinking = ""
        self.driver.note("Stopped the model.", "notice")
        return True

    def do_diagnose(self) -> None:
        from verotui.diagnosis.consulting import consult
        from verotui.llm.access import require_model

        step, found, notes = self.desk.actions.mending.failure()
        model = require_model(self.bench.settings, self.driver.stage.variables)
        scenario = "\n".join(f"{one.text} ({one.state})" for one in self.bench.script.steps)
        failure = {"step": step.text, "error": found.cause, "diagnosis": found.as_data("")}

        def grew(text: str) -> None:
            self.thinking = self.thinking and f"asking the model, {len(text.split())} words"
            self.screen.redraw_soon()

        async def ask() -> None:
            opinion, notices = await consult(model, self.bench.settings, scenario, failure, grew)
            said = [opinion["diagnosis"], *(f"{fix['description']} {fix['code']}" for fix in opinion["fixes"])]
            said += [opinion["prevention"], *notices]
            notes[:] = [*(f"Model: {one}" for one in said if one), *(one for one in notes if one.startswith("Before"))]
            self.screen.choose_pane("diagnosis")

        self._think("asking the model", ask)

    def do_goal(self, goal: str = "") -> None:
        if not goal:
            self.screen.prompt.set_text(":goal ")
            return
        if not (self.driver.is_idle and self.driver.stage.is_ready) or self.bench.script.in_state(State.QUEUED):
            raise VerotuiError("A goal starts where the steps end.", "Run or delete those that are waiting.")
        from verotui.session.goals import Pursuit

        script, first = self.bench.script, len(self.bench.script.steps)

        async def run(lines: Sequence[str]) -> list[StepResult]:
            self.driver.note(f"Planned: {'; '.join(lines)}", "notice")
            # The model has seen them fail and goes another way, which is the one to save.
            for failed in [one for one in script.steps[first:] if one.state is State.FAILED]:
                self.bench.skip(failed)
            await self.until_idle()
            results = []
            for line in lines:
                await pursuit.require_site()
                if self.bench.script is not script or script.in_state(State.QUEUED) or not self.driver.is_idle:
                    raise VerotuiError("The goal was stopped, as you took over.")
                self.bench.add([line])
                step = script.steps[-1]
                self.desk.follow()
                await self.until_idle()
                if step.result is None:
                    raise VerotuiError("The goal was stopped, as its step did not run.")
                results.append(step.result)
                if not step.result.success:
                    break
            return results

        async def pursue() -> None:
            self.driver.has_a_tester = False  # The model hears of a step that is stuck, and goes another way.
            try:
                await pursuit.pursue()
            finally:
                self.driver.has_a_tester = True
            self.desk.message = ("The model says that the goal is reached. Only a Verify step shows that.", False)
            self.driver.note(self.desk.message[0], "notice")

        pursuit = Pursuit(self.driver.stage.session, goal, run, partial(self.driver.note, tone="notice"))
        self._think("planning", pursue)
