"""The commands that mend a failure, and those that use the language model."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from verotui.console.learning import LearningActions
from verotui.console.questions import Answer, Question
from verotui.diagnosis import history
from verotui.diagnosis.explain import Diagnosis, Edit, explain
from verotui.model.errors import VerotuiError
from verotui.model.results import Candidate, StepResult
from verotui.session.fixing import Correction
from verotui.session.script import ScriptStep, State
from verotui.session.workbench import Recovery

if TYPE_CHECKING:
    from textual.worker import Worker

    from verotui.console.desk import Desk

_POLL_SECONDS = 0.02


class MendingActions(LearningActions):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.thinking = ""
        """What the model is being asked for, in a word or two."""
        self._worker: Worker[None] | None = None
        self._explained: tuple[StepResult, Diagnosis, list[str]] | None = None
        self._suggested: StepResult | None = None

    # Explaining

    def explained(self, step: ScriptStep | None) -> tuple[Diagnosis, list[str]] | None:
        """The diagnosis of a step that failed, and what the history and the model add to it."""
        if not (step and step.result and step.state is State.FAILED):
            return None
        if not self._explained or self._explained[0] is not step.result:
            line = step.group.english if step.group else step.text
            if (found := explain(step.result, line)) is None:
                return None
            past = history.similar(self.bench.settings, found.label or "", step.text)
            self._explained = (step.result, found, [f"Before: {one}" for one in past])
        return self._explained[1:]

    def _failure(self) -> tuple[ScriptStep, Diagnosis, list[str]]:
        self.bench.refuse_while_running()
        step = self.desk.step
        if not (explained := self.explained(step)):
            raise VerotuiError("The selected step has not failed.")
        return step, *explained

    # Applying

    def do_apply(self) -> None:
        step, found, _ = self._failure()
        if step.result and step.result.suggestion and self.bench.is_next(step):
            self._put(self._suggestion(step, step.result.suggestion, "enter"))
            return
        edit = found.edit
        if edit is None or (step.group and not step.group.english and not edit.inserts):
            raise VerotuiError("This failure has no ready fix.", f"Edit the step, or press {self.keymap.label('fix')}.")
        diff = f"+ {edit.line}\n  {step.text}" if edit.inserts else f"- {step.text}\n+ {edit.line}"
        apply = partial(self._apply, step, found, edit)
        answers = [
            Answer(
                "enter",
                "Apply it, and replay from the start to prove it. That repeats the steps' effects.",
                partial(self.unless_protected, partial(apply, afresh=True)),
            )
        ]
        if self.bench.is_next(step):
            answers.append(Answer("h", "Apply it, and run it here.", partial(apply, afresh=False)))
        self._put(Question(f"A fix for step {self.bench.script.number(step)}", f"{edit.description}\n{diff}", answers))

    def _apply(self, step: ScriptStep, found: Diagnosis, edit: Edit, *, afresh: bool) -> None:
        script, failed = self.bench.script, step.text
        if edit.inserts:
            (first,) = script.insert(script.steps.index(step), [edit.line])
        else:
            script.edit(first := step, edit.line)
        step.state = State.QUEUED
        if afresh:
            self.bench.replay()
        else:
            self.bench.run_from(first)
        self.desk.follow()

        async def keep_result() -> None:
            await self._idle()
            tried = next((one for one in (first, step) if one.state is not State.PASSED), step)
            if tried.state in (State.PASSED, State.FAILED):
                fix = f"{'Put before it' if edit.inserts else 'Changed to'}: {edit.line}."
                past = history.PastFailure(found.label or "", failed, fix, worked=tried.state is State.PASSED)
                history.keep(self.bench.settings, past)
                self.driver.note("The fix worked." if past.worked else "The fix did not help.", "notice")

        self.app.run_worker(self._reported(keep_result))

    async def _idle(self) -> None:
        while not self.driver.is_idle:
            await asyncio.sleep(_POLL_SECONDS)

    async def _reported(self, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await job()
        except VerotuiError as error:
            words = self.driver.stage.variables.redact(error.with_advice)
            self.desk.message = (words, True)
            self.driver.note(words, "bad")

    # The model

    def do_settings(self) -> None:
        self.app.open_settings()

    def offer_suggestion(self) -> None:
        """It comes unasked, so an enter that was typed ahead must not accept it."""
        step = self.driver.last_run
        if not (step and step.result and step.result.suggestion) or step.result is self._suggested:
            return
        if self.driver.is_idle and not (self.desk.question or self.screen.prompt.value or self.thinking):
            self._suggested = step.result
            if step in self.bench.script.steps and self.bench.is_next(step) and self.keymap.keys("apply"):
                self._put(self._suggestion(step, step.result.suggestion, self.keymap.label("apply")))

    def _suggestion(self, step: ScriptStep, pick: Candidate, key: str) -> Question:
        correction = Correction(step.matched_as or step.line, step.choices[-1], pick.element)
        use = Answer(key, "Use it, and remember that.", partial(self.bench.correct, step, correction, Recovery.HERE))
        text = f'The model takes "{correction.choice.wording}" to mean {pick.summary}. Nothing has been done.'
        return Question("A suggestion", text, [use], is_offer=key != "enter")

    def _think(self, about: str, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if self.thinking:
            raise VerotuiError("The model is still at work.", "Wait for it, or stop it with esc.")

        async def work() -> None:
            try:
                await self._reported(job)
            finally:
                self.thinking = ""
                self.screen.redraw_soon()

        self.thinking, self._worker = about, self.app.run_worker(work)

    def stop_thinking(self) -> bool:
        if not (self.thinking and self._worker):
            return False
        self._worker.cancel()
        self.thinking = ""
        self.driver.note("Stopped the model.", "notice")
        return True

    def do_diagnose(self) -> None:
        from verotui.diagnosis.consulting import consult, require_model

        step, found, notes = self._failure()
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
            await self._idle()
            results = []
            for line in lines:
                await pursuit.require_site()
                if self.bench.script is not script or script.in_state(State.QUEUED) or not self.driver.is_idle:
                    raise VerotuiError("The goal was stopped, as you took over.")
                self.bench.add([line])
                step = script.steps[-1]
                self.desk.follow()
                await self._idle()
                if step.result is None:
                    raise VerotuiError("The goal was stopped, as its step did not run.")
                results.append(step.result)
                if not step.result.success:
                    break
            return results

        async def pursue() -> None:
            await pursuit.pursue()
            self.desk.message = ("The model says that the goal is reached. Only a Verify step shows that.", False)
            self.driver.note(self.desk.message[0], "notice")

        pursuit = Pursuit(self.driver.stage.session, goal, run, partial(self.driver.note, tone="notice"))
        self._think("planning", pursue)
