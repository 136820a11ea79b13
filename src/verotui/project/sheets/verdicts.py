"""Writes a copy of a sheet, with what its import has made of each case."""

import re
from collections.abc import Sequence
from pathlib import Path

from verotui.model.errors import VerotuiError
from verotui.project.stepfiles import sheets_in
from verotui.project.steplines import StepScenario
from verotui.project.triage import Triage

HEADINGS = ("verotui verdict", "verotui stopped at", "verotui reason")
_WIDEST, _LONGEST_NAME = 60, 28


def write_verdicts(triage: Triage, cases: Sequence[StepScenario]) -> Path | None:
    """Always xlsx, in which a cell can be told that it is text, and no formula. None for a file that is no sheet."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import XlsxFileError

    from verotui.project.sheets.columns import header_of

    if not (grids := sheets_in(triage.sheet, triage.columns)):
        return None
    path = triage.sheet.with_name(f"{triage.sheet.stem}.verdicts.xlsx")
    found = {(case.sheet, case.row): triage.of(case) for case in cases}
    book = Workbook(path)
    text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
    for number, grid in enumerate(one for one in grids if one.rows):
        name = re.sub(r"[\[\]:*?/\\']", " ", grid.name)[:_LONGEST_NAME].strip() or "Cases"
        sheet = book.add_worksheet(f"{name} {number}" if name.lower() in map(str.lower, book.sheetnames) else name)
        header, width = header_of(grid, triage.columns), max(len(cells) for _, cells in grid.rows)
        for place, (row, cells) in enumerate(grid.rows):
            finding = found.get((grid.name, row))
            added = (
                HEADINGS
                if header and place == header.place
                else (finding.verdict, finding.step, finding.reason)
                if finding
                else ()
            )
            for column, cell in (*enumerate(cells), *enumerate(added, width)):
                sheet.write_string(row - 1, column, str(cell), text)
        for column in range(width + len(HEADINGS)):
            longest = max(len(cells[column]) if column < len(cells) else 30 for _, cells in grid.rows)
            sheet.set_column(column, column, min(longest + 2, _WIDEST))
    try:
        book.close()
    except XlsxFileError as error:
        raise VerotuiError(f"{path} cannot be written.", "Close it, and import again. No result is lost.") from error
    return path
