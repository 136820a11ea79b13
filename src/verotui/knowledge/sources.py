"""Finds the requirement files in the indexed folders."""

from collections.abc import Iterable
from pathlib import Path

from verotui.project.loading import TOOL_FOLDERS, files_under
from verotui.settings import Settings

SUFFIXES = (".md", ".markdown", ".txt", ".feature")


def requirement_files(roots: Iterable[Path], settings: Settings) -> dict[Path, Path]:
    """Each file with its folder, all absolute. A link that leads out of the folder is not followed."""
    own = [(settings.scenarios / "prompts").resolve(), settings.workspace.resolve() / "drafts"]
    found: dict[Path, Path] = {}
    for root in sorted(roots):
        for path in [root] if root.is_file() else files_under(root, SUFFIXES, TOOL_FOLDERS):
            is_inside = path.is_file() and (not path.is_symlink() or path.resolve().is_relative_to(root))
            # A folder named "bundles" may as well be about the application's bundles.
            is_own = path.name.endswith(".meta.md") or any(map(path.is_relative_to, own))
            if is_inside and not is_own:
                found.setdefault(path, root)
    return found


def stamp_of(paths: Iterable[Path]) -> str:
    """Changes when one of the files does."""
    stamps = []
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        stamps.append(f"{path.name} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}")
    return "; ".join(stamps)
