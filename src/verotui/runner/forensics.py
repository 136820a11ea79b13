"""The file that a failure leaves behind, until its scenario passes cleanly or is gone."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from verotui.diagnosis import history
from verotui.files import checksum, ensure_workspace, read_versioned, versioned_text, write_text
from verotui.model.errors import VerotuiError
from verotui.model.evidence import Evidence
from verotui.model.text import letters_of
from verotui.project.bundles import Bundle
from verotui.runner.cases import Case, VeroScenario, collect
from verotui.runner.outcomes import Outcome
from verotui.settings import Settings
from verotui.vero.names import slug

VERSION = 1
SUFFIX = "_failure.json"
_NEEDED = {"testName": str, "fullTitle": str, "step": str, "timestamp": str, "error": dict, "diagnosis": dict}
_DIAGNOSED = {"cause": str, "diagnosis": str, "evidence": list, "fixes": list, "prevention": str}
_SUMMARISED = ("fullTitle", "status", "timestamp", "step", "error", "screenshot")


def failure_path(case: Case, settings: Settings) -> Path:
    """A step file has no bundle, so its failures stay in the workspace."""
    if isinstance(case.source, VeroScenario) and case.root:
        row = f"-{slug(case.row_name)[:40]}-{checksum(case.row_name)}" if case.row_name else ""
        return Bundle(case.root, case.feature, case.name).file(row + SUFFIX)
    return settings.workspace / "failures" / f"{slug(case.label)[:80]}-{checksum(f'{case.path}:{case.label}')}{SUFFIX}"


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
        write_text(path, versioned_text(_record(outcome) | {"origin": _origin(outcome.case, path)}, VERSION))
        return
    path.unlink(missing_ok=True)
    if before:
        is_same = any(step.text == before["step"] for step in outcome.steps)
        fix = "The step stayed as it was." if is_same else "The step was rewritten or removed."
        history.keep(settings, history.PastFailure(before["diagnosis"]["cause"], before["step"], fix, worked=True))


def _identity(case: Case) -> list[str]:
    return [case.feature, case.name, case.row_name]


def _origin(case: Case, path: Path) -> dict[str, object]:
    """Where to look for the case again. Paths start at the failure's file, so that the project can move."""
    source, data = (
        one and os.path.relpath(one.resolve(), path.parent.resolve()) for one in (case.root or case.path, case.data)
    )
    return {"source": source, "data": data, "case": _identity(case)}


def _cases_now(source: Path, data: Path | None) -> list[list[str]] | None:
    """None while an error in the files hides them."""
    try:
        cases = collect([source], data) if source.exists() and (not data or data.exists()) else []
        return None if any(one.problem for one in cases) else list(map(_identity, cases))
    except (VerotuiError, OSError):
        return None


def _is_gone(path: Path, origin: object, cases_now: Callable[[Path, Path | None], list[list[str]] | None]) -> bool:
    match origin:
        case {"source": str(source), "data": str() | None as data, "case": identity}:
            cases = cases_now((path.parent / source).resolve(), (path.parent / data).resolve() if data else None)
            return cases is not None and identity not in cases
    return False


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
    """Those on record with `name` in their title. `pass_over` hears of each file that cannot be read.

    The file of a scenario or a row that is gone is deleted, as no run would ever clear it.
    """
    cases_now = cache(_cases_now)
    paths = [*settings.scenarios.rglob(f"*{SUFFIX}"), *(settings.workspace / "failures").glob(f"*{SUFFIX}")]
    for path in sorted(paths):
        try:
            record = _read_failure(path)
        except VerotuiError as error:
            pass_over(error)
            continue
        if _is_gone(path, record.get("origin"), cases_now):
            with suppress(OSError):
                path.unlink()
        elif letters_of(name or "") in letters_of(f"{record['fullTitle']} {record['testName']}"):
            yield path, record


def summary_of(path: Path, record: Mapping[str, Any]) -> dict[str, Any]:
    return {**{key: record.get(key) for key in _SUMMARISED}, **record["diagnosis"], "file": str(path)}
