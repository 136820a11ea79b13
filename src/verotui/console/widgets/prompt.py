"""The line in which the tester types. It acts on every key in the order in which it arrived."""

from __future__ import annotations

from collections.abc import Callable

from textual import events
from textual.suggester import Suggester
from textual.widgets import Input

from verotui.console.safety import printable


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        suggestion = self._complete(value)
        return suggestion and printable(suggestion)


class Prompt(Input):
    """Textual inserts letters at once but sends other keys round by their bindings, so a burst over a slow link
    would run out of order. Here `intercept` sees each key first, and the editing keys are run on the spot.
    """

    def __init__(
        self,
        intercept: Callable[[str], bool],
        *,
        complete: Callable[[str], str | None] | None = None,
        paste_lines: Callable[[list[str]], None] | None = None,
        value: str = "",
        id: str | None = None,
    ) -> None:
        suggester = _Completer(complete) if complete else None
        super().__init__(value, suggester=suggester, select_on_focus=False, compact=True, id=id)
        # A blinking cursor would keep an idle connection busy.
        self.cursor_blink = False
        self._intercept, self._paste_lines = intercept, paste_lines

    def set_text(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    async def _on_key(self, event: events.Key) -> None:
        if not self.screen.is_active:
            # Typed ahead of a screen that has opened since.
            pass
        elif not self._intercept(event.key):
            if event.is_printable:
                return
            bound = self.screen.active_bindings.get("right" if event.key == "tab" else event.key)
            if bound and bound.node is self:
                await self.run_action(bound.binding.action)
        event.stop()
        event.prevent_default()

    def _on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        lines = [printable(line) for line in event.text.strip("\r\n").splitlines()]
        if len(lines) > 1 and self._paste_lines:
            self._paste_lines(lines)
        else:
            self.replace(" ".join(lines), *self.selection)
