"""The line in which the tester types. It acts on every key in the order in which it arrived."""

from __future__ import annotations

from collections.abc import Callable

from textual import events
from textual.suggester import Suggester
from textual.widgets import Input

from verotui.display import printable_line


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        suggestion = self._complete(value)
        return suggestion and printable_line(suggestion)


class Prompt(Input):
    """`intercept` sees each key first, and the editing keys are run on the spot."""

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

    async def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Paste):
            self._paste(event.text)
        elif self._intercept(event.key):
            return
        elif event.is_printable and event.character:
            self.replace(event.character, *self.selection)
        elif bound := self._bindings.key_to_bindings.get("right" if event.key == "tab" else event.key):
            await self.run_action(bound[0].action)

    def _paste(self, text: str) -> None:
        lines = [printable_line(line) for line in text.strip("\r\n").splitlines()]
        if len(lines) > 1 and self._paste_lines:
            self._paste_lines(lines)
        else:
            self.replace(" ".join(lines), *self.selection)
