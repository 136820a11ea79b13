"""Turns a goal into ordinary steps, a few at a time."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from playwright.async_api import Error

from verotui.browser.dialogs import DialogOpened
from verotui.browser.fence import fenced, is_on
from verotui.language.masking import secrets_in_prose
from verotui.llm.access import require_model
from verotui.llm.messages import Answer, record_of
from verotui.model.addresses import origin_of
from verotui.model.errors import StepFailure, VerotuiError
from verotui.model.results import StepResult
from verotui.session.step_form import StepForm, line_of
from verotui.session.steps import without_secrets

if TYPE_CHECKING:
    from verotui.session.session import Session

MOST_STEPS = 20
STEPS_AT_A_TIME = 3
MOST_FAILURES = 3

RunSteps = Callable[[Sequence[str]], Awaitable[Sequence[StepResult]]]
"""Shows the lines, and runs them until one fails."""


class Planner(Protocol):
    async def __call__(self, fields: Mapping[str, str], *, schema: Mapping[str, Any]) -> Answer: ...


def goal_in(line: str) -> str:
    """Of a line that begins as the console's command does."""
    return line[5:].strip() if line[:6].lower() == ":goal " else ""


class Pursuit:
    def __init__(
        self, session: Session, goal: str, run: RunSteps, tell: Callable[[str], None], planner: Planner | None = None
    ) -> None:
        """Raises `VerotuiError` if there is no model to ask, or no page to start from.

        Whoever brings a `planner` of their own has taken the secrets out of the goal.
        """
        if planner is None:
            planner = partial(require_model(session.settings, session.variables).ask, "plan")
            goal = without_secrets(without_secrets(goal, session.variables), session.variables, secrets_in_prose)
        self._planner, self.goal = planner, goal
        self._session, self._run, self._tell = session, run, tell
        self._site = origin_of(session.tabs.page.url)
        if not self._site.startswith("http"):
            raise VerotuiError("A goal starts from a page of the site.", "Open one first.")
        self._history: list[StepResult] = []

    async def pursue(self) -> None:
        """Returns when the model says that it is done, which proves nothing. Raises `VerotuiError` otherwise."""
        try:
            async with fenced(self._session.tabs, self._site):
                while lines := await self._plan():
                    await self._take(lines)
        except (DialogOpened, StepFailure, Error) as error:
            raise VerotuiError("The page cannot be read, or shows a dialog.", "Go on by hand.") from error
        if not any(result.success for result in self._history):
            raise VerotuiError("The model called the goal done without a step that passed.", "Go on by hand.")

    async def require_site(self) -> None:
        """Before every step. A blocked navigation leaves an error page, and a new tab's redirect is not blocked."""
        await self._session.settle()
        if any(not is_on(self._site, page.url) for page in self._session.tabs.all if page.url != "about:blank"):
            raise VerotuiError("The page tried to leave the site, so the goal was stopped.", "Go on by hand.")

    async def _take(self, lines: Sequence[str]) -> None:
        if len(self._history) >= MOST_STEPS:
            raise VerotuiError(f"The goal was not reached in {MOST_STEPS} steps.", "Split it into smaller ones.")
        self._history += await self._run(lines[: MOST_STEPS - len(self._history)])
        if sum(not result.success for result in self._history) >= MOST_FAILURES:
            raise VerotuiError(f"{MOST_FAILURES} of the model's steps failed.", "Go on by hand.")

    async def _plan(self) -> list[str]:
        await self.require_site()
        form = StepForm(await self._session.snapshot(), self._session.variables.redact)
        history = (f"{one.text}: {one.error.message if one.error else 'passed'}" for one in reversed(self._history))
        fields = {"goal": self.goal, "history": "\n".join(history), **form.fields}
        status = {"type": "string", "enum": ["continue", "done", "impossible"]}
        answer = await self._planner(fields, schema=record_of(status=status, steps=form.steps))
        for notice in answer.notices:
            self._tell(notice)
        lines = [line_of(one, self.goal) for one in answer.data["steps"][:STEPS_AT_A_TIME]]
        if answer.data["status"] == "impossible" or not (lines or answer.data["status"] == "done"):
            raise VerotuiError("The model sees no way to the goal from this page.", "Go on by hand.")
        return lines
