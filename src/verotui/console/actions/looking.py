"""The commands that change what the console shows, and how."""

from __future__ import annotations

from verotui.console.actions.base import ActionGroup
from verotui.console.preferences import mode_named, remember
from verotui.console.preview.paint import Mode
from verotui.model.errors import VerotuiError
from verotui.session.script import State


class LookingActions(ActionGroup):
    def do_pane(self, name: str = "") -> None:
        self.screen.choose_pane(name.lower() or self.screen.next_pane())

    def do_pageup(self) -> None:
        self.screen.scrolled_pane.scroll_for("pageup")

    def do_pagedown(self) -> None:
        self.screen.scrolled_pane.scroll_for("pagedown")

    def do_flip(self) -> None:
        if not (self.desk.step.before and self.desk.step.after):
            raise VerotuiError("This step has only one capture so far.")
        self.desk.flipped = not self.desk.flipped

    def do_refresh(self) -> None:
        self.desk.follow()
        self.driver.refresh()
        if self.bench.script.in_state(State.RUNNING):
            self.desk.message = ("The page is captured again as soon as this step ends.", False)

    def do_preview(self, name: str = "") -> None:
        modes, preferences = list(Mode), self.app.preferences
        preferences.preview = mode_named(name) if name else modes[(modes.index(preferences.preview) + 1) % len(modes)]
        remember("preview", preferences.preview)

    def do_theme(self, name: str = "") -> None:
        self.app.choose_theme(name)

    def do_help(self) -> None:
        self.app.open_help()

    def do_commands(self) -> None:
        self.app.open_commands()
