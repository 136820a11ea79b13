"""Choosing the right element for a step, from the page as it was, and what follows from that choice."""

from __future__ import annotations

import asyncio
import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from verotui.controls.correction import narrow, reword
from verotui.healing.fingerprints import fingerprint, refind
from verotui.memory.keys import CorrectionKey, correction_key
from verotui.model.capture import Capture, TextRun
from verotui.model.elements import Element, Fingerprint, Snapshot
from verotui.model.results import Candidate, Choice, RecordedElement, StepResult
from verotui.model.selectors import Selector
from verotui.page.kinds import is_interactive
from verotui.page.summary import controls_of, shown_name, summarise
from verotui.selectors.proposals import propose
from verotui.session.script import ScriptStep

# One for each digit that can name it.
MOST_CANDIDATES = 9
_ROW_WORDS_IN_A_NAME = 2


@dataclass(frozen=True)
class Correction:
    line: str
    """The step's words when it was corrected. It runs in these, and may be reworded afterwards."""
    choice: Choice
    element: Element

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return fingerprint(self.element, self.choice.snapshot)

    @property
    def key(self) -> CorrectionKey:
        return correction_key(self.choice.snapshot.url, self.choice.wording, self.choice.purpose)

    @property
    def summary(self) -> str:
        return summarise(self.element, self.choice.snapshot)

    @cached_property
    def can_be_found_again(self) -> bool:
        """False for a twin that only its position tells from the others."""
        return refind(self.fingerprint, self.choice.snapshot) is self.element

    def reworded(self, line: str) -> str | None:
        """The line with the row named, if the choice was among rows. Such a choice teaches the wording nothing."""
        if line not in self._rewordings:
            self._rewordings[line] = reword(line, self.choice, self.element)
        return self._rewordings[line]

    @cached_property
    def _rewordings(self) -> dict[str, str | None]:
        return {}

    def applied_to(self, recording: StepResult, test_id_attributes: Sequence[str]) -> StepResult | None:
        """The recording as if the step had used this element; None if it names no element to replace."""
        old, snapshot = self.choice.selector, self.choice.snapshot
        proposals = propose(self.element, snapshot, tuple(test_id_attributes))
        if old is None or not proposals:
            return None
        new = proposals[0].selector
        statements = _swapped(recording.statements, old, new)
        if statements == recording.statements:
            return None
        words = " ".join([*self.fingerprint.row.split()[:_ROW_WORDS_IN_A_NAME], shown_name(self.element, snapshot)])
        recorded = RecordedElement(
            proposals[0], snapshot.url, words, self.element.role, self.fingerprint, tuple(proposals[1:])
        )
        elements = {selector: element for selector, element in recording.elements.items() if selector != old}
        corrected = replace(self.choice, chosen=Candidate(self.element, 1.0, self.summary), selector=new)
        return replace(
            recording,
            text=self.reworded(self.line) or recording.text,
            statements=statements,
            elements={**elements, new: recorded},
            choices=tuple(corrected if choice is self.choice else choice for choice in recording.choices),
        )


def _swapped(node: Any, old: Selector, new: Selector) -> Any:
    if isinstance(node, Selector):
        return new if node == old else node
    if isinstance(node, tuple):
        return tuple(_swapped(item, old, new) for item in node)
    if dataclasses.is_dataclass(node) and not isinstance(node, type):
        return replace(node, **{f.name: _swapped(getattr(node, f.name), old, new) for f in dataclasses.fields(node)})
    return node


