"""Gathers the lines of a step file into scenarios. What could be a step is either run or reported."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from verotui.model import intents as do
from verotui.model.program import Problem
from verotui.project.steplayout import label_of
from verotui.project.steplines import FileStep, Line, as_a_check, intents_of, is_order, read_step

_TITLE = re.compile(r"(?:scenario|test case|(?P<field>title))(?: #?\d+)?\s*:\s*(?P<title>.+)", re.IGNORECASE)
_REMARK = re.compile(
    r"[*_]*(?:notes?|(?P<actual>actual)(?: results?| behaviou?r)?)[*_]*:[*_]*\s*(?P<rest>.*)", re.IGNORECASE
)
# A heading under which prose is no lost test.
_ABOUT = re.compile(
    r"(?i)((additional|other|test|revision|change) )?(notes?|remarks?|comments?|description|overview|summary|purpose"
    r"|about|references?|links|see also|history|actual( results?| behaviou?r)?)\W*"
)
_NO_WORDS = re.compile(r"\W*|!\[[^\]]*\]\([^)]*\)")
_DEMAND = re.compile(r"\b(should|must|shall|expect\w*|verif\w+|ensure)\b", re.IGNORECASE)
# Among expected results, "Save draft" and "Open orders" are words on the page. These verbs are not.
_GESTURE = re.compile(r"(click|tap|type|press|go|navigate|reload|refresh|wait|scroll|hover)\b", re.IGNORECASE)


def _is_claim(text: str) -> bool:
    intents = intents_of(text)
    return bool(intents) and all(isinstance(intent, do.Claim) for intent in intents)


def _is_gesture(text: str) -> bool:
    intents = intents_of(text)
    if not intents or any(isinstance(intent, do.Claim) for intent in intents):
        return False
    return bool(_GESTURE.match(text)) or isinstance(intents[0], do.Visit)


@dataclass
class Part:
    """What stands between two titles."""

    title: str
    feature: str
    heading: Line | None = None
    steps: list[FileStep] = field(default_factory=list)
    description: list[Line] = field(default_factory=list)


class Sections:
    def __init__(self, lines: Sequence[Line], path: Path, title: str) -> None:
        self.parts = [Part(title, title)]
        self.problems: list[Problem] = []
        self._path = path
        self._section = ""
        self._label: Line | None = None
        self._count: int | None = None
        self._result_count: int | None = None
        self._has_title_lines = False
        filled = [(place, line) for place, line in enumerate(lines) if line.kind != "blank"]
        for (place, line), (_, following) in zip(filled, [*filled[1:], (0, None)], strict=False):
            self._read(line, following, lines[place - 1].kind == "blank")
        self._close(None)

    def _read(self, line: Line, following: Line | None, is_after_gap: bool) -> None:
        titled = _TITLE.fullmatch(line.text) if line.kind not in ("check", "exhibit") else None
        if line.kind == "problem":
            self._report(line, line.text)
        elif line.kind == "skipped":
            self._report(line, "this is taken for a comment, and is not run; number it if it is a step", is_error=False)
        elif line.kind == "check":
            self._check(line)
        elif (label := label_of(line.text)) and line.kind != "exhibit" and not self._is_a_field(line, label[1]):
            self._labelled(line, *label, following)
        elif line.kind == "heading":
            self._begin(titled["title"] if titled else line.text, line)
        elif titled and (not titled["field"] or self._is_title(line, following, is_after_gap)):
            self._has_title_lines |= bool(titled["field"])
            self._begin(titled["title"], line)
        elif line.kind in ("prose", "exhibit") and _NO_WORDS.fullmatch(line.text):
            return
        elif line.kind == "prose" and (remark := _REMARK.fullmatch(line.text)):
            if remark["actual"] or (self.parts[-1].steps and _DEMAND.search(line.text)):
                self._leave_out(line, is_error=not remark["actual"])
            else:
                self._describe(replace(line, text=remark["rest"]), is_named=True)
            self._section = self._section if remark["rest"] else ""
        elif self._is_expected(line):
            self._check(line)
        elif line.kind in ("item", "step") or (self._section == "steps" and intents_of(line.text)):
            self._step(line)
        elif self.parts[-1].steps:
            self._leave_out(line, is_error=True)
        elif self._section:
            self._leave_out(line, is_error=False)
        else:
            self.parts[-1].description.append(line)

    def _is_a_field(self, line: Line, rest: str) -> bool:
        """`Action: Approve` and `Outcome: Won` fill a field, where `Action: Click Pay` labels a step."""
        if not rest or line.kind == "heading" or re.match(r"(?i)\W*(expect|pre)", line.text):
            return False
        is_step = _is_gesture(rest) or any(isinstance(intent, do.Claim) for intent in intents_of(rest))
        return not is_step and any(isinstance(intent, do.Set) for intent in intents_of(line.text))

    def _is_title(self, line: Line, following: Line | None, is_after_gap: bool) -> bool:
        """`Title: Dr` fills a field. It names a scenario only at the top of one, above its steps or its first page."""
        is_on_top = not self.parts[-1].steps or (self._has_title_lines and is_after_gap)
        if line.kind == "item" or not is_on_top or not following:
            return False
        label = label_of(following.text)
        is_label = label and label[0] == "steps" and not self._is_a_field(following, label[1])
        is_above_steps = following.kind == "item" or bool(is_label)
        return is_above_steps or any(isinstance(intent, do.Visit) for intent in intents_of(following.text))

    def _labelled(self, line: Line, section: str, rest: str, following: Line | None) -> None:
        if not rest or line.kind == "heading":
            self._section, self._label, self._result_count = section, line, None
        elif section == "steps":
            self._section = ""
        if not rest:
            return
        line = replace(line, text=rest)
        if section == "expected":
            self._check(line)
        elif line.kind == "heading" and following and following.kind == "item":
            self._describe(line)  # "Step 1: Log in" only names the list below it.
        elif not re.fullmatch(r"(none|n/?a)?\W*", rest, re.IGNORECASE):
            self._step(line)

    def _is_expected(self, line: Line) -> bool:
        """Whether the line is still one of the expected results, or the steps have begun again."""
        if self._section != "expected" or not self._label:
            return False
        is_outside = self._label.kind in ("item", "step") and line.depth < self._label.depth + (
            self._label.kind == "item"
        )
        is_next_step = self._count and line.count == self._count + 1 and self._result_count != self._count
        if is_next_step or (is_outside and (line.count or is_order(line.text))):
            self._section = ""
            return False
        if _is_gesture(line.text):
            return False
        self._result_count = line.count or self._result_count
        return True

    def _step(self, line: Line) -> None:
        self.parts[-1].steps.append(FileStep(line.text, line.number, line.column))
        self._count = line.count or self._count

    def _check(self, line: Line) -> None:
        label = label_of(line.text)
        text = label[1] if label and label[1] else line.text
        if text.endswith(":"):
            self._report(line, "a check cannot go on in the lines below it; write each check in full")
        self._step(replace(line, text=as_a_check(text), count=None))

    def _describe(self, line: Line, *, is_named: bool = False) -> None:
        """A description may well read as a step. It is taken for one if it quotes the page, or is an order in code."""
        is_step = bool(intents_of(line.text))
        is_error = is_step and (
            '"' in line.text or "“" in line.text or (line.kind == "exhibit" and is_order(line.text))
        )
        if is_step or is_named or _DEMAND.search(line.text):
            self._leave_out(line, is_error=is_error)

    def _begin(self, title: str, line: Line) -> None:
        self._close(line)
        is_top = line.kind == "heading" and line.depth == 1
        self.parts.append(Part(title, title if is_top else self.parts[-1].feature, line))
        self._section, self._count = "", None

    def _close(self, following: Line | None) -> None:
        part = self.parts[-1]
        heading = part.heading
        has_children = following and (
            not heading
            or (heading.kind == "heading" and (following.kind != "heading" or following.depth > heading.depth))
        )
        stands_alone = not part.steps and not has_children
        is_after_steps = any(earlier.steps for earlier in self.parts) and not _ABOUT.fullmatch(part.title)
        for line in part.description:
            if stands_alone and (is_after_steps or is_order(line.text)):
                self._leave_out(line, is_error=True)
            else:
                self._describe(line)
        if heading:
            self._judge_title(part, heading, stands_alone)

    def _judge_title(self, part: Part, heading: Line, stands_alone: bool) -> None:
        """Some testers write each step as a heading, with only its expected results below it."""
        title = read_step(part.title, heading.number)
        text = title.text if title else ""
        is_quoting = bool(re.search(r'["“]', text) and intents_of(text))
        is_a_deed = bool(part.steps) and _is_gesture(text) and all(_is_claim(step.text) for step in part.steps)
        if not part.steps and (is_quoting or (stands_alone and (heading.kind != "heading" or intents_of(text)))):
            is_error = stands_alone and heading.kind == "heading" and (is_quoting or is_order(text))
            self._report(heading, "this title has no steps below it; if it is a step, make it a list item", is_error)
        elif is_a_deed or (part.steps and is_quoting):
            is_numbered = is_a_deed and text != part.title
            self._report(heading, "a title is not run; if this is a step, make it a list item", is_numbered)

    def _leave_out(self, line: Line, *, is_error: bool) -> None:
        if is_error:
            self._report(line, "this may be a step or a check; make it a list item, or hide it in <!-- -->")
        else:
            self._report(line, "this is taken for a description, and is not run", is_error=False)

    def _report(self, line: Line, message: str, is_error: bool = True) -> None:
        self.problems.append(Problem(self._path, line.number, line.column, message, warning=not is_error))
