"""Takes the uncovered criteria one at a time, each in a fresh browser context."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from playwright.async_api import Error

from verotui.authoring import keeping, proof
from verotui.authoring.attempt import Attempt
from verotui.authoring.proof import Unproved
from verotui.browser.dialogs import DialogOpened
from verotui.browser.launch import Launcher
from verotui.display import shown_path
from verotui.knowledge import providers
from verotui.knowledge.coverage import Standing, standing_of
from verotui.knowledge.criteria import Criterion, CriterionStep
from verotui.knowledge.drafts import drop_draft, keep_draft
from verotui.knowledge.library import Library
from verotui.knowledge.reading import read_requirements
from verotui.knowledge.scenarios import Known
from verotui.knowledge.secrecy import with_variables
from verotui.llm.messages import LlmError, Trouble
from verotui.model.errors import StepFailure, VerotuiError
from verotui.project.actions import shared_program
from verotui.project.catalog import remember_result
from verotui.session.steps import opens_a_page
from verotui.session.unattended import Unattended
from verotui.variables import Variables

if TYPE_CHECKING:
    from verotui.llm.service import Llm

Status = Literal["saved", "extended", "updated", "skipped", "draft", "needs_model"]
NEEDS_MODEL = "It is prose, which needs a language model. Set one with verotui config, or write it as Given/When/Then."
_OPENING = "Open the application"
_LONGEST_CONTEXT = 1500


@dataclass(frozen=True)
class Outcome:
    standing: Standing
    status: Status
    reason: str = ""
    path: Path | None = None
    """Of the scenario's file, or of the draft."""
    scenario: str = ""


