"""Keeps a question open until the tester answers it, or the page brings what the step was missing."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from verotui.assist.offers import Offer, Stuck
from verotui.assist.sentences import Writer
from verotui.browser.page_script import changes_in
from verotui.browser.settling import BRIEF
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.controls.stuck import is_stuck
from verotui.language.directives import is_a_directive
from verotui.language.parts import Part
from verotui.model.errors import StepError
from verotui.model.results import StepResult
from verotui.session.rewording import start_rewording

if TYPE_CHECKING:
    from verotui.session.session import Helper, Session

Retry = Callable[[], Awaitable[StepResult]]
LOOK_AGAIN_SECONDS = 0.25


class OpenQuestion:
    def __init__(
        self, session: Session, helper: Helper, part: Part, error: StepError | None, latest: Callable[[], Step]
    ) -> None:
        """`latest` gives the step of the last attempt."""
        self._session, self._helper, self._part, self._error, self._latest = session, helper, part, error, latest
        self.attempts: list[StepResult] = []
        """Those made meanwhile that did something, or ended the question."""
        self._is_over, self._line = False, part.text

    async def settle(self, retry: Retry | None, *, is_continued: bool) -> tuple[Stuck, Offer] | None:
        """The tester's answer, if they gave one in time."""
        is_worth_it = self._error and self._session.has_a_tester and not is_a_directive(self._part.text)
        rewording = start_rewording(self._session, self._part, self._latest()) if is_worth_it else None
        try:
            while not self._is_over:
                stuck = await self._stuck()
                stuck.rewording, stuck.is_continued = rewording, is_continued
                asking = asyncio.ensure_future(self._helper(stuck))
                try:
                    await (self._look_meanwhile(stuck, asking, retry) if retry else asyncio.wait([asking]))
                finally:
                    if is_withdrawn := asking.cancel():
                        await asyncio.wait([asking])
                if not (is_withdrawn or self._is_over):
                    return (stuck, offer) if (offer := asking.result()) else None
            return None
        finally:
            if rewording:
                rewording.cancel()

    async def _stuck(self) -> Stuck:
        step, part = self._latest(), self._part
        step.sees_pictures = True
        sight = await step.last_look() if self._error else (await self._session.look(pictures=True))[1]
        scored = part.clause and step.values.clause_filled_in(part.clause)
        self._line = scored.line if scored and "{{" in part.text else part.text
        return Stuck(part, Writer(step, sight), scored, self._error, step.searches[-1] if step.searches else None)

    async def _look_meanwhile(self, stuck: Stuck, asking: asyncio.Future[Offer | None], retry: Retry) -> None:
        """Returns once it is answered or over, or should be asked of a new page."""
        tabs, seen, known = self._session.tabs, self._words_in(stuck.writer.sight), None
        while not (await asyncio.wait([asking], timeout=LOOK_AGAIN_SECONDS))[0]:
            changes = await tabs.dialogs.unless_opened(changes_in(tabs.page))
            if changes == known and not tabs.has_new:
                continue
            known = changes
            self._session.performer.settling.acted()
            _, sight = await self._session.look(BRIEF)
            if asking.done() or self._words_in(sight) <= seen:
                continue
            seen |= self._words_in(sight)
            await self._try(retry, asking)
            if self._is_over or (not stuck.is_touched and _controls_in(sight) != _controls_in(stuck.writer.sight)):
                return

    async def _try(self, retry: Retry, asking: asyncio.Future[Offer | None]) -> None:
        """An answer stops the attempt, unless that has begun to act."""
        attempt = asyncio.ensure_future(retry())
        try:
            either: list[asyncio.Future[Any]] = [attempt, asking]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not (attempt.done() or self._latest().has_acted):
                return
            result, step = await attempt, self._latest()
        finally:
            if attempt.cancel():
                await asyncio.wait([attempt])
        self._is_over = not result.error or bool(step.done) or not is_stuck(step, result.error)
        self.attempts += [result] * bool(result.statements or self._is_over)

    def _words_in(self, sight: Sight) -> set[tuple[str, str]]:
        """With no figures but the step's own, since a clock brings nothing new."""
        own = re.findall(r"\d+", self._line)
        shown = (one for one in sight.elements if {"faint", "hidden", "covered"}.isdisjoint(one.flags))
        return {
            (
                one.role,
                re.sub(r"\d+", lambda n: n[0] * (n[0] in own), one.own_text or " ".join((one.name, *one.options)))
                or str(one.ref),
            )
            for one in shown
        }


def _controls_in(sight: Sight) -> list[tuple[str, str]]:
    return [(one.role, one.name) for one in sight.elements if "control" in one.flags and "covered" not in one.flags]
