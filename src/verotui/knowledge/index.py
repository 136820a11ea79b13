"""The index's database: passages, their words and their vectors. All of it can be made again from the files."""

from __future__ import annotations

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from verotui.files import ensure_workspace, write_text
from verotui.memory.schema import open_database, suspect
from verotui.model.errors import VerotuiError
from verotui.settings import Settings

Kind = Literal["criterion", "text", "scenario"]
FILE_NAME = "index.db"

# Append only: a database at version N has had the first N. Paths count from the database's folder.
_MIGRATIONS = (
    """
    CREATE TABLE roots (path TEXT PRIMARY KEY);
    CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL);
    CREATE TABLE passages (
        id INTEGER PRIMARY KEY, path TEXT NOT NULL, line INTEGER NOT NULL, kind TEXT NOT NULL, heading TEXT NOT NULL,
        text TEXT NOT NULL, date TEXT NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL
    );
    CREATE INDEX passages_by_file ON passages (path);
    CREATE VIRTUAL TABLE words USING fts5(text, tokenize = 'porter unicode61 remove_diacritics 2');
    CREATE TABLE vectors (digest TEXT NOT NULL, model TEXT NOT NULL, vector BLOB NOT NULL, PRIMARY KEY (digest, model));
    """,
)
_COLUMNS = "line, kind, heading, text, date, name"


@dataclass(frozen=True)
class Entry:
    path: Path
    line: int
    kind: Kind
    heading: str
    text: str
    date: str
    """When its file was last changed."""
    name: str = ""
    """A criterion's tag, or a scenario's `Feature.Name`."""

    @property
    def searched(self) -> str:
        return searched_text(self.heading, self.text)


def searched_text(heading: str, text: str) -> str:
    return f"{heading}: {text}"


def index_file(settings: Settings) -> Path:
    return (settings.index_path or settings.workspace) / FILE_NAME


class Index:
    """For one thread at a time."""

    def __init__(self, settings: Settings) -> None:
        self.path = index_file(settings)
        if settings.index_path is None:
            ensure_workspace(settings.workspace)
        elif settings.index_path.is_file():
            raise VerotuiError(f"{settings.index_path} is a file.", "RAG_INDEX_PATH and index_path name a folder.")
        elif not settings.index_path.exists():
            write_text(settings.index_path / ".gitignore", "*\n")
        self._folder = self.path.parent.resolve()
        database, self.set_aside = open_database(self.path, _MIGRATIONS)
        self._connection: sqlite3.Connection = database.conn
        # A passage may be dropped because it turned out to hold a secret.
        self._connection.execute("PRAGMA secure_delete = ON")
        self._version = 0

    def was_changed_elsewhere(self) -> bool:
        """By another process, since this was last asked."""
        before, self._version = self._version, self.read("PRAGMA data_version")[0][0]
        return bool(before != self._version)

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._connection:
                yield self._connection
        except sqlite3.Error as error:
            is_damaged = type(error) is sqlite3.DatabaseError
            if is_damaged:
                suspect(self.path)
            advice = (
                "Run `verotui index DIR` to make it again." if is_damaged else "Check the free space, and try again."
            )
            raise VerotuiError(f"Cannot use {self.path}: {error}.", advice) from error

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._using() as connection:
            return connection.execute(query, values).fetchall()

    def _stored(self, path: Path) -> str:
        return os.fsencode(os.path.relpath(path, self._folder)).decode(errors="replace")

    def _located(self, stored: str) -> Path:
        return Path(os.path.normpath(self._folder / stored))

    def roots(self) -> list[Path]:
        return [self._located(path) for (path,) in self.read("SELECT path FROM roots")]

    def set_roots(self, roots: Iterable[Path]) -> None:
        with self._using() as connection:
            connection.execute("DELETE FROM roots")
            connection.executemany("REPLACE INTO roots VALUES (?)", [(self._stored(root),) for root in roots])

    def stamps(self) -> dict[Path, str]:
        return {self._located(path): stamp for path, stamp in self.read("SELECT path, stamp FROM files")}

    def put(self, path: Path, stamp: str | None, entries: Sequence[Entry] = ()) -> bool:
        """Replaces all that a file gave, and says whether that differs. With no stamp, the file is gone."""
        stored = self._stored(path)
        rows = [(one.line, one.kind, one.heading, one.text, one.date, one.name) for one in entries]
        with self._using() as connection:
            connection.execute("DELETE FROM files WHERE path = ?", [stored])
            if stamp is not None:
                connection.execute("INSERT INTO files VALUES (?, ?)", [stored, stamp])
            before = connection.execute(f"SELECT {_COLUMNS} FROM passages WHERE path = ? ORDER BY id", [stored])
            if before.fetchall() == rows:
                return False
            connection.execute("DELETE FROM words WHERE rowid IN (SELECT id FROM passages WHERE path = ?)", [stored])
            connection.execute("DELETE FROM passages WHERE path = ?", [stored])
            insert = f"INSERT INTO passages (path, {_COLUMNS}, digest) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            for row, entry in zip(rows, entries, strict=True):
                digest = hashlib.sha256(entry.searched.encode()).hexdigest()[:24]
                number = connection.execute(insert, (stored, *row, digest)).lastrowid
                connection.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", [number, entry.searched])
        return True

    def sweep(self) -> None:
        """Leaves no word and no vector of a dropped passage."""
        with self._using() as connection:
            connection.execute("DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM passages)")
            connection.execute("INSERT INTO words (words) VALUES ('optimize')")
        self.read("PRAGMA wal_checkpoint(TRUNCATE)")

    def without_vectors(self, model: str) -> dict[str, str]:
        """Each text by its digest. One that only moved, even to another file, keeps its vector."""
        embedded = "SELECT digest FROM vectors WHERE model = ?"
        query = f"SELECT digest, heading, text FROM passages WHERE digest NOT IN ({embedded})"
        return {digest: searched_text(heading, text) for digest, heading, text in self.read(query, [model])}

    def put_vectors(self, model: str, vectors: Mapping[str, bytes]) -> None:
        with self._using() as connection:
            rows = [(digest, model, vector) for digest, vector in vectors.items()]
            connection.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)

    def entry(self, number: int) -> Entry | None:
        rows = self.read(f"SELECT path, {_COLUMNS} FROM passages WHERE id = ?", [number])
        return Entry(self._located(rows[0][0]), *rows[0][1:]) if rows else None

    def counts(self) -> dict[str, int]:
        """A long criterion's chunks count as one."""
        named = "SELECT count(*) FROM (SELECT DISTINCT path, line, name FROM passages WHERE kind = ?)"
        return {
            "files": self.read("SELECT count(*) FROM files WHERE path NOT LIKE '%.vero'")[0][0],
            "criteria": self.read(named, ["criterion"])[0][0],
            "passages": self.read("SELECT count(*) FROM passages WHERE kind = 'text'")[0][0],
            "scenarios": self.read(named, ["scenario"])[0][0],
        }
