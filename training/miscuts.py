"""Labelled clauses, cut as the tagger may cut them. The scorer has the page, and should find the element anyway."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from training.steps import Label
from verotui.model.clauses import Span

TAKEN_FOR = {
    **dict.fromkeys(("tick", "expand", "collapse", "close", "sort", "download", "submit", "accept"), ("click",)),
    "click": ("choose", "expand", "download", "close"),
    "type": ("choose", "search"),
    "choose": ("type", "click"),
    "is": ("contains",),
    "contains": ("is",),
    "checked": ("selected", "enabled"),
    "says": ("outcome", "shown"),
    "outcome": ("says", "shown"),
}


def miscut(label: Label, rng: random.Random) -> Label | None:
    ways = list(_ways(label, rng))
    if not ways:
        return None
    cut = rng.choice(ways)
    lost = [word for span in (*label.spans, *label.remarks) for word in _words(label, span)]
    kept = (word for word in lost if not any(start <= word[0] < end for start, end in cut.spans))
    return replace(cut, remarks=tuple(kept))


def _ways(label: Label, rng: random.Random) -> Iterator[Label]:
    cue, target, scopes, words = label.cue, label.target, label.scopes, _words(label, label.target)
    if label.act in TAKEN_FOR:
        yield replace(label, act=rng.choice(TAKEN_FOR[label.act]))
    if label.value and not target and label.act in ("shown", "choose"):
        yield replace(label, target=label.value, value=None)
    if not words:
        return
    if not cue and not label.is_a_check:  # The verb is the label, as in "Delete the user Bob".
        rest = (words[1][0], words[-1][1]) if len(words) > 1 else next(iter(scopes), None)
        yield from [replace(label, cue=words[0], target=rest, scopes=tuple(one for one in scopes if one != rest))] * 4
    if scopes and 0 <= scopes[0][0] - target[1] < 3:
        yield replace(label, target=(target[0], scopes[0][1]), scopes=scopes[1:])
    if scopes and label.found == "one":
        yield replace(label, scopes=scopes[1:])
    if len(words) > 1:
        at = rng.randrange(1, len(words))
        first, last = (words[0][0], words[at - 1][1]), (words[at][0], words[-1][1])
        yield replace(label, target=first, scopes=(last, *scopes))
        yield replace(label, target=last, scopes=(first, *scopes))
        if label.found == "one":
            yield replace(label, target=(words[1][0], words[-1][1]))
    if after := next((_words(label, one) for one in label.remarks if one[0] == target[1]), None):
        yield from [replace(label, target=(target[0], rng.choice(after[:3])[1]))] * 2
    if len(said := _words(label, cue)) > 1 and 0 <= target[0] - cue[1] < 3:
        yield replace(label, cue=(cue[0], said[-2][1]), target=(said[-1][0], target[1]))
    if label.remarks and label.found == "one":
        yield replace(label, scopes=(*scopes, rng.choice(label.remarks)))


def _words(label: Label, span: Span | None) -> list[Span]:
    return [found.span() for found in re.compile(r"\S+").finditer(label.line, *span)] if span else []
