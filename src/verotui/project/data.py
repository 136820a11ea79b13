"""Reads the rows of a data-driven run from CSV, JSON or a workbook, as people really save them. Cells stay text."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from verotui.files import read_text
from verotui.model.errors import VerotuiError
from verotui.model.text import letters_of
from verotui.project.sheets.grids import is_a_workbook, require_small, workbook_grids

ID_COLUMN = "testCaseId"
DELIMITERS = ",;\t|"

# A spreadsheet shows these as spaces, and whoever filled it in meant spaces.
_SPACES = str.maketrans("\u00a0\u202f", "  ")
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_UNIT = re.compile(r"[$€£¥%]|\(\D+\)|\[\D+\]")


@dataclass(frozen=True)
class Row:
    name: str
    """Its `testCaseId`, or else its number."""
    cells: dict[str, str]

    def variables(self, names: Iterable[str]) -> dict[str, str]:
        """`{{firstName}}` and `{{FIRST_NAME}}` both find the column "First name"."""
        loose = {letters_of(column): value for column, value in self.cells.items()}
        return {name: loose[letters_of(name)] for name in names if letters_of(name) in loose} | self.cells


def read_rows(path: Path, wanted: Collection[str] = ()) -> list[Row]:
    """`wanted` are the names in use, which tell the header from a title above it."""
    require_small(path)
    names = {*map(letters_of, [*wanted, ID_COLUMN])}
    text = _sheet_as_csv(path, names) if is_a_workbook(path) else read_text(path)
    is_json = path.suffix.lower() in (".json", ".jsonl") or re.match(r'\s*(\[\s*[\[{]|\{\s*")', text)
    try:
        records = _json_records(text, path) if is_json else _csv_records(text, path, names)
    except RecursionError:
        raise VerotuiError(f"{path} is nested too deeply.", "Write a list of flat objects.") from None
    if not records:
        raise VerotuiError(f"{path} has no rows of data.", "Put the column names first, and one row a case below.")
    rows: list[Row] = []
    seen: Counter[str] = Counter()
    for number, cells in enumerate(records, 1):
        name = next(
            (value.strip() for column, value in cells.items() if letters_of(column) == letters_of(ID_COLUMN)), ""
        )
        seen[name := name or f"row {number}"] += 1
        rows.append(Row(name if seen[name] == 1 else f"{name} (row {number})", cells))
    return rows


def _sheet_as_csv(path: Path, wanted: set[str]) -> str:
    """The first sheet with the most of the wanted names."""
    sheets = [one.rows for one in workbook_grids(path) if one.rows] or [[]]
    rows = dict(max(sheets, key=lambda one: _header_place(one, wanted)[0]))
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(
        rows.get(at, ()) for at in range(1, max(rows, default=0) + 1)
    )
    return f"sep=,\n{text.getvalue()}"


def _json_records(text: str, path: Path) -> list[dict[str, str]]:
    def load(source: str) -> Any:
        return json.loads(source, parse_float=str, parse_int=str, parse_constant=str)

    try:
        content = load(text)
    except json.JSONDecodeError as error:
        try:
            content = [load(line) for line in text.split("\n") if line.strip()]
        except json.JSONDecodeError:
            message = f"{path}:{error.lineno}:{error.colno}: not valid JSON: {error.msg}."
            raise VerotuiError(message, "JSON has straight double quotes, no comments and no last comma.") from error
    if isinstance(content, dict):
        lists = [value for value in content.values() if isinstance(value, list)]
        content = lists[0] if len(lists) == 1 else [content]
    advice = 'Write a list of flat objects: [{"name": "Ada"}, {"name": "Bob"}].'
    if not isinstance(content, list) or not all(isinstance(record, dict) for record in content):
        raise VerotuiError(f"{path} is not a list of objects.", advice)
    records = []
    for number, record in enumerate(content, 1):
        if nested := [name for name, value in record.items() if isinstance(value, dict | list)]:
            raise VerotuiError(f'{path}: "{nested[0]}" of row {number} is not a single value.', advice)
        spelled = {None: "", True: "true", False: "false"}
        records.append({name.strip(): spelled.get(value, value) for name, value in record.items()})
    return records


def _split(text: str, delimiter: str, strict: bool = False) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each with its line."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [(reader.line_num, cells) for cells in reader if any(cell.strip() for cell in cells)]


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _header_place(rows: list[tuple[int, list[str]]], wanted: set[str]) -> tuple[int, int, int]:
    """How many wanted names the likeliest header has, its width, and how far down it is, negated."""
    scores = [
        (len(wanted.intersection(map(letters_of, cells))), _filled(cells), -place)
        for place, (_, cells) in enumerate(rows[:20])
    ]
    named = max(scores, key=lambda score: (score[0], score[2]), default=(0, 0, 0))
    return named if named[0] else next((score for score in scores if score[1] > 1), named)


def _csv_records(text: str, path: Path, wanted: set[str]) -> list[dict[str, str]]:
    delimiters = DELIMITERS
    if hint := re.match(r'"?sep=(.)"?(?=\n)', text, re.IGNORECASE):
        delimiters, text = hint[1], text[hint.end() :]
    try:
        delimiter = max(delimiters, key=lambda one: _header_place(_split(text, one), wanted)[:2])
        # Spaces after a closing quote are only padding, which the strict reader would refuse.
        rows = _split(re.sub(rf'" +(?={re.escape(delimiter)}|\n|\Z)', '"', text), delimiter, strict=True)
    except csv.Error as error:
        raise VerotuiError(f"{path} is not valid CSV: {error}.", "Look for a quote that is never closed.") from error
    if not rows:
        return []
    (line, header), *body = rows[-_header_place(rows, wanted)[2] :]
    columns = [" ".join(cell.split()) for cell in header]
    if twice := [name for name, count in Counter(map(letters_of, columns)).items() if name and count > 1]:
        raise VerotuiError(f'{path}:{line}:1: two columns are called "{twice[0]}".', "Rename one.")
    width = max(place for place, name in enumerate(columns, 1) if name)
    records = []
    for line, cells in body:
        if cells == header or (cells[0].startswith("#") and len(cells) == 1 < width):
            continue
        if _filled(cells[len(columns) :]) or len(cells) < width:
            message = f"{path}:{line}:1: this row has {len(cells)} cells, and the header has {width}."
            raise VerotuiError(message, f'Give it a cell for each column, and quote a value that holds "{delimiter}".')
        records.append({name: _cell(cell) for name, cell in zip(columns, cells, strict=False) if name})
        if len(body) > 1 and (kind := _annotation(records[-1], line == body[0][0], line == body[-1][0])):
            advice = f"Delete it or, if it is a case, name it in a {ID_COLUMN} column."
            raise VerotuiError(f"{path}:{line}:1: this looks like a row of {kind}, not a case.", advice)
    return records


def _annotation(record: dict[str, str], is_first: bool, is_last: bool) -> str | None:
    """What a spreadsheet puts above or below its cases."""
    filled = [cell for cell in record.values() if cell]
    if not 0 < len(filled) < len(record):
        return None
    if is_first and all(map(_UNIT.fullmatch, filled)):
        return "units"
    return "totals" if is_last and _TOTAL.fullmatch(filled[0]) else None


def _cell(text: str) -> str:
    """`="007"` is how a spreadsheet is told to keep leading zeros."""
    text = text.translate(_SPACES).strip()
    return kept[1] if (kept := re.fullmatch(r'="(.*)"', text)) else text
