"""Reads a writer's `steps.txt` and `labels.txt`, as `LABELS.md` describes them."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from training.pages import Page, load_pages
from training.steps import Label, Labelled
from verotui.model.clauses import ACTS, CHECKS, NO_STEPS, Span

FIELDS = 8


class BadLabel(Exception):
    pass


def read_labels(app: str, writer: str, folder: Path) -> tuple[list[Labelled], list[str]]:
    """The steps, and what is wrong with the labels. With no `app`, the steps were written without a page."""
    pages, problems = load_pages(app) if app else {"": None}, []
    written = {}
    for number, line in enumerate((folder / "steps.txt").read_text(encoding="utf-8").splitlines(), 1):
        name, _, text = (part.strip() for part in (line if app else f"|{line}").partition("|"))
        if name in pages and text:
            written[str(number)] = (name, text)
        elif line.strip():
            problems.append(f"steps.txt:{number}: it does not begin with a page's name and a bar")
    clauses = defaultdict(list)
    for number, line in enumerate((folder / "labels.txt").read_text(encoding="utf-8").splitlines(), 1):
        step, *parts = [part.strip() for part in line.split("|")]
        try:
            if step in written and len(parts) < FIELDS:
                name, text = written[step]
                clauses[step].append(
                    _clause(pages[name], text, parts + [""] * (FIELDS - 1 - len(parts)), clauses[step])
                )
            elif line.strip():
                raise BadLabel(f"it needs a step's line number, and at most {FIELDS} fields")
        except BadLabel as problem:
            problems.append(f"labels.txt:{number}: {problem}: {line}")
    problems += [f"steps.txt:{step}: it has no label" for step in written if step not in clauses]
    return [Labelled(app, writer, *written[step], tuple(clauses[step])) for step in written], problems


def _clause(page: Page | None, text: str, parts: list[str], earlier: list[Label]) -> Label:
    said, cue, target, scope, value, element, truth = parts
    act = said.removeprefix("not ")
    if act in NO_STEPS:
        return Label(text, act)
    if act not in (CHECKS if act != said else ACTS + CHECKS):
        raise BadLabel(f"there is no act {said!r}")
    taken: list[Span] = []
    start = max((span[1] for one in earlier for span in (one.target, one.value) if span), default=0)
    # The longest is placed first, since a short part may also occur within it.
    given = sorted(enumerate([cue, target, value, *scope.split(";;")]), key=lambda part: -len(part[1]))
    spans = {place: _span(text, words.strip(), taken, start) for place, words in given if words.strip()}
    found, elements = _elements(page, element) if page else ("later", ())
    if act in CHECKS and act != "unseen" and found != "later" and truth not in ("true", "false"):
        raise BadLabel("a check needs true or false")
    scopes = tuple(sorted(span for place, span in spans.items() if place > 2))
    is_true = {"true": True, "false": False}.get(truth) if act in CHECKS else None
    clause = Label(text, act, act != said, spans.get(0), spans.get(1), scopes, spans.get(2))
    return replace(clause, found=found, elements=elements, truth=is_true)


def _span(text: str, words: str, taken: list[Span], start: int) -> Span:
    """Whole words come before parts of words, and those after the earlier clauses before those within them."""
    words, nth = counted.groups() if (counted := re.fullmatch(r"(.+?) ?@(\d)", words)) else (words, "")
    spans = [one.span() for one in re.finditer(re.escape(words), text)]
    spans = [one for one in spans if not _cuts_a_word(text, one)] or spans
    free = [one for one in (spans[int(nth) - 1 :][:1] if nth else spans) if not any(_overlap(one, o) for o in taken)]
    if not free:
        raise BadLabel(f"{words!r} " + ("overlaps another part" if spans else f"is not in the step {text!r}"))
    taken.append(next((one for one in free if one[0] >= start), free[-1] if start else free[0]))
    return taken[-1]


def _cuts_a_word(text: str, span: Span) -> bool:
    return any(0 < at < len(text) and text[at - 1 : at + 1].isalnum() for at in span)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _elements(page: Page, said: str) -> tuple[str, tuple[int, ...]]:
    if said in ("none", "later", "-"):
        return said, ()
    if said.startswith("@"):
        return "unlisted", ()
    numbers = said.removeprefix("many").split()
    if not numbers or not all(one.isdecimal() and int(one) < len(page.snapshot.elements) for one in numbers):
        raise BadLabel(f"the element {said!r} is none of: numbers of this page, many with numbers, none, later, -")
    return "many" if said.startswith("many") else "one", tuple(map(int, numbers))
