"""Conventions of an application: its own test-id attribute, and the column by which a table's rows are known."""

import re
from collections import defaultdict
from collections.abc import Iterator

from verotui.memory.store import Memory, now
from verotui.model.elements import Element, Snapshot
from verotui.page.kinds import is_control
from verotui.page.structure import enclosing, texts_in
from verotui.page.view import View
from verotui.selectors.strategies import is_generated

TEST_ID, ROW_KEY = "test id", "row key"
LEAST_CARRIERS = 3
_HANDLE = re.compile(r"[A-Za-z][A-Za-z0-9]*([-_.][A-Za-z0-9]+)*")
# These hold what an element shows or does, or a framework's bookkeeping.
_NOT_A_HANDLE = re.compile(r"value|label|title|tip|text|icon|url|href|target|toggle|state|key|index|type|size|color")


def note_pattern(memory: Memory, application: str, kind: str, route: str, value: str) -> None:
    statement = "INSERT INTO patterns VALUES (?, ?, ?, ?, 1, ?5) ON CONFLICT DO UPDATE SET seen = seen + 1, used = ?5"
    memory.write((statement, (application, kind, route, value, now())))


def established(memory: Memory, application: str, kind: str, route: str = "") -> list[str]:
    query = "SELECT value FROM patterns WHERE application = ? AND kind = ? AND route = ? AND seen >= ? ORDER BY -seen"
    values = (application, kind, route, memory.settings.least_interactions)
    return [row[0] for row in memory.read(query, values)] if memory.settings.patterns else []


def test_ids_on(element: Element, snapshot: Snapshot) -> Iterator[str]:
    """Its data attributes that give controls of several kinds a made-up name each."""
    names = [name for name in element.attributes if name.startswith("data-") and not _NOT_A_HANDLE.search(name)]
    carriers: dict[str, list[Element]] = defaultdict(list)
    for other in filter(is_control, snapshot.elements if names else ()):
        for name in names:
            if name in other.attributes:
                carriers[name].append(other)
    for name, controls in carriers.items():
        values = {one.attributes[name] for one in controls}
        is_varied = len({one.role for one in controls}) > 1 and len(values) >= max(LEAST_CARRIERS, len(controls) / 2)
        if is_varied and all(_HANDLE.fullmatch(value) and not is_generated(value) for value in values):
            yield name


def row_key(element: Element, snapshot: Snapshot, anchor: str) -> str:
    """The header of the column in which the step found the words that name the element's row."""
    row = enclosing(element, "row")
    cell = next((one for one in texts_in(snapshot, row) if one.own_text == anchor), None) if row and anchor else None
    header = View(snapshot).column(cell) if cell else None
    return header.text if header else ""
