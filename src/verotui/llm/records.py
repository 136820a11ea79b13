"""The workspace's record of a model's work: answers to use again, and the audit log. Both get redacted text."""

import hashlib
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from verotui.files import PRIVATE, ensure_workspace, locked, read_versioned, versioned_text, write_text
from verotui.model.errors import VerotuiError

VERSION = 1
KEPT_SECONDS = 30 * 24 * 3600
MOST_ANSWERS = 2000


class Cache:
    """One that cannot be read or written only costs a call."""

    def __init__(self, workspace: Path) -> None:
        self._workspace, self._folder = workspace, workspace / "llm" / "cache"

    def get(self, url: str, body: Mapping[str, object]) -> str | None:
        path = self._path(url, body)
        with suppress(OSError, VerotuiError):
            text = read_versioned(path, VERSION).get("text")
            if isinstance(text, str) and time.time() - path.stat().st_mtime < KEPT_SECONDS:
                return text
        return None

    def put(self, url: str, body: Mapping[str, object], text: str) -> None:
        with suppress(OSError, VerotuiError):
            ensure_workspace(self._workspace)
            write_text(self._path(url, body), versioned_text({"text": text}, VERSION), mode=PRIVATE)
            for old in sorted(self._folder.glob("*.json"), key=os.path.getmtime)[:-MOST_ANSWERS]:
                old.unlink()

    def _path(self, url: str, body: Mapping[str, object]) -> Path:
        digest = hashlib.sha256(json.dumps([url, body], sort_keys=True).encode()).hexdigest()
        return self._folder / f"{digest[:32]}.json"


def audit_path(workspace: Path) -> Path:
    return workspace / "llm" / "audit.jsonl"


def audit(workspace: Path, entry: Mapping[str, object]) -> None:
    path = audit_path(ensure_workspace(workspace))
    line = json.dumps({"version": VERSION, "time": datetime.now(UTC).isoformat(timespec="seconds"), **entry})
    try:
        with (
            locked(path.with_suffix(".lock")),
            open(path, "a", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, PRIVATE)) as log,
        ):
            log.write(line + "\n")
    except OSError as error:
        raise VerotuiError(f"Cannot write {path}: {error.strerror}.", "Check the folder and its free space.") from error
