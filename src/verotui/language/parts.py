"""Cuts a line into the parts that can each be asked about."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from verotui.language.tagger import tag
from verotui.language.trust import BINDING, EXPECTING
from verotui.model.clauses import Clause, quotations

_JOINT = re.compile(r"(?i)^(?:[\s,;.>»›→-]|\b(?:and|then)\b)+")
_BREAK = re.compile(r"(?i)[,;.]\s|\s(?:and|then|[>»›→]|-+>?)\s")
_ASIDE = re.compile(r',\s[^",]*\s"[^"]*"?$')
_GOES_ON = re.compile(r"(?i)^\W*(and|then)\b")


class Part(NamedTuple):
    text: str
    clause: Clause | None = None
    """As the tagger has read it within the whole line."""
    stands_alone: bool = True
    """Whether its words mean the same without the rest of the line. If not, it is asked about and never run."""


def parts_of(line: str) -> list[Part]:
    """What the tagger took for a remark is a part too, if it may be an expectation or a further step."""
    clauses = tag(line).clauses
    ends = [_end(one, following) for one, following in pairwise(clauses)]
    if not all(ends) or ends != sorted(set(ends)):
        return [Part(" ".join(map(one.words, one.spans)), one, stands_alone=False) for one in clauses]
    parts = [
        part
        for at, (start, end) in enumerate(pairwise((0, *ends, len(line))))
        for part in (_cut(clauses, at, start, end) if clauses else ())
    ]
    return parts or [Part(line)]


def binding_words(part: Part) -> str:
    """A condition or a repetition, for which no single act can stand."""
    clause = part.clause
    left = [*map(clause.words, clause.remarks), clause.words(clause.cue) * (not clause.is_a_check)] if clause else []
    said = (re.sub(r"(?i)\b(check|see|verify|look) if\b", "", one).strip() for one in left)
    return next((one for one in said if one in part.text and BINDING.search(one)), "")


def _cut(clauses: Sequence[Clause], at: int, start: int, end: int) -> Iterator[Part]:
    clause, line = clauses[at], clauses[at].line
    last = max((stop for _, stop in clause.spans if stop <= end), default=end)
    last = max((stop + 1 for first, stop in quotations(line) if first < last <= stop), default=last)
    # The tagger may run a target on into what should follow: the green button, which shows "Saved".
    if clause.target and not clause.is_a_check and (aside := _ASIDE.search(line, *clause.target)):
        last = last if clause.value and clause.value > clause.target else aside.start()
    tail = line[last:end]
    says_more = quotations(tail) or _GOES_ON.search(tail) or (EXPECTING.search(tail) and not clause.is_a_check)
    remark = _break(line, last, end) if says_more else None
    text = _JOINT.sub("", line[start : remark or end]) if start else line[: remark or end]
    # Cut out of its line, an expectation might be taken for an order.
    lacks_a_verb = start and clause.is_a_check and not EXPECTING.search(text)
    text = f"Verify {text}" if lacks_a_verb else text
    yield Part(text, clause, len(clauses) == 1 or (_is_complete(clauses, at, start) and _reads_alike(text, clause)))
    if remark and (rest := _JOINT.sub("", line[remark:end])):
        yield Part(rest, next(iter(tag(rest).clauses), None), stands_alone=False)


def _is_complete(clauses: Sequence[Clause], at: int, start: int) -> bool:
    """Not if it may share a verb, a leading "In the row for Bob", or the "are hidden" of the next check."""
    clause, first = clauses[at], clauses[0]
    has_its_verb = clause.cue is not None and clause.cue[0] >= start
    is_led = at > 0 and any(first.cue and scope < first.cue for scope in first.scopes)
    runs_on = clause.is_a_check and any(one.is_a_check for one in clauses[at + 1 : at + 2])
    return has_its_verb and not is_led and not runs_on


def _reads_alike(text: str, clause: Clause) -> bool:
    def reading(one: Clause) -> tuple[object, ...]:
        return one.act, one.negated, *(one.words(span).lower() for span in (one.target, one.value, *one.scopes))

    return [reading(one) for one in tag(text).clauses] == [reading(clause)]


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
