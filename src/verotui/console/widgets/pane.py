"""A scrolling block of rows that sends the terminal only those that changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from verotui.display import printable_line

_WHEEL_ROWS = 3


class Pane(Widget):
    """Textual's own scrolling widgets repaint whole, which over SSH costs many times the bytes."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        pane: Pane
        row: int
        """-1 on the top border, where `column` counts from the title's first letter."""
        column: int

    class Resized(Message):
        """Its rows were made for another size."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.rows: Sequence[Text] = ()
        self.top = 0
        self._drawn: list[tuple[Text | None, bool]] = []
        self._titles = ("", "")
        self._revealed: object = None

    @property
    def columns(self) -> int:
        """Its width, less the column that shows the scroll position."""
        return max(self.size.width - 1, 10)

    @property
    def text(self) -> str:
        return "\n".join(row.plain.rstrip() for row in self.rows)

    def entitle(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._titles:
            self._titles = (title, subtitle)
            self.border_title, self.border_subtitle = Content(printable_line(title)), Content(printable_line(subtitle))

    def show(self, rows: Sequence[Text], reveal: range | None = None, top: int | None = None) -> None:
        """Scrolls to `reveal` only when that changes, so that it does not fight the tester's own scrolling."""
        self.rows, height = rows, self.size.height
        if top is not None:
            self.top = top
        if reveal and (top is not None or self._revealed != (reveal, height)):
            self.top = min(max(self.top, reveal.stop - height), reveal.start)
        self._revealed = (reveal, height)
        self.scroll_rows(0)

    def scroll_rows(self, by: int) -> None:
        height, total = self.size.height, len(self.rows)
        self.top = max(0, min(self.top + by, total - height))
        thumb = range(0)
        if total > height > 0:
            size = max(1, height * height // total)
            first = round((height - size) * self.top / (total - height))
            thumb = range(first, first + size)
        visible = [self.rows[self.top + y] if self.top + y < total else None for y in range(height)]
        before, self._drawn = self._drawn, [(row, y in thumb) for y, row in enumerate(visible)]
        for y, drawn in enumerate(self._drawn):
            old = before[y] if y < len(before) else None
            if old != drawn:
                first = self.size.width - 1 if old and old[0] == drawn[0] else 0
                self.refresh(Region(first, y, self.size.width - first, 1))

    def scroll_for(self, command: str | None) -> bool:
        """False if the command is none of those that scroll."""
        page = max(1, self.size.height - 2)
        if by := {"previous": -1, "next": 1, "pageup": -page, "pagedown": page}.get(command or ""):
            self.scroll_rows(by)
        return bool(by)

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        row, has_thumb = self._drawn[y] if y < len(self._drawn) else (None, False)
        segments = Segment.apply_style(row.render(self.app.console), base) if row else ()
        strip = Strip(segments).adjust_cell_length(max(self.size.width - 1, 0), base)
        return Strip([*strip, Segment("▐", base + Style(dim=True)) if has_thumb else Segment(" ", base)]).simplify()

    def on_resize(self) -> None:
        self.scroll_rows(0)
        self.post_message(self.Resized())

    def on_click(self, event: events.Click) -> None:
        x, y = event.x - self.gutter.left, event.y - self.gutter.top
        if y < 0:
            self.post_message(self.Clicked(self, -1, event.x - 3))
        elif y < self.size.height:
            self.post_message(self.Clicked(self, self.top + y, x))

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-_WHEEL_ROWS)
