"""A chat about the requirements and the saved scenarios."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical

from verotui.console import views
from verotui.console.screens.base import ConsoleScreen
from verotui.console.widgets.pane import Pane
from verotui.console.widgets.prompt import Prompt
from verotui.knowledge.answers import Chat, Reply
from verotui.knowledge.library import Library
from verotui.knowledge.secrecy import scrubbed
from verotui.model.errors import VerotuiError

_WELCOME = "Ask about the requirements and the saved scenarios, such as: What tests do we have for checkout?"
_PROGRESS_SECONDS = 0.25


@dataclass
class _Turn:
    question: str
    reply: Reply | None = None
    problem: str = ""


class AskScreen(ConsoleScreen):
    def __init__(self, library: Library, notices: list[str], question: str = "") -> None:
        """It closes the library, which adds to `notices`."""
        super().__init__()
        self._library, self._notices, self._first = library, notices, question
        self._chat, self._in_turn = Chat(library), asyncio.Lock()
        self._turns: list[_Turn] = []
        self._activity = ""
        self.list, self._keys = Pane("list"), Pane("keys")
        self.prompt = Prompt(self._intercept, id="filter")
        self.prompt.placeholder = "type a question"

    def compose(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield self.list
            yield self.prompt
        yield self._keys

    def on_mount(self) -> None:
        self.set_interval(_PROGRESS_SECONDS, lambda: self.list.entitle("Ask", self._activity))
        self._ask(self._first)

    async def on_unmount(self) -> None:
        await asyncio.to_thread(self._library.close)

    def _intercept(self, key: str) -> bool:
        command = self.app.preferences.keymap.command(key)
        if key == "enter":
            self._ask(self.prompt.value.strip())
            self.prompt.set_text("")
        elif command in ("stop", "quit"):
            self.app.back_to_bench()
        else:
            return self.list.scroll_for(command)
        return True

    def _ask(self, question: str) -> None:
        if question:
            self._turns.append(turn := _Turn(scrubbed(question, self.app.bench.driver.stage.variables)))
            self._draw(follows=True)
            self.run_worker(self._answer(turn))

    async def _answer(self, turn: _Turn) -> None:
        def progress(activity: str, done: int, total: int) -> None:
            self._activity = f"{activity.lower()} {done:,} of {total:,}"

        async with self._in_turn:
            self._activity = "searching"
            try:
                turn.reply = await asyncio.to_thread(self._chat.retrieve, turn.question, progress)
                self._activity = "answering"
                self._draw(follows=True)
                await self._chat.complete(turn.reply)
            except (VerotuiError, OSError) as error:
                turn.problem = f"{error} {getattr(error, 'advice', '')}"
            self._activity = ""
        self._draw(follows=True)

    def _rows_of(self, turn: _Turn) -> Iterator[Text]:
        inks, width, reply = self.app.inks, self.list.columns, turn.reply
        yield from views.paragraph(turn.question, width, views.BOLD, ("? ", inks.key))
        if turn.problem:
            yield from views.paragraph(turn.problem, width, inks.bad)
        for notice in reply.notices if reply else ():
            yield from views.paragraph(notice, width, inks.notice)
        for line in reply.answer.split("\n") if reply and reply.answer else ():
            yield from views.paragraph(line, width, inks.good)
        for title, sources in reply.sections() if reply else ():
            yield from views.paragraph(title, width, views.BOLD if sources else inks.notice)
            for one in sources:
                place = "  ".join(filter(None, [one.place, one.heading, one.result]))
                yield from views.paragraph(place, width, inks.name, (f"[{one.number}] ", inks.key))
                for at, line in enumerate(one.brief.split("\n")):
                    yield from views.paragraph(line, width, inks.muted if at else None, ("    ", inks.muted))
        yield Text()

    @on(Pane.Resized)
    @on(events.ScreenResume)
    def _redraw(self) -> None:
        self._draw(follows=False)

    def _draw(self, *, follows: bool) -> None:
        inks, width = self.app.inks, self.list.columns
        rows = [] if self._turns else views.paragraph(_WELCOME, width, inks.muted)
        latest = 0
        for turn in self._turns:
            latest = len(rows)
            rows += self._rows_of(turn)
            if turn is self._turns[0]:
                rows += [row for notice in self._notices for row in views.paragraph(notice, width, inks.notice)]
        self.list.entitle("Ask", self._activity)
        self.list.show(rows, top=latest if follows else None)
        self._keys.show([Text(" ") + views.hints([("enter", "ask"), ("↑↓", "scroll"), ("esc", "back")], inks)])
