"""Draws a capture in each of the three preview modes."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from rich.color import Color
from rich.style import Style
from rich.text import Text

from verotui.console.preview.graphics import Graphics, Picture, encoded
from verotui.console.preview.layout import Mark, Piece, Row, lay_out
from verotui.model.capture import BLACK, WHITE, Capture, Colour
from verotui.model.elements import Box

if TYPE_CHECKING:
    from PIL.Image import Image

_HINT = Style(color="#000000", bgcolor="#ffd700", bold=True)
_STRONG = Style(color="#ffffff", bgcolor="#d7005f", bold=True)
_OUTLINE = "#d7005f"
# Colours closer than this are drawn as one, because each change of colour costs about 35 bytes on the wire.
_SAME_COLOUR = 4
_FAINT_FIELD = 24
_LEAST_CONTRAST = 90
_GREY_INK = 45
_GREY_PAPER = 16
_SAMPLES_PER_CELL = 3
_GUTTER_REACH = 40
_PLATES = ("button", "field", "badge", "toggle")


class Mode(StrEnum):
    TEXT = "text"
    PLAIN = "plain"
    PICTURE = "picture"


@dataclass(frozen=True)
class Preview:
    rows: list[Text]
    top: int = 0
    """The row at which the browser's viewport begins."""
    focus: int | None = None
    """The row of the strong mark."""
    spots: tuple[tuple[int, range, Box], ...] = ()
    """The row and columns of each piece of text, and where it is on the page."""
    cell: tuple[float, float] | None = None
    """For a picture: how much of the page a cell covers."""
    picture: Picture | None = None
    """Real pixels, to lay over its rows."""

    def place_of(self, row: int, column: int) -> tuple[float, float] | None:
        """On the page, for the mouse."""
        if self.cell:
            return (column + 0.5) * self.cell[0], (row + 0.5) * self.cell[1]
        boxes = (box for at, columns, box in self.spots if at == row and column in columns)
        return next(((box.x + box.width / 2, box.y + box.height / 2) for box in boxes), None)


def draw(
    capture: Capture, marks: Sequence[Mark], mode: Mode, columns: int, height: int, graphics: Graphics | None = None
) -> Preview:
    if mode is Mode.PICTURE and capture.screenshot:
        return (
            _pixels(capture, marks, columns, height, graphics)
            if graphics
            else _picture(capture, marks, columns, height)
        )
    plain = mode is Mode.PLAIN or not capture.screenshot
    rows = lay_out(capture, marks, columns, height, brackets=plain)
    placed = [(number, piece) for number, row in enumerate(rows) for piece in row.pieces]
    marked = [(not piece.mark.strong, number) for number, piece in placed if piece.mark and not piece.mark.is_a_hint]
    return Preview(
        [_plain_row(row) if plain else _coloured_row(row, capture, columns) for row in rows],
        top=next((number for number, row in enumerate(rows) if row.y >= 0), 0),
        focus=min(marked)[1] if marked else None,
        spots=tuple((number, range(one.column, one.column + one.width), one.run.box) for number, one in placed),
    )


def _plain_row(row: Row) -> Text:
    text = Text()
    for piece in row.pieces:
        text.append(" " * (piece.column - text.cell_len))
        if piece.mark:
            text.append(piece.mark.hint, Style(reverse=True, bold=True))
        strong = bool(piece.mark and piece.mark.strong)
        text.append(piece.text, Style(bold=piece.run.bold, underline=piece.run.kind == "link", reverse=strong))
    return text


@lru_cache(maxsize=4)
def _decoded(screenshot: bytes) -> Image:
    from PIL import Image

    return Image.open(io.BytesIO(screenshot)).convert("RGB")


@lru_cache(maxsize=4096)
def _style(ink: Colour | None, paper: Colour, bold: bool = False) -> Style:
    return Style(color=ink and _colour(ink, _GREY_INK), bgcolor=_colour(paper, _GREY_PAPER), bold=bold or None)


def _colour(colour: Colour, grey_below: int) -> Color:
    """A terminal of 256 colours has fine greys but coarse hues, so it would turn slate into teal."""
    if max(colour) - min(colour) < grey_below:
        return Color.from_rgb(*[round(_lightness(colour))] * 3)
    return Color.from_rgb(*colour)


def _distance(one: Colour, other: Colour) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2]))


def _lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def _sample(image: Image, box: tuple[float, float, float, float], size: tuple[int, int]) -> list[Colour]:
    from PIL.Image import Resampling

    data = image.resize(size, Resampling.NEAREST, box).tobytes()
    return list(zip(data[0::3], data[1::3], data[2::3], strict=True))


