"""Choosing the right element for a step, from the page as it was, and what follows from that choice."""

from __future__ import annotations

import asyncio
import dataclasses
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any

from verotui.assist.corrections import narrow, reword
from verotui.healing.fingerprints import fingerprint, refind
from verotui.memory.keys import CorrectionKey, correction_key
from verotui.model.capture import Capture
from verotui.model.elements import Element, Fingerprint, Snapshot
from verotui.model.results import Candidate, Choice, RecordedElement, StepResult
from verotui.model.selectors import Selector
from verotui.page import purposes
from verotui.page.kinds import is_interactive
from verotui.page.summary import controls_of, shown_name, summarise
from verotui.page.view import View
from verotui.selectors.proposals import propose
from verotui.session.picker import MOST_ROWS, Picker
from verotui.session.script import ScriptStep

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


class ElementPicker(Picker[Candidate]):
    """The candidates for one of a step's elements."""

    def __init__(
        self,
        step: ScriptStep,
        choice: Choice,
        capture: Capture | None,
        changed: Callable[[], None],
        answer: asyncio.Future[Element | None] | None = None,
    ) -> None:
        super().__init__(View(choice.snapshot), capture if capture and shows(capture, choice) else None, changed)
        self.step, self.choice = step, choice
        self.answer = answer
        """Set while the step is waiting for the choice."""
        self.rows = self._made[None, ""] = self._rows(None, "")

    def is_used(self, candidate: Candidate) -> bool:
        return self.choice.chosen is not None and candidate.element is self.choice.chosen.element

    def _maker(self) -> tuple[Hashable, Callable[[], list[Candidate]]]:
        return (self.pointed, self.words), partial(self._rows, self.pointed, self.words)

    def _rows(self, pointed: Element | None, words: str) -> list[Candidate]:
        rows = self._matching(words) if words else [self._candidate(pointed)] if pointed else self._best()
        return told_apart(rows, self.choice.snapshot)

    def _candidate(self, element: Element) -> Candidate:
        return Candidate(element, 0.0, summarise(element, self.choice.snapshot))

    def _best(self) -> list[Candidate]:
        best = _without_wrappers(self.choice.candidates)
        chosen = self.choice.chosen
        if chosen and not any(map(self.is_used, best)):
            best.insert(0, chosen)
        return best[:MOST_ROWS] or list(map(self._candidate, controls_of(self.choice.snapshot)[:MOST_ROWS]))

    def _matching(self, query: str) -> list[Candidate]:
        words = query.casefold().split()
        listed = (one for one in self.choice.candidates if all(word in one.summary.casefold() for word in words))
        fits = purposes.FITS[self.choice.purpose]
        others = map(self._candidate, islice(filter(fits, self.targets.called(query)), 2 * MOST_ROWS))
        found = [*listed, *narrow(self.choice, query), *others]
        return _without_wrappers(list({candidate.element.index: candidate for candidate in found}.values()))


def told_apart(rows: Sequence[Candidate], snapshot: Snapshot) -> list[Candidate]:
    """Those that would read alike are given their places on the page."""
    from verotui.assist.names import ordinal

    def told(row: Candidate) -> Candidate:
        alike = sorted(one.element.index for one in rows if one.summary == row.summary)
        if len(alike) < 2:
            return row
        box, (width, height) = row.element.box, snapshot.viewport
        side = ("left", "middle", "right")[min(max(int(3 * (box.x + box.width / 2) / width), 0), 2)]
        place = f"{'upper' if box.y < height / 2 else 'lower'} {side}"
        return replace(row, summary=f"the {ordinal(alike.index(row.element.index))}, {place}: {row.summary}")

    return list(map(told, rows))


def _without_wrappers(ranked: Sequence[Candidate]) -> list[Candidate]:
    """The best few, less any form or row that fits only through a better one inside it."""
    kept: list[Candidate] = []
    for one in ranked:
        if is_interactive(one.element) or not any(one.element.contains(better.element) for better in kept):
            kept.append(one)
        if len(kept) == MOST_ROWS:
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
