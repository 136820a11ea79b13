"""The workspace's database. Reads are indexed or cached, and writes go through a thread, so no step waits."""

from __future__ import annotations

import json
import sqlite3
import threading
import uuid
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Self, TypeVar

from verotui.files import ensure_workspace
from verotui.memory.keys import CorrectionKey, MeaningKey, application_of, route_of
from verotui.memory.schema import BUSY_TIMEOUT, open_database, suspect
from verotui.memory.writer import Change, Writer
from verotui.model.elements import Fingerprint
from verotui.model.results import StepResult
from verotui.settings import Settings

Key = TypeVar("Key", CorrectionKey, MeaningKey)

FILE_NAME = "memory.db"
BY_KEY = "application = ? AND route = ? AND wording = ? AND purpose = ?"
# Corrections never expire, nor the descriptions that stand for them.
_EXPIRING = (
    "DELETE FROM steps WHERE finished < ?",
    "DELETE FROM sessions WHERE started < ? AND id NOT IN (SELECT session FROM steps)",
    "DELETE FROM history WHERE used < ?",
    "DELETE FROM selectors WHERE used < ?",
    "DELETE FROM patterns WHERE used < ?",
    "DELETE FROM vectors WHERE used < ? AND NOT taught",
)


def now(days_ago: float = 0) -> str:
    return (datetime.now(UTC) - timedelta(days=days_ago)).isoformat(timespec="milliseconds")


def read_fingerprint(text: str) -> Fingerprint:
    return Fingerprint.from_stored(json.loads(text))


def fingerprint_text(fingerprint: Fingerprint) -> str:
    return json.dumps(asdict(fingerprint))


class Memory:
    """Safe to read from any thread. Closing it waits for what is still to be written."""

    def __init__(self, workspace: Path, settings: Settings | None = None) -> None:
        ensure_workspace(workspace)
        self.path = workspace / FILE_NAME
        self.settings = settings or Settings()
        self.revision = 0
        """Grows whenever something is taught or forgotten, so that caches know to start again."""
        database, aside = open_database(self.path)
        self._problems = [f"The memory was damaged and starts empty. The old file is {aside}."] if aside else []
        self._has_failed = False
        self._reader = sqlite3.connect(self.path, timeout=BUSY_TIMEOUT, check_same_thread=False)
        self._reading = threading.Lock()
        self._writer = Writer(database, self._fail)
        self.reload()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._reading:
            self._reader.close()
        self._writer.close()

    def take_problems(self) -> list[str]:
        """What went wrong since the last call. A memory that cannot be used never fails a step."""
        problems, self._problems = self._problems, []
        return problems

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            with self._reading:
                return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._fail(error)
            return []

    def write(self, *changes: Change) -> None:
        self._writer.put(*changes)

    def flush(self) -> None:
        self._writer.flush()

    def reload(self) -> None:
        self.flush()
        rows = self.read("SELECT application, route, wording, purpose, fingerprint FROM corrections ORDER BY taught")
        self.corrections = {CorrectionKey(*row[:4]): read_fingerprint(row[4]) for row in rows}
        rows = self.read("SELECT application, route, line, steps FROM meanings ORDER BY taught")
        self.meanings = {MeaningKey(*row[:3]): tuple(json.loads(row[3])) for row in rows}
        self.revision += 1

    def application(self, url: str) -> str:
        return self._named(application_of(url))

    def own(self, key: Key) -> Key:
        """The key under the application's name, which all its environments share."""
        return key._replace(application=self._named(key.application))

    def _named(self, host: str) -> str:
        name, base_url = self.settings.application, self.settings.base_url
        return name if name and (base_url is None or host == application_of(base_url)) else host

    def begin_session(self, front_end: str, base_url: str | None) -> str:
        session, limit = uuid.uuid4().hex, now(self.settings.retention_days)
        self.write(*((statement, [limit]) for statement in _EXPIRING))
        self.write(("INSERT INTO sessions VALUES (?, ?, ?, ?)", (session, front_end, base_url, now())))
        return session

    def keep_step(self, session: str, result: StepResult, redact: Callable[[str], str]) -> None:
        choice = next((one for one in reversed(result.choices) if one.chosen), None)
        is_corrected = bool(result.meaning) or any(
            one.reason.startswith(("corrected", "chosen")) for one in result.choices
        )
        told = f"you said that it means: {'; '.join(result.meaning)}" if result.meaning else "its words match"
        row = {
            "session": session,
            "position": result.index,
            "text": redact(result.text),
            "outcome": "failure" if result.error else "corrected" if is_corrected else "success",
            "application": self.application(result.url_before),
            "route": redact(route_of(result.url_before)),
            "selector": redact(result.selector_used) if result.selector_used else None,
            "confidence": result.confidence,
            "duration_ms": result.duration_ms,
            "error_kind": result.error.kind.value if result.error else None,
            "error_message": redact(result.error.message) if result.error else None,
            "finished": now(),
            "element": redact(choice.chosen.summary) if choice and choice.chosen else None,
            "reason": redact(choice.reason or told) if choice else None,
        }
        self.write((f"INSERT INTO steps ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values())))

    def correction(self, key: CorrectionKey) -> Fingerprint | None:
        return self.corrections.get(self.own(key))

    def teach(self, key: CorrectionKey, fingerprint: Fingerprint, taught: str | None = None) -> None:
        """What the wording meant until now was wrong, so its history goes."""
        key, taught = self.own(key), taught or now()
        self.forget(key)
        self.corrections = self.corrections | {key: fingerprint}
        self.write(
            ("REPLACE INTO corrections VALUES (?, ?, ?, ?, ?, ?)", (*key, fingerprint_text(fingerprint), taught)),
            ("REPLACE INTO vectors VALUES (?, ?, ?, ?, ?, 1, '', NULL, ?)", (*key, fingerprint.name, taught)),
        )

    def forget(self, key: CorrectionKey) -> None:
        """Everything that was learned about one wording on one kind of page."""
        key = self.own(key)
        # A new dictionary, as a planner's thread may be going through the old one.
        self.corrections = {other: known for other, known in self.corrections.items() if other != key}
        self.write(*((f"DELETE FROM {table} WHERE {BY_KEY}", key) for table in ("corrections", "history", "vectors")))
        self.revision += 1

    def meaning(self, key: MeaningKey) -> tuple[str, ...]:
        return self.meanings.get(self.own(key), ())

    def explain(self, key: MeaningKey, steps: Sequence[str], taught: str | None = None) -> None:
        """Keeps the plain steps that a line stands for. With none, forgets them."""
        key = self.own(key)
        self.meanings = {other: kept for other, kept in self.meanings.items() if other != key}
        if steps:
            self.meanings[key] = tuple(steps)
            self.write(("REPLACE INTO meanings VALUES (?, ?, ?, ?, ?)", (*key, json.dumps(steps), taught or now())))
        else:
            self.write(("DELETE FROM meanings WHERE application = ? AND route = ? AND line = ?", key))

    def _fail(self, error: sqlite3.Error) -> None:
        is_damaged = type(error) is sqlite3.DatabaseError
        if is_damaged:
            suspect(self.path)
        if not self._has_failed:
            then = " It will be set aside at the next start." * is_damaged
            self._problems.append(f"Cannot use {self.path}: {error}. Steps still run.{then}")
        self._has_failed = True
