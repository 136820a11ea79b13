"""A line of English, cut into the things that it does or expects. Each part is a stretch of the line itself."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

Span: TypeAlias = tuple[int, int]

# `training/LABELS.md` says what each of these means.
ACTS = (
    *("click", "double", "right", "hover", "type", "choose", "search", "clear", "tick", "untick", "flip", "expand"),
    *("collapse", "sort", "drag", "upload", "download", "submit", "close", "accept", "dismiss", "key", "scroll"),
    *("visit", "back", "forward", "reload", "pause", "note"),
)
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
    probability: float = 1.0
    """That the act, the negation and the value are what was meant."""

    @property
    def is_a_check(self) -> bool:
        return self.act in CHECKS

    @property
    def spans(self) -> list[Span]:
        return sorted(span for span in (self.cue, self.target, *self.scopes, self.value) if span)

    def words(self, span: Span | None) -> str:
        return self.line[span[0] : span[1]] if span else ""

    def reworded(self, change: Callable[[str], str]) -> "Clause":
        """With each part's words changed, but for what is typed, which may be a secret."""
        line, moved = "", {}
        for span in self.spans:
            words = self.words(span)
            words = words if span == self.value and self.act in ("type", "search") else change(words)
            moved[span] = (len(line), len(line) + len(words))
            line += f"{words} "
        cue, target, value = (span and moved[span] for span in (self.cue, self.target, self.value))
        return replace(
            self, line=line, cue=cue, target=target, scopes=tuple(moved[one] for one in self.scopes), value=value
        )