class Picker:
    """The candidates for one of a step's elements, narrowed by what the tester types."""

    def __init__(
        self,
        step: ScriptStep,
        choice: Choice,
        capture: Capture | None,
        changed: Callable[[], None],
        answer: asyncio.Future[Element | None] | None = None,
    ) -> None:
        self.step, self.choice = step, choice
        self.capture = capture if capture and shows(capture, choice) else _sketch(choice.snapshot)
        self.answer = answer
        """Set while the step is waiting for the choice."""
        self.query = ""
        self.rows = self._best()
        self.position: int | None = None
        """None until the tester points at one: an Enter that was typed ahead must not act."""
        self._changed = changed
        self._search: asyncio.Task[None] | None = None

    @property
    def is_searching(self) -> bool:
        return self._search is not None and not self._search.done()

    async def searched(self) -> None:
        """Until the rows are those of the latest query."""
        if self._search:
            await self._search

    @property
    def highlighted(self) -> Candidate | None:
        return None if self.position is None else self.rows[self.position]

    def is_used(self, candidate: Candidate) -> bool:
        return self.choice.chosen is not None and candidate.element is self.choice.chosen.element

    def move(self, by: int) -> None:
        if self.rows:
            self.position = 0 if self.position is None else (self.position + by) % len(self.rows)

    def search(self, query: str) -> None:
        """A lone digit points at a row; anything longer is looked for among all the page's controls."""
        query = query.strip()
        if query == self.query:
            return
        self.query = query
        if not self._has_words:
            self.rows = self._best()
            self.position = int(query) - 1 if query and int(query) <= len(self.rows) else None
        else:
            self.position = None
            if not self.is_searching:
                self._search = asyncio.create_task(self._look())

    @property
    def _has_words(self) -> bool:
        return self.query not in ("", *"123456789")

    async def _look(self) -> None:
        """In a thread, since thousands of rows take seconds, and again if the query has moved on meanwhile."""
        while self._has_words:
            query = self.query
            rows = await asyncio.to_thread(self._matching, query)
            if query == self.query:
                self.rows, self.position = rows, 0 if rows else None
                break
        self._changed()

    def _best(self) -> list[Candidate]:
        best = _without_wrappers(self.choice.candidates)
        chosen = self.choice.chosen
        if chosen and not any(map(self.is_used, best[:MOST_CANDIDATES])):
            best.insert(0, chosen)
        return (best or self._controls)[:MOST_CANDIDATES]

    @cached_property
    def _controls(self) -> list[Candidate]:
        snapshot = self.choice.snapshot
        return [Candidate(element, 0.0, summarise(element, snapshot)) for element in controls_of(snapshot)]

    def _matching(self, query: str) -> list[Candidate]:
        words = query.casefold().split()

        def having_words(candidates: Sequence[Candidate]) -> list[Candidate]:
            return [each for each in candidates if all(word in each.summary.casefold() for word in words)]

        found = [*having_words(self.choice.candidates), *narrow(self.choice, query), *having_words(self._controls)]
        return _without_wrappers(list({candidate.element.index: candidate for candidate in found}.values()))


def _without_wrappers(ranked: Sequence[Candidate]) -> list[Candidate]:
    """The best few, less any form or row that fits only through a better one inside it."""
    kept: list[Candidate] = []
    for one in ranked:
        if is_interactive(one.element) or not any(one.element.contains(better.element) for better in kept):
            kept.append(one)
        if len(kept) == MOST_CANDIDATES:
            break
    return kept


def shows(capture: Capture, choice: Choice) -> bool:
    """Whether the choice's boxes can be drawn on this capture: the page may have changed or scrolled in between."""
    if capture.url != choice.snapshot.url:
        return False
    candidates = [choice.chosen] if choice.chosen else choice.candidates
    for element in (candidate.element for candidate in candidates):
        if element.text and "hidden" not in element.flags and 0 <= element.box.y < capture.viewport[1]:
            return any(run.box.gap(element.box) == 0 for run in capture.runs)
    return True


def _sketch(snapshot: Snapshot) -> Capture:
    """A capture without colours, made from the snapshot itself."""
    height = snapshot.viewport[1]
    runs = [
        TextRun(element.value, element.box, "field")
        if element.tag in ("input", "textarea", "select")
        else TextRun(element.own_text, element.box._replace(height=min(element.box.height, 40)))
        for element in snapshot.elements
        if (element.own_text or element.tag in ("input", "textarea", "select"))
        and "hidden" not in element.flags
        and -2 * height < element.box.y < 4 * height
    ]
    return Capture(snapshot.url, snapshot.title, snapshot.viewport, tuple(runs))
