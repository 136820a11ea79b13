"""What could not become a scenario: a Gherkin file in the workspace, with the reason, for the console to open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from verotui.files import PRIVATE, checksum, ensure_workspace, read_text, write_text
from verotui.knowledge.criteria import Criterion
from verotui.model.errors import VerotuiError
from verotui.settings import Settings
from verotui.vero.names import slug

VERSION = 1
_HEADER = re.compile(r"# verotui draft, version (?P<version>\d+), checksum (?P<sum>\w+)\n(?P<body>.*)", re.DOTALL)
_STEP = re.compile(r"(?m)^\s*(\*|Given|When|Then) ")
_REASON = "# Reason: "


@dataclass(frozen=True)
class CriterionDraft:
    path: Path
    reason: str
    has_steps: bool
    is_ours: bool
    """Neither edited since, nor of a newer version. No other is overwritten or removed."""


def _path(settings: Settings, criterion: Criterion) -> Path:
    return settings.workspace / "drafts" / f"{slug(criterion.suite)[:40]}-{criterion.tag}.feature"


def draft_of(settings: Settings, criterion: Criterion) -> CriterionDraft | None:
    if not (path := _path(settings, criterion)).is_file():
        return None
    try:
        text = read_text(path)
    except VerotuiError as error:
        return CriterionDraft(path, error.message, False, False)
    header = _HEADER.fullmatch(text)
    reason = next((line.removeprefix(_REASON) for line in text.split("\n") if line.startswith(_REASON)), "")
    return CriterionDraft(
        path,
        reason,
        bool(_STEP.search(text)),
        bool(header and header.group("version", "sum") == (str(VERSION), checksum(header["body"]))),
    )


def keep_draft(
    settings: Settings, criterion: Criterion, feature: str, title: str, steps: Sequence[str], reason: str
) -> Path:
    """Its tag comes along when it is saved, and so links it to the criterion."""
    before, path = draft_of(settings, criterion), _path(settings, criterion)
    if before is None or before.is_ours:
        lines = [_REASON + reason, f"# From: {criterion.source}:{criterion.line}", f"Feature: {feature}"]
        lines += [f"  @{criterion.tag}", f"  Scenario: {title}", *(f"    * {step}" for step in steps)]
        body = "".join("".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)
        ensure_workspace(settings.workspace)
        write_text(path, f"# verotui draft, version {VERSION}, checksum {checksum(body)}\n{body}", mode=PRIVATE)
    return path


def drop_draft(settings: Settings, criterion: Criterion) -> None:
    if (draft := draft_of(settings, criterion)) and draft.is_ours:
        draft.path.unlink(missing_ok=True)
