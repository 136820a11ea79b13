"""Cuts a line into the parts that can each be asked about, and run, by themselves."""

import re
from itertools import pairwise
from typing import NamedTuple

from verotui.language.tagger import tag
from verotui.language.trust import EXPECTING
from verotui.model.clauses import Clause, quotations

_JOINT = re.compile(r"(?i)^(?:[\s,;.>»›→-]|\b(?:and|then)\b)+")
_BREAK = re.compile(r"(?i)[,;.]\s|\s(?:and|then|[>»›→]|-+>?)\s")


class Part(NamedTuple):
    text: str
    clause: Clause | None = None
    """As the tagger has read it within the whole line."""


def parts_of(line: str) -> list[Part]:
    """They hold all of the line's words. An expectation that the tagger took for a remark is a part too."""
    clauses = tag(line).clauses
    ends = [_end(one, following) for one, following in pairwise(clauses)]
    if not all(ends) or ends != sorted(set(ends)):
        return [Part(line, clauses[0])] if len(clauses) == 1 else [Part(line, one) for one in clauses]
    parts = []
    for clause, start, end in zip(clauses, (0, *ends), (*ends, len(line)), strict=False):
        last = max((stop for _, stop in clause.spans if stop <= end), default=end)
        remark = None if clause.is_a_check or not EXPECTING.search(line[last:end]) else _break(line, last, end)
        text = _JOINT.sub("", line[start : remark or end]) if start else line[: remark or end]
        shares_a_verb = clause.cue is not None and clause.cue[0] < start and not clause.is_a_check
        # Cut out of its line, an expectation might be taken for an order.
        lacks_a_verb = start and clause.is_a_check and not EXPECTING.search(text)
        verb = clause.words(clause.cue) if shares_a_verb else "Verify" if lacks_a_verb else ""
        parts.append(Part(f"{verb} {text}".strip(), clause))
        if remark:
            expected = _JOINT.sub("", line[remark:end])
            parts.append(Part(expected, next(iter(tag(expected).clauses), None)))
    return parts or [Part(line)]


def _end(clause: Clause, following: Clause) -> int:
    """Where the first of two clauses ends, or 0 if they are not one after the other."""
    own, theirs = ([span for span in one.spans if span not in other.spans] for one, other in _both(clause, following))
    if not own or not theirs or own[-1][1] > theirs[0][0]:
        return 0
    closing = (end + 1 for start, end in quotations(clause.line) if start < own[-1][1] <= end)
    last = max(closing, default=own[-1][1])
    return _break(clause.line, last, theirs[0][0]) or last


def _both(one: Clause, other: Clause) -> tuple[tuple[Clause, Clause], ...]:
    return (one, other), (other, one)


def _break(line: str, start: int, end: int) -> int | None:
    return found.start() if (found := _BREAK.search(line, start, end)) else None
