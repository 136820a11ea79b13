"""Runs an application's tour in a browser, and keeps a snapshot and a screenshot of each page that it marks."""

import asyncio
import io
import re
import runpy
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from PIL import Image
from playwright import async_api as playwright

from training.pages import APPS, PICTURE_PIXELS, Page, save_pages
from training.servers import cache_folder, served
from verotui.browser import page_script
from verotui.browser.launch import Launcher
from verotui.browser.snapshot import take_snapshot
from verotui.model.elements import Element, Snapshot
from verotui.page.icons import is_a_nameless_icon
from verotui.settings import Settings

VIEWPORT = (1280, 900)
# Long enough for what slides or fades in, and short enough to catch a toast.
SETTLE_SECONDS = 0.7
MOST_TRIES = 4
# Where the application was installed, and the sites that it links to, are no part of what is measured.
LOCAL_PATH = re.compile(r"(?<![\w.])/(?:tmp|root|home|work|opt|usr|var|etc)/[\w./@+-]*")
OTHER_HOST = re.compile(r"(?<=//)(?!127\.0\.0\.1|localhost|(?:\w+\.)*example\b)(?:[\w-]+\.)+[a-z]{2,}")


def screenshot_path(app: str, page: str) -> Path:
    return cache_folder() / app / "screenshots" / f"{page}.png"


class Recorder:
    def __init__(self, app: str, tab: playwright.Page) -> None:
        self._app = app
        self._tab = tab
        self.pages: list[Page] = []

    @asynccontextmanager
    async def keep(self, name: str, after: str) -> AsyncIterator[None]:
        """Keeps the page that the block leads to. `after` says in words what the block does."""
        before = (await take_snapshot(self._tab)).snapshot
        seen = {one.ref for one in before.elements if "faint" not in one.flags}
        yield
        await asyncio.sleep(SETTLE_SECONDS)
        with suppress(playwright.Error):
            await self._tab.wait_for_load_state("load", timeout=10_000)
        await self.add(name, after, seen)

    async def add(self, name: str, after: str, seen: Collection[int]) -> None:
        """Keeps the page as it is now. `seen` are the refs of what was there before."""
        snapshot, picture = await self._still_page()
        path = screenshot_path(self._app, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path)
        fresh = [one.index for one in snapshot.elements if one.ref not in seen]
        pictures = {one.index: _pixels(picture, one) for one in snapshot.elements if is_a_nameless_icon(one, snapshot)}
        self.pages.append(Page(name, after, _made_neutral(snapshot), fresh, pictures))
        print(f"{name}: {len(snapshot.elements)} elements", flush=True)

    async def _still_page(self) -> tuple[Snapshot, Image.Image]:
        """A snapshot, and a screenshot of the same moment."""
        later = (await take_snapshot(self._tab)).snapshot
        for _ in range(MOST_TRIES):
            snapshot, picture = later, Image.open(io.BytesIO(await self._tab.screenshot()))
            later = (await take_snapshot(self._tab)).snapshot
            if [one.ref for one in later.elements] == [one.ref for one in snapshot.elements]:
                break
        return snapshot, picture


def _pixels(picture: Image.Image, icon: Element) -> str:
    box = icon.box
    grey = picture.crop((box.x, box.y, box.right, box.bottom)).convert("L").resize((PICTURE_PIXELS, PICTURE_PIXELS))
    return "".join(f"{value // 16:x}" for value in grey.tobytes())


def _made_neutral(snapshot: Snapshot) -> Snapshot:
    """The page's own refs begin at random, so each becomes the element's place in the list."""
    refs = {element.ref: element.index + 1 for element in snapshot.elements}
    for element in snapshot.elements:
        element.ref, element.controls = refs[element.ref], refs.get(element.controls, 0)
        if ":covered-by" in element.attributes:
            element.attributes[":covered-by"] = str(refs.get(int(element.attributes[":covered-by"]), 0))
        for name, value in element.attributes.items():
            element.attributes[name] = "data:" if value.startswith("data:") else _neutral(value)
        for part in ("name", "label", "text", "own_text", "value"):
            setattr(element, part, _neutral(getattr(element, part)))
    return snapshot


def _neutral(text: str) -> str:
    return OTHER_HOST.sub("example.org", LOCAL_PATH.sub("/srv/app", text))


async def keep_to_loopback(context: playwright.BrowserContext) -> None:
    await context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())


async def record(app: str, address: str) -> list[Page]:
    tour = runpy.run_path(str(APPS / app / "tour.py"))["tour"]
    launcher = Launcher(Settings(base_url=address, viewport=VIEWPORT))
    try:
        context = await launcher.new_context()
        context.set_default_timeout(15_000)
        await context.add_init_script(page_script.source())
        await keep_to_loopback(context)
        tab = await context.new_page()
        recorder = Recorder(app, tab)
        try:
            await tour(tab, recorder.keep)
        except playwright.Error as error:
            path = screenshot_path(app, "_stopped")
            await tab.screenshot(path=path)
            raise SystemExit(f"The tour stopped at {tab.url}. See {path}.\n{error.message[:600]}") from error
        return recorder.pages
    finally:
        await launcher.close()


def record_app(app: str, address: str | None = None) -> None:
    """With `address`, the application is already running there."""
    if address:
        pages = asyncio.run(record(app, address))
    else:
        with served(app) as address:
            pages = asyncio.run(record(app, address))
    save_pages(app, pages)
    print(f"Kept {len(pages)} pages. Their screenshots are in {screenshot_path(app, '').parent}.")
