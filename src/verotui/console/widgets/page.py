"""The pane that shows a capture."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from rich.text import Text

from verotui.console.preview.layout import Mark
from verotui.console.preview.paint import Mode, Preview, draw
from verotui.console.widgets.pane import Pane
from verotui.model.capture import Capture

_ROWS_AROUND_A_MARK = 2


class PagePane(Pane):
    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._wanted: tuple[Capture, tuple[Mark, ...], Mode, int, int] | None = None
        self._shown: tuple[Capture, Mode, int] | None = None
        self._preview: Preview | None = None
        self.is_drawing = False

    def show_words(self, rows: Sequence[Text]) -> None:
        self._wanted = self._shown = self._preview = None
        self.show(rows)

    def show_capture(self, capture: Capture, marks: Sequence[Mark], mode: Mode) -> None:
        wanted = (capture, tuple(marks), mode, self.columns, self.size.height)
        if wanted != self._wanted and self.size.height:
            self._wanted = wanted
            if not self.is_drawing:
                self.is_drawing = True
                self.run_worker(self._draw())

    def mark_at(self, row: int, column: int) -> Mark | None:
        spots = self._preview.spots if self._preview else ()
        return next((mark for at, columns, mark in spots if at == row and column in columns), None)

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
        is_new, self._shown, self._preview = view != self._shown, view, preview
        focus = preview.focus if preview.focus is not None else next((spot[0] for spot in preview.spots), None)
        around = None if focus is None else range(max(0, focus - _ROWS_AROUND_A_MARK), focus + _ROWS_AROUND_A_MARK + 1)
        self.show(preview.rows, around, preview.top if is_new else None)
