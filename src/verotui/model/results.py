"""What became of a step."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeAlias

from verotui.model.elements import Element, Fingerprint, Snapshot
from verotui.model.errors import StepError
from verotui.model.selectors import FieldRef, Proposal, Selector
from verotui.model.statements import Statement

# What a step wants to do with an element, which decides the kinds of element that can be meant.
Purpose: TypeAlias = Literal["click", "choose", "type", "set", "open", "toggle", "expand", "upload", "read", "any"]


@dataclass(frozen=True)
class Candidate:
    element: Element
    score: float
    summary: str
    """For people: `button "Delete", row "#1041 Bob Martinez"`."""


@dataclass(frozen=True)
class Choice:
    """One look for an element: the words, the page as it was, and the best candidates in order."""

    wording: str
    """The words of the step that name the element. With the purpose, the key of a correction."""
    purpose: Purpose
    snapshot: Snapshot
    candidates: tuple[Candidate, ...]
    chosen: Candidate | None = None
    selector: Selector | None = None
    """What the step's statements call the chosen element."""
    reason: str = ""

    def again(self, element: Element) -> Element | None:
        """An element of an earlier look at the same document, if it is a candidate."""
        return next((one.element for one in self.candidates if one.element.ref == element.ref), None)


@dataclass(frozen=True)
class RecordedElement:
    """What saving needs to turn a selector into a page's field."""

    proposal: Proposal
    url: str
    """Of the page on which it was found."""
    words: str
    """What to name the field after: "Order 12 Edit"."""
    role: str
    fingerprint: Fingerprint | None = None
    """None for a selector that is never healed, such as an expected text."""
    alternatives: tuple[Proposal, ...] = ()


@dataclass(frozen=True)
class Heal:
    """A field whose element was found again. The selectors are in Vero's spelling, the elements in words."""

    field: FieldRef
    path: Path
    """Of the page's file."""
    old: str
    new: str
    was: str
    now: str
    element: RecordedElement
    suffices: bool = True
    """Whether the new selector is all that the saved statements need."""

    def __str__(self) -> str:
        return f"{self.field.page}.{self.field.field}: {self.old} ({self.was}) is now {self.new} ({self.now})"


@dataclass(frozen=True)
class FieldUse:
    """Whether a saved selector still found its element."""

    field: FieldRef
    selector: str
    strategy: str
    survived: bool


@dataclass(frozen=True)
class StepResult:
    index: int
    text: str
    """The English, with any secret already rewritten to `{{NAME}}`; or the Vero line, in a replay."""
    error: StepError | None = None
    statements: tuple[Statement, ...] = ()
    """What ran, in the order in which it ran, with inline selectors. After a failure, what ran before it."""
    elements: Mapping[Selector, RecordedElement] = field(default_factory=dict)
    choices: tuple[Choice, ...] = ()
    selector_used: str | None = None
    confidence: float = 1.0
    duration_ms: float = 0.0
    url_before: str = ""
    url_after: str = ""
    warnings: tuple[str, ...] = ()
    heals: tuple[Heal, ...] = ()
    uses: tuple[FieldUse, ...] = ()
    understood: tuple[str, ...] = ()
    """What was done or checked, and on what, in plain words."""
    meaning: tuple[str, ...] = ()
    """The plain steps that ran in the place of its own words."""
    suggestion: Candidate | None = None
    """What a language model took the last choice to mean. Nothing was done with it."""

    @property
    def success(self) -> bool:
        return self.error is None


def together(text: str, results: Sequence[StepResult]) -> StepResult:
    """Several attempts as one step. One that failed and was then answered still did what it did."""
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
