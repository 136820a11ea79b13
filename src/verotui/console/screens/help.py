"""The help screen, made from the commands and their keys as they are mapped now."""

from __future__ import annotations

from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult

from verotui.console import views
from verotui.console.commands import COMMANDS, typed_form
from verotui.console.preferences import preferences_path
from verotui.console.screens.base import ConsoleScreen
from verotui.console.views import BOLD, line, paragraph
from verotui.console.widgets.pane import Pane

_MORE_EXAMPLES = ("Open /orders", "Select Pending from Status filter", "Click Delete in the row for Bob Martinez")


class HelpScreen(ConsoleScreen):
    def __init__(self) -> None:
        super().__init__()
        self.list, self._keys = Pane("list"), Pane("keys")

    def compose(self) -> ComposeResult:
        yield self.list
        yield self._keys

    @on(Pane.Resized)
    def _draw(self) -> None:
        inks, keymap, width = self.app.inks, self.app.preferences.keymap, self.list.columns
        rows = [line(("Keys", BOLD)), line((f"{'enter':<30}", inks.key), "Run the typed step")]
        rows.append(line((f"{'tab, right':<30}", inks.key), "Accept the completion"))
        rows.append(line((f"{'right':<30}", inks.key), "On an empty prompt, take the suggested step"))
        for command in COMMANDS:
            keys, typed = f"{', '.join(keymap.keys(command.name)):<13} ", f"{typed_form(command):<15} "
            entry = paragraph(command.help, width, lead=(keys + typed, inks.key))
            entry[0].stylize(inks.muted + Style(bold=False), len(keys), len(keys + typed))
            rows += entry
        rows += [Text(), line(("Steps", BOLD))]
        rows += [line((example, inks.good)) for example in (*views.EXAMPLES, *_MORE_EXAMPLES)]
        rows += [Text(), line(("Marks", BOLD))]
        rows += [line((glyph, views.state_style(state, inks)), f" {state}") for state, glyph in views.GLYPHS.items()]
        rows += [Text(), *paragraph(f"Keys can be remapped in {preferences_path()}", width, inks.muted)]
        self.list.entitle("Help")
        self.list.show(rows)
        self._keys.show([Text(" ") + views.hints([("↑↓ pageup pagedown", "scroll"), ("esc", "back")], inks)])

    async def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Paste):
            return
        command = self.app.preferences.keymap.command(event.key)
        if not self.list.scroll_for(command) and (command in ("stop", "help", "quit") or event.key in ("q", "enter")):
            self.app.back_to_bench()
