"""Reading text as people save it, and writing it so that a crash or a second writer loses nothing."""

import json
import os
import stat
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from verotui.decoding import decode
from verotui.model.errors import VerotuiError
from verotui.privacy import keep_private

MAX_FILE_BYTES = 50_000_000
LOCK_SECONDS = 20
PRIVATE = 0o600


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise VerotuiError(f"{path} is larger than {MAX_FILE_BYTES // 1_000_000} MB.", "Split it.")
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise VerotuiError(f"Cannot read {path}: {error.strerror}.", "Check the path and its permissions.") from error


def read_versioned(path: Path, version: int) -> dict[str, Any]:
    """A JSON file of verotui's own; empty if there is none. One from a newer verotui is refused."""
    if not path.exists():
        return {}
    try:
        content = json.loads(read_text(path))
    except ValueError as error:
        raise VerotuiError(f"{path} is not valid JSON: {error}.", "Mend it, or delete it.") from error
    if not isinstance(content, dict) or not isinstance(content.get("version"), int):
        raise VerotuiError(f"{path} has no version.", "Restore it, or delete it.")
    if content["version"] > version:
        raise VerotuiError(f"{path} was written by a newer verotui.", "Upgrade verotui.")
    return content


def versioned_text(content: Mapping[str, object], version: int) -> str:
    return json.dumps({"version": version} | dict(content) | {"version": version}, indent=2, ensure_ascii=False) + "\n"


def write_text(path: Path, text: str, *, mode: int | None = None) -> None:
    """Replaces the file in one move, keeping its permissions unless `mode` is given."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if mode is None:
            mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o644
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".", suffix=".tmp")
        try:
            with open(handle, "w", encoding="utf-8", errors="replace", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(handle)
            os.chmod(draft, mode)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from error


def ensure_workspace(workspace: Path) -> Path:
    """Makes the private workspace, which ignores itself in git, unless that would hide the whole project."""
    if not (workspace / ".gitignore").exists() and not Path.cwd().is_relative_to(workspace.resolve()):
        write_text(workspace / ".gitignore", "*\n")
    keep_private(workspace)
    return workspace


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps out every other process that locks the same path."""
    from filelock import FileLock, Timeout

    lock = FileLock(path, timeout=LOCK_SECONDS)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise VerotuiError(f"Another verotui holds {path}.", "Try again when it has finished.") from error
    except OSError as error:
        raise _unwritable(path, error) from error
    try:
        yield
    finally:
        lock.release()


def _unwritable(path: Path, error: OSError) -> VerotuiError:
    return VerotuiError(f"Cannot write {path}: {error.strerror}.", "Check the folder's permissions and free space.")


def checksum(text: str) -> str:
    """It stands in stored files and in their names, so it must never change."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
