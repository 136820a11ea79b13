"""The database's tables, as numbered migrations, and how it is opened."""

from __future__ import annotations

import sqlite3
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.files import PRIVATE, locked
from verotui.model.errors import VerotuiError

if TYPE_CHECKING:
    from sqlite_utils import Database

# Seconds to wait for another process that is writing.
BUSY_TIMEOUT = 30

# Append only: a database at version N has had the first N.
_MIGRATIONS = (
    """
    CREATE TABLE sessions (id TEXT PRIMARY KEY, front_end TEXT NOT NULL, base_url TEXT, started TEXT NOT NULL);
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY, session TEXT NOT NULL REFERENCES sessions(id), position INTEGER NOT NULL,
        text TEXT NOT NULL, outcome TEXT NOT NULL, application TEXT NOT NULL, route TEXT NOT NULL,
        selector TEXT, confidence REAL, duration_ms REAL, error_kind TEXT, error_message TEXT, finished TEXT NOT NULL
    );
    CREATE INDEX steps_by_page ON steps (application, route);
    CREATE TABLE corrections (
        application TEXT NOT NULL, route TEXT NOT NULL, wording TEXT NOT NULL, purpose TEXT NOT NULL,
        fingerprint TEXT NOT NULL, taught TEXT NOT NULL, PRIMARY KEY (application, route, wording, purpose)
    );
    """,
    """
    ALTER TABLE steps ADD COLUMN element TEXT;
    ALTER TABLE steps ADD COLUMN reason TEXT;
    CREATE INDEX steps_by_age ON steps (finished);
    CREATE INDEX steps_by_session ON steps (session);
    CREATE TABLE history (
        application TEXT NOT NULL, route TEXT NOT NULL, wording TEXT NOT NULL, purpose TEXT NOT NULL,
        element TEXT NOT NULL, fingerprint TEXT NOT NULL, x REAL NOT NULL, y REAL NOT NULL,
        successes INTEGER NOT NULL, failures INTEGER NOT NULL, used TEXT NOT NULL,
        PRIMARY KEY (application, route, wording, purpose, element)
    );
    CREATE TABLE vectors (
        application TEXT NOT NULL, route TEXT NOT NULL, wording TEXT NOT NULL, purpose TEXT NOT NULL,
        name TEXT NOT NULL, taught INTEGER NOT NULL, model TEXT NOT NULL, vector BLOB, used TEXT NOT NULL,
        PRIMARY KEY (application, route, wording, purpose)
    );
    CREATE TABLE selectors (
        application TEXT NOT NULL, selector TEXT NOT NULL, field TEXT NOT NULL, strategy TEXT NOT NULL,
        successes INTEGER NOT NULL, failures INTEGER NOT NULL, strikes INTEGER NOT NULL, used TEXT NOT NULL,
        PRIMARY KEY (application, selector, field)
    );
    CREATE TABLE patterns (
        application TEXT NOT NULL, kind TEXT NOT NULL, route TEXT NOT NULL, value TEXT NOT NULL,
        seen INTEGER NOT NULL, used TEXT NOT NULL, PRIMARY KEY (application, kind, route, value)
    );
    CREATE TABLE weights (
        application TEXT NOT NULL, signal TEXT NOT NULL, weight REAL NOT NULL, PRIMARY KEY (application, signal)
    );
    CREATE INDEX history_by_age ON history (used);
    CREATE INDEX vectors_by_age ON vectors (used);
    INSERT INTO vectors
    SELECT application, route, wording, purpose, json_extract(fingerprint, '$.name'), 1, '', NULL, taught
    FROM corrections;
    """,
    """
    CREATE TABLE meanings (
        application TEXT NOT NULL, route TEXT NOT NULL, line TEXT NOT NULL, steps TEXT NOT NULL, taught TEXT NOT NULL,
        PRIMARY KEY (application, route, line)
    );
    """,
)
SCHEMA_VERSION = len(_MIGRATIONS)


def suspect(path: Path) -> None:
    """Has the next start check the whole file, which takes too long to do at every start."""
    with suppress(OSError):
        path.with_suffix(".suspect").touch()


def open_database(path: Path, migrations: tuple[str, ...] = _MIGRATIONS) -> tuple[Database, Path | None]:
    """The database at the current version, and where a damaged one was moved to, if there was one."""
    with locked(path.with_suffix(".lock")):
        try:
            return _migrated(path, migrations), None
        except sqlite3.OperationalError as error:
            raise VerotuiError(f"Cannot open {path}: {error}.", "Check the folder, or use --workspace.") from error
        except sqlite3.DatabaseError:
            aside = path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:4]}")
            for suffix in ("", "-wal", "-shm"):
                if (part := Path(f"{path}{suffix}")).exists():
                    part.rename(f"{aside}{suffix}")
            return _migrated(path, migrations), aside


def _migrated(path: Path, migrations: tuple[str, ...]) -> Database:
    from sqlite_utils import Database

    # SQLite gives its side files the permissions of the database.
    with suppress(OSError):
        if not path.exists():
            path.touch(PRIVATE)
    # One thread opens it and then hands it to the writer, so two never use it at once.
    connection = sqlite3.connect(path, timeout=BUSY_TIMEOUT, check_same_thread=False)
    try:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(migrations):
            raise VerotuiError(
                f"{path} was written by a newer verotui (version {version}; this one knows {len(migrations)}).",
                "Upgrade verotui, or use another --workspace.",
            )
        if (mark := path.with_suffix(".suspect")).exists():
            mark.unlink()
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("damaged")
        database = Database(connection, execute_plugins=False)
        database.enable_wal()
        connection.execute("PRAGMA synchronous = NORMAL")
        for number, script in enumerate(migrations[version:], version + 1):
            connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
    except BaseException:
        connection.close()
        raise
    return database
