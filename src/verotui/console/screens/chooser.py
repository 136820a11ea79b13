"""A list to pick from by typing: scenarios, commands or themes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from verotui.console import views
from verotui.console.screens.base import ConsoleScreen
from verotui.console.widgets.pane import Pane
from verotui.console.widgets.prompt import Prompt


@dataclass(frozen=True)
class Item:
    name: str
    detail: str
    action: Callable[[], object]
    status: str = ""
    status_style: Style | None = None


class ChooserScreen(ConsoleScreen):
    def __init__(self, title: str, items: Sequence[Item], empty: str = "") -> None:
        super().__init__()
        self._heading, self._items, self._empty = title, items, empty
        self._position = 0
        self._query = ""
        self.list, self._keys = Pane("list"), Pane("keys")
        self.prompt = Prompt(self._intercept, id="filter")
        self.prompt.placeholder = "type to filter"

    def compose(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield self.prompt
            yield self.list
        yield self._keys

    def _matching(self) -> list[Item]:
        query = self.prompt.value.casefold().lstrip(":")
        if query != self._query:
            self._query, self._position = query, 0
        fitting = [
            item
            for item in self._items
            if all(word in f"{item.name} {item.detail}".casefold() for word in query.split())
        ]
        return sorted(fitting, key=lambda item: not item.name.casefold().lstrip(":").startswith(query))

    def _intercept(self, key: str) -> bool:
        items, command = self._matching(), self.app.preferences.keymap.command(key)
        moves = {"previous": -1, "next": 1, "pageup": -self.list.size.height, "pagedown": self.list.size.height}
        if command in moves:
            self._position = max(0, min(self._position + moves[command], len(items) - 1))
            self._draw()
        elif key == "enter":
            if items:
                self.app.back_to_bench(items[self._position].action)
        elif command in ("stop", "quit"):
            self.app.back_to_bench()
        else:
            return False
        return True

    @on(Pane.Resized)
    @on(Input.Changed)
    @on(events.ScreenResume)
    def _draw(self) -> None:
        inks, width, items = self.app.inks, self.list.columns, self._matching()
        names = min(width // 2, max((cell_len(item.name) for item in self._items), default=0) + 2)
        statuses = max((cell_len(item.status) for item in self._items), default=0)
        rows = []
        for at, item in enumerate(items):
            row = views.line(
                ("> " if at == self._position else "  ", inks.key),
                views.fitted(item.name, names),
                (views.fitted(item.detail, width - names - statuses - 3) + " ", inks.muted),
                (item.status, item.status_style or inks.key),
            )
            rows.append(views.highlighted(row, width, inks) if at == self._position else row)
        nothing = views.paragraph("Nothing fits." if self._items else self._empty, width, inks.muted)
        self.list.entitle(self._heading)
        self.list.show(rows or nothing, range(self._position, self._position + 1))
        self._keys.show([Text(" ") + views.hints([("↑↓", "point"), ("enter", "choose"), ("esc", "back")], inks)])

    @on(Pane.Clicked)
    def _clicked(self, click: Pane.Clicked) -> None:
        items = self._matching()
        if click.pane is self.list and 0 <= click.row < len(items):
            self.app.back_to_bench(items[click.row].action)
