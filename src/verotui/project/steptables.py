"""Reads a table that has a column of steps, a column of expected results, or both."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verotui.project.steplines import Line, line_of, unmarked

_COLUMNS = {
    "check": r".*\bexpect.*|results?|outcomes?|checks?|verifications?|then",
    "title": r"(test ?case|scenario|test)( name| title)?|title",
    "step": r"(test |user )?(steps?|actions?)( description| details| to reproduce)?|pre-?conditions?|given|when",
    "record": r"actual.*|status|pass.*fail.*|priority|tester|date"
    r"|(step |test |test ?case |tc |s\.? ?)?(#|no|nr|number|id)?",
    "remark": r"notes?|comments?|remarks?|description",
}
RULE = re.compile(r"[\s|:]*-[\s|:-]*")
_NOTHING = re.compile(r"[\W_]*|n/?a|\d+[.)]?", re.IGNORECASE)
_BREAK = re.compile(r"""("[^"]*"|`[^`]*`)|<br\s*/?>""", re.IGNORECASE)


def table_length(lines: Sequence[str], start: int) -> int:
    """How many lines from `start` on are a table, drawn with bars or pasted from a spreadsheet."""
    first, second = lines[start], lines[start + 1] if start + 1 < len(lines) else ""
    if "|" in first and (first.lstrip().startswith("|") or ("|" in second and RULE.fullmatch(second))):
        divider = "|"
    elif "\t" in first.strip() and {"step", "check"} <= set(map(_role, first.split("\t"))):
        divider = "\t"
    else:
        return 0
    return next((end for end in range(start, len(lines)) if divider not in lines[end]), len(lines)) - start


def table_lines(lines: Sequence[str], first_number: int) -> Iterator[Line]:
    has_bars = "|" in lines[0]
    rows = [
        (number, cells_of(line) if has_bars else [cell.strip() for cell in line.split("\t")])
        for number, line in enumerate(lines, first_number)
        if number == first_number or not RULE.fullmatch(line)
    ]
    (_, header), *body = rows
    roles = [_role(name) for name in header]
    for place, role in enumerate(roles):
        if role == "step" and all(_NOTHING.fullmatch(cells[place]) for _, cells in body if place < len(cells)):
            roles[place] = "record"
        elif role == "check" and header[place].lower().strip("*") == "result" and roles.count("check") > 1:
            roles[place] = "record"  # Beside "Expected", it holds Pass or Fail.
    if "check" in roles and "step" not in roles:
        roles = ["step" if "description" in name.lower() else role for name, role in zip(header, roles, strict=True)]
    if not {"step", "check"}.intersection(roles):
        yield from (Line("exhibit", unmarked(cell), number) for number, cells in rows for cell in cells if cell)
        return
    title = ""
    for number, cells in body:
        if any(cells[len(header) :]):
            yield Line("problem", r"this row has more cells than the header; write a bar in a cell as \|", number)
        named = list(zip(roles, header, cells, strict=False))
        if (given := next((cell for role, _, cell in named if role == "title" and cell), title)) != title:
            title = given
            yield Line("step", f"Scenario: {unmarked(title)}", number)
        yield from _row(named, number)


def _row(cells: list[tuple[str, str, str]], number: int) -> Iterator[Line]:
    said = " ".join(cell for role, _, cell in cells if role in ("step", "check"))
    for role, name, cell in sorted(cells, key=lambda one: one[0] == "check"):
        if role == "other" and re.search(r"\w", cell) and cell.lower() != "n/a" and cell.strip('`"') not in said:
            yield Line("problem", f'the column "{name}" would not be used; write its value into the step', number)
        elif role == "remark" and cell:
            yield Line("prose", f"Note: {unmarked(cell)}", number)
        elif role in ("step", "check") and cell.lower() != "n/a":
            for part in broken(cell):
                line = line_of(f"- {part}", number)
                line = line and (line_of(line.text, number) or line)
                if line and line.text:
                    text = unmarked(line.text)
                    yield replace(line, kind="check" if role == "check" else "item", text=text, column=1, count=None)


def broken(text: str) -> list[str]:
    """Cut at each `<br>` that is not in quotes."""
    return _BREAK.sub(lambda found: found[1] or "\n", text).split("\n")


def cells_of(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.replace("\\|", "|").strip() for cell in re.split(r"(?<!\\)\|", inner)]


def _role(name: str) -> str:
    words = name.lower().replace("(s)", "").strip(" *_:.")
    return next((role for role, pattern in _COLUMNS.items() if re.fullmatch(pattern, words)), "other")
