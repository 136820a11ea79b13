"""New lines from labelled ones, so that the tagger learns a part by its place and not by its words."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from verotui.model.clauses import NO_STEPS, Clause, Span, quotations

Line = tuple[Clause, ...]
JOINTS = (". ", ". ", ", then ", " and ", " and then ", ", ", "; ", " -> ", ". Then ")
VARIABLES = ("{{EMAIL}}", "{{PASSWORD}}", "{{name}}", "{{order_id}}", "{{USER}}")


class Variation:
    def __init__(self, lines: Sequence[Line], rng: random.Random) -> None:
        self._rng = rng
        self._short = [line for line in lines if len(line) == 1 and len(line[0].line) < 60]
        self._parts: dict[tuple[str, str], list[str]] = defaultdict(list)
        for clause in (clause for line in lines for clause in line if clause.cue):
            for part in ("target", "value"):
                if words := clause.words(getattr(clause, part)):
                    self._parts[clause.act, part].append(words)
        self._remarks: dict[tuple[bool, bool], list[str]] = defaultdict(list)
        """By whether they begin their line or end it, and whether that is a check."""
        for clause in (line[0] for line in lines if len(line) == 1 and line[0].spans):
            for start, end in (span for span in clause.remarks if span[0] == 0 or span[1] == len(clause.line)):
                if len((words := clause.line[start:end]).split()) > 1 and not set(words) & set("\"'`*“”"):
                    self._remarks[start == 0, clause.is_a_check].append(words)

    def of(self, line: Line) -> Line:
        rng, clause = self._rng, self._rng.choice(line)
        for part in ("target", "value"):
            if clause.cue and (span := getattr(clause, part)) and rng.random() < 0.25:
                is_variable = part == "value" and clause.act in ("type", "is", "shown") and rng.random() < 0.1
                line = _edited(line, span, rng.choice(VARIABLES if is_variable else self._parts[clause.act, part]))
                break
        if rng.random() < 0.15:
            for start, end in reversed(quotations(line[0].line)):
                line = _edited(_edited(line, (end, end + 1), ""), (start - 1, start), "")
        if len(line) == 1 and line[0].spans and not line[0].remarks and rng.random() < 0.12:
            line = self._remarked(line)
        if len(line) == 1 and len(line[0].line) < 60 and rng.random() < 0.15:
            line = self._joined(line, rng.choice(self._short))
        text = line[0].line
        if text.endswith(".") and rng.random() < 0.3:
            line = _edited(line, (len(text) - 1, len(text)), "")
        if text.isascii() and rng.random() < 0.08:
            line = tuple(replace(one, line=one.line.lower()) for one in line)
        return line

    def _remarked(self, line: Line) -> Line:
        text, is_first = line[0].line, self._rng.random() < 0.5
        words = self._rng.choice(self._remarks[is_first, line[0].is_a_check])
        if is_first:
            return _edited(line, (0, 0), words)
        return (
            (replace(line[0], line=text.rstrip(".") + words),)
            if line[0].spans[-1][1] <= len(text.rstrip("."))
            else line
        )

    def _joined(self, first: Line, second: Line) -> Line:
        if first[0].act in NO_STEPS or second[0].act in NO_STEPS or first[0].line[-1] in "?!":
            return first
        joint, text = self._rng.choice(JOINTS), second[0].line
        if joint != ". " and text[:2].istitle() and text[:2] != "I ":
            second = (replace(second[0], line=text[0].lower() + text[1:]),)
        first = _edited(first, (len(first[0].line.rstrip(".")), len(first[0].line)), "")
        second = _edited(second, (0, 0), first[0].line + joint)
        return (replace(first[0], line=second[0].line), *second)


def _edited(line: Line, old: Span, words: str) -> Line:
    """With `words` in place of that stretch, and every span moved to suit."""
    start, end = old
    text, growth = line[0].line[:start] + words + line[0].line[end:], len(words) - (end - start)

    def moved(span: Span | None) -> Span | None:
        if span is None:
            return None
        first, last = (at + growth if at >= end else min(at, start) for at in span)
        return (first, last) if first < last else None

    return tuple(
        replace(
            one,
            line=text,
            cue=moved(one.cue),
            target=moved(one.target),
            scopes=tuple(filter(None, map(moved, one.scopes))),
            value=moved(one.value),
        )
        for one in line
    )
