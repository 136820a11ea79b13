"""Reads a workbook or a CSV file into rows of text."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from verotui.files import read_text
from verotui.model.errors import VerotuiError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SHEETS = (*WORKBOOKS, ".csv", ".tsv")
MOST_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 200_000_000
MOST_CELLS = 5_000_000
_SPLIT_IT = "Split it, or delete the sheets and the far cells that hold no cases."
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')


class Merged(str):
    """A cell's text, as it is repeated in the lower rows that the cell spans."""


class Grid(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]
    """Those that hold anything, each with its number."""


def is_a_workbook(path: Path) -> bool:
    return path.suffix.lower() in WORKBOOKS


def require_small(path: Path) -> None:
    if path.is_file() and path.stat().st_size > MOST_BYTES:
        raise VerotuiError(f"{path} is larger than {MOST_BYTES // 1_000_000} MB.", _SPLIT_IT)


def csv_grid(path: Path, rate: Callable[[Grid], int]) -> Grid:
    """By the delimiter whose result is rated highest."""
    require_small(path)
    text, delimiters = read_text(path), ",;\t|"
    if hint := re.match(r'"?sep=(.)"?(?=\n)', text, re.IGNORECASE):
        delimiters, text = hint[1], text[hint.end() :]

    def split(text: str, delimiter: str, *, strict: bool) -> Grid:
        rows = enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, strict=strict), 1)
        return Grid("", [(number, cells) for number, cells in rows if any(map(str.strip, cells))])

    try:
        best = max(delimiters, key=lambda one: rate(split(text[:20_000], one, strict=False)))
        with suppress(csv.Error):
            return split(text, best, strict=True)
        # Spaces after a closing quote are only padding.
        return split(re.sub(rf'" +(?={re.escape(best)}|\n|\Z)', '"', text), best, strict=True)
    except csv.Error as error:
        raise VerotuiError(f"{path} is not valid CSV: {error}.", "Look for a quote that is never closed.") from error


def workbook_grids(path: Path) -> list[Grid]:
    """Hidden sheets are left out."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    require_small(path)
    try:
        _require_few_cells(path)
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        grids, has_merges = [], path.suffix.lower() != ".ods"
        for about in (one for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merges)
            if sheet.total_height * sheet.total_width > MOST_CELLS:
                raise _too_many_cells(path)
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for (top, left), (bottom, _) in (sheet.merged_cell_ranges or ()) if has_merges else ():
                for row in (one for one in rows[top + 1 : bottom + 1] if left < len(one)):
                    row[left] = Merged(rows[top][left])
            grids.append(Grid(about.name, [(at, row) for at, row in enumerate(rows, 1) if any(map(str.strip, row))]))
        return grids
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError) as error:
        advice = "If it has a password, or is of another kind, save it again as xlsx or CSV."
        raise VerotuiError(f"{path} cannot be read as a workbook: {str(error).rstrip('.')}.", advice) from error


def _require_few_cells(path: Path) -> None:
    """One word in a far corner would have the reader make room for every cell up to it."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as packed:
        if sum(one.file_size for one in packed.infolist()) > MOST_UNPACKED_BYTES:
            raise VerotuiError(f"{path} unpacks to more than {MOST_UNPACKED_BYTES // 1_000_000} MB.", _SPLIT_IT)
        for name in (one for one in packed.namelist() if one.startswith("xl/worksheets/")):
            height = width = 0
            for column, row in _places(packed.read(name)):
                height, width = max(height, row), max(width, column)
            if height * width > MOST_CELLS:
                raise _too_many_cells(path)


def _places(sheet: bytes) -> Iterator[tuple[int, int]]:
    for cell in _FILLED_CELL.finditer(sheet):
        yield sum((letter - 64) * 26**at for at, letter in enumerate(reversed(cell[1]))), int(cell[2])


def _too_many_cells(path: Path) -> VerotuiError:
    return VerotuiError(f"A sheet of {path} spans more than {MOST_CELLS:,} cells.", _SPLIT_IT)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    # Excel writes a carriage return as a code.
    return str(cell).replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")
