"""Runs one line of English: by its own words, by what a tester has said it means, or with their help now."""

from __future__ import annotations

import re
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from verotui.browser.dialogs import DialogOpened
from verotui.browser.settling import PROMPT
from verotui.controls.step import Step
from verotui.controls.stuck import is_stuck
from verotui.controls.values import MADE_UP
from verotui.language.directives import bare, data_in, is_a_directive
from verotui.language.grammar.reader import LONGEST_LINE, read
from verotui.language.recalling import with_variables
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model.clauses import Clause
from verotui.model.errors import ErrorKind, StepError, StepFailure
from verotui.model.results import StepResult, together
from verotui.model.statements import Finally
from verotui.redaction import PLACEHOLDER
from verotui.session import calling, steps, suggesting
from verotui.session.goals import goal_in
from verotui.session.model_run import ModelRun

if TYPE_CHECKING:
    from verotui.assist.offers import Offer, Stuck
    from verotui.language.parts import Part
    from verotui.session.session import Session


class _Next(NamedTuple):
    text: str
    pointed: int = 0
    part: Part | None = None
    """Set where it was cut out of a longer line."""
    answered: tuple[str, ...] = ()
    """What has been done for it so far."""


class LineRun:
    def __init__(self, session: Session, line: str, index: int, following: str | None) -> None:
        self._session, self._variables = session, session.variables
        self._line, self._index, self._following = bare(line), index, following
        self._lead = line.removesuffix(self._line)
        """Its "Finally,", if it has one."""
        self._helper = session.helper
        self._waiting: deque[_Next] = deque()
        self._results: list[StepResult] = []
        self._warnings: list[str] = []
        self._meaning: list[str] = []
        """The plain steps that have passed."""
        self._is_answered, self._may_be_remembered = False, True
        self.step = session.new_step(line)
        """The latest attempt."""

    async def run(self, *, pointed: int = 0, asks: bool = False) -> StepResult:
        """With `asks`, the tester is asked what the line means before anything is tried."""
        if goal := goal_in(self._line):
            return await self._model_run().pursue(goal, self._line)
        remembered: tuple[str, ...] = ()
        if not (asks and await self._ask_about(_Next(self._line), None)):
            self._helper = None if asks else self._helper  # They have declined, so it is as it was.
            remembered = () if pointed else await self._remembered()
            self._is_answered, self._meaning = bool(remembered), []
            self._waiting = deque(map(_Next, remembered) if remembered else [_Next(self._line, pointed)])
        while self._waiting and await self._run_next(self._waiting.popleft()):
            pass
        return self._joined(is_remembered=bool(remembered))

    async def _remembered(self) -> tuple[str, ...]:
        """For the page that the last step has led to."""
        session = self._session
        if not session.guide.has_a_meaning(self._line):
            return ()
        with suppress(DialogOpened, StepFailure):
            self.step.statements = session.unrecorded
            await steps.leave_blank_page(self.step)
            await self.step.look(PROMPT)
        return tuple(session.guide.meaning(self._line, session.tabs.page.url))

    async def _run_next(self, following: _Next) -> bool:
        """Whether to go on."""
        if following.part and not following.part.stands_alone:
            self.step = self._session.new_step(following.text)
            if not (is_answered := await self._ask_about(following, None)):
                error = StepError(ErrorKind.UNSURE, f'I am not sure what "{following.text}" means.', "Make it a step.")
                url = self._session.tabs.page.url
                self._results.append(StepResult(self._index, following.text, error, url_before=url, url_after=url))
            return is_answered
        self._keep(result := await self._attempt(following))
        if not result.error:
            return True
        if not is_stuck(self.step, result.error) or _is_beyond_help(self.step, result.text):
            return False
        if self._session.helper:
            return await self._ask_about(following._replace(text=result.text), result.error)
        if not (self._is_answered or self.step.done):
            self._results[-1] = await self._model_run().reword(self.step, result)
        return False

    def _keep(self, result: StepResult) -> None:
        self._results.append(result)
        self._meaning += [result.text] * result.success

    def _model_run(self) -> ModelRun:
        async def run(line: str) -> StepResult:
            self.step = self._session.new_step(line)
            return await self._run(self.step)

        return ModelRun(self._session, self._index, run)

    async def _attempt(self, following: _Next) -> StepResult:
        session = self._session
        made_up = filter(MADE_UP.fullmatch, session.performer.locals)
        self.step = step = session.new_step(with_variables(following.text, made_up))
        step.is_hurried, step.pointed = session.helper is not None, following.pointed
        result = await self._run(step)
        result = await suggesting.with_suggestion(step, result, self._variables)
        if (pick := result.suggestion) and session.settings.trust_llm:
            self.step = session.new_step(result.text, suggesting.Told(result.choices[-1], pick.element))
            result = suggesting.marked(await self._run(self.step), f"chose {self._variables.redact(pick.summary)}")
        result = replace(result, text=following.text) if result.text == step.line else result
        self._take_out_secrets(following.text, result.text)
        return result

    async def _run(self, step: Step) -> StepResult:
        following = self._waiting[0].text if self._waiting else self._following
        own_action = partial(calling.run_own_action, self._session)
        step.statements, self._session.unrecorded = self._session.unrecorded, []
        return await steps.run(step, self._index, self._variables, own_action, following)

    def _take_out_secrets(self, before: str, after: str) -> None:
        """What a part has found to be a secret must leave the tester's sentence too."""
        self._line = self._line.replace(before, after)
        for name in set(PLACEHOLDER.findall(after)) - set(PLACEHOLDER.findall(self._line)):
            if self._variables.is_secret(name) and (secret := self._variables.get(name)):
                self._line = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", f"{{{{{name}}}}}", self._line)

    # With a tester

    async def _ask_about(self, tried: _Next, error: StepError | None) -> bool:
        """Whether to go on: the tester has answered, or the page has brought what was missing."""
        from verotui.session.open_question import OpenQuestion

        if not self._helper:
            return False
        part = self._cut(tried)

        async def retry() -> StepResult:
            return await self._attempt(_Next(part.text, tried.pointed))

        question = OpenQuestion(self._session, self._helper, part, error, lambda: self.step)
        try:
            answer = await question.settle(
                retry if error and part.stands_alone else None, is_continued=bool(tried.answered)
            )
        except (DialogOpened, StepFailure):
            return False
        for result in question.attempts:
            self._keep(result)
        if answer:
            self._take(*answer, tried.answered)
        return bool(answer) or any(one.success for one in question.attempts)

    def _cut(self, tried: _Next) -> Part:
        """The part that is stuck. Those before it have been done, and those after it are queued."""
        from verotui.language.parts import Part, parts_of

        if is_a_directive(tried.text):
            values = data_in(tried.text)
            start = tried.text.rfind(values[0][1]) if len(values) == 1 else 0
            typed = Clause(tried.text, "type", value=(start + 1, start + len(values[0][1]) - 1)) if start else None
            return tried.part or Part(tried.text, typed)
        parts, progress = [tried.part] if tried.part else parts_of(tried.text), self.step.progress
        before = words_of(" ".join(one.text for one in parts[:progress])).keys
        named = (words_of(one.intent.target.text).keys for one in self.step.done if one.intent.target)
        if progress >= len(parts) or any(map(before.isdisjoint, named)):
            self._for_this_time("Some of this step was done before your answer. See that nothing was left out.")
            return Part(tried.text, stands_alone=False)
        self._meaning += [one.text for one in parts[:progress]]
        self._may_be_remembered &= all(one.stands_alone for one in parts[:progress])
        self._waiting.extendleft(_Next(one.text, part=one) for one in reversed(parts[progress + 1 :]))
        return parts[progress]

    def _take(self, stuck: Stuck, offer: Offer, earlier: tuple[str, ...]) -> None:
        from verotui.session import answers

        lines = answers.lines_of(self._session, stuck, offer)
        so_far = (*earlier, *lines)
        if goes_on := answers.is_unfinished(stuck, offer, so_far):
            self._waiting.appendleft(_Next(stuck.part.text, 0, stuck.part._replace(stands_alone=False), so_far))
        if reason := answers.why_not_to_remember(stuck, offer, so_far, is_last=not goes_on):
            self._for_this_time(reason)
        elif not earlier and (lesson := answers.lesson_of(stuck, offer)):
            self._session.taught.append(lesson)
        self._is_answered = True
        self._waiting.extendleft(_Next(line, offer.element.ref if offer.element else 0) for line in reversed(lines))

    def _for_this_time(self, reason: str) -> None:
        self._may_be_remembered = False
        self._warnings.append(f"{reason} The answer is saved with this scenario, and not remembered for others.")

    def _joined(self, *, is_remembered: bool) -> StepResult:
        result = together(self._variables.with_names(self._line), self._results)
        result = replace(result, warnings=(*result.warnings, *map(self._variables.redact, self._warnings)))
        if self._lead:
            result = replace(result, text=self._lead + result.text, statements=(Finally(), *result.statements))
        if result.error and is_remembered:
            said = f"It is remembered to mean: {self._results[-1].text}. Fix it in the console if that is wrong."
            return replace(result, error=replace(result.error, advice=f"{result.error.advice} {said}".strip()))
        if is_remembered and result.understood:
            result = replace(result, understood=(f"as once answered, {result.understood[0]}", *result.understood[1:]))
        has_a_meaning = self._is_answered and self._may_be_remembered and result.success
        return replace(result, meaning=tuple(self._meaning)) if has_a_meaning else result


def _is_beyond_help(step: Step, line: str) -> bool:
    """An answer would drop a condition, or stand for a shared action of which only one line has failed."""
    with suppress(StepFailure):
        if len(line) > LONGEST_LINE or any(isinstance(one.intent, do.Conditional) for one in read(line)):
            return True
    return calling.names_an_action(step)
