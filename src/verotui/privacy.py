"""Keeps the workspace from the other users of the machine."""

import atexit
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

# A workspace may be a folder that holds other things too, whose permissions are not ours to change.
_OWN = re.compile(
    r"(memory|index)\.(db.*|lock|suspect)|secrets\.(env|lock)|(results|fixes)\.(json|lock)|console\.log"
    r"|runs|screenshots|downloads|drafts|failures|logins|llm|environments|captures"
)
_closed: set[Path] = set()


def keep_private(workspace: Path) -> None:
    """Now, and again as the program ends: the browser and libraries make files with the usual permissions."""
    if (real := workspace.resolve()) not in _closed:
        _closed.add(real)
        _close_workspace(real)
        atexit.register(_close_workspace, real)


def _close_workspace(workspace: Path) -> None:
    with suppress(OSError):
        entries = list(workspace.iterdir())
        own = [one for one in entries if _OWN.fullmatch(one.name)]
        others = [one for one in entries if one not in own and not one.name.endswith((".gitignore", ".tmp"))]
        if not Path.cwd().is_relative_to(workspace) and (workspace.name == ".verotui" or not others):
            _close(workspace)
            own = entries
        for entry in own:
            _close(entry)
            for folder, folders, files in () if entry.is_symlink() else os.walk(entry):
                for name in (*folders, *files):
                    _close(Path(folder, name))


def _close(path: Path) -> None:
    with suppress(OSError):
        mode = path.lstat().st_mode
        if mode & 0o077 and not stat.S_ISLNK(mode):
            path.chmod(stat.S_IMODE(mode) & ~0o077)
