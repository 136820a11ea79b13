"""Spells out a Gherkin step that has a data table or a doc string, as plain steps."""

import re
from collections.abc import Mapping
from typing import Any

from verotui.language.trust import BINDING
from verotui.model.errors import VerotuiError
from verotui.project.sheets.cells import in_quotes

_FILLS = re.compile(r"(?i)((i|we|(the )?user) )?(fill|enter|complete|type|set|provide)s?\b(?!.*\b(and|then)\b).*")
_INTRODUCES = re.compile(r"(?i):$|\b(following|these|this|with)\b")
_LIKE_A_LABEL = re.compile(r"[^\W\d]+( [^\W\d]+)?")
_LISTS = re.compile(r"(?i)\b(rows?|list(ed|s)?|table|grid|results)\b")
# Any other verb, such as "are disabled", says more than that they are shown.
_SHOWS = re.compile(
    r"(?i)((i|we|(the )?user) )?(should )?sees? (these|the following)( \w+)?( listed)?"
    r"|(these|the following)( \w+)? (is|are|should be) (shown|displayed|visible|listed)"
    r"|the (page|table|list) (should )?(shows?|lists?|displays?)( (these|the following)( \w+)?)?"
)
_THE_FOLLOWING = re.compile(r"(?i)(the following|this)( text| lines| message)?")


def steps_with_argument(text: str, argument: Mapping[str, Any] | None, *, is_a_check: bool) -> list[str]:
    """Raises `VerotuiError` where the step's own words would be lost."""
    if not argument:
        return [text]
    if not _INTRODUCES.search(text):
        raise VerotuiError('a step with a table or a doc string must lead into it, with "the following" or a colon')
    text = text.rstrip(": ")
    if "docString" in argument:
        return [_with_text(text, argument["docString"]["content"], is_a_check=is_a_check)]
    rows = [[cell["value"] for cell in row["cells"]] for row in argument["dataTable"]["rows"]]
    if (
        '"' in text
        or BINDING.search(text)
        or (is_a_check and not _SHOWS.fullmatch(text))
        or not (is_a_check or _FILLS.fullmatch(text))
    ):
        raise VerotuiError("a table can fill fields, or say what is shown; write this one as a step for each value")
    if is_a_check and len(rows[0]) == 1:
        return [f"{in_quotes(row[0])} is shown" for row in rows]
    if is_a_check and (len(rows[0]) > 2 or _LISTS.search(text)):
        return [
            f"{in_quotes(name)} in the row for {in_quotes(row[0])} is {in_quotes(cell) if cell else 'empty'}"
            for row in rows[1:]
            for name, cell in zip(rows[0][1:], row[1:], strict=True)
        ] or [f"{in_quotes(cell)} is shown" for cell in rows[0]]
    pairs = [
        (name, value)
        for name, value in _pairs(rows)
        if (name.lower(), value.lower()) not in (("field", "value"), ("label", "value"))
    ]
    if is_a_check:
        return [f"{in_quotes(name)} is {in_quotes(value) if value else 'empty'}" for name, value in pairs]
    return [f"Set {name} to {in_quotes(value)}" if value else f"Clear {name}" for name, value in pairs]


def _pairs(rows: list[list[str]]) -> list[tuple[str, str]]:
    if len(rows) == len(rows[0]) == 2 and rows[0][1].lower() != "value" and all(map(_LIKE_A_LABEL.fullmatch, rows[0])):
        raise VerotuiError("this table can be read across or down; put the row | field | value | above it")
    if len(rows[0]) == 2:
        return [(name, value) for name, value in rows]
    if len(rows) != 2:
        raise VerotuiError(
            "this table must have a field and its value in each row, or one row of values under the fields"
        )
    return list(zip(*rows, strict=True))


def _with_text(step: str, content: str, *, is_a_check: bool) -> str:
    """A check takes any spaces and line ends for one another."""
    quoted = in_quotes(" ".join(content.split()) if is_a_check else content)
    if found := _THE_FOLLOWING.search(step):
        return f"{step[: found.start()]}{quoted}{step[found.end() :]}"
    if found := re.search(r"(?i)\b(types?|enters?|writes?|pastes?) (?=(in|into) )", step):
        return f"{step[: found.end()]}{quoted} {step[found.end() :]}"
    return f"{step} {quoted}"
