"""Runs one line of English: by its own words, by what a tester has said it means, or with their help now."""

from __future__ import annotations

import asyncio
import re
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from verotui.assist.names import row_of
from verotui.browser.dialogs import DialogOpened
from verotui.browser.page_script import changes_in
from verotui.browser.settling import BRIEF
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.controls.stuck import is_stuck
from verotui.language.grammar.reader import LONGEST_LINE, read
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model.errors import ErrorKind, StepError, StepFailure, VerotuiError
from verotui.model.results import StepResult
from verotui.page import purposes
from verotui.redaction import PLACEHOLDER
from verotui.session import calling, steps, suggesting
from verotui.session.fixing import Correction
from verotui.session.goals import Pursuit, goal_in

if TYPE_CHECKING:
    from verotui.assist.offers import Offer, Stuck
    from verotui.language.parts import Part
    from verotui.session.session import Session

Helper = Callable[["Stuck"], Awaitable["Offer | None"]]
"""Puts a step that is stuck to the tester. None lets it fail."""

LOOK_AGAIN_SECONDS = 0.25


class _Next(NamedTuple):
    text: str
    pointed: int = 0
    part: Part | None = None
    """Set where it was cut out of a longer line."""


class LineRun:
    def __init__(self, session: Session, line: str, index: int, following: str | None) -> None:
        self._session, self._variables = session, session.variables
        self._line, self._index, self._following = line, index, following
        self._waiting: deque[_Next] = deque()
        self._results: list[StepResult] = []
        self._meaning: list[str] = []
        self._is_reworded, self._is_whole, self._warnings = False, True, list[str]()
        self.step = session.new_step(line)
        """The latest attempt."""

    async def run(self, *, pointed: int = 0, asks: bool = False) -> StepResult:
        """With `asks`, the tester is asked what the line means before anything is tried."""
        session = self._session
        if goal := goal_in(self._line):
            return await self._pursue(goal)
        remembered = () if asks or pointed else session.guide.meaning(self._line, session.tabs.page.url)
        self._is_reworded = bool(remembered)
        self._waiting += [_Next(one) for one in remembered] or [_Next(self._line, pointed)]
        while self._waiting:
            following = self._waiting.popleft()
            result = await self._attempt(following) if not asks else self._unread()
            self._results.append(result)
            if result.success:
                self._meaning.append(result.text)
            elif not await self._go_on(following, result, asks=asks):
                break
            asks = False
        return self._joined(is_remembered=bool(remembered))

    def _unread(self) -> StepResult:
        error = StepError(ErrorKind.UNSURE, "You have not said what this step means.", "Fix it again, or edit it.")
        url = self._session.tabs.page.url
        return StepResult(self._index, self._line, error, url_before=url, url_after=url)

    async def _attempt(self, following: _Next) -> StepResult:
        session = self._session
        self.step = step = session.new_step(following.text)
        step.is_hurried, step.pointed = session.helper is not None, following.pointed
        result = await self._run(step)
        result = await suggesting.with_suggestion(step, result, self._variables)
        if (pick := result.suggestion) and session.settings.trust_llm:
            self.step = session.new_step(result.text, suggesting.Told(result.choices[-1], pick.element))
            result = suggesting.marked(await self._run(self.step), f"chose {self._variables.redact(pick.summary)}")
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

    async def _go_on(self, tried: _Next, result: StepResult, *, asks: bool) -> bool:
        """After a failure: whether a tester or a language model has said how to go on."""
        session, step, error = self._session, self.step, result.error
        assert error
        if not (asks or is_stuck(step, error)) or _is_beyond_help(step, result.text):
            return False
        try:
            if session.helper:
                return await self._ask(session.helper, self._cut(tried, result), None if asks else error)
            return not self._is_reworded and await self._let_the_model_reword(result)
        except (DialogOpened, StepFailure):
            return False

    def _cut(self, tried: _Next, result: StepResult) -> Part:
        """The part that is stuck. Those before it have been done, and those after it are queued."""
        from verotui.language.parts import Part, parts_of

        parts, progress = [tried.part] if tried.part else parts_of(result.text), self.step.progress
        before = words_of(" ".join(one.text for one in parts[:progress])).keys
        named = (words_of(one.intent.target.text).keys for one in self.step.done if one.intent.target)
        if progress >= len(parts) or any(map(before.isdisjoint, named)):
            # Nobody can tell which of its words have been done, so the answer holds only for this time.
            self._is_whole = False
            return Part(result.text)
        self._meaning += [one.text for one in parts[:progress]]
        self._waiting.extendleft(_Next(one.text, part=one) for one in reversed(parts[progress + 1 :]))
        return parts[progress]

    async def _stuck(self, part: Part, error: StepError | None) -> Stuck:
        from verotui.assist.offers import Stuck
        from verotui.assist.sentences import Writer

        step = self.step
        step.sees_pictures = True
        writer = Writer(step, await step.last_look()) if error else Writer(*await self._session.look(pictures=True))
        scored = part.clause and step.values.clause_filled_in(part.clause)
        return Stuck(part, writer, scored, error, step.searches[-1] if step.searches else None)

    async def _ask(self, helper: Helper, part: Part, error: StepError | None) -> bool:
        """While the question is open, whatever the page brings is tried."""
        from verotui.session.rewording import start_rewording

        rewording = start_rewording(self._session, part, self.step) if error else None
        try:
            while True:
                stuck = await self._stuck(part, error)
                stuck.rewording = rewording
                asking = asyncio.ensure_future(helper(stuck))
                try:
                    if (is_passed := await self._look_meanwhile(stuck, asking)) is not None:
                        return is_passed
                finally:
                    if is_cancelled := asking.cancel():
                        await asyncio.wait([asking])
                if not is_cancelled:
                    return self._take(stuck, asking.result())
        finally:
            if rewording:
                rewording.cancel()

    async def _look_meanwhile(self, stuck: Stuck, asking: asyncio.Future[Offer | None]) -> bool | None:
        """Whether the part has passed after all. None once it is answered, or should be asked of a new page."""
        tabs, seen, changes = self._session.tabs, _words_in(stuck.writer.sight), None
        while not (await asyncio.wait([asking], timeout=LOOK_AGAIN_SECONDS))[0]:
            if stuck.error is None or not self._is_whole:
                continue
            if changes == (changes := await tabs.dialogs.unless_opened(changes_in(tabs.page))) and not tabs.has_new:
                continue
            self._session.performer.settling.acted()
            _, sight = await self._session.look(BRIEF)
            if asking.done() or _words_in(sight) <= seen:
                continue
            seen |= _words_in(sight)
            result = await self._attempt(_Next(stuck.part.text))
            if result.statements or result.success or not is_stuck(self.step, result.error or stuck.error):
                self._results.append(result)
            if not result.error or self.step.done or not is_stuck(self.step, result.error):
                self._meaning += [result.text] * result.success
                return result.success
            if not stuck.is_touched and _controls_in(sight) != _controls_in(stuck.writer.sight):
                break
        return None

    def _take(self, stuck: Stuck, offer: Offer | None) -> bool:
        if offer is None:
            return False
        lines = [self._with_variables(line, stuck.part.text) for line in offer.lines]
        if not set(PLACEHOLDER.findall(stuck.part.text)) <= set(PLACEHOLDER.findall(" ".join(lines))):
            self._is_whole = False
            self._warnings.append("Your answer does not use the step's variable, so it holds only for this value.")
        self._is_reworded = True
        self._waiting.extendleft(_Next(line, offer.element.ref if offer.element else 0) for line in reversed(lines))
        if stuck.failed and offer.element and (lesson := _lesson(stuck, offer)):
            self._session.taught.append(lesson)
        return True

    def _with_variables(self, line: str, asked: str) -> str:
        """The answer names a row or a text as it is now, where the step names it by a variable."""
        for name in PLACEHOLDER.findall(asked):
            local = self._session.performer.locals.get(name)
            if value := self._variables.get(name) if local is None else str(local):
                line = line.replace(f'"{value}"', f'"{{{{{name}}}}}"')
        return line

    async def _let_the_model_reword(self, result: StepResult) -> bool:
        """With nobody to ask, it is acted on only if it is trusted."""
        from verotui.session import rewording

        session = self._session
        if self.step.done or not (model := rewording.model_of(session, self._warnings.append)):
            return False
        if session.settings.trust_llm and rewording.is_a_goal(result.text):
            self._results[-1] = await self._pursue(result.text)
            return False
        lines = await rewording.reworded(session, model, result.text, self.step, self._warnings.append)
        if not lines or not result.error:
            return False
        if not session.settings.trust_llm or any(map(rewording.is_a_check, lines)):
            error = replace(result.error, message=f"{result.error.message} The model suggests: {'; '.join(lines)}.")
            self._results[-1] = replace(result, error=error)
            return False
        self._is_reworded, self._is_whole = True, False
        results = await self._run_all(lines)
        self._results += [*results[:-1], suggesting.marked(results[-1], f"reworded it as: {'; '.join(lines)}")]
        self._results = [replace(one, choices=()) for one in self._results]
        return False

    async def _run_all(self, lines: Sequence[str]) -> list[StepResult]:
        """A model's steps, until one fails."""
        results = []
        for line in lines:
            self.step = self._session.new_step(line)
            results.append(await self._run(self.step))
            if results[-1].error:
                break
        return results

    async def _pursue(self, goal: str) -> StepResult:
        """All that the model's steps did is the one step's."""
        url, passed = self._session.tabs.page.url, list[StepResult]()

        async def run(lines: Sequence[str]) -> list[StepResult]:
            results = []
            for line in lines:
                await pursuit.require_site()
                results += await self._run_all([line])
                if results[-1].error:
                    break
                passed.append(results[-1])
            return results

        ending = StepResult(self._index, goal, url_before=url)
        try:
            await steps.leave_blank_page(self.step)
            passed += [replace(ending, statements=tuple(self.step.statements))]
            pursuit = Pursuit(self._session, goal, run, self._warnings.append)
            self._line = self._line.replace(goal, pursuit.goal)
            await pursuit.pursue()
        except VerotuiError as error:
            ending = replace(ending, error=StepError(ErrorKind.UNSURE, error.message, error.advice))
        except StepFailure as failure:
            ending = replace(ending, error=failure.error)
        taken = "; ".join(one.text for one in passed[1:])
        ending = replace(ending, url_after=self._session.tabs.page.url)
        ending = suggesting.marked(ending, f"took these steps: {taken}") if taken else ending
        return _together(
            self._variables.with_names(self._line), [*(replace(one, choices=()) for one in passed), ending]
        )

    def _joined(self, *, is_remembered: bool) -> StepResult:
        result = _together(self._variables.with_names(self._line), self._results)
        result = replace(result, warnings=(*result.warnings, *map(self._variables.redact, self._warnings)))
        if result.error and is_remembered:
            said = f"It is remembered to mean: {self._results[-1].text}. Fix it in the console if that is wrong."
            return replace(result, error=replace(result.error, advice=f"{result.error.advice} {said}".strip()))
        has_a_meaning = self._is_reworded and self._is_whole and result.success
        return replace(result, meaning=tuple(self._meaning)) if has_a_meaning else result


