"""Places a page's words on a grid of cells.

Words are about twice as wide in a terminal as on the page, so they cannot all keep their places. Runs are grouped into
the lines that a person sees, each line gets a row of its own, and runs give way sideways, are shortened, or flow on
to a further row. A sidebar keeps to its own cells.
"""

from __future__ import annotations

from bisect import insort
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rich.cells import cell_len, set_cell_size

from verotui.display import printable_line
from verotui.model.capture import Capture, TextRun
from verotui.model.elements import Box

# In CSS pixels.
_SAME_LINE = 11
_SAME_SENTENCE = 7
_SAME_COLUMN = 4
_SAME_ROW = 18
# In cells.
_SHORTEST_ICON, _SHORTEST_CELL, _SHORTEST_WORDS = 3, 4, 16
_SHORTEST_MARKED = 14
_EMPTY_FIELD = 6
_NARROWEST_SIDEBAR = 13
_LINES_IN_A_COLUMN = 3
_NEARLY_WHOLE = 0.85
_RULE = TextRun("│", Box(-9, -9, 0, 0), ink=(150, 150, 150))


@dataclass(frozen=True)
class Mark:
    """Points at an element: with a digit in the picker, or with an arrow at a step's target."""

    box: Box
    hint: str
    name: str = ""
    """Drawn if the capture has no words there."""
    strong: bool = False
    is_a_hint: bool = False
    """One of many, which need not keep its words whole."""


@dataclass
class Piece:
    run: TextRun
    text: str
    mark: Mark | None = None
    column: int = 0
    follows: bool = False
    """It continues the sentence of the piece before it."""

    @property
    def is_punctuation(self) -> bool:
        return self.follows and not self.mark and self.text.startswith((",", ".", ")", ";"))

    @property
    def width(self) -> int:
        return cell_len(self.text) + (len(self.mark.hint) if self.mark else 0)


@dataclass
class Row:
    y: float
    """The height on the page that this row stands for."""
    pieces: list[Piece] = field(default_factory=list)


def _middle(box: Box) -> float:
    return box.y + box.height / 2


def lay_out(capture: Capture, marks: Sequence[Mark], columns: int, height: int, *, brackets: bool) -> list[Row]:
    """At least `height` rows; more if the page has more lines. `brackets` outlines controls where colour cannot."""
    pieces = [Piece(run, _dressed(run, brackets)) for run in capture.runs]
    for mark in marks:
        _attach(mark, pieces)
    scale = columns / capture.viewport[0]
    sidebars = _sidebars(pieces, capture.viewport[0], columns)
    strips: defaultdict[tuple[int, int], list[Row]] = defaultdict(list)
    for sidebar in sidebars:
        strips[sidebar.cells] += _lines([one for one in pieces if one.run.panel in sidebar.panels])
    aside = {panel for sidebar in sidebars for panel in sidebar.panels}
    for line in _lines([one for one in pieces if one.run.panel not in aside]):
        strips[_between(sidebars, line, columns)].append(line)
    placed = {cells: _placed(lines, *cells, scale, brackets) for cells, lines in strips.items()}
    rows = _with_blank_rows(_side_by_side(placed), capture.viewport[1], height)
    for row, sidebar in ((row, sidebar) for row in rows for sidebar in sidebars):
        edge = sidebar.cells[1] if sidebar.is_left else sidebar.cells[0] - 1
        if sidebar.is_beside(row) and not any(one.column <= edge < one.column + one.width for one in row.pieces):
            insort(row.pieces, Piece(_RULE, "│", column=edge), key=lambda piece: piece.column)
    return rows


@dataclass(frozen=True)
class _Sidebar:
    panels: frozenset[Box]
    cells: tuple[int, int]
    is_left: bool

    def is_beside(self, row: Row) -> bool:
        return any(panel.y <= row.y <= panel.bottom for panel in self.panels)


def _sidebars(pieces: list[Piece], page_width: int, columns: int) -> list[_Sidebar]:
    """From each edge inwards, as long as most of the room is left for the content."""
    panels = {piece.run.panel for piece in pieces if piece.run.panel}
    found, left, right = [], 0, columns
    while panels:
        first = min(panels, key=lambda box: min(box.x, page_width - box.right))
        stacked = frozenset(box for box in panels if box == first or box.shares_column(first))
        panels -= stacked
        longest = max(piece.width for piece in pieces if piece.run.panel in stacked)
        width = max(round(first.width * columns / page_width), min(longest, _NARROWEST_SIDEBAR))
        if right - left - width > 0.45 * columns:
            is_left = first.x < page_width - first.right
            found.append(_Sidebar(stacked, (left, left + width) if is_left else (right - width, right), is_left))
            left, right = (left + width + 1, right) if is_left else (left, right - width - 1)
    return found


