"""Failures that have ended, and what was done about each, kept in the workspace."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path

from rapidfuzz import fuzz

from verotui.files import ensure_workspace, locked, read_versioned, versioned_text, write_text
from verotui.model.errors import VerotuiError
from verotui.settings import Settings

VERSION = 1
MOST_KEPT = 500
MOST_RECALLED = 3
_SIMILAR = 70


@dataclass(frozen=True)
class PastFailure:
    cause: str
    step: str
    fix: str
    worked: bool
    day: str = field(default_factory=lambda: date.today().isoformat())

    def __str__(self) -> str:
        return f"{self.day}, {self.step}: {self.fix} {'It then passed.' if self.worked else 'That did not help.'}"


def _path(settings: Settings) -> Path:
    return settings.workspace / "fixes.json"


def _read(settings: Settings) -> list[PastFailure]:
    try:
        return [PastFailure(**entry) for entry in read_versioned(_path(settings), VERSION).get("failures", [])]
    except TypeError as error:
        raise VerotuiError(f"{_path(settings)} is damaged.", "Delete it.") from error


def keep(settings: Settings, failure: PastFailure) -> None:
    if settings.learn:
        with locked(ensure_workspace(settings.workspace) / "fixes.lock"):
            entries = [asdict(one) for one in [*_read(settings), failure][-MOST_KEPT:]]
            write_text(_path(settings), versioned_text({"failures": entries}, VERSION))


def similar(settings: Settings, cause: str, step: str) -> list[PastFailure]:
    """The latest first. A history that cannot be read must not hide the diagnosis."""
    with suppress(VerotuiError):
        past = dict.fromkeys(reversed(_read(settings)))
        alike = [one for one in past if one.cause == cause and fuzz.ratio(str(one.step), step) >= _SIMILAR]
        return alike[:MOST_RECALLED]
    return []
