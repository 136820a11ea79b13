"""Cuts a line into clauses.

The encoder gives each word that belongs to just one clause two answers: that clause's act, and the part that every
word of the line plays in that clause. Words that count each other in are one clause, and their answers are averaged.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np

from verotui.language.pieces import encoded, pieces_of, words_in
from verotui.language.vectors import Floats
from verotui.model.clauses import ALL_ACTS, CHECKS, NO_STEPS, PRESSES, Clause, Span, Sureness, quotations, with_remarks

OUTSIDE, CUE, TARGET, SCOPE, VALUE = range(5)
# The encoder was fitted on no longer lines.
MOST_WORDS = 80
_PRESSES = (*PRESSES, "expand", "collapse")
_SEEN = ("shown", "says", "outcome", "page")
# Doubt between two acts is no doubt where doing the first does the second too, or is the stricter check.
STANDS_FOR = {
    **dict.fromkeys(_PRESSES, _PRESSES),
    **dict.fromkeys(_SEEN, _SEEN),
    **dict.fromkeys((*NO_STEPS, "unseen"), (*NO_STEPS, "unseen")),
    "click": (*_PRESSES, "choose", "sort", "flip"),
    "sort": ("click",),
    "type": ("choose",),
    "choose": ("type", "click", "tick"),
    "tick": ("choose", "click"),
    "is": ("contains", "shown"),
    "contains": ("shown",),
    "checked": ("selected",),
    "selected": ("checked", "page", "shown"),
}


@dataclass(frozen=True)
class Tagged:
    clauses: tuple[Clause, ...]

    @property
    def remarks(self) -> list[str]:
        return [one.words(span) for one in self.clauses[:1] for span in one.remarks]


@lru_cache(maxsize=256)
def tag(line: str) -> Tagged:
    words = words_in(line)
    if not 0 < len(words) <= MOST_WORDS:
        return Tagged(())
    acts, negations, parts, _ = encoded(pieces_of(line, words))
    return decode(line, words, acts, negations, parts)


def decode(line: str, words: list[Span], acts: Floats, negations: Floats, parts: Floats) -> Tagged:
    """`acts[word]` ends with "of no one clause". `parts[word, other]` is the other's part in the word's clause."""
    owned, member = 1 - acts[:, -1], 1 - parts[:, :, OUTSIDE]
    free = owned > 0.5
    found: list[tuple[int, Clause]] = []
    inner = (np.array([start <= at < end for at, _ in words]) for start, end in quotations(line))
    quotes = [within for within in inner if within.any()]
    quoted = np.sum(quotes, axis=0) > 0
    while free.any():
        seed = int(np.argmax(owned * free))
        group = free & (member[seed] + member[:, seed] > 1)
        group[seed] = True
        free &= ~group
        weights = owned[group] / owned[group].sum()
        roles = np.tensordot(weights, parts[group], 1)
        # A quotation plays one part, as a whole.
        for within in quotes:
            roles[within] = roles[within].mean(axis=0)
        told = weights @ acts[group, :-1], float(weights @ negations[group]), float(owned[seed])
        clause = _clause(line, words, *told, roles)
        if not any(_is_a_fragment(clause, other) for _, other in found):
            # Two clauses may share a cue or a scope, which so says nothing of their order.
            named = [span[0] for span in (clause.target, clause.value) if span]
            found.append((max(named, default=words[int(np.argmax(group))][0]), clause))
        # What a quotation says is never a further clause.
        inside = np.array([any(start <= at < end for start, end in clause.spans) for at, _ in words])
        free &= ~(inside & quoted)
    clauses = [clause for _, clause in sorted(found, key=lambda one: one[0])]
    return Tagged(with_remarks(clauses) if clauses else ())


def _clause(line: str, words: list[Span], acts: Floats, negation: float, owned: float, roles: Floats) -> Clause:
    acts = acts / acts.sum()
    act = ALL_ACTS[int(np.argmax(acts))]
    negated = act in CHECKS and negation > 0.5
    covered = {act} if negated and act not in _SEEN else {act, *STANDS_FOR.get(act, ())}
    of_the_act = owned * float(sum(acts[place] for place, one in enumerate(ALL_ACTS) if one in covered))
    if act in NO_STEPS:
        return Clause(line, act, sureness=Sureness(of_the_act))
    cue, target, value = (_best_run(roles[:, role]) for role in (CUE, TARGET, VALUE))
    taken = {at for run in (cue, target, value) for at in run}
    scoped = [at not in taken and roles[at].argmax() == SCOPE for at in range(len(words))]
    telling = [at for at, span in enumerate(words) if line[slice(*span)].isalnum()]
    # A second target or value, apart from the first, is the sign of two clauses that were taken for one.
    apart = [at for at in telling if not {at - 1, at, at + 1} & {*target, *value}]
    # A check says all that its step said, so each word that is left out must surely be a remark.
    left_out = [at for at in telling if act in CHECKS and not (at in taken or scoped[at])]
    scopes = (list(run) for is_in, run in groupby(range(len(words)), scoped.__getitem__) if is_in)
    spans = [(words[run[0]][0], words[run[-1]][1]) if run else None for run in (cue, target, value, *scopes)]
    if spans[1] and line[slice(*spans[1])].lower() == "the":
        spans[1] = None
    said, is_quoted = _whole_value(line, spans[2])
    if said and spans[1] and act in CHECKS and spans[1][0] <= said[0] < spans[1][1]:
        said = None  # The quotation in 'a "Saved" message' is a part of the target.
    of_the_value = 1.0
    if said and act in ("type", "search", "choose", "is", "contains", "url", "title", "key", "upload", "visit"):
        of_the_value = float(roles[value, VALUE].max()) if is_quoted else _sureness(line, words, said, roles[:, VALUE])
    sureness = Sureness(
        of_the_act,
        max(negation, 1 - negation) if act in CHECKS else 1.0,
        1 - float(roles[apart][:, [TARGET, VALUE]].max(initial=0)),
        1 - float(roles[left_out][:, [SCOPE, VALUE]].sum(axis=1).max(initial=0)),
        of_the_value,
    )
    named = (span for span in spans[3:] if span and any(map(str.isalnum, line[slice(*span)])))
    return Clause(line, act, negated, spans[0], spans[1], tuple(named), said, sureness)


def _best_run(chances: Floats) -> range:
    """The stretch of words that is likeliest as a whole."""
    totals = np.concatenate(([0], np.cumsum(chances - 0.5)))
    gains = np.triu(totals[None, :] - totals[:, None])
    start, end = np.unravel_index(int(np.argmax(gains)), gains.shape)
    return range(start, end)


def _whole_value(line: str, value: Span | None) -> tuple[Span | None, bool]:
    """A value is never a part of a quotation, nor of an address or a number."""
    if value is None:
        return None, False
    start, end = value
    for opening, closing in quotations(line):
        if opening - 1 <= start and end <= closing + 1:
            return (opening, closing), True
    # The mark in "URL: …" or "Type = …" is no part of it.
    start += len(mark[0]) if (mark := re.match(r"(:|=|->) +(?=\S)", line[start:end])) else 0
    for first, last in _chunks(line):
        start, end = (first if first < start < last else start), (last if first < end < last else end)
    return (start, end), False


def _chunks(line: str) -> Iterator[Span]:
    """What stands between spaces, without the marks around it."""
    place = 0
    for chunk in line.split():
        place = line.index(chunk, place)
        inner = chunk.lstrip("(*_[").rstrip(".,;:)*_]")
        if not any(mark in inner for mark in ("->", "=>", "→", '"', "`")):
            yield place + chunk.index(inner), place + chunk.index(inner) + len(inner)
        place += len(chunk)


def _sureness(line: str, words: list[Span], value: Span, chances: Floats) -> float:
    """That of the most doubtful word, whether it was taken into the value or left out."""
    doubts = (
        chance if value[0] <= start < value[1] else 1 - chance
        for (start, end), chance in zip(words, chances, strict=True)
        if line[start:end].isalnum() or value[0] <= start < value[1]
    )
    return float(min(doubts, default=0))


def _is_a_fragment(clause: Clause, other: Clause) -> bool:
    """A word that was not counted in with the rest of its clause."""
    return not (clause.spans or clause.act in NO_STEPS) or (
        clause.act == other.act and (clause.target, clause.value) == (other.target, other.value)
    )
