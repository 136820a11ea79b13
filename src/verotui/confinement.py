"""What steps may reach on this host when another program sends them. Each check is made where the thing is used."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from verotui.model.errors import ErrorKind, StepFailure

_WEB_ADDRESS = re.compile(r"https?://|about:blank$", re.IGNORECASE)
_SECRET_FILE = re.compile(r"\..*|.*\.(env|pem|key)|verotui\.toml", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Confinement:
    """Every refusal is a `StepFailure`, and is the same whether or not the thing exists."""

    project: Path
    workspace: Path
    allowed: frozenset[str] = frozenset()
    """The variables that whoever started the server has named."""
    private: tuple[Path, ...] = ()
    """Files that hold secrets under an ordinary name."""
    typed: set[str] = field(default_factory=set, compare=False)
    """The names given to passwords that the client itself has sent."""

    def address(self, url: str) -> str:
        """The browser itself keeps a web page from leading to any other scheme."""
        if not _WEB_ADDRESS.match(url):
            advice = "Serve the page over HTTP."
            raise StepFailure(ErrorKind.NAVIGATION, "This server opens only http and https addresses.", advice)
        return url

    def variable(self, name: str) -> None:
        if name not in self.allowed and name not in self.typed:
            advice = f"Start it with --allow-env {name}."
            raise StepFailure(ErrorKind.MISSING_VARIABLE, f"This server is not allowed to read {{{{{name}}}}}.", advice)

    def readable(self, path: Path) -> Path:
        """With its links followed."""
        real, project, workspace = _real(path), _real(self.project), _real(self.workspace)
        if real.is_relative_to(workspace / "downloads"):
            return real
        # A server that was started in the root folder has no project.
        if not real.is_relative_to(project) or project == project.parent:
            raise _refusal(f'"{path}" is outside the project.', "Copy it into the project's folder.")
        is_private = any(real.is_relative_to(_real(one)) for one in (workspace, *self.private))
        if is_private or any(map(_SECRET_FILE.fullmatch, real.relative_to(project).parts)):
            advice = "Hidden files, keys, settings and the workspace stay on this host. Use another file."
            raise _refusal(f'"{path}" may hold secrets.', advice)
        return real

    def writable(self, folder: Path, path: Path) -> Path:
        if _real(folder) not in _real(path).parents:
            raise _refusal(f'"{path}" is outside {folder}.', "Give a plain name, and let no link lead out of there.")
        return path


def _real(path: Path) -> Path:
    try:
        return path.resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise _refusal(f"{str(path)!r} is not a usable path.", "Check it, and its links.") from error


def _refusal(message: str, advice: str) -> StepFailure:
    return StepFailure(ErrorKind.BAD_VALUE, message, advice)
