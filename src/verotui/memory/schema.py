"""The database's tables, as numbered migrations, and how it is opened."""

import sqlite3
import time
from pathlib import Path

from sqlite_utils import Database

from verotui.files import locked
from verotui.model.errors import VerotuiError

# Seconds to wait for another process that is writing.
_BUSY_TIMEOUT = 10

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
)
SCHEMA_VERSION = len(_MIGRATIONS)


def open_database(path: Path) -> tuple[Database, Path | None]:
    """The database at the current version, and where a damaged one was moved to, if there was one."""
    with locked(path.with_suffix(".lock")):
        try:
            return _migrated(path), None
        except sqlite3.OperationalError as error:
            raise VerotuiError(f"Cannot open {path}: {error}.", "Check the folder, or use --workspace.") from error
        except sqlite3.DatabaseError:
            aside = path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
            for suffix in ("", "-wal", "-shm"):
                if (part := Path(f"{path}{suffix}")).exists():
                    part.rename(f"{aside}{suffix}")
            return _migrated(path), aside


def _migrated(path: Path) -> Database:
    # One thread opens it and then hands it to the writer, so two never use it at once.
    connection = sqlite3.connect(path, timeout=_BUSY_TIMEOUT, check_same_thread=False)
    try:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise VerotuiError(
                f"{path} was written by a newer verotui (version {version}; this one knows {SCHEMA_VERSION}).",
                "Upgrade verotui, or use another --workspace.",
            )
        database = Database(connection, execute_plugins=False)
        database.enable_wal()
        connection.execute("PRAGMA synchronous = NORMAL")
        for number, script in enumerate(_MIGRATIONS[version:], version + 1):
            connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
    except BaseException:
        connection.close()
        raise
    return database
