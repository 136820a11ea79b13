"""What `doctor` examines: the browser, the workspace and the embedding model."""

import asyncio
import os
import platform
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from verotui import __version__
from verotui.browser.install import attempts
from verotui.browser.launch import Launcher
from verotui.embeddings import folders
from verotui.embeddings.local import MODEL, LocalModel
from verotui.memory.store import FILE_NAME, Memory
from verotui.model.errors import VerotuiError
from verotui.settings import Settings
from verotui.variables import Variables

MODEL_SECONDS = 120


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    advice: str = ""
    optional: bool = False
    """verotui runs without it."""


def examine(settings: Settings, *, fix: bool, tell: Callable[[str], None]) -> list[Finding]:
    """Changes nothing unless `fix` is given, or the settings name a model's folder."""
    versions = f"{__version__}, with Python {platform.python_version()} and Playwright {version('playwright')}"
    browser = _browser(settings)
    # No installation mends a browser that the settings name.
    if fix and not browser.ok and not (settings.browser_path or settings.cdp or settings.connect):
        browser = _install_browser(settings, browser, tell)
    model = _carried_model(settings.model, fix, tell) if settings.model else _model(settings, fix, tell)
    return [Finding("verotui", True, versions), browser, _workspace(settings), model]


def _browser(settings: Settings) -> Finding:
    async def start() -> str:
        launcher = Launcher(replace(settings, headed=False))
        try:
            return await launcher.describe()
        finally:
            await launcher.close()

    try:
        return Finding("browser", True, asyncio.run(start()))
    except VerotuiError as error:
        return Finding("browser", False, error.message, error.advice)


def _install_browser(settings: Settings, finding: Finding, tell: Callable[[str], None]) -> Finding:
    try:
        for _ in attempts(settings.browser, tell):
            if (finding := _browser(settings)).ok:
                return finding
    except VerotuiError as error:
        return replace(finding, detail=f"{finding.detail} {error.message}", advice=error.advice)
    return replace(finding, advice="Install it yourself, and name it in VEROTUI_BROWSER_PATH.")


def _workspace(settings: Settings) -> Finding:
    path = settings.workspace.absolute()
    nearest = next(folder for folder in (path, *path.parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        return Finding("workspace", False, f"Cannot write in {nearest}.", "Choose another folder with --workspace.")
    try:
        Variables(settings)
        if (path / FILE_NAME).exists():
            with Memory(settings.workspace):
                pass
    except VerotuiError as error:
        return Finding("workspace", False, error.message, error.advice)
    return Finding("workspace", True, str(path))


def _carried_model(folder: Path, fix: bool, tell: Callable[[str], None]) -> Finding:
    """A whole folder is tried and taken into the cache. With `fix`, one that lacks files is filled from there."""
    if fix and folders.missing_from(folder):
        if not (fetched := _model(Settings(), fix, tell)).ok:
            return replace(fetched, optional=False)
        folders.fill(folder)
    advice = "Make the folder on a host with internet: verotui doctor --fix --model FOLDER"
    if missing := folders.missing_from(folder):
        return Finding("embeddings", False, f"{folder} lacks {', '.join(missing)}.", advice)
    model = LocalModel(folder)
    if not model.wait(MODEL_SECONDS):
        return Finding("embeddings", False, f"{folder} did not load: {model.problem or 'timed out'}", advice)
    folders.adopt(folder)
    return Finding("embeddings", True, f"{MODEL}, from {folder}, is now in this user's cache")


def _model(settings: Settings, fix: bool, tell: Callable[[str], None]) -> Finding:
    if not settings.embeddings:
        return Finding("embeddings", True, "turned off in the settings", optional=True)
    model = LocalModel()
    if not model.is_downloaded:
        if not fix:
            advice = "Steps run without it. `verotui doctor --fix` fetches it (23 MB)."
            return Finding("embeddings", False, f"{MODEL} is not downloaded yet.", advice, optional=True)
        tell(f"Fetching {MODEL} (23 MB)")
    if model.wait(MODEL_SECONDS):
        return Finding("embeddings", True, MODEL, optional=True)
    advice = "Steps run without it. It needs huggingface.co once, or a folder: --model FOLDER."
    return Finding("embeddings", False, f"{MODEL} did not load: {model.problem or 'timed out'}", advice, optional=True)
