"""A console under Textual's pilot, on the demo shop and the shared browser."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from textual import events
from textual.keys import _character_to_key

from verotui.console.app import ConsoleApp
from verotui.console.preferences import load_preferences
from verotui.demo.server import Shop
from verotui.session.workbench import Workbench

WIDE = (140, 40)
PATIENCE = 30
KEYS = ["enter", "escape", "up", "down", "left", "right", "tab", "pagedown", "f2", "f3", "f4", "f5", "f6", "f8"]


class Tester:
    """Presses keys and reads the screen."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self.driver = app.bench.driver

    @property
    def steps(self):
        return [(step.state.name.lower(), step.text) for step in self.app.bench.script.steps]

    @property
    def states(self):
        return [state for state, _ in self.steps]

    @property
    def prompt(self):
        return self.app.bench_screen.prompt.value

    @property
    def page(self):
        return self.driver.stage.session.tabs.page

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.app.screen._compositor.render_strips())

    def pane(self, name):
        return self.app.bench_screen.panes[name].text

    def send(self, *keys):
        """All at once, as they arrive over a slow link. A key name is sent as that key; anything else is typed."""
        for key in keys:
            if "+" in key or key in KEYS:
                self.app.post_message(events.Key(key, None))
            else:
                for letter in key:
                    self.app.post_message(events.Key(_character_to_key(letter), letter))

    async def press(self, *keys):
        self.send(*keys)
        await self.settle()

    async def run(self, *lines):
        for line in lines:
            await self.press(line, "enter")

    def hint(self, name, role=None):
        hints = self.driver.picker.hints.items()
        return next(hint for hint, one in hints if name in (one.name, one.own_text) and role in (None, one.role))

    async def choose(self, words):
        """Takes the picker's first row that has these words."""
        assert words in self.pane("ask"), self.screen
        while not ((row := self.driver.picker.highlighted) and words in row.summary):
            await self.press("down")
        await self.press("enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.01)

    def _is_laying_out(self):
        """Sizes change with Textual's next frame, and only then are the panes told to draw again."""
        nodes = self.app.screen.walk_children(with_self=True)
        return any(node._layout_required or node.message_queue_size for node in nodes)

    def _is_quiet(self):
        picker, bench = self.driver.picker, self.app.bench_screen
        drawing = bench.page.is_drawing or bench.is_stale or getattr(self.app.screen, "is_stale", False)
        drawing = drawing or bench.vero.is_spelling or (picker and picker.is_searching) or self._is_laying_out()
        drawing = drawing or self.driver.is_suggesting
        return not drawing and (self.driver.is_idle or bool(picker and picker.answer))

    async def settle(self):
        """Until the console has nothing left to do but wait for the tester."""
        while True:
            await self.pilot.pause(0.01)
            await self.pilot.pause(0.01)
            if self._is_quiet():
                return
            await self.until(self._is_quiet)


@pytest.fixture(scope="session")
def shop():
    with Shop() as shop:
        yield shop


@pytest.fixture
def settings(settings, shop):
    return replace(settings, base_url=shop.url, embeddings=False)


@pytest.fixture
def open_console(settings, launcher, tmp_path, monkeypatch):
    monkeypatch.setenv("VEROTUI_USER_SETTINGS", str(tmp_path / "config" / "settings.toml"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("verotui.session.step_picker.READING_SECONDS", 0)

    @asynccontextmanager
    async def start(size=WIDE, *, demo=False, browser=launcher, **changes):
        app = ConsoleApp(Workbench(replace(settings, **changes), browser), load_preferences(), demo=demo)
        try:
            async with app.run_test(size=size) as pilot:
                tester = Tester(app, pilot)
                await tester.settle()
                yield tester
        finally:
            await app.bench.driver.close()

    return start