def _usual(colours: list[Colour]) -> Colour:
    """The median, since a shadow has too many shades for any of them to be the commonest."""
    return sorted(colours, key=sum)[len(colours) // 2]


def _backdrop(row: Row, capture: Capture, columns: int) -> list[Colour]:
    """Each cell's usual colour in the screenshot, without the words and controls, which may have moved."""
    image = _decoded(capture.screenshot)
    if not 0 <= row.y < image.height:
        papers = Counter(piece.run.paper for piece in row.pieces if piece.run.kind in ("text", "link"))
        return [papers.most_common(1)[0][0] if papers else WHITE] * columns
    across = columns * _SAMPLES_PER_CELL
    strip = (0, max(0, row.y - 10), image.width, min(image.height, row.y + 10))
    samples = _sample(image, strip, (across, 5))
    cells = [
        _usual([samples[line * across + at] for line in range(5) for at in range(first, first + _SAMPLES_PER_CELL)])
        for first in range(0, across, _SAMPLES_PER_CELL)
    ]
    scale = columns / image.width
    for run in capture.runs:
        if run.box.y - 4 <= row.y <= run.box.bottom + 4:
            first, last = max(1, round(run.box.x * scale)), min(columns, round(run.box.right * scale))
            if first < last:
                around = cells[first - 1] if run.kind in _PLATES else Counter(cells[first:last]).most_common(1)[0][0]
                cells[first:last] = [around] * (last - first)
    for column in range(1, columns):
        left, here = cells[column - 1], cells[column]
        is_speck = column + 1 < columns and _distance(left, cells[column + 1]) < _SAME_COLOUR
        if _distance(here, left) < _SAME_COLOUR or (
            is_speck and not _is_gutter(image, (column + 0.5) / scale, row.y, here)
        ):
            cells[column] = left
    return cells


def _is_gutter(image: Image, x: float, y: float, colour: Colour) -> bool:
    """Whether the colour goes on above or below, as it does between two cards."""
    above_and_below = (min(max(y + by, 0), image.height - 1) for by in (-_GUTTER_REACH, _GUTTER_REACH))
    pixels = (_sample(image, (int(x), at, int(x) + 1, at + 1), (1, 1))[0] for at in above_and_below)
    return any(_distance(pixel, colour) < _SAME_COLOUR for pixel in pixels)


def _piece_style(piece: Piece, under: Colour) -> Style:
    if piece.mark and piece.mark.strong:
        return _STRONG
    run = piece.run
    readable_in_place = abs(_lightness(run.ink) - _lightness(under)) >= _LEAST_CONTRAST
    paper = under if run.kind not in _PLATES and readable_in_place else run.paper
    if run.kind == "field" and _distance(paper, under) < _FAINT_FIELD:
        shift = -30 if _lightness(paper) > 127 else 30
        paper = (
            min(255, max(0, paper[0] + shift)),
            min(255, max(0, paper[1] + shift)),
            min(255, max(0, paper[2] + shift)),
        )
    ink = run.ink
    if abs(_lightness(ink) - _lightness(paper)) < _LEAST_CONTRAST:
        ink = BLACK if _lightness(paper) > 127 else WHITE
    return _style(ink, paper, run.bold)


def _coloured_row(row: Row, capture: Capture, columns: int) -> Text:
    cells = _backdrop(row, capture, columns)
    text, at = Text(), 0

    def fill(until: int) -> None:
        for paper, same in groupby(cells[at:until]):
            text.append(" " * len(list(same)), _style(None, paper))

    for piece in row.pieces:
        fill(piece.column)
        if piece.mark:
            text.append(piece.mark.hint, _STRONG if piece.mark.strong else _HINT)
        text.append(piece.text, _piece_style(piece, cells[min(piece.column + piece.width // 2, columns - 1)]))
        at = piece.column + piece.width
    fill(columns)
    return text


def _picture(capture: Capture, marks: Sequence[Mark], columns: int, height: int) -> Preview:
    """Half blocks: two pixels to a cell. It shows the layout, and no legible word."""
    from PIL.Image import Resampling

    image = _decoded(capture.screenshot)
    scale = min(columns / image.width, 2 * height / image.height)
    across, down = max(1, round(image.width * scale)), max(1, round(image.height * scale / 2))
    small = image.resize((across, down * 2), Resampling.BOX).point(lambda value: min(255, round(value / 12) * 12))
    pixels = _sample(small, (0, 0, across, down * 2), small.size)
    grid = [
        [("▀", _style(pixels[2 * row * across + at], pixels[(2 * row + 1) * across + at])) for at in range(across)]
        for row in range(down)
    ]
    for mark in marks:
        row = int((mark.box.y + mark.box.height / 2) * scale / 2)
        first = min(int(mark.box.x * scale), across - len(mark.hint))
        if 0 <= row < down and first >= 0:
            cells = [(letter, _STRONG if mark.strong else _HINT) for letter in mark.hint]
            grid[row][first : first + len(cells)] = cells
    rows = [
        Text.assemble(*(("".join(cell[0] for cell in same), style) for style, same in groupby(row, lambda c: c[1])))
        for row in grid
    ]
    return Preview(rows, cell=(1 / scale, 2 / scale))


def _pixels(capture: Capture, marks: Sequence[Mark], columns: int, height: int, graphics: Graphics) -> Preview:
    from PIL import ImageDraw
    from PIL.Image import Resampling

    image, (wide, high) = _decoded(capture.screenshot).copy(), graphics.cell
    for box in (mark.box for mark in marks):
        ImageDraw.Draw(image).rectangle(
            (box.x - 4, box.y - 4, box.right + 4, box.bottom + 4), outline=_OUTLINE, width=4
        )
    scale = min(columns * wide / image.width, height * high / image.height, 1.0)
    across, down = max(1, int(image.width * scale / wide)), max(1, int(image.height * scale / high))
    # Sixels come in bands of six, and a band that reaches into the next row would draw over the border.
    small = image.resize((across * wide, max(6, down * high // 6 * 6)), Resampling.LANCZOS)
    return Preview(
        [Text()] * down,
        cell=(image.width / across, image.height / down),
        picture=encoded(small, graphics, across, down),
    )
