"""Which column holds what, by the names that TestRail, Zephyr, Xray and people give them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from verotui.model.errors import VerotuiError
from verotui.project.sheets.grids import Grid

_SCRIPT = "test script step by step"
# For each role, the more particular names come first. Names in one pattern are equally good.
_NAMES = {
    "id": ("(test )?case (id|key|no|number|#)|(tc|test) ?(id|key|no|#)|issue key", "id|key", "issue id"),
    "title": (
        "(test )?case (name|title)|test (name|title)|title",
        "(test )?summary|name|test ?case",
        "(test )?scenario|test",
    ),
    "section": ("section", "folder|test repository( folder| path)?", "module|feature|area", "component|suite"),
    "preconditions": ("pre ?conditions?|pre ?requisites?|set ?up",),
    "steps": (
        f"steps step|{_SCRIPT} step",
        "(test |user )?(steps?|actions?)( description| details| action| to reproduce| to execute)?|procedure",
        "test script plain text",
    ),
    "data": (f"{_SCRIPT} test data", "(test |input |step )?data|inputs?"),
    "expected": (
        f"steps expected result|{_SCRIPT} expected result",
        "(step )?expect(ed|ations?)( results?| outcomes?| behaviou?r| output)?",
    ),
    "cleanup": ("post ?conditions?|clean ?up( steps)?|tear ?down",),
}
ROLES = tuple(_NAMES)
ROWS_ABOVE = 30
_NO_WORDS = re.compile(r"[\W\d]*|step \d+", re.IGNORECASE)


class Header(NamedTuple):
    place: int
    """Among the grid's rows."""
    columns: dict[str, list[int]]
    """For each role that it has. A case uses the first of them that it fills."""


def named_columns(given: Sequence[str]) -> dict[str, str]:
    """From `--column ROLE=NAME`."""
    pairs = [one.partition("=") for one in given]
    if wrong := next((role for role, _, name in pairs if role.strip().lower() not in ROLES or not name), None):
        raise VerotuiError(f"--column {wrong}: write it as ROLE=NAME.", f"The roles are {', '.join(ROLES)}.")
    return {role.strip().lower(): name for role, _, name in pairs}


def header_of(grid: Grid, named: Mapping[str, str]) -> Header | None:
    """The first row with the most known names, if one of them is that of the steps."""
    rated = [
        (len(ranks := _ranks(cells, named)) * ("steps" in ranks), -at)
        for at, (_, cells) in enumerate(grid.rows[:ROWS_ABOVE])
    ]
    count, place = max(rated, default=(0, 0))
    if not count:
        return None
    names, body = grid.rows[-place][1], [cells for _, cells in grid.rows[1 - place :]]
    if absent := next((name for name in named.values() if _plain(name) not in map(_plain, names)), None):
        raise VerotuiError(f'There is no column "{absent}".', f"There are: {', '.join(filter(None, names))}.")
    columns = {}
    for role, ranked in _ranks(names, named).items():
        filled = [(rank, at) for rank, at in ranked if any(_holds(role, row[at]) for row in body if at < len(row))]
        if len(filled) > 1 and filled[0][0] == filled[1][0] and role != "section":
            first, second = (names[at].strip() for _, at in filled[:2])
            raise VerotuiError(
                f'Both "{first}" and "{second}" may hold the {role}.', f'Say which: --column "{role}={first}"'
            )
        columns[role] = [at for _, at in filled]
    return Header(-place, {role: places for role, places in columns.items() if places})


def rating(grid: Grid, named: Mapping[str, str]) -> int:
    return max((100 * len(_ranks(cells, named)) + len(cells) for _, cells in grid.rows[:ROWS_ABOVE]), default=0)


def _holds(role: str, cell: str) -> bool:
    """A column "Step" may only number them."""
    return not _NO_WORDS.fullmatch(cell.strip()) if role == "steps" else bool(cell.strip())


def _ranks(cells: Sequence[str], named: Mapping[str, str]) -> dict[str, list[tuple[int, int]]]:
    names, chosen = list(map(_plain, cells)), {role: _plain(name) for role, name in named.items()}
    ranks = {}
    for role, patterns in _NAMES.items():
        if role in chosen:
            ranks[role] = [(at, at) for at, name in enumerate(names) if name == chosen[role]]
        else:
            free = [(at, name) for at, name in enumerate(names) if name and name not in chosen.values()]
            ranks[role] = [
                (rank, at) for rank, one in enumerate(patterns) for at, name in free if re.fullmatch(one, name)
            ]
    if "expected" not in chosen and not ranks["expected"]:
        ranks["expected"] = [(0, at) for at, name in enumerate(names) if "expect" in name and len(name) < 40]
    # Xray calls the expected result "Result". Beside "Expected", that holds Pass or Fail.
    ranks["expected"] = ranks["expected"] or [(0, at) for at, name in enumerate(names) if name == "result"]
    return {role: found for role, found in ranks.items() if found}


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", name[:80].lower().replace("(s)", "s")))
