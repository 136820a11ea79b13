"""Turns the rows of a sheet into scenarios: one case a row, or one step a row."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from verotui.language.directives import FINALLY, PRECONDITION, is_a_directive
from verotui.model.errors import VerotuiError
from verotui.model.program import Problem
from verotui.project.sheets import grids
from verotui.project.sheets.cells import Item, checks_in, items_in, pairs_in, plain, with_data
from verotui.project.sheets.columns import Header, header_of, rating
from verotui.project.sheets.grids import Grid, Merged
from verotui.project.steplines import FileStep, StepScenario, as_a_check, file_title, is_order

Row = tuple[int, list[str]]
_NEEDED = {
    ("expected",): 'no column of expected results was found; name it with --column "expected=NAME"',
    ("id", "title"): 'no column tells one case from the next; name it with --column "title=NAME"',
}
_AN_ID = re.compile(r"\s*[A-Za-z]{0,10}[-_ ]?\d+\s*")


def grids_of(path: Path, named: Mapping[str, str]) -> list[Grid]:
    if grids.is_a_workbook(path):
        return grids.workbook_grids(path)
    return [grids.csv_grid(path, partial(rating, named=named))]


def cases_in(path: Path, sheets: Sequence[Grid], named: Mapping[str, str]) -> list[StepScenario]:
    cases, warnings = list[StepScenario](), []
    for grid in (one for one in sheets if one.rows):
        try:
            header = header_of(grid, named)
        except VerotuiError as error:
            raise VerotuiError(f"{path}{f', {grid.name}' * bool(grid.name)}: {error.message}", error.advice) from None
        if header and "steps" in header.columns:
            cases += _Sheet(path, grid, header).cases()
            for role, lack in _NEEDED.items():
                if {*role}.isdisjoint(header.columns):
                    warnings.append(Problem(path, grid.rows[header.place][0], 1, lack, warning=True))
        else:
            warnings.append(Problem(path, 1, 1, f'the sheet "{grid.name}" has no column of steps', warning=True))
    if not cases and any(header_of(one, named) for one in sheets):
        raise VerotuiError(f"{path} has no steps below its header.", "Write the cases, one a row or one step a row.")
    if not cases:
        rows = [cells for grid in sheets for _, cells in grid.rows[:5]]
        names = ", ".join(
            f'"{one.strip()[:30]}"'
            for one in max(rows, key=lambda row: sum(map(bool, row)), default=())[:12]
            if one.strip()
        )
        message = f"{path} has no column of steps{f' among {names}' * bool(names)}."
        raise VerotuiError(message, 'Name it with --column "steps=NAME". For rows of values, use --data.')
    seen: Counter[tuple[str, str]] = Counter()
    for at, case in enumerate(cases):
        seen[key := (case.feature, case.case_id or case.title)] += 1
        # Its recording must not replace that of another case with the same id.
        cases[at] = replace(case, warnings=tuple(warnings), twin=seen[key] - 1)
    return cases


class _Sheet:
    def __init__(self, path: Path, grid: Grid, header: Header) -> None:
        self._path, self._grid, self._header = path, grid, header
        is_named = grid.name and not re.fullmatch(r"(?i)(sheet|tabelle|feuil|hoja|test cases?)\s*\d*", grid.name)
        self._section = grid.name if is_named else file_title(path)

    def _cell(self, role: str, row: Row) -> str:
        cells = (row[1][at] for at in self._header.columns.get(role, ()) if at < len(row[1]))
        return next((one for one in cells if one.strip()), "")

    def _column(self, role: str, rows: Sequence[Row]) -> list[str]:
        """TestRail writes the steps twice: one a row, and all in one cell."""
        columns = (
            [cells[at] if at < len(cells) else "" for _, cells in rows] for at in self._header.columns.get(role, ())
        )
        return next((one for one in columns if any(map(str.strip, one))), [""] * len(rows))

    def cases(self) -> Iterator[StepScenario]:
        rows: list[Row] = []
        names = self._grid.rows[self._header.place][1]
        body = [one for one in self._grid.rows[self._header.place + 1 :] if one[1] != names]
        for row, following in zip(body, [*body[1:], None], strict=False):
            self._require_its_header(row, names)
            heading = self._heading(row, following)
            if rows and (heading or self._begins(row, rows[0])):
                yield self._case(rows)
                rows = []
            if section := heading or (not rows and self._cell("section", row)):
                self._section = " ".join(plain(section).split())
            rows += [] if heading else [row]
        if rows:
            yield self._case(rows)

    def _require_its_header(self, row: Row, names: list[str]) -> None:
        number, cells = row
        if {*filter(None, cells)} == {*filter(None, names)}:
            raise VerotuiError(f"{self._path}:{number}:1: a second header has another order.", "Give it its own sheet.")
        if any(map(str.strip, cells[len(names) :])):
            raise VerotuiError(f"{self._path}:{number}:1: this row has more cells than the header.", "Name the column.")

    def _heading(self, row: Row, following: Row | None) -> str:
        """Words that stand alone above a case."""
        first, *others = (one for one in row[1] if one.strip())
        if others or isinstance(first, Merged) or _AN_ID.fullmatch(first) or not following:
            return ""
        is_its_place = (first is row[1][0] and not self._cell("steps", row)) or self._cell("section", row)
        return first if is_its_place and (self._cell("id", following) or self._cell("title", following)) else ""

    def _begins(self, row: Row, first: Row) -> bool:
        """With no ids or titles, a row that has several steps is taken for a case."""
        roles = [one for one in ("id", "title") if one in self._header.columns]
        if not roles:
            return len(items_in(self._cell("steps", row))) > 1
        return any(self._cell(one, row).strip() not in ("", self._cell(one, first).strip()) for one in roles)

    def _case(self, rows: Sequence[Row]) -> StepScenario:
        first, steps = rows[0], list[FileStep]()
        case_id, title = (" ".join(plain(self._cell(role, first)).split()) for role in ("id", "title"))
        for item in _once(self._column("preconditions", rows)):
            steps.append(
                FileStep(item.text if _tells_what_to_do(item.text) else f"{PRECONDITION} {item.text}", first[0])
            )
        said, data, expected = (self._column(role, rows) for role in ("steps", "data", "expected"))
        # A cell that spans several rows of a case is done at its first, or checked after its last.
        items = [[] if isinstance(cell, Merged) and at else items_in(cell) for at, cell in enumerate(said)]
        checks = [
            [] if at + 1 < len(rows) and isinstance(expected[at + 1], Merged) else checks_in(cell)
            for at, cell in enumerate(expected)
        ]
        given: list[list[str]] = []
        for at in (one for one in range(len(rows)) if not (one and isinstance(data[one], Merged))):
            until = next(
                (later for later in range(at + 1, len(rows)) if not isinstance(data[later], Merged)), len(rows)
            )
            given += with_data([one.text for own in items[at:until] for one in own], pairs_in(data[at]))
        for (number, _), own, after in zip(rows, items, checks, strict=True):
            places = _places(own, after)
            for at in range(len(own) or 1):
                lines = [
                    *(given.pop(0) if own else ()),
                    *(as_a_check(one.text) for one, place in zip(after, places, strict=True) if place == at),
                ]
                steps += [FileStep(line, number) for line in lines]
        # TestRail has a result for the whole case as well as one for each step.
        known = {one.text for row in checks for one in row}
        others = (cells[at] for at in self._header.columns.get("expected", ()) for _, cells in rows if at < len(cells))
        further = dict.fromkeys(one.text for cell in others for one in checks_in(cell) if one.text not in known)
        steps += [FileStep(as_a_check(text), rows[-1][0]) for text in further]
        for at, item in enumerate(_once(self._column("cleanup", rows))):
            steps.append(FileStep(item.text if at else f"{FINALLY} {item.text}", rows[-1][0]))
        is_stray = any(
            pairs_in(cell) and not (own or isinstance(cell, Merged)) for cell, own in zip(data, items, strict=True)
        )
        problem = "It has no steps." if not any(items) else "A row has test data and no step." * is_stray
        tags = (re.sub(r"\W+", "_", case_id if case_id[0].isalpha() else f"case_{case_id}"),) if case_id else ()
        title = title or case_id or f"{self._section}, row {first[0]}"
        steps = steps or [FileStep("", first[0])]
        return StepScenario(
            title,
            tuple(steps),
            tags,
            self._path,
            self._section,
            case_id=case_id,
            sheet=self._grid.name,
            row=first[0],
            problem=problem,
        )


def _tells_what_to_do(precondition: str) -> bool:
    """Unlike "Logged in as admin", which leaves open how."""
    return is_a_directive(precondition) or (
        is_order(precondition) and not re.match(r"\w+(ed|ing)\b|(?i:i|we|(the |an? )?user)\b", precondition)
    )


def _once(cells: Sequence[str]) -> list[Item]:
    return [item for cell in dict.fromkeys(cells) for item in items_in(cell)]


def _places(steps: Sequence[Item], checks: Sequence[Item]) -> list[int]:
    """After which step each expected result is checked. Two results for five steps have numbers of their own."""
    last, counts = max(len(steps) - 1, 0), [one.number for one in checks if one.number]
    numbered = [(one.number, at) for at, one in enumerate(steps) if one.number] or list(enumerate(range(len(steps)), 1))
    # A step ends where the next number begins.
    ends = {
        count: following[1] - 1
        for (count, _), following in zip(numbered, [*numbered[1:], (0, len(steps))], strict=False)
    }
    is_its_own_list = counts == list(range(1, len(counts) + 1)) and len(counts) != len(ends)
    places, place = [], last
    for check in checks:
        place = ends.get(check.number, last) if check.number and not is_its_own_list else place
        places.append(place)
    return places
