"""Finds a browser, starts it or connects to it, and hands out contexts."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import playwright
from playwright.async_api import Browser, BrowserContext, BrowserType, Error, Playwright, async_playwright

from verotui.browser.environment import OwnHeaders, context_options
from verotui.model.errors import VerotuiError
from verotui.settings import Settings
from verotui.variables import Variables

CONNECT_MS = 15_000
CLOSE_SECONDS = 10

CHROMIUM_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
CHROMIUM_APPLICATIONS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
# The browser should talk to the site under test and to nobody else.
QUIET_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
)
# Without these a new context costs half the processor time: two renderers for an address bar that nobody sees,
# a spare one that is never used, and a new frame for each navigation. No page can tell.
COSTLY_FEATURES = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess", "RenderDocument")


def chromium_flags() -> list[str]:
    """Chromium heeds only the last --disable-features, so ours must repeat Playwright's, or be left out."""
    bundle = Path(playwright.__file__).parent / "driver" / "package" / "lib" / "coreBundle.js"
    with suppress(OSError):
        if listed := re.search(rb"disabledFeatures = \[(.*?)\]\.filter", bundle.read_bytes(), re.DOTALL):
            theirs = re.findall(r'(?m)^\s*"(\w+)",?$', listed[1].decode())
            return [*QUIET_FLAGS, "--disable-features=" + ",".join([*theirs, *COSTLY_FEATURES])]
    return list(QUIET_FLAGS)


def find_browser(settings: Settings, engine: BrowserType) -> str | None:
    """The setting, then Playwright's own download, then Chromium or Chrome on this machine."""
    if settings.browser_path:
        if found := shutil.which(os.path.expanduser(settings.browser_path)):
            return found
        raise VerotuiError(
            f"The setting browser_path names {settings.browser_path}, which is not a program.",
            "Correct it, or remove it to let verotui find a browser.",
        )
    if Path(engine.executable_path).exists():
        return engine.executable_path
    if engine.name != "chromium":
        return None
    return next(filter(None, map(shutil.which, CHROMIUM_COMMANDS + CHROMIUM_APPLICATIONS)), None)


class Launcher:
    """One browser, shared by any number of sessions in one event loop."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()
        self._headers = OwnHeaders()

    async def new_context(self, settings: Settings | None = None, variables: Variables | None = None) -> BrowserContext:
        """Starts the browser if need be. `settings` gives this context its own base URL, viewport and login."""
        settings = settings or self.settings
        variables = variables or Variables(settings)
        options = context_options(settings, variables)
        browser = await self._running()
        async with self._starting:
            await self._headers.follow(browser, settings, variables)
        if self.settings.cdp and browser.contexts:
            if options:
                message = f"--cdp works in a tab that is already open, which cannot be given {', '.join(options)}."
                raise VerotuiError(message, "Leave out --cdp, or that setting.")
            return browser.contexts[0]
        width, height = settings.viewport
        try:
            return await browser.new_context(
                base_url=settings.base_url,
                viewport={"width": width, "height": height},
                accept_downloads=True,
                **options,
            )
        except Error as error:
            raise VerotuiError(f"The browser refused a new context: {_first_line(error)}", "Try again.") from error

    async def describe(self) -> str:
        """Starts the browser, to say which one it is."""
        browser = await self._running()
        place = self.settings.cdp or self.settings.connect or find_browser(self.settings, browser.browser_type)
        return f"{browser.browser_type.name} {browser.version} at {place}"

    async def release(self, context: BrowserContext) -> None:
        if not self.settings.cdp:
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(context.close(), CLOSE_SECONDS)

    async def close(self) -> None:
        """A browser that was only connected to keeps running."""
        browser, driver, self._browser, self._playwright = self._browser, self._playwright, None, None
        if browser is not None and not self.settings.cdp:
            # After Ctrl+C the driver is gone too, and Playwright reports that as a bare Exception.
            with suppress(Exception):
                await asyncio.wait_for(browser.close(), CLOSE_SECONDS)
        if driver is not None:
            with suppress(Exception):
                await asyncio.wait_for(driver.stop(), CLOSE_SECONDS)

    async def _running(self) -> Browser:
        async with self._starting:
            if self._playwright is None:
                self._playwright = await _start_driver()
            if self._browser is None or not self._browser.is_connected():
                engine = self._playwright[self.settings.browser]
                remote = self.settings.cdp or self.settings.connect
                self._browser = await (self._connect(engine, remote) if remote else self._launch(engine))
            return self._browser

    async def _connect(self, engine: BrowserType, url: str) -> Browser:
        try:
            if self.settings.cdp:
                return await engine.connect_over_cdp(url, timeout=CONNECT_MS)
            # The remote browser reaches this machine's loopback through the connection.
            return await engine.connect(url, timeout=CONNECT_MS, expose_network="<loopback>")
        except Error as error:
            advice = (
                "Start Chromium with --remote-debugging-port=9222 and pass --cdp http://127.0.0.1:9222."
                if self.settings.cdp
                else "Start `playwright run-server`, of the same version as here, and pass its ws:// address."
            )
            raise VerotuiError(f"Cannot connect to the browser at {url}: {_first_line(error)}", advice) from error

    async def _launch(self, engine: BrowserType) -> Browser:
        path = find_browser(self.settings, engine)
        if path is None:
            option = "" if engine.name == "chromium" else f" --browser {engine.name}"
            raise VerotuiError(f"No {engine.name} browser was found.", f"Run `verotui doctor --fix{option}`.")
        has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if self.settings.headed and not has_display:
            raise VerotuiError("There is no display to show the browser on.", "Leave out --headed, or use `ssh -X`.")
        try:
            return await engine.launch(
                executable_path=path,
                headless=not self.settings.headed,
                args=chromium_flags() if engine.name == "chromium" else [],
                handle_sigint=False,
            )
        except Error as error:
            raise VerotuiError(f"{path} did not start: {_first_line(error)}", "Run `verotui doctor --fix`.") from error


async def _start_driver() -> Playwright:
    try:
        return await async_playwright().start()
    except Exception as error:  # A driver that dies is reported as a bare Exception.
        raise VerotuiError(f"Playwright's driver did not start: {error}.", "Run `verotui doctor --fix`.") from error


def _first_line(error: Error) -> str:
    return error.message.partition("\n")[0].partition(": ")[2] or error.message.partition("\n")[0]
