"""Statements that move a file: uploads, downloads and screenshots."""

import re
from collections.abc import Callable
from pathlib import Path

from playwright.async_api import Locator, Page

from verotui.browser import screenshots
from verotui.files import ensure_workspace
from verotui.model import statements as st
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.values import Value
from verotui.redaction import Secrets
from verotui.settings import Settings


class Transfers:
    """A screenshot covers secrets, and the workspace is private before any file arrives in it."""

    def __init__(self, settings: Settings, secrets: Secrets, text: Callable[[Value], str]) -> None:
        self._settings = settings
        self._secrets = secrets
        self._text = text

    async def upload(self, statement: st.Upload, element: Locator, timeout: float) -> None:
        paths = [self._existing(self._text(file)) for file in statement.files]
        if not statement.chooser:
            await element.set_input_files(paths, timeout=timeout)
            return
        async with element.page.expect_file_chooser(timeout=timeout) as opened:
            await element.click(timeout=timeout)
        await (await opened.value).set_files(paths)

    async def download(self, path: Value, link: Locator, timeout: float) -> Path:
        ensure_workspace(self._settings.workspace)
        named = None if path is None else Path(self._text(path))
        if named and self._settings.confinement:
            named = self._in_workspace("downloads", named)
        async with link.page.expect_download(timeout=timeout) as started:
            await link.click(timeout=timeout)
        download = await started.value
        saved = named or self._in_workspace("downloads", Path(download.suggested_filename).name)
        await download.save_as(saved)
        return saved

    async def screenshot(self, label: str | None, page: Page, element: Locator | None, timeout: float) -> Path:
        ensure_workspace(self._settings.workspace)
        name = re.sub(r"[^\w-]+", "-", (label or "screenshot").removesuffix(".png"))[:80]
        saved = self._in_workspace("screenshots", f"{name}.png")
        screenshots.keep(await screenshots.screenshot(page, self._secrets, timeout, of=element), saved)
        return saved

    def _in_workspace(self, kind: str, name: Path | str) -> Path:
        folder, confinement = self._settings.workspace / kind, self._settings.confinement
        return confinement.writable(folder, folder / name) if confinement else folder / name

    def _existing(self, name: str) -> Path:
        path = Path(name).expanduser()
        if self._settings.confinement:
            path = self._settings.confinement.readable(path)
        if not path.is_file():
            advice = f"Paths are relative to {Path.cwd()}."
            raise StepFailure(ErrorKind.BAD_VALUE, f'There is no file "{name}" to upload.', advice)
        return path.resolve()
