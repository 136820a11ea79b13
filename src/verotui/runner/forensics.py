"""The file that a failure leaves behind, until its scenario passes cleanly."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from verotui.diagnosis import history
from verotui.files import ensure_workspace, read_versioned, versioned_text, write_text
from verotui.model.errors import VerotuiError
from verotui.model.evidence import Evidence
from verotui.project.bundles import Bundle
from verotui.runner.cases import Case, VeroScenario, squeezed
from verotui.runner.outcomes import Outcome
from verotui.settings import Settings
from verotui.vero.names import slug

VERSION = 1
SUFFIX = "_failure.json"
_NEEDED = {"testName": str, "fullTitle": str, "step": str, "timestamp": str, "error": dict, "diagnosis": dict}
_DIAGNOSED = {"cause": str, "diagnosis": str, "evidence": list, "fixes": list, "prevention": str}
_SUMMARISED = ("fullTitle", "status", "timestamp", "step", "error", "screenshot")


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def failure_path(case: Case, settings: Settings) -> Path:
    """A step file has no bundle, so its failures stay in the workspace."""
    if isinstance(case.source, VeroScenario) and case.root:
        row = f"-{slug(case.row_name)[:40]}-{_checksum(case.row_name)}" if case.row_name else ""
        return Bundle(case.root, case.feature, case.name).file(row + SUFFIX)
    return settings.workspace / "failures" / f"{slug(case.label)[:80]}-{_checksum(f'{case.path}:{case.label}')}{SUFFIX}"


def file_away(outcome: Outcome, settings: Settings) -> None:
    """Raises `VerotuiError` or `OSError`. A file from a newer verotui is left as it is."""
    path = failure_path(outcome.case, settings)
    if not outcome.failures and not path.exists():
        return
    try:
        before = _read_failure(path) if path.exists() else None
    except VerotuiError as error:
        if error.message.endswith("a newer verotui."):
            raise
        before = None
    if outcome.failures:
        ensure_workspace(settings.workspace)
        write_text(path, versioned_text(_record(outcome), VERSION))
        return
    path.unlink(missing_ok=True)
    if before:
        is_same = any(step.text == before["step"] for step in outcome.steps)
        fix = "The step stayed as it was." if is_same else "The step was rewritten or removed."
        history.keep(settings, history.PastFailure(before["diagnosis"]["cause"], before["step"], fix, worked=True))


def _record(outcome: Outcome) -> dict[str, object]:
    case, failure = outcome.case, outcome.failures[-1]
    error, seen = failure.error, failure.error.evidence or Evidence()
    file, line, column = failure.place.rsplit(":", 2)
    attempt = len(outcome.failures)
    pictures = [path for _, path in outcome.screenshots if path.stem == f"attempt-{attempt}"]
    traces = [path for path in outcome.traces if path.stem == f"trace-{attempt}"]
    stack = [error.message, f"    at {failure.step} ({failure.place})", f"    at {case.name} ({case.path}:{case.line})"]
    return {
        "testName": case.name,
        "fullTitle": case.full_label,
        "status": outcome.status,
        "step": failure.step,
        "error": {
            "message": error.message,
            "stack": "\n".join(stack),
            "location": {"file": file, "line": int(line), "column": int(column)},
        },
        "duration": round(outcome.duration_ms),
        "retry": attempt - 1,
        "screenshot": str(pictures[0]) if pictures else None,
        "trace": str(traces[0]) if traces else None,
        "timestamp": datetime.now(UTC).isoformat(timespec="seconds"),
        "url": seen.url,
        "candidates": error.candidates,
        "consoleErrors": [*seen.script_errors, *seen.console_errors],
        "failedRequests": [asdict(one) for one in seen.failed_requests],
        "validationMessages": seen.validation_messages,
        "diagnosis": failure.diagnosis.as_data(failure.place),
    }


def _read_failure(path: Path) -> dict[str, Any]:
    record = read_versioned(path, VERSION)

    def holds(table: dict[str, Any], needed: Mapping[str, type]) -> bool:
        return all(isinstance(table.get(name), kind) for name, kind in needed.items())

    if not (
        holds(record, _NEEDED)
        and holds(record["diagnosis"], _DIAGNOSED)
        and all(isinstance(fix, dict) for fix in record["diagnosis"]["fixes"])
    ):
        raise VerotuiError(f"{path} is not a failure that verotui wrote.", "Delete it, and run its scenario again.")
    return record


def failures_named(
    name: str | None, settings: Settings, pass_over: Callable[[VerotuiError], None]
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Those on record with `name` in their title. `pass_over` hears of each file that cannot be read."""
    paths = [*settings.scenarios.rglob(f"*{SUFFIX}"), *(settings.workspace / "failures").glob(f"*{SUFFIX}")]
    for path in sorted(paths):
        try:
            record = _read_failure(path)
        except VerotuiError as error:
            pass_over(error)
            continue
        if squeezed(name or "") in squeezed(f"{record['fullTitle']} {record['testName']}"):
            yield path, record


def summary_of(path: Path, record: Mapping[str, Any]) -> dict[str, Any]:
    return {**{key: record.get(key) for key in _SUMMARISED}, **record["diagnosis"], "file": str(path)}
