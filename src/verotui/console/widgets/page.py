"""The pane that shows a capture."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from rich.control import Control
from rich.segment import ControlType, Segment
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

from verotui.console.preview.graphics import KITTY_HIDE, Graphics, Picture
from verotui.console.preview.layout import Mark
from verotui.console.preview.paint import Mode, Preview, draw
from verotui.console.widgets.pane import Pane
from verotui.model.capture import Capture

_ROWS_AROUND_A_MARK = 2
_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"


class PagePane(Pane):
    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._wanted: tuple[Capture, tuple[Mark, ...], Mode, int, int, Graphics | None] | None = None
        self._shown: tuple[Capture, Mode, int] | None = None
        self._preview: Preview | None = None
        self._picture: Picture | None = None
        self.is_drawing = False

    def show_words(self, rows: Sequence[Text]) -> None:
        self._wanted = self._shown = self._preview = None
        self._set_picture(None)
        self.show(rows)

    def show_capture(self, capture: Capture, marks: Sequence[Mark], mode: Mode, graphics: Graphics | None) -> None:
        wanted = (capture, tuple(marks), mode, self.columns, self.size.height, graphics)
        if wanted != self._wanted and self.size.height:
            self._wanted = wanted
            if not self.is_drawing:
                self.is_drawing = True
                self.run_worker(self._draw())

    def spot_at(self, row: int, column: int) -> tuple[float, float] | None:
        return self._preview.place_of(row, column) if self._preview and row >= 0 else None

    async def _draw(self) -> None:
        """Off the event loop, and only the latest of what was asked for meanwhile."""
        try:
            while wanted := self._wanted:
                preview = await asyncio.to_thread(draw, *wanted)
                if wanted is self._wanted:
                    self._present(preview, (wanted[0], wanted[2], wanted[4]))
                    return
        finally:
            self.is_drawing = False

    def _present(self, preview: Preview, view: tuple[Capture, Mode, int]) -> None:
        is_new, self._shown, self._preview, focus = view != self._shown, view, preview, preview.focus
        around = None if focus is None else range(max(0, focus - _ROWS_AROUND_A_MARK), focus + _ROWS_AROUND_A_MARK + 1)
        self._set_picture(preview.picture)
        self.show(preview.rows, around, preview.top if is_new else None)

    # Real pixels

    def hide_picture(self) -> None:
        """Drawing words over sixels wipes them, but kitty's picture stays until it is told to go."""
        if self._picture and self._picture.upload:
            self._send(KITTY_HIDE)

    def _set_picture(self, picture: Picture | None) -> None:
        if picture != self._picture:
            self.hide_picture()
            self._picture = picture
            self._send(picture.upload if picture else "")
            self.refresh()

    def _send(self, sequence: str) -> None:
        if sequence and self.app._driver:
            self.app._driver.write(sequence)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The picture goes out with the bottom border, and so after the blank cells under it."""
        strips = super().render_lines(crop)
        if self._picture and strips and crop.bottom == self.outer_size.height:
            there = Control.move_to(*self.content_region.offset).segment.text
            sequence = f"{_SAVE_CURSOR}{there}{self._picture.show}{_RESTORE_CURSOR}"
            last = strips[-1]
            # As a control code, it takes no room.
            picture = Segment(sequence, None, [(ControlType.CURSOR_FORWARD, 0)])
            strips[-1] = Strip([picture, *last], last.cell_length)
        return strips
