from dataclasses import replace
from pathlib import Path

import pytest

from verotui.session.recorder import Recorder
from verotui.session.replay import Replay, ReplayFailed
from verotui.vero.parser import parse
from verotui.vero.program import Program

PAGES = Path(__file__).parent / "pages"
# Each click on something with an id or a `data-is` is logged, so that a test can tell what was touched.
LOGGER = """<script>window.clicked = [];
addEventListener('click', event => {
  const node = event.composedPath().find(node => node.dataset?.is || node.id);
  if (node) clicked.push(node.dataset.is || node.id);
}, true)</script>"""


class Tester:
    """Runs English on a page, and replays what that recorded, as Vero text."""

    def __init__(self, session, serve):
        self.session = session
        self.pages = {f"/{path.name}": path.read_text() for path in PAGES.iterdir()}
        self.url = serve(self.pages)
        self.results = []

    async def open(self, html):
        self.show(html)
        self.results = []
        await self.do(f"Open {self.url}/")

    def show(self, html):
        self.pages["/"] = "<!doctype html>" + LOGGER + self.pages.get(f"/{html}", html)

    async def do(self, *lines):
        for line in lines:
            self.results.append(result := await self.session.run_step(line))
            assert result.error is None, (line, result.error)
        return result

    async def takes(self, page, steps, check):
        """The steps leave the page as `check` says, and so does their replay."""
        await self.open(f"<meta charset=utf-8>{page}")
        await self.do(*steps)
        assert await self.js(check)
        assert await self.replay() is None
        assert await self.js(check)

    async def refused(self, line):
        performer = self.session.performer
        performer.settings = replace(self.session.settings, timeout=0.1)
        result = await self.session.run_step(line)
        performer.settings = self.session.settings
        assert result.error, f"passed: {line}"
        assert result.error.kind != "internal", result.error
        return result.error

    async def js(self, expression):
        await self.session.settle()
        return await self.session.tabs.page.evaluate(expression)

    @property
    def vero(self):
        return Recorder(self.session.settings).render(self.results).text

    async def replay(self, changed_page=None, *, timeout_ms=2000):
        """The error, if the saved scenario fails."""
        document = parse(self.vero)
        if changed_page:
            self.show(changed_page)
        for page in self.session.tabs.all[1:]:
            await page.close()
        await self.session.tabs.page.goto("about:blank")
        self.session.performer.locals.clear()
        self.session.performer.timeout_ms = timeout_ms
        try:
            await Replay(self.session, Program([document]), Path("-")).run(document.features[0].scenarios[0].body)
        except ReplayFailed as failure:
            return failure.error
        return None


@pytest.fixture
def settings(settings):
    return replace(settings, embeddings=False, heal=False)


@pytest.fixture
def tester(session, serve):
    return Tester(session, serve)
