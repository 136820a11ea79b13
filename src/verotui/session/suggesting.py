"""Puts a close call, or a control of unknown kind, to the language model. It picks from a closed list."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from playwright.async_api import Error

from verotui.browser.screenshots import screenshot
from verotui.controls.guide import Guide
from verotui.controls.step import Step
from verotui.diagnosis.gathering import conflicts
from verotui.healing.fingerprints import fingerprint
from verotui.language.grammar.reader import read
from verotui.llm.access import model_for
from verotui.llm.messages import record_of
from verotui.model import intents as do
from verotui.model.elements import Element, Fingerprint
from verotui.model.errors import ErrorKind, StepFailure, VerotuiError
from verotui.model.results import Candidate, Choice, Purpose, StepResult
from verotui.page.kinds import is_interactive
from verotui.page.summary import controls_of, role_word, shown_name
from verotui.variables import Variables

if TYPE_CHECKING:
    from verotui.llm.service import Llm

SCREENSHOT_MS = 3000
TRUSTED_CONFIDENCE = 0.5


class Told(Guide):
    """Knows one element: the model's pick."""

    def __init__(self, choice: Choice, element: Element) -> None:
        self._key, self._fingerprint = (choice.wording, choice.purpose), fingerprint(element, choice.snapshot)
        self._element = element

    def recall(self, wording: str, purpose: Purpose, url: str) -> Fingerprint | None:
        return self._fingerprint if (wording, purpose) == self._key else None

    async def choose(self, choice: Choice) -> Element | None:
        return choice.again(self._element) if (choice.wording, choice.purpose) == self._key else None


def _open_to_suggestion(step: Step, result: StepResult) -> list[Candidate]:
    """Never for a check, for twins, for what a veto rules out, or for a step that has begun to act."""
    error = result.error
    if not error or not result.choices or result.choices[-1].chosen:
        return []
    if error.kind not in (ErrorKind.AMBIGUOUS, ErrorKind.UNKNOWN_CONTROL):
        return []
    if result.statements and error.kind is not ErrorKind.UNKNOWN_CONTROL:
        return []
    with suppress(StepFailure):
        if any(isinstance(one.intent, do.Claim | do.Conditional | do.Note) or one.rest for one in read(step.line)):
            return []
    search, choice = step.searches[-1], result.choices[-1]
    if error.kind is ErrorKind.UNKNOWN_CONTROL:
        return list(choice.candidates)  # Its parts may look alike, but each place means another value.
    # A row, a position or a colour is a veto that only matching can apply.
    if any(one.relations or one.ordinal is not None or one.colour or one.place for one in search.phrase.options):
        return []

    def look_of(element: Element) -> tuple[str, str]:
        return role_word(element), shown_name(element, choice.snapshot)

    counts = Counter(map(look_of, controls_of(choice.snapshot)))
    rivals = [match.element for match in search.ranking.rivals]
    if any(counts[look_of(rival)] > 1 for rival in rivals):
        return []
    return [
        one
        for one in choice.candidates
        if is_interactive(one.element) and one.element in rivals
        if not any(other is not one and one.element.contains(other.element) for other in choice.candidates)
        if not conflicts(choice.wording, look_of(one.element)[1])
    ]


async def picture_for(model: Llm, step: Step, variables: Variables) -> bytes | None:
    with suppress(Error):
        if model.config.primary.vision:
            return await screenshot(step.tabs.page, variables.secrets, SCREENSHOT_MS)
    return None


async def with_suggestion(step: Step, result: StepResult, variables: Variables) -> StepResult:
    """The same failure, with the model's pick if it has one. Its own failures become warnings."""
    if not (candidates := _open_to_suggestion(step, result)):
        return result
    try:
        if (model := model_for(step.settings, variables)) is None:
            return result
        image = await picture_for(model, step, variables)
        listed = "\n".join(f"{number}. {one.summary}" for number, one in enumerate(candidates, 1))
        schema = record_of(candidate={"type": "integer", "enum": list(range(len(candidates) + 1))})
        answer = await model.ask("choose", {"step": result.text, "candidates": listed}, schema=schema, image=image)
    except VerotuiError as error:
        return replace(result, warnings=(*result.warnings, f"The model was no help. {error.with_advice}"))
    result = replace(result, warnings=(*result.warnings, *answer.notices))
    if not (number := int(answer.data["candidate"])):
        return result
    assert result.error
    pick = candidates[number - 1]
    message = f"{result.error.message} The model suggests {variables.redact(pick.summary)}."
    return replace(result, error=replace(result.error, message=message), suggestion=pick)


def marked(result: StepResult, deed: str) -> StepResult:
    """Without its choices, so that memory learns nothing from a pick that nobody confirmed."""
    warning = f"The model {deed}. Nobody has confirmed that."
    confidence = min(result.confidence, TRUSTED_CONFIDENCE)
    return replace(result, choices=(), confidence=confidence, warnings=(*result.warnings, warning))
