"""The language model's settings. Each change is saved as soon as the whole is usable."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical

from verotui.console import views
from verotui.console.screens.base import ConsoleScreen
from verotui.console.widgets.pane import Pane
from verotui.console.widgets.prompt import Prompt
from verotui.llm.choices import PROVIDERS, Choices
from verotui.llm.keys import store_key
from verotui.llm.service import Llm
from verotui.model.errors import VerotuiError

# Each row's label, and what to do on it.
_ROWS = {
    "provider": ("Provider", "press enter for the next provider, or type its name"),
    "model": ("Model", "type the model's name"),
    "base_url": ("Base URL", "type the service's address"),
    "key": ("API key", "type or paste the key, unseen"),
    "test": ("[ Test the connection ]", "press enter"),
}
_NAMES = tuple(_ROWS)


class SettingsScreen(ConsoleScreen):
    def __init__(self) -> None:
        super().__init__()
        self._choices, self._row, self._key = Choices(), "provider", ""
        self._said = ("", False)
        self.list, self._keys = Pane("list"), Pane("keys")
        self.prompt = Prompt(self._intercept, id="filter")

    def compose(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield self.prompt
            yield self.list
        yield self._keys

    def on_mount(self) -> None:
        self._start(self._find_key)

    def _intercept(self, key: str) -> bool:
        command = self.app.preferences.keymap.command(key)
        if command in ("previous", "next"):
            self._point(_NAMES.index(self._row) + (1 if command == "next" else -1))
        elif key == "enter":
            self._enter()
        elif command in ("stop", "quit"):
            self.app.back_to_bench()
        else:
            return False
        return True

    def _point(self, at: int) -> None:
        self._row = _NAMES[at % len(_NAMES)]
        self.prompt.set_text("")
        self._draw()

    def _enter(self) -> None:
        typed, choices = self.prompt.value.strip(), self._choices
        self.prompt.set_text("")
        if self._row == "provider" and not typed:
            typed = PROVIDERS[(PROVIDERS.index(str(choices.values["provider"])) + 1) % len(PROVIDERS)]
        if self._row == "test":
            self._start(self._test, "Asking…")
        elif typed and self._row == "key":
            self._start(partial(self._keep_key, typed))
        elif typed:
            try:
                if self._row != "provider" and choices.is_off:
                    choices.endpoint()
                choices.set(self._row, typed)
                self._key = ""
                choices.save()
                self._start(self._find_key, "Saved.")
            except VerotuiError as error:
                self._say(f"Not saved yet. {error.with_advice}", is_bad=True)

    def _start(self, job: Callable[[], Coroutine[Any, Any, None]], words: str = "") -> None:
        async def attempt() -> None:
            try:
                await job()
            except VerotuiError as error:
                self._say(error.with_advice, is_bad=True)

        earlier = list(self.workers) if job == self._test else []

        async def in_turn() -> None:
            # A key that was typed just before the test must be in place for it.
            while any(worker.node is self and not worker.is_finished for worker in earlier):
                await asyncio.sleep(0.01)
            await attempt()

        self._say(words)
        self.run_worker(in_turn())

    async def _find_key(self) -> None:
        with suppress(VerotuiError):
            self._key = await asyncio.to_thread(self._choices.shown_key)
        self._draw()

    async def _keep_key(self, key: str) -> None:
        self._say(f"The key is in {await asyncio.to_thread(store_key, self._choices.endpoint(), key)}.")
        await self._find_key()

    async def _test(self) -> None:
        stage = self.app.bench.driver.stage
        self._say(await Llm(self._choices.config(), stage.settings, stage.variables.redact).check())

    def _say(self, words: str, *, is_bad: bool = False) -> None:
        self._said = (words, is_bad)
        self._draw()

    @on(Pane.Resized)
    @on(events.ScreenResume)
    def _draw(self) -> None:
        inks, width, values = self.app.inks, self.list.columns, self._choices.values | {"key": self._key}
        self.prompt.password, self.prompt.placeholder = self._row == "key", _ROWS[self._row][1]
        rows = []
        for name, (label, _) in _ROWS.items():
            value = str(values[name] or "-") if name in values else ""
            row = views.line(("> " if name == self._row else "  ", inks.key), f"{label:10}", (value, inks.name))
            rows.append(views.highlighted(row, width, inks) if name == self._row else row)
        self.list.entitle("Language model (optional)")
        self.list.show(
            [*rows, Text(), *views.paragraph(self._said[0], width, inks.bad if self._said[1] else inks.good)]
        )
        self._keys.show([Text(" ") + views.hints([("↑↓", "point"), ("enter", "set"), ("esc", "back")], inks)])

    @on(Pane.Clicked)
    def _clicked(self, click: Pane.Clicked) -> None:
        if click.pane is self.list and 0 <= click.row < len(_NAMES):
            self._point(click.row)
            if self._row == "test":
                self._enter()
