"""Finds the tables of a Markdown file that are laid out as a sheet."""

import re
from collections.abc import Mapping

from verotui.project.sheets.columns import header_of
from verotui.project.sheets.grids import Grid
from verotui.project.steptables import RULE, cells_of, table_length


def markdown_grids(text: str, named: Mapping[str, str]) -> list[Grid]:
    """Each under its heading's name. None unless all steps are in tables that have more than steps and results."""
    lines, grids, heading, place = text.split("\n"), [], "", 0
    while place < len(lines):
        if (length := table_length(lines, place)) and "|" in lines[place]:
            rows = enumerate(lines[place : place + length], place + 1)
            grids.append(Grid(heading, [(number, cells_of(line)) for number, line in rows if not RULE.fullmatch(line)]))
        elif found := re.match(r"#+\s+(.*)", lines[place]):
            heading = found[1].strip()
        elif re.match(r"(?i)\s*(\d+[.)]\s|[-*+]\s|```|\W*(expected|pre-?condition))", lines[place]):
            return []
        place += length or 1
    headers = [header.columns for one in grids if (header := header_of(one, named))]
    is_a_sheet = any({"id", "title"} & {*one} and {*one} - {"title", "steps", "expected"} for one in headers)
    return grids if is_a_sheet or named else []
