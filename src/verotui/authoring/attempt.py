"""Runs one criterion against the application: its own steps, or those that a language model chooses."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from verotui.authoring import proof
from verotui.authoring.proof import Unproved
from verotui.knowledge.criteria import QUOTED, CriterionStep
from verotui.knowledge.scenarios import Known
from verotui.llm.messages import TEXT, Answer, record_of
from verotui.model.errors import StepFailure, VerotuiError
from verotui.model.results import StepResult
from verotui.model.statements import Open
from verotui.project.actions import shared_program
from verotui.session.goals import Pursuit
from verotui.session.saved import open_scenario
from verotui.session.session import Session

if TYPE_CHECKING:
    from verotui.llm.service import Llm

_VERDICT = record_of(reason=TEXT, proves={"type": "boolean"})


class Unreachable(VerotuiError):
    """No criterion can be tried."""


class Attempt:
    """Its methods raise `Unproved`."""

    def __init__(self, session: Session, tell: Callable[[str], None]) -> None:
        self.results: list[StepResult] = []
        """Also of a step that failed."""
        self._session, self._tell = session, tell
        self._actions = shared_program(session.settings.scenarios)

    async def open_base_url(self) -> None:
        """Raises `Unreachable`: an application that is down is no fault of the criterion."""
        if base_url := self._session.settings.base_url:
            try:
                await self._session.perform(Open(base_url))
            except StepFailure as failure:
                message = self._session.variables.redact(failure.error.message)
                raise Unreachable(message, "Start the application, or check --base-url.") from failure

    async def replay(self, scenario: Known) -> None:
        """To go on from where it ends."""
        opened = open_scenario(self._session.settings, scenario.saved)
        for at, group in enumerate((*opened.setup, *opened.groups)):
            result = await opened.run(self._session, group, len(self.results))
            if result.error:
                raise Unproved(
                    f"{scenario.name}, which it would extend, fails at: {result.text}. {result.error.message}"
                )
            self.results += [replace(result, text=group.english)] * (at >= len(opened.setup))

    async def follow(self, steps: Sequence[CriterionStep]) -> None:
        for step in steps:
            result = await self._session.run_step(step.text, len(self.results))
            self.results.append(replace(result, choices=()))
            proof.require_passed(result, step.role, self._actions)

    async def pursue(
        self, model: Llm, criterion: str, context: str, suite: str, checks: Sequence[CriterionStep] = ()
    ) -> None:
        """`checks` are the criterion's own, and run as written after the model's steps."""

        async def plan(fields: Mapping[str, str], *, schema: Mapping[str, Any]) -> Answer:
            history = "\n".join(f"{one.text}: passed" for one in reversed(self.results))
            own = {"criterion": criterion, "context": context, "history": history}
            page = {name: fields[name] for name in ("controls", "text")}
            return await model.ask("generate", own | page, schema=schema, suite=suite)

        async def run(lines: Sequence[str]) -> list[StepResult]:
            # One failure ends it: a model that may try again will find something else that passes.
            for line in lines:
                await pursuit.require_site()
                await self.follow([CriterionStep(line, "check" if line.startswith("Verify ") else "action")])
            return self.results[-len(lines) :]

        snapshot, start = await self._session.snapshot(), len(self.results)
        first_page = " ".join(one.own_text for one in snapshot.elements if "hidden" not in one.flags)
        pursuit = Pursuit(self._session, f"{criterion}\n{context}", run, self._tell, plan)
        await pursuit.pursue()
        await pursuit.require_site()
        if checks:
            await self.follow(checks)
        else:
            chosen = [one.text for one in self.results[start:]]
            acted = max((at + 1 for at, line in enumerate(chosen) if not line.startswith("Verify ")), default=0)
            checked = [found[0][1:-1] for line in chosen[acted:] if (found := QUOTED.search(line))]
            earlier = [one.text for one in self.results[:start]]
            proof.require_relevant(criterion, [*earlier, *chosen], checked, first_page if acted else "")
        fields = {"criterion": criterion, "steps": "\n".join(one.text for one in self.results)}
        verdict = (await model.ask("review", fields, schema=_VERDICT, suite=suite)).data
        if not verdict["proves"]:
            raise Unproved(f"The steps passed, but the model finds that they do not prove it: {verdict['reason']}")
