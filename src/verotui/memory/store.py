"""Sessions, steps and corrections. Reads come from memory and writes go through a thread, so no step waits."""

from __future__ import annotations

import json
import sqlite3
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, fields
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from verotui.files import ensure_workspace
from verotui.memory.keys import CorrectionKey, application_of, route_of
from verotui.memory.schema import open_database
from verotui.model.elements import Fingerprint
from verotui.model.results import StepResult


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _frozen(value: Any) -> Any:
    return tuple(_frozen(item) for item in value) if isinstance(value, list) else value


def _read_fingerprint(text: str) -> Fingerprint:
    stored = json.loads(text)
    return Fingerprint(**{f.name: _frozen(stored[f.name]) for f in fields(Fingerprint) if f.name in stored})


class Memory:
    """The workspace's database. Closing it waits for what is still to be written."""

    def __init__(self, workspace: Path) -> None:
        ensure_workspace(workspace)
        self.path = workspace / "memory.db"
        self._database, aside = open_database(self.path)
        self._problems = [f"The memory was damaged and starts empty. The old file is {aside}."] if aside else []
        self._has_failed = False
        self._corrections = {
            CorrectionKey(*(row[name] for name in CorrectionKey._fields)): _read_fingerprint(row["fingerprint"])
            for row in self._database.table("corrections").rows
        }
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="memory")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._writer.shutdown()
        self._database.close()

    def take_problems(self) -> list[str]:
        """What went wrong since the last call. A memory that cannot be written never fails a step."""
        problems, self._problems = self._problems, []
        return problems

    def begin_session(self, front_end: str, base_url: str | None) -> str:
        row = {"id": uuid.uuid4().hex, "front_end": front_end, "base_url": base_url, "started": _now()}
        self._write(lambda: self._database.table("sessions").insert(row))
        return str(row["id"])

    def keep_step(self, session: str, result: StepResult, redact: Callable[[str], str]) -> None:
        row = {
            "session": session,
            "position": result.index,
            "text": redact(result.text),
            "outcome": "success" if result.success else "failure",
            "application": application_of(result.url_before),
            "route": redact(route_of(result.url_before)),
            "selector": redact(result.selector_used) if result.selector_used else None,
            "confidence": result.confidence,
            "duration_ms": result.duration_ms,
            "error_kind": result.error.kind.value if result.error else None,
            "error_message": redact(result.error.message) if result.error else None,
            "finished": _now(),
        }
        self._write(lambda: self._database.table("steps").insert(row))

    def correction(self, key: CorrectionKey) -> Fingerprint | None:
        return self._corrections.get(key)

    def teach(self, key: CorrectionKey, fingerprint: Fingerprint) -> None:
        self._corrections[key] = fingerprint
        row = {**key._asdict(), "fingerprint": json.dumps(asdict(fingerprint)), "taught": _now()}
        self._write(lambda: self._database.table("corrections").insert(row, replace=True))

    def forget(self, key: CorrectionKey) -> None:
        self._corrections.pop(key, None)
        where = " AND ".join(f"{name} = ?" for name in key._fields)
        self._write(lambda: self._database.table("corrections").delete_where(where, list(key)))

    def _write(self, change: Callable[[], object]) -> None:
        def attempt() -> None:
            try:
                change()
                self._database.conn.commit()
            except sqlite3.Error as error:
                if not self._has_failed:
                    self._problems.append(f"Cannot write to {self.path}: {error}. Steps still run.")
                self._has_failed = True

        self._writer.submit(attempt)