def _between(sidebars: list[_Sidebar], line: Row, columns: int) -> tuple[int, int]:
    beside = [one for one in sidebars if one.is_beside(line)]
    start = max((one.cells[1] + 1 for one in beside if one.is_left), default=0)
    return start, min((one.cells[0] - 1 for one in beside if not one.is_left), default=columns)


def _placed(lines: list[Row], start: int, end: int, scale: float, brackets: bool) -> list[Row]:
    columns = end - start
    lines = [part for line in lines for prose in _wrapped(line, columns) for part in _fitted(prose, columns)]
    for piece in (piece for line in lines for piece in line.pieces):
        box = piece.run.box
        # A button's words outgrow it on both sides, as they are centred in it.
        overhang = max(0.0, piece.width - box.width * scale) / 2 if piece.run.kind == "button" else 0
        piece.column = max(0, round(box.x * scale - overhang) - start)
    _align_columns(lines, columns)
    for line in lines:
        _spread(line.pieces, columns)
        _widen_fields(line.pieces, columns, scale, brackets)
        for piece in line.pieces:
            piece.column += start
    return lines


def _side_by_side(strips: dict[tuple[int, int], list[Row]]) -> list[Row]:
    """Lines at much the same height share a row, if their cells do not meet."""
    waiting = {cells: deque(lines) for cells, lines in strips.items()}
    rows = []
    while heads := sorted((lines[0].y, cells) for cells, lines in waiting.items() if lines):
        row, taken = Row(heads[0][0]), list[tuple[int, int]]()
        for y, (start, end) in heads:
            if y - row.y < _SAME_ROW and all(end <= first or last <= start for first, last in taken):
                taken.append((start, end))
                row.pieces += waiting[start, end].popleft().pieces
        row.pieces.sort(key=lambda piece: piece.column)
        rows.append(row)
    return rows


def _dressed(run: TextRun, brackets: bool) -> str:
    text = printable_line(run.text)
    if run.kind == "field":
        return f"[{text or ' ' * _EMPTY_FIELD}]" if brackets else text or " " * _EMPTY_FIELD
    return f"<{text}>" if brackets and run.kind == "button" else text


def _attach(mark: Mark, pieces: list[Piece]) -> None:
    """Puts the hint before the element's first words."""
    box = mark.box
    for piece in pieces:
        words = piece.run.box
        inside = box.x - 2 <= words.x + words.width / 2 <= box.right + 2 and box.y <= _middle(words) <= box.bottom
        if inside and piece.mark is None:
            piece.mark = mark
            return
    panels = (one.run.panel for one in pieces if one.run.panel and not one.run.panel.gap(box))
    run = TextRun(mark.name, box._replace(height=min(box.height, 40)), panel=next(panels, None), part="icon")
    pieces.append(Piece(run, printable_line(mark.name), mark))


def _lines(pieces: list[Piece]) -> list[Row]:
    lines: list[Row] = []
    for piece in sorted(pieces, key=lambda piece: _middle(piece.run.box)):
        middle = _middle(piece.run.box)
        # Measured from the line's first run: from its latest, two columns of text would chain into one line.
        if not lines or middle - lines[-1].y > _SAME_LINE:
            lines.append(Row(middle))
        lines[-1].pieces.append(piece)
    for line in lines:
        line.pieces.sort(key=lambda piece: piece.run.box.x)
        for left, right in pairwise(line.pieces):
            right.follows = right.run.box.x - left.run.box.right < _SAME_SENTENCE
    return lines


def _needed(pieces: Sequence[Piece]) -> int:
    return sum(piece.width + 1 for piece in pieces) - 1


def _wrapped(line: Row, columns: int) -> list[Row]:
    """Prose flows on to further rows. A table's row never does: its cells belong together."""
    is_prose = all(piece.follows for piece in line.pieces[1:]) and not any(piece.run.part for piece in line.pieces)
    if _needed(line.pieces) <= columns or not is_prose or line.pieces[0].run.panel:
        return [line]
    start = line.pieces[0].run.box
    rows = [Row(line.y)]
    for piece in line.pieces:
        for number, word in enumerate(piece.text.split(" ")):
            part = Piece(piece.run._replace(box=start), word, piece.mark if number == 0 else None, follows=True)
            if rows[-1].pieces and _needed([*rows[-1].pieces, part]) > columns:
                rows.append(Row(line.y))
            if number and rows[-1].pieces:
                rows[-1].pieces[-1].text += f" {word}"
            else:
                rows[-1].pieces.append(part)
    return rows


