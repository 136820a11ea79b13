"""Writes in the background. Whatever has queued up meanwhile goes into one transaction."""

from __future__ import annotations

import queue
import sqlite3
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

Change = tuple[str, Sequence[object]]

# How many changes wait for a database that another program has locked.
MOST_HELD = 10_000


class Writer:
    def __init__(self, database: Database, failed: Callable[[sqlite3.Error], None]) -> None:
        self._database, self._failed = database, failed
        self._queue: queue.Queue[Sequence[Change] | None] = queue.Queue()
        self._held: Sequence[Change] = ()
        self._thread = threading.Thread(target=self._work, name="memory", daemon=True)
        self._thread.start()

    def put(self, *changes: Change) -> None:
        """These are written together, or not at all."""
        self._queue.put(changes)

    def flush(self) -> None:
        if self._thread.is_alive():
            self._queue.join()

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()
        self._database.close()

    def _work(self) -> None:
        while True:
            batch = [self._queue.get()]
            while not self._queue.empty():
                batch.append(self._queue.get())
            try:
                self._commit([change for changes in batch for change in changes or ()])
            finally:
                for _ in batch:
                    self._queue.task_done()
            if None in batch:
                return

    def _commit(self, changes: Sequence[Change]) -> None:
        connection, changes, self._held = self._database.conn, [*self._held, *changes], ()
        try:
            with connection:
                if changes:
                    connection.execute("BEGIN IMMEDIATE")
                for statement, values in changes:
                    connection.execute(statement, [_storable(value) for value in values])
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                # One long wait is enough: these are tried again with each later write, and on closing.
                connection.execute("PRAGMA busy_timeout = 100")
                self._held = changes if len(changes) <= MOST_HELD else ()
            self._failed(error)


def _storable(value: object) -> object:
    """A page's text may hold half of a surrogate pair, which SQLite refuses."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
