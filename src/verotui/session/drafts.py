"""Keeps the unsaved steps on disk, so that a dropped connection or a kill loses nothing."""

from __future__ import annotations

import json
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verotui.files import PRIVATE, ensure_workspace, read_text, write_text
from verotui.model.errors import VerotuiError
from verotui.session.script import Script, State

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1


@dataclass(frozen=True)
class DraftStep:
    text: str
    skipped: bool = False
    saved: bool = False
    """It is a step of the saved scenario, unchanged."""


@dataclass(frozen=True)
class ScriptDraft:
    path: Path
    title: str
    feature: str
    steps: tuple[DraftStep, ...]
    saved_as: tuple[str, str] | None
    first_page: str
    written: float
    data: str | None = None
    has_setup: bool = False
    tags: tuple[str, ...] = ()

    def discard(self) -> None:
        for path in (self.path, self.path.with_suffix(".lock")):
            with suppress(OSError):
                path.unlink()


def _lock_for(path: Path) -> BaseFileLock:
    from filelock import FileLock

    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


def abandoned_draft(workspace: Path) -> ScriptDraft | None:
    """The latest draft whose console has gone. One that cannot be read, or is of a newer version, is left alone."""
    drafts = []
    for path in (workspace / "drafts").glob("*.json"):
        # A live console holds its draft's lock, and failing to get it raises a TimeoutError, which is an OSError.
        with suppress(OSError, VerotuiError, ValueError, LookupError, TypeError), _lock_for(path):
            stored = json.loads(read_text(path))
            if stored["version"] == VERSION:
                steps = tuple(DraftStep(**step) for step in stored["steps"])
                origin = (stored["saved_as"][0], stored["saved_as"][1]) if stored["saved_as"] else None
                title, feature, page = stored["title"], stored["feature"], stored["first_page"]
                suite = stored.get("data"), stored.get("has_setup", False), tuple(stored.get("tags", ()))
                drafts.append(ScriptDraft(path, title, feature, steps, origin, page, float(stored["written"]), *suite))
    return max(drafts, key=lambda draft: draft.written, default=None)


class DraftKeeper:
    """Mirrors one console's script in a file of its own, from a thread."""

    def __init__(self, workspace: Path, warn: Callable[[str], None], with_names: Callable[[str], str] = str) -> None:
        """`with_names` puts `{{NAME}}` for each known secret in a text."""
        self._workspace, self._warn, self._with_names = workspace, warn, with_names
        self._path = workspace / "drafts" / f"{uuid.uuid4().hex[:12]}.json"
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="draft")
        self._lock: BaseFileLock | None = None
        self._kept: dict[str, object] | None = None
        self._problem: str | None = None
        self._has_warned = False

    def keep(self, script: Script | None) -> None:
        """With None, or a script that is saved, removes the draft."""
        draft: dict[str, object] | None = None
        if script and script.is_unsaved:
            draft = {
                "title": script.title,
                "feature": script.feature,
                "saved_as": script.saved_as,
                "first_page": script.first_page,
                "data": script.data and str(script.data),
                "has_setup": script.has_setup,
                "tags": script.tags,
                "steps": [
                    {"text": step.text, "skipped": step.state is State.SKIPPED, "saved": step.group is not None}
                    for step in script.steps
                ],
            }
        if draft != self._kept:
            self._kept = draft
            self._writer.submit(self._write, draft)
        if self._problem and not self._has_warned:
            self._has_warned = True
            self._warn(f"No draft is being kept. {self._problem}")

    def after_writing(self, action: Callable[[], None]) -> None:
        """Runs `action` once all that was kept so far is on disk; never, if that failed."""
        self._writer.submit(lambda: None if self._problem else action())

    def close(self) -> None:
        self._writer.shutdown()
        if self._lock:
            self._lock.release()
            self._path.with_suffix(".lock").unlink(missing_ok=True)

    def _write(self, draft: dict[str, Any] | None) -> None:
        try:
            if draft is None:
                self._path.unlink(missing_ok=True)
                return
            if self._lock is None:
                (ensure_workspace(self._workspace) / "drafts").mkdir(exist_ok=True)
                self._lock = _lock_for(self._path)
                self._lock.acquire()
            steps = [one if one["saved"] else one | {"text": self._with_names(one["text"])} for one in draft["steps"]]
            draft = draft | {"steps": steps, "first_page": self._with_names(draft["first_page"])}
            write_text(self._path, json.dumps({"version": VERSION, "written": time.time(), **draft}), mode=PRIVATE)
        except (OSError, VerotuiError) as error:
            self._problem = str(error)
