"""How elements have been described, as vectors: finds the descriptions that are nearest in meaning to a new one."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

from verotui.memory.store import Memory
from verotui.memory.vocabulary import name_in

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from verotui.embeddings.local import LocalModel

# After a change of model the table is rebuilt this many rows at a time, corrections first.
EMBEDDED_AT_ONCE = 64
NEAREST = 8
# A block at a time, so that a long history is never held twice. The plus has SQLite read in the file's own order.
READ_AT_ONCE = 500
_NEXT_ROWS = (
    "SELECT rowid, wording, name, taught, iif(model = ? AND length(vector) = ?, vector, NULL) FROM vectors"
    f" WHERE +application = ? AND rowid > ? ORDER BY rowid LIMIT {READ_AT_ONCE}"
)


@dataclass(frozen=True)
class Neighbour:
    wording: str
    name: str
    """Of the element that the wording meant."""
    similarity: float


class _Block(NamedTuple):
    rows: list[tuple[str, str]]
    """A wording and a name for each row of the matrix."""
    matrix: NDArray[np.float32]


@dataclass
class _Table:
    blocks: list[_Block]
    waiting: list[tuple[int, str, str]]
    """Rows with no vector yet, or with another model's."""


class Vectors:
    def __init__(self, memory: Memory, model: LocalModel) -> None:
        self._memory, self._model = memory, model
        self._tables: dict[str, _Table] = {}
        self._revision = memory.revision
        self._lock = threading.Lock()

    def nearest(self, application: str, name: str) -> list[Neighbour]:
        """Best first, down to the similarity threshold. Only for a model that is ready."""
        import numpy as np

        query = self._model.embed([name.lower()])[0]
        if not query.any():
            return []
        with self._lock:
            if self._revision != self._memory.revision:
                self._tables, self._revision = {}, self._memory.revision
            if application not in self._tables:
                self._tables[application] = self._read(application, len(query))
            self._embed_some(table := self._tables[application])
            blocks = list(table.blocks)
        near = []
        for rows, matrix in blocks:
            # Not a matrix product, whose threads would compete with the browser.
            scores = np.einsum("ij,j->i", matrix, query)
            enough = np.flatnonzero(scores >= self._memory.settings.similarity)
            near += [Neighbour(*rows[at], float(scores[at])) for at in enough]
        return nlargest(NEAREST, near, key=lambda one: one.similarity)

    def _read(self, application: str, dimensions: int) -> _Table:
        import numpy as np

        self._memory.flush()
        blocks, waiting, last = [], [], 0
        while stored := self._memory.read(_NEXT_ROWS, (self._model.name, 4 * dimensions, application, last)):
            ready = [row for row in stored if row[4]]
            matrix = np.frombuffer(b"".join(row[4] for row in ready), dtype=np.float32).reshape(-1, dimensions)
            blocks.append(_Block([row[1:3] for row in ready], matrix))
            waiting += [row for row in stored if not row[4]]
            last = stored[-1][0]
        return _Table(blocks, [row[:3] for row in sorted(waiting, key=lambda row: -row[3])])

    def _embed_some(self, table: _Table) -> None:
        if not (batch := table.waiting[:EMBEDDED_AT_ONCE]):
            return
        vectors = self._model.embed([name_in(wording) or wording for _, wording, _ in batch])
        if vectors.any():
            statement, tag = (
                "UPDATE vectors SET model = ?, vector = ? WHERE rowid = ? AND wording = ?",
                self._model.name,
            )
            self._memory.write(
                *((statement, (tag, one.tobytes(), *row[:2])) for row, one in zip(batch, vectors, strict=True))
            )
            table.blocks.append(_Block([row[1:] for row in batch], vectors))
            del table.waiting[: len(batch)]
