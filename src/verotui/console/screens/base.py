"""What all of the console's screens share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import events
from textual.screen import Screen

from verotui.console.widgets.prompt import Prompt

if TYPE_CHECKING:
    from verotui.console.app import ConsoleApp


class ConsoleScreen(Screen[None]):
    app: ConsoleApp
    ALLOW_SELECT = False

    async def take(self, event: events.Key | events.Paste) -> None:
        """The application calls this for each key in turn."""
        prompt = self.focused if isinstance(self.focused, Prompt) else self.query(Prompt).first()
        await prompt.take(event)

    def redraw_soon(self) -> None:
        """The workbench has changed."""
