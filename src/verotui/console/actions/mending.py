"""Explains a failed step, and applies the fix or the suggestion that there is for it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from verotui.console.actions.base import ActionGroup
from verotui.console.questions import Answer, Question
from verotui.diagnosis import history
from verotui.diagnosis.explain import Diagnosis, Edit, explain
from verotui.model.errors import VerotuiError
from verotui.model.results import Candidate, StepResult
from verotui.session.fixing import Correction
from verotui.session.script import ScriptStep, State
from verotui.session.workbench import Recovery

if TYPE_CHECKING:
    from verotui.console.desk import Desk


class MendingActions(ActionGroup):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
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

    def failure(self) -> tuple[ScriptStep, Diagnosis, list[str]]:
        self.bench.refuse_while_running()
        step = self.desk.step
        if not (explained := self.explained(step)):
            raise VerotuiError("The selected step has not failed.")
        return step, *explained

    # Applying

    def do_apply(self) -> None:
        step, found, _ = self.failure()
        if step.result and step.result.suggestion and self.bench.is_next(step):
            self.desk.ask(self._suggestion(step, step.result.suggestion, "enter"))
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
                partial(self.desk.unless_protected, partial(apply, afresh=True)),
            )
        ]
        if self.bench.is_next(step):
            answers.append(Answer("h", "Apply it, and run it here.", partial(apply, afresh=False)))
        self.desk.ask(
            Question(f"A fix for step {self.bench.script.number(step)}", f"{edit.description}\n{diff}", answers)
        )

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
            await self.until_idle()
            tried = next((one for one in (first, step) if one.state is not State.PASSED), step)
            if tried.state in (State.PASSED, State.FAILED):
                fix = f"{'Put before it' if edit.inserts else 'Changed to'}: {edit.line}."
                past = history.PastFailure(found.label or "", failed, fix, worked=tried.state is State.PASSED)
                history.keep(self.bench.settings, past)
                self.driver.note("The fix worked." if past.worked else "The fix did not help.", "notice")

        self.app.run_worker(self.reported(keep_result))

    # The model's suggestion

    def offer_suggestion(self) -> None:
        """It comes unasked, so an enter that was typed ahead must not accept it."""
        step = self.driver.last_run
        if not (step and step.result and step.result.suggestion) or step.result is self._suggested:
            return
        is_busy = self.desk.question or self.screen.prompt.value or self.desk.actions.consulting.thinking
        if self.driver.is_idle and not is_busy:
            self._suggested = step.result
            if step in self.bench.script.steps and self.bench.is_next(step) and self.keymap.keys("apply"):
                self.desk.ask(self._suggestion(step, step.result.suggestion, self.keymap.label("apply")))

    def _suggestion(self, step: ScriptStep, pick: Candidate, key: str) -> Question:
        correction = Correction(step.matched_as or step.line, step.choices[-1], pick.element)
        use = Answer(key, "Use it, and remember that.", partial(self.bench.correct, step, correction, Recovery.HERE))
        text = f'The model takes "{correction.choice.wording}" to mean {pick.summary}. Nothing has been done.'
        return Question("A suggestion", text, [use], is_offer=key != "enter")
