"""Finds the tables of a Markdown file that are laid out as a sheet."""

import re
from collections.abc import Mapping

from verotui.project.sheets.columns import header_of
from verotui.project.sheets.grids import Grid
from verotui.project.steplines import is_order
from verotui.project.steptables import RULE, cells_of, table_length

_MAY_BE_A_STEP = re.compile(r"(?i)\s*(\d+[.)]\s|[-*+]\s|```|then\b|\W*(expected|pre-?condition))")


def markdown_grids(text: str, named: Mapping[str, str]) -> list[Grid]:
    """Each under its heading's name. None unless all steps are in tables that have more than steps and results."""
    lines, grids, heading, place = text.split("\n"), [], "", 0
    while place < len(lines):
        if (length := table_length(lines, place)) and "|" in lines[place]:
            rows = enumerate(lines[place : place + length], place + 1)
            grids.append(Grid(heading, [(number, cells_of(line)) for number, line in rows if not RULE.fullmatch(line)]))
        elif found := re.match(r"#+\s+(.*)", lines[place]):
            heading = found[1].strip()
        elif _MAY_BE_A_STEP.match(lines[place]) or is_order(lines[place]):
            return []
        place += length or 1
    headers = [header.columns for one in grids if (header := header_of(one, named))]
    is_a_sheet = any("title" in one and {*one} - {"title", "steps", "expected"} for one in headers)
    return grids if is_a_sheet or named else []
