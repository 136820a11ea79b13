"""A line of English, cut into the things that it does or expects. Each part is a stretch of the line itself."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias, TypeVar

Span: TypeAlias = tuple[int, int]

# `training/LABELS.md` says what each of these means.
ACTS = (
    *("click", "double", "right", "hover", "type", "choose", "search", "clear", "tick", "untick", "flip", "expand"),
    *("collapse", "sort", "drag", "upload", "download", "submit", "close", "accept", "dismiss", "key", "scroll"),
    *("visit", "back", "forward", "reload", "pause", "note"),
)
PRESSES = ("click", "download", "submit", "close", "accept", "dismiss")
STATES = (
    *("checked", "selected", "enabled", "disabled", "expanded", "collapsed", "empty", "focused", "required"),
    *("readonly", "invalid"),
)
CHECKS = (
    *("shown", "says", "outcome", "page", "url", "title", "is", "contains", *STATES),
    *("count", "compare", "every", "sorted", "before", "unseen"),
)
NO_STEPS = ("goal", "setup", "vague")
ALL_ACTS = (*ACTS, *CHECKS, *NO_STEPS)
_QUOTATION = re.compile(r'"[^"]*"|“[^”"]*[”"]|`[^`]*`|«[^»]*»|„[^“”]*[“”]|(?<![\w\'’])[\'‘].*?[\'’](?!\w)')


def quotations(line: str) -> list[Span]:
    """Without their marks."""
    return [(found.start() + 1, found.end() - 1) for found in _QUOTATION.finditer(line)]


class Sureness(NamedTuple):
    """The tagger's probability for each thing that it has decided about a clause."""

    act: float = 1.0
    negation: float = 1.0
    is_one: float = 1.0
    """That it is not two clauses."""
    is_whole: float = 1.0
    """That no part of it was taken for a remark."""
    value: float = 1.0


CERTAIN = Sureness()
# A clause that is less likely is carried out only where the judge finds that the page bears it out.
SURE = 0.8


@dataclass(frozen=True)
class Clause:
    line: str
    act: str
    negated: bool = False
    cue: Span | None = None
    """The words that say the act."""
    target: Span | None = None
    scopes: tuple[Span, ...] = ()
    value: Span | None = None
    sureness: Sureness = CERTAIN
    remarks: tuple[Span, ...] = ()
    """The stretches of the line that no clause has. The tagger may have been wrong to leave one out."""

    @property
    def probability(self) -> float:
        return math.prod(self.sureness)

    @property
    def is_a_check(self) -> bool:
        return self.act in CHECKS

    @property
    def spans(self) -> list[Span]:
        return sorted(span for span in (self.cue, self.target, *self.scopes, self.value) if span)

    @property
    def told(self) -> list[Span]:
        """Of a message or an outcome, the parts that say what has happened."""
        return [span for span in ((self.value,) if self.act == "says" else (self.target, self.cue, self.value)) if span]

    def words(self, span: Span | None) -> str:
        return self.line[span[0] : span[1]] if span else ""

    def reworded(self, change: Callable[[str], str]) -> "Clause":
        """With each part's words changed, but for what is typed, which may be a secret."""
        line, moved = "", {}
        for span in (*self.spans, *self.remarks):
            words = self.words(span)
            is_kept = span in self.remarks or (span == self.value and self.act in ("type", "search"))
            words = words if is_kept else change(words)
            moved[span] = (len(line), len(line) + len(words))
            line += f"{words} "
        cue, target, value = (span and moved[span] for span in (self.cue, self.target, self.value))
        scopes, remarks = (tuple(moved[one] for one in spans) for spans in (self.scopes, self.remarks))
        return replace(self, line=line, cue=cue, target=target, scopes=scopes, value=value, remarks=remarks)


AnyClause = TypeVar("AnyClause", bound=Clause)


def with_remarks(clauses: Sequence[AnyClause]) -> tuple[AnyClause, ...]:
    """The clauses of one line, each of which is told what all of them have left out."""
    place, remarks = 0, []
    for start, end in (*sorted(span for one in clauses for span in one.spans), (len(clauses[0].line),) * 2):
        remarks += [(place, start)] * any(map(str.isalnum, clauses[0].line[place:start]))
        place = max(place, end)
    return tuple(replace(one, remarks=tuple(remarks)) for one in clauses)
