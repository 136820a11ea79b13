"""Runs a language model's steps as one step of the tester's, when nobody is there to ask."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from verotui.browser.dialogs import DialogOpened
from verotui.controls.step import Step
from verotui.model.errors import ErrorKind, StepError, StepFailure, VerotuiError
from verotui.model.results import StepResult, together
from verotui.session.goals import Pursuit
from verotui.session.steps import leave_blank_page
from verotui.session.suggesting import marked

if TYPE_CHECKING:
    from verotui.session.session import Session


class ModelRun:
    def __init__(self, session: Session, index: int, run: Callable[[str], Awaitable[StepResult]]) -> None:
        self._session, self._index, self._run = session, index, run
        self._warnings: list[str] = []

    async def reword(self, step: Step, failed: StepResult) -> StepResult:
        """It is acted on only if it is trusted, and never as a check."""
        from verotui.session import rewording

        session, lines, is_trusted = self._session, tuple[str, ...](), self._session.settings.trust_llm
        assert failed.error
        if model := rewording.model_of(session, self._warnings.append):
            if is_trusted and rewording.is_a_goal(failed.text):
                return await self.pursue(failed.text, failed.text)
            with suppress(DialogOpened, StepFailure):
                lines = await rewording.reworded(session, model, failed.text, step, self._warnings.append)
        if not lines:
            return self._as_one(failed.text, [failed])
        if not is_trusted or any(map(rewording.is_a_check, lines)):
            error = replace(failed.error, message=f"{failed.error.message} The model suggests: {'; '.join(lines)}.")
            return self._as_one(failed.text, [replace(failed, error=error)])
        results = [failed]
        for line in lines:
            results.append(await self._run(line))
            if results[-1].error:
                break
        return marked(self._as_one(failed.text, results), f"reworded it as: {'; '.join(lines)}")

    async def pursue(self, goal: str, line: str) -> StepResult:
        """Only the steps that passed are kept."""
        session, passed = self._session, list[StepResult]()
        ending, opening = StepResult(self._index, goal, url_before=session.tabs.page.url), session.new_step(line)

        async def run(lines: Sequence[str]) -> list[StepResult]:
            results = []
            for one in lines:
                await pursuit.require_site()
                results.append(await self._run(one))
                if results[-1].error:
                    break
                passed.append(results[-1])
            return results

        try:
            await leave_blank_page(opening)
            pursuit = Pursuit(session, goal, run, self._warnings.append)
            line = line.replace(goal, pursuit.goal)
            await pursuit.pursue()
        except VerotuiError as error:
            ending = replace(ending, error=StepError(ErrorKind.UNSURE, error.message, error.advice))
        except StepFailure as failure:
            ending = replace(ending, error=failure.error)
        opened = replace(ending, error=None, statements=tuple(opening.statements))
        result = self._as_one(line, [opened, *passed, replace(ending, url_after=session.tabs.page.url)])
        return marked(result, f"took these steps: {'; '.join(one.text for one in passed)}") if passed else result

    def _as_one(self, line: str, results: Sequence[StepResult]) -> StepResult:
        variables = self._session.variables
        result = together(variables.with_names(line), results)
        return replace(result, warnings=(*result.warnings, *map(variables.redact, self._warnings)))