class Generator:
    def __init__(self, library: Library, launcher: Launcher | None = None) -> None:
        self._library, self._settings = library, library.settings
        if self._settings.protected:
            raise VerotuiError(
                f"{self._settings.env} is protected, so nothing is generated there.", "Use another --env."
            )
        if not (self._settings.base_url or self._settings.cdp):
            advice = "Give --base-url, or put base_url in verotui.toml."
            raise VerotuiError("Criteria are tried against the application, and its address is not set.", advice)
        self._launcher = launcher
        self._unattended: Unattended | None = None
        self._model_trouble = ""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for problem in await self._unattended.close() if self._unattended else ():
            self._library.tell(problem)

    async def generate(self, wanted: Callable[[Standing], bool]) -> AsyncIterator[Outcome]:
        """Criteria that are linked to a scenario already give no outcome."""
        self._model_trouble = ""
        standings = (await asyncio.to_thread(self._library.coverage)).standings
        current = {one.criterion: one for one in standings}
        for criterion in [one.criterion for one in standings if wanted(one) and (one.twin or not one.is_covered)]:
            if (standing := current.get(criterion)) is None:
                continue
            outcome = await self._one(standing)
            yield outcome
            if outcome.status in ("saved", "extended", "updated"):
                # What was just saved may be the next one's duplicate.
                current = {one.criterion: one for one in (await asyncio.to_thread(self._library.coverage)).standings}

    async def _one(self, standing: Standing) -> Outcome:
        if standing.is_covered:
            twin = standing.scenarios[0]
            return Outcome(standing, "skipped", standing.note, twin.saved.path, twin.name)
        criterion, variables = standing.criterion, self._library.variables()
        model = providers.language_model(self._settings, variables)
        if not (criterion.steps or model):
            return Outcome(standing, "needs_model", NEEDS_MODEL)
        steps = [step._replace(text=with_variables(step.text, variables)) for step in criterion.steps]
        attempt: Attempt | None = None
        try:
            model = self._model_needed(criterion, steps, model)
            self._unattended = self._unattended or Unattended(self._settings, self._launcher)
            async with self._unattended.session(variables) as session:
                attempt, started = Attempt(session, self._library.tell), time.perf_counter()
                over = await self._prove(attempt, standing, steps, model, variables)
                duration_ms = (time.perf_counter() - started) * 1000
        except Unproved as unproved:
            tried = [result.text for result in attempt.results if result.text] if attempt else []
            # A step's own field may show that its value is a password, so what ran is kept as it ran.
            lines = [*tried, *(step.text for step in steps[len(tried) :])]
            lines = [step.text for step in steps] if steps and (model or standing.twin) else lines
            if lines and not opens_a_page(lines[0], shared_program(self._settings.scenarios)):
                lines.insert(0, _OPENING)
            standing, reason = _scrubbed_again(standing, variables), variables.redact(str(unproved))
            path = keep_draft(self._settings, criterion, standing.feature, standing.title, lines, reason)
            return Outcome(standing, "draft", reason, path)
        standing = _scrubbed_again(standing, variables)
        plan = keeping.keep(self._settings, standing, attempt.results, over, by_model=model is not None)
        drop_draft(self._settings, criterion)
        if self._settings.learn:
            remember_result(self._settings, plan.feature, plan.scenario, "passed", duration_ms)
        status: Status = "saved" if over is None else "updated" if over in standing.scenarios else "extended"
        notes = [*plan.warnings, *filter(None, [criterion.caveat])]
        if over is None and standing.scenarios:
            notes.append(f"{standing.scenarios[0].name} was for the former wording, and keeps its steps.")
        return Outcome(standing, status, " ".join(notes), plan.path, f"{plan.feature}.{plan.scenario}")

    def _model_needed(self, criterion: Criterion, steps: Sequence[CriterionStep], model: Llm | None) -> Llm | None:
        """A model may stand in for a Given or a When that is not understood, but never for a Then."""
        if criterion.problem:
            raise Unproved(criterion.problem)
        if steps:
            actions = shared_program(self._settings.scenarios)
            proof.require_ending(steps)
            proof.require_readable([step for step in steps if step.role == "check"], actions)
            try:
                proof.require_readable(steps, actions)
                return None
            except Unproved:
                roles = [step.role == "check" for step in steps]
                if model is None or roles != sorted(roles):
                    raise
        if self._model_trouble:
            raise Unproved(self._model_trouble)
        return model

    async def _prove(
        self,
        attempt: Attempt,
        standing: Standing,
        steps: Sequence[CriterionStep],
        model: Llm | None,
        variables: Variables,
    ) -> Known | None:
        """Returns the scenario to save over, if any."""
        twin = standing.twin if not (standing.scenarios or (steps and model)) else None
        if twin:
            await attempt.replay(twin.scenario)
        elif model or not opens_a_page(steps[0].text, shared_program(self._settings.scenarios)):
            await attempt.open_base_url()
        if model:
            await self._pursue(attempt, standing.criterion, steps, model, variables)
        else:
            try:
                await attempt.follow(steps[-twin.missing :] if twin else steps)
            except Unproved:
                # The first step may have failed because the application is down.
                if len(attempt.results) == 1 and attempt.results[0].error:
                    await attempt.open_base_url()
                raise
        if twin:
            return twin.scenario
        # A scenario that somebody has worked on, or that serves another criterion too, is never replaced.
        replaceable = (
            one for one in standing.scenarios if one.is_as_generated and len(one.links) == 1 and not one.setup
        )
        return next(replaceable, None)

    async def _pursue(
        self, attempt: Attempt, criterion: Criterion, steps: Sequence[CriterionStep], model: Llm, variables: Variables
    ) -> None:
        text = with_variables("\n".join(step.text for step in steps) or criterion.text, variables)
        context = with_variables(_context_of(criterion), variables)[:_LONGEST_CONTEXT]
        try:
            await attempt.pursue(model, text, context, criterion.suite, [one for one in steps if one.role == "check"])
        except LlmError as error:
            reason = f"The language model gave no steps. {error.with_advice}"
            self._model_trouble = reason * (error.trouble is not Trouble.BAD_ANSWER)
            raise Unproved(reason) from error
        except VerotuiError as error:
            raise Unproved(error.with_advice) from error
        except (DialogOpened, StepFailure, Error) as error:
            raise Unproved("The page cannot be read, or shows a dialog.") from error


def _scrubbed_again(standing: Standing, variables: Variables) -> Standing:
    """A step's field may have shown that its value is a password."""
    fresh = standing_of(standing.criterion, variables)
    return replace(standing, title=fresh.title, text=fresh.text, steps=fresh.steps)


def _context_of(criterion: Criterion) -> str:
    """Its headings, and the prose under them, which may name an account or an address."""
    texts = [" > ".join(criterion.headings)]
    with suppress(VerotuiError):
        for passage in read_requirements(criterion.path, criterion.root):
            if not isinstance(passage, Criterion) and passage.headings == criterion.headings[: len(passage.headings)]:
                texts.append(passage.text)
    return "\n".join(texts)


def described(outcome: Outcome) -> str:
    """What became of it, for people."""
    place = shown_path(outcome.path) if outcome.path else ""
    words = {
        "saved": f"Saved as {outcome.scenario} in {place}.",
        "extended": f"Extended {outcome.scenario} in {place}.",
        "updated": f"Rewrote {outcome.scenario} in {place}.",
        "skipped": f"Already tested by {outcome.scenario}.",
    }
    return " ".join(
        filter(None, [words.get(outcome.status), outcome.reason, f"Draft: {place}" * (outcome.status == "draft")])
    )