def _together(text: str, results: Sequence[StepResult]) -> StepResult:
    """An attempt that failed and was then answered still did what it did."""
    last, passed = results[-1], [one for one in results if one.success]
    return replace(
        last,
        text=text,
        statements=tuple(statement for one in results for statement in one.statements),
        elements={selector: element for one in results for selector, element in one.elements.items()},
        choices=tuple(choice for one in results for choice in one.choices if one is last or choice.selector),
        confidence=0.0 if last.error else min(one.confidence for one in passed),
        duration_ms=sum(one.duration_ms for one in results),
        url_before=results[0].url_before,
        warnings=tuple(dict.fromkeys(warning for one in results for warning in one.warnings)),
        understood=tuple(words for one in results for words in one.understood),
    )


def _is_beyond_help(step: Step, line: str) -> bool:
    """An answer would drop a condition, or stand for a shared action of which only one line has failed."""
    with suppress(StepFailure):
        if len(line) > LONGEST_LINE or any(isinstance(one.intent, do.Conditional) for one in read(line)):
            return True
    return calling.names_an_action(step)


def _lesson(stuck: Stuck, offer: Offer) -> Correction | None:
    """What the step called its element may be used again with another value. A check teaches no name, nor a row."""
    from verotui.assist.guesses import suited

    failed, instruction = stuck.failed, offer.instruction
    if not (failed and instruction) or instruction.is_a_check or failed.ranking.best:
        return None
    meant, is_as_asked = suited(stuck.writer.sight, stuck.part.clause, instruction.element)
    element = failed.sight.again(instruction.element)
    if not (element and is_as_asked and meant.act == instruction.act and purposes.FITS[failed.purpose](element)):
        return None
    is_its_name = not row_of(failed.sight.snapshot, element) and failed.phrase.text in stuck.part.text
    return Correction(stuck.part.text, failed.choice(), element) if is_its_name else None


def _words_in(sight: Sight) -> set[tuple[str, str]]:
    """Without their figures, since a clock brings nothing new."""
    shown = (one for one in sight.elements if {"faint", "hidden", "covered"}.isdisjoint(one.flags))
    return {(one.role, re.sub(r"\d+", "", one.own_text or one.name) or str(one.ref)) for one in shown}


def _controls_in(sight: Sight) -> list[tuple[str, str]]:
    return [(one.role, one.name) for one in sight.elements if "control" in one.flags and "covered" not in one.flags]
