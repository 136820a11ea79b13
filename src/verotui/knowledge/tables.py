"""Test cases that are written as a table: a case in each row, or a step in each."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verotui.knowledge.criteria import CriterionStep, as_check, steps_in
from verotui.knowledge.rows import Row, cells_of

_COLUMNS = {
    "name": r"title|name|summary|scenario|(test )?case( name| title)?|test",
    "given": r"given|pre-?conditions?|prerequisites?|set-?up",
    "action": r"when|(test )?(steps?|actions?)( description| to reproduce)?",
    "data": r"(test |input )?data|inputs?",
    "check": r"then|expected( results?| outcomes?| behaviou?r)?",
}
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_MARKER = re.compile(r"(?:\d+[.)]|[-*•])\s+")


class TableCase(NamedTuple):
    line: int
    name: str
    steps: list[CriterionStep]
    problem: str


def has_expectations(header: Row) -> bool:
    return header.kind == "table" and "check" in _columns(header)


def cases_in(header: Row, body: Sequence[Row]) -> list[TableCase]:
    """None unless it has a column of steps and one of what is expected."""
    columns = _columns(header)
    if not {"action", "check"} <= columns.keys():
        return []
    is_step_a_row = "name" not in columns and not re.search(r"(?i)when|steps", cells_of(header)[columns["action"]])
    cases: list[TableCase] = []
    for row in body:
        cells = dict(enumerate(cells_of(row)))
        cell = {role: cells.get(columns.get(role, -1), "") for role in _COLUMNS}
        steps = [
            *(CriterionStep(text, "given") for text in _lines(cell["given"])),
            *(step for text in _lines(cell["action"]) for step in steps_in(text, otherwise="action")),
            *map(as_check, _lines(cell["check"])),
        ]
        data = list(_lines(cell["data"]))
        problem = f"Line {row.line} has its data in a column: {', '.join(data)}. Write it in the steps." * bool(data)
        # A row with no name, or no step, goes on with the case above it.
        if cases and (is_step_a_row or not cell["action"] or ("name" in columns and not cell["name"])):
            cases[-1] = cases[-1]._replace(steps=[*cases[-1].steps, *steps], problem=cases[-1].problem or problem)
        elif steps:
            cases.append(TableCase(row.line, cell["name"], steps, problem))
    return cases


def _columns(header: Row) -> dict[str, int]:
    """The last that fits wins, since "Step" holds only a number where "Action" follows it."""
    names = list(enumerate(cells_of(header)))
    return {role: at for at, name in names for role, words in _COLUMNS.items() if re.fullmatch(words, name, re.I)}


def _lines(cell: str) -> Iterator[str]:
    for line in map(str.strip, _LINE_BREAK.split(cell)):
        if not re.fullmatch(r"(?i)[-–—]*|n/a|none", line):
            yield line[marker.end() :] if (marker := _MARKER.match(line)) else line
