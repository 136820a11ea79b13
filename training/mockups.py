"""Records the static pages of imagined applications, which add to the variety that the models are fitted on."""

import asyncio
import json
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright import async_api as playwright

from training.pages import MOCKUPS, save_pages
from training.recorder import VIEWPORT, Recorder, keep_to_loopback
from verotui.browser import page_script
from verotui.browser.launch import Launcher
from verotui.browser.snapshot import take_snapshot
from verotui.settings import Settings

# No server listens there: the browser is handed the files.
ADDRESS = "http://127.0.0.1:8000"
# The author marks what the last action has brought into sight.
NEW = "data-new"


async def _record(folder: Path, tab: playwright.Page) -> None:
    recorder = Recorder(folder.name, tab)
    for line in filter(None, (folder / "pages.txt").read_text(encoding="utf-8").splitlines()):
        page, after = (part.strip() for part in line.split("|", 1))
        await tab.goto(f"{ADDRESS}/{folder.name}/{page}.html")
        await tab.evaluate("document.fonts.ready.then(() => {})")
        elements = (await take_snapshot(tab)).snapshot.elements
        old = [one.ref for one in elements if not any(NEW in up.attributes for up in one.lineage())]
        await tab.locator(f"[{NEW}]").evaluate_all(f"all => all.forEach(one => one.removeAttribute('{NEW}'))")
        await recorder.add(page, after, set(old) if len(old) < len(elements) else ())
    name, what = (folder / "about.txt").read_text(encoding="utf-8").splitlines()[:2]
    (MOCKUPS / folder.name).mkdir(parents=True, exist_ok=True)
    about = f'name = {json.dumps(name)}\nis = {json.dumps(what)}\nsplit = "fit"\n'
    (MOCKUPS / folder.name / "app.toml").write_text(about, encoding="utf-8")
    save_pages(folder.name, recorder.pages)


async def _record_all(root: Path, names: Sequence[str]) -> None:
    async def from_a_file(route: playwright.Route) -> None:
        path = root / unquote(urlsplit(route.request.url).path).lstrip("/")
        await (route.fulfill(path=path) if path.is_file() else route.abort())

    launcher = Launcher(Settings(viewport=VIEWPORT))
    try:
        context = await launcher.new_context()
        await context.add_init_script(page_script.source())
        await keep_to_loopback(context)
        await context.route(f"{ADDRESS}/**", from_a_file)
        tab = await context.new_page()
        for name in names:
            await _record(root / name, tab)
    finally:
        await launcher.close()


def record_mockups(root: Path, names: Sequence[str]) -> None:
    asyncio.run(_record_all(root, names))
