"""Each criterion with its state. A key generates the selected one."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input
from textual.worker import Worker

from verotui.console import views
from verotui.console.screens.base import ConsoleScreen
from verotui.console.widgets.pane import Pane
from verotui.console.widgets.prompt import Prompt
from verotui.knowledge.coverage import GLYPHS, Coverage, Standing, State
from verotui.knowledge.library import Library
from verotui.model.errors import VerotuiError
from verotui.session.loading import from_saved
from verotui.session.script import Script

_NO_FOLDER = "No folder of requirements is known. Go back, and name one: :coverage FOLDER"
# The list is drawn whole at each key. The filter reaches the rest.
MOST_ROWS = 300


class CoverageScreen(ConsoleScreen):
    def __init__(self, library: Library, notices: list[str], folder: Path | None = None) -> None:
        """It closes the library, which adds to `notices`."""
        super().__init__()
        self._library, self._notices, self._folder = library, notices, folder
        self._coverage = Coverage([], [], [])
        self._position, self._query = 0, ""
        self._said: tuple[str, bool] | None = None
        self._activity = ""
        self._worker: Worker[None] | None = None
        self.list, self.detail, self._keys = Pane("list"), Pane("detail"), Pane("keys")
        self.prompt = Prompt(self._intercept, id="filter")
        self.prompt.placeholder = "type to filter, by words or by state"

    def compose(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield self.prompt
            yield self.list
            yield self.detail
        yield self._keys

    def on_mount(self) -> None:
        self._start("reading", self._begin)

    async def on_unmount(self) -> None:
        await asyncio.to_thread(self._library.close)

    # Doing

    def _start(self, activity: str, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def attempt() -> None:
            try:
                await job()
            except (VerotuiError, OSError) as error:
                self._said = (f"{error} {getattr(error, 'advice', '')}", True)
            finally:
                self._activity = ""
            self._draw()

        self._activity, self._said = activity, None
        self._worker = self.run_worker(attempt)

    async def _begin(self) -> None:
        if self._folder:
            await asyncio.to_thread(self._library.add, [self._folder])
        if not self._library.roots():
            raise VerotuiError(_NO_FOLDER)
        await self._read()

    async def _read(self) -> None:
        self._coverage = await asyncio.to_thread(self._library.coverage)

    async def _generate(self, standings: Sequence[Standing]) -> None:
        from verotui.authoring.generation import Generator, described

        wanted, made = {one.criterion for one in standings}, 0
        async with Generator(self._library) as generator:
            async for outcome in generator.generate(lambda one: one.criterion in wanted):
                is_bad = outcome.status in ("draft", "needs_model")
                made += not is_bad
                self._said = (described(outcome), is_bad)
                words = f"{outcome.standing.title}: {self._said[0]}"
                self.app.bench.driver.note(words, "notice" if is_bad else "good")
                await self._read()
                self._draw()
        if len(wanted) > 1:
            self._said = (f"{made} of these {len(wanted)} criteria now have a scenario.", False)

    def _offer(self, standings: Sequence[Standing]) -> None:
        if self._activity:
            self._said = (f"It is still {self._activity}. Wait, or stop it with esc.", True)
        elif uncovered := [one for one in standings if not one.is_covered]:
            self._start("generating", partial(self._generate, uncovered))
        elif standings:
            self._said = (f"Covered already. {self.app.preferences.keymap.label('open')} opens the scenario.", False)

    def _open(self, standing: Standing) -> None:
        actions = self.app.desk.actions.scenarios
        if standing.draft and standing.draft.has_steps:
            self.app.back_to_bench(partial(actions.do_open, str(standing.draft.path)))
        elif standing.scenarios:
            saved = standing.scenarios[0].saved
            self.app.back_to_bench(lambda: actions.begin(from_saved(saved, self.app.bench.settings)))
        else:
            script = Script(standing.title, standing.feature, (standing.criterion.tag,))
            self.app.back_to_bench(partial(actions.begin, script))

    # Keys

    def _matching(self) -> list[Standing]:
        query = self.prompt.value.casefold()
        if query != self._query:
            self._query, self._position, self._said = query, 0, None
        words = query.split()
        return [
            one
            for one in self._coverage.standings
            if all(word in f"{one.state} {one.criterion.source} {one.wording}".casefold() for word in words)
        ]

    def _intercept(self, key: str) -> bool:
        standings, command = self._matching(), self.app.preferences.keymap.command(key)
        selected = standings[self._position : self._position + 1]
        moves = {"previous": -1, "next": 1, "pageup": -self.list.size.height, "pagedown": self.list.size.height}
        if command in moves:
            # One place beyond the last criterion stands for the findings below them.
            last = min(len(standings), MOST_ROWS) - (not self._findings())
            self._position, self._said = max(0, min(self._position + moves[command], last)), None
        elif command in ("up", "down"):
            self.detail.scroll_rows(1 if command == "down" else -1)
            return True
        elif key == "enter" or command == "replay":
            self._offer(selected if key == "enter" else standings)
        elif command == "open" and selected and not self._activity:
            self._open(selected[0])
            return True
        elif command == "stop" and self._activity == "generating" and self._worker:
            self._worker.cancel()
            self._activity, self._said = "", ("Stopped.", True)
        elif command in ("stop", "quit"):
            self.app.back_to_bench()
            return True
        else:
            return False
        self._draw()
        return True

    @on(Pane.Clicked)
    def _clicked(self, click: Pane.Clicked) -> None:
        if click.pane is self.list and 0 <= click.row < min(len(self._matching()), MOST_ROWS):
            self._position, self._said = click.row, None
            self._draw()

    # Drawing

    def _findings(self) -> dict[str, list[str]]:
        return {} if self._query else self._coverage.findings()

    def _style_of(self, state: State) -> Style:
        inks = self.app.inks
        own = {State.PASSING: inks.good, State.FAILING: inks.bad, State.UNCOVERED: inks.muted, State.NOT_RUN: inks.key}
        return own.get(state, inks.notice)

    @on(Pane.Resized)
    @on(Input.Changed)
    @on(events.ScreenResume)
    def _draw(self) -> None:
        inks, width, standings = self.app.inks, self.list.columns, self._matching()
        shown, findings = standings[:MOST_ROWS], self._findings()
        self._position = max(0, min(self._position, len(shown) - (not findings)))
        places = [f"{one.criterion.source}:{one.criterion.line}" for one in shown]
        room = min(max(map(len, places), default=0), width // 4)
        rows = [
            views.line(
                (f"{GLYPHS[one.state]} {one.state:<10}", self._style_of(one.state)),
                views.fitted(one.title, width - room - 15),
                (f" {place[-room:]}", inks.muted),
            )
            for one, place in zip(shown, places, strict=True)
        ]
        if findings:
            rows.append(
                views.line(("; ".join(f"{title}: {len(lines)}" for title, lines in findings.items()), inks.notice))
            )
        rows = [
            views.highlighted(views.line(("> ", inks.key)) + row, width, inks)
            if at == self._position
            else Text("  ") + row
            for at, row in enumerate(rows)
        ]
        if len(standings) > len(shown):
            rows.append(views.line((f"  and {len(standings) - len(shown):,} more: type to filter", inks.muted)))
        empty = (
            "Nothing fits." if self._coverage.standings else "No criteria." * (not self._activity and not self._said)
        )
        self.list.entitle("Coverage", self._coverage.summary)
        self.list.show(rows or views.paragraph(empty, width, inks.muted), range(self._position, self._position + 1))
        self._draw_detail(shown[self._position] if self._position < len(shown) else None)
        keymap = self.app.preferences.keymap
        hints = [("enter", "generate"), (keymap.short("replay"), "all shown"), (keymap.short("open"), "open")]
        hints += [("shift+↑↓", "scroll"), ("esc", "stop" if self._activity == "generating" else "back")]
        self._keys.show([Text(" ") + views.hints(hints, inks)])

    def _draw_detail(self, standing: Standing | None) -> None:
        inks, width = self.app.inks, self.detail.columns
        parts: list[tuple[str, Style | None]] = []
        if self._said:
            parts.append((self._said[0], inks.bad if self._said[1] else inks.good))
        if standing:
            parts += [(line, inks.name) for line in standing.details() if not self._said]
            parts += [(line, None) for line in standing.text.split("\n")]
        else:
            for title, lines in self._findings().items():
                parts += [(title, views.BOLD), *((line, None) for line in lines)]
        parts += [(notice, inks.notice) for notice in self._notices]
        self.detail.entitle(standing.heading if standing else "", self._activity and f"{self._activity}…")
        self.detail.show([row for text, style in parts for row in views.paragraph(text, width, style)], top=0)