def _fitted(line: Row, columns: int) -> list[Row]:
    """Cuts the names of icons first, and then the longest texts. What would be cut past reading flows on instead."""
    pieces = line.pieces

    def allowed(piece: Piece, limit: int) -> int:
        is_marked = piece.mark and not piece.mark.is_a_hint
        least = _SHORTEST_ICON if piece.run.part == "icon" else _SHORTEST_CELL if piece.run.part else _SHORTEST_WORDS
        kept = max(limit * (piece.run.part != "icon"), _SHORTEST_MARKED if is_marked else least)
        return max(1, min(cell_len(piece.text), kept, columns - (piece.width - cell_len(piece.text))))

    if _needed(pieces) <= columns:
        return [line]
    overhead = _needed(pieces) - sum(cell_len(piece.text) for piece in pieces)
    limit = next(
        (one for one in range(columns, 0, -1) if overhead + sum(allowed(piece, one) for piece in pieces) <= columns),
        _SHORTEST_WORDS,
    )
    rows = [Row(line.y)]
    for piece in pieces:
        if (size := allowed(piece, limit)) < cell_len(piece.text):
            piece.text = set_cell_size(piece.text, size - 1) + "…"
        if rows[-1].pieces and _needed([*rows[-1].pieces, piece]) > columns:
            rows.append(Row(line.y))
        rows[-1].pieces.append(piece)
    return rows


def _align_columns(lines: list[Row], columns: int) -> None:
    """Moves the cells of a table's column together, as far as its widest row needs."""
    starts: defaultdict[int, list[tuple[list[Piece], int]]] = defaultdict(list)
    for line in lines:
        for at, piece in enumerate(line.pieces):
            starts[round(piece.run.box.x / _SAME_COLUMN)].append((line.pieces, at))
    for _, members in sorted(starts.items()):
        wanted = [
            max(pieces[at].column, pieces[at - 1].column + pieces[at - 1].width + 1 if at else 0)
            for pieces, at in members
        ]
        if len(members) >= _LINES_IN_A_COLUMN:
            # The odd line with a long neighbour or a long tail must not drag the whole column with it.
            usual = len(members) // 8
            room = sorted(columns - _needed(pieces[at:]) for pieces, at in members)[usual]
            wanted = [max(0, min(sorted(wanted)[-1 - usual], room))] * len(members)
        for (pieces, at), column in zip(members, wanted, strict=True):
            pieces[at].column = column


def _spread(pieces: list[Piece], columns: int) -> None:
    """Pushes overlapping pieces to the right, then back from the right edge."""
    free = 0
    for at, piece in enumerate(pieces):
        piece.column = free - piece.is_punctuation if at and piece.follows else max(piece.column, free)
        free = piece.column + piece.width + 1
    edge = columns
    for piece in reversed(pieces):
        piece.column = max(0, min(piece.column, edge - piece.width))
        edge = piece.column - (not piece.is_punctuation)


def _widen_fields(pieces: list[Piece], columns: int, scale: float, brackets: bool) -> None:
    for at, piece in enumerate(pieces):
        if piece.run.kind != "field" or piece.text.endswith("…"):
            continue
        edge = pieces[at + 1].column - 1 if at + 1 < len(pieces) else columns
        padding = " " * (min(round(piece.run.box.width * scale), edge - piece.column) - piece.width)
        piece.text = piece.text[:-1] + padding + "]" if brackets else piece.text + padding


def _with_blank_rows(lines: list[Row], page_height: int, height: int) -> list[Row]:
    """Spaces the viewport's lines as on the page, as far as the pane has rows to spare."""
    seen = [line for line in lines if 0 <= line.y < page_height]
    below = [line for line in lines if line.y >= page_height]
    pitch = page_height / height
    edges = [-pitch / 2, *(line.y for line in seen), page_height + pitch / 2]
    gaps = list(pairwise(edges))
    # Rounded down, so that the evenly spaced rows of a table stay evenly spaced.
    blanks = [max(0, int((lower - upper) / pitch - _NEARLY_WHOLE)) for upper, lower in gaps[:-1]]
    while sum(blanks) > max(0, height - len(seen)):
        widest = max(blanks)
        blanks = [min(count, widest - 1) for count in blanks]
    blanks.append(max(0, height - len(seen) - sum(blanks) - len(below)))
    rows = [line for line in lines if line.y < 0]
    for at, ((upper, lower), count) in enumerate(zip(gaps, blanks, strict=True)):
        heights = (upper + (lower - upper) * step / (count + 1) for step in range(1, count + 1))
        rows += [Row(min(max(y, 0), page_height - 1)) for y in heights]
        rows += seen[at : at + 1]
    return rows + below
