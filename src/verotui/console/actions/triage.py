"""Walks through the cases of an imported sheet that need a person."""

from __future__ import annotations

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.console.actions.base import ActionGroup
from verotui.language.directives import FINALLY, after, bare
from verotui.model.errors import VerotuiError
from verotui.model.statements import MANUAL
from verotui.session.script import Script, State

if TYPE_CHECKING:
    from textual.worker import Worker

    from verotui.project.steplines import StepScenario
    from verotui.project.triage import Finding, Triage

_POLL_SECONDS = 0.05


class TriageActions(ActionGroup):
    _walk: Worker[None] | None = None
    _moves_on = False

    def _open_cases(self, sheet: Path) -> tuple[Triage, list[StepScenario], list[StepScenario]]:
        """With all the cases, and those that wait for an answer."""
        from verotui.project.stepfiles import distinct, read_step_file
        from verotui.project.triage import SETTLED, Triage

        triage = Triage(self.bench.settings, sheet)
        cases = list(distinct(read_step_file(sheet, triage.columns))) if triage.has_begun else []
        return (
            triage,
            cases,
            [one for one in cases if (found := triage.of(one)) and found.verdict not in SETTLED and found.step],
        )

    def has_questions(self, sheet: Path) -> bool:
        return bool(self._open_cases(sheet)[2])

    def do_triage(self, file: str = "") -> None:
        if self._walk and self._walk.is_running:
            self._moves_on = True
            return
        if not file:
            self.screen.prompt.set_text(":triage ")
            return
        triage, cases, waiting = self._open_cases(Path(file).expanduser())
        if not waiting:
            raise VerotuiError(f"No case of {file} waits for an answer.", f"`verotui import {file}` runs them.")
        if self.bench.script.steps and self.bench.script.is_unsaved:
            raise VerotuiError("These steps are not saved.", "Save them, or begin a :new scenario.")

        def start() -> None:
            self._walk = self.app.run_worker(self.reported(partial(self._go_through, triage, cases, waiting)))

        self.desk.unless_protected(start)

    def do_manual(self) -> None:
        from verotui.assist.offers import Offer

        step, picker = self.desk.step, self.driver.picker
        if picker and picker.answer and (stuck := getattr(picker, "stuck", None)):
            picker.answer.set_result(Offer((f"{MANUAL} {stuck.part.text}",), ""))  # type: ignore[arg-type]
        else:
            self.bench.edit(step, f"{step.line.removesuffix(bare(step.line))}{MANUAL} {bare(step.line)}")

    async def _go_through(self, triage: Triage, cases: list[StepScenario], waiting: list[StepScenario]) -> None:
        from verotui.project.sheets.verdicts import write_verdicts
        from verotui.session.loading import from_steps

        self.driver.is_triaging = True
        try:
            for number, case in enumerate(waiting, 1):
                await self.until_idle()
                self.bench.begin(script := from_steps(case), run=True)
                self.desk.follow()
                self.driver.note(f"Case {number} of {len(waiting)}: {case.case_id} {case.title}", "notice")
                if not (found := await self._outcome(script, case)):
                    return
                triage.keep(case, found)
                self.driver.note(f"{case.title}: {found.verdict}", "notice")
                script.saved_version = script.version  # The sheet still has it.
        finally:
            self.driver.is_triaging = False
            write_verdicts(triage, cases)
        counts = ", ".join(f"{count} {verdict}" for verdict, count in triage.tally(cases).most_common())
        self.desk.message = (f"No question is left: {counts}.", False)
        self.driver.note(self.desk.message[0], "good")

    async def _outcome(self, script: Script, case: StepScenario) -> Finding | None:
        """Once it has passed, or failed for good. None if the tester has turned to another scenario."""
        from verotui.project.triage import Finding, Verdict, finding_of

        self._moves_on, told = False, None
        while self.bench.script is script:
            await asyncio.sleep(_POLL_SECONDS)
            if not self.driver.is_idle or self.driver.picker:
                continue
            if script.steps and all(one.state is State.PASSED for one in script.steps):
                if script.is_proven:
                    return self._save(script, case)
                self.bench.replay()  # An answer or an edit may have run on a page that a replay never comes to.
                continue
            failed = next((one.result for one in script.in_state(State.FAILED) if one.result), None)
            is_stuck = self.driver.questions.was_declined
            found = finding_of(failed.text, failed.error, is_stuck=is_stuck) if failed and failed.error else None
            if self._moves_on:
                await self._clean_up(script)
                return found or Finding(Verdict.NEEDS_A_PERSON, case.steps[0].text, "It was left for later.")
            if found and told is not failed:
                told = failed
                words = (
                    f"{self.keymap.label('fix')} or enter mends this step. :triage leaves the case as: {found.verdict}."
                )
                self.desk.message = (words, False)
                self.screen.redraw_soon()
        return None

    async def _clean_up(self, script: Script) -> None:
        """Without a question: the steps that made what it would delete may not have run."""
        if first := next((one for one in script.in_state(State.QUEUED) if after(FINALLY, one.line)), None):
            self.driver.has_a_tester = False
            try:
                self.bench.run_from(first)
                await self.until_idle()
            finally:
                self.driver.has_a_tester = True

    def _save(self, script: Script, case: StepScenario) -> Finding:
        from verotui.project.triage import Finding, Verdict
        from verotui.session.recorder import Recorder

        plan = Recorder(self.bench.settings).save(script.recordings(), case.title, case.feature, case)
        script.saved_as = (plan.feature, plan.scenario)
        return Finding(Verdict.INCOMPLETE if script.is_incomplete else Verdict.SAVED)
