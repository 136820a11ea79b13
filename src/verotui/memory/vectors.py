"""How elements have been described, as vectors: finds the descriptions that are nearest in meaning to a new one."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from verotui.memory.store import Memory
from verotui.memory.vocabulary import name_in

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from verotui.embeddings.local import LocalModel

# After a change of model the table is rebuilt this many rows at a time, corrections first.
EMBEDDED_AT_ONCE = 64
NEAREST = 8


@dataclass(frozen=True)
class Neighbour:
    wording: str
    name: str
    """Of the element that the wording meant."""
    similarity: float


@dataclass
class _Table:
    rows: list[tuple[str, str]]
    matrix: NDArray[np.float32]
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
            table = self._table(application, len(query))
        # Not a matrix product, whose threads would compete with the browser.
        scores = np.einsum("ij,j->i", table.matrix, query)
        near = np.flatnonzero(scores >= self._memory.settings.similarity)
        return [
            Neighbour(table.rows[at][0], table.rows[at][1], float(scores[at]))
            for at in near[np.argsort(-scores[near])][:NEAREST]
        ]

    def _table(self, application: str, dimensions: int) -> _Table:
        import numpy as np

        memory, tag = self._memory, self._model.name
        if self._revision != memory.revision:
            self._tables, self._revision = {}, memory.revision
        if application not in self._tables:
            memory.flush()
            query = (
                "SELECT rowid, wording, name, taught, iif(model = ?, vector, NULL) FROM vectors WHERE application = ?"
            )
            stored = memory.read(query, (tag, application))
            ready = [row for row in stored if len(row[4] or b"") == 4 * dimensions]
            waiting = sorted((row for row in stored if len(row[4] or b"") != 4 * dimensions), key=lambda row: -row[3])
            matrix = np.frombuffer(b"".join(row[4] for row in ready), dtype=np.float32).reshape(-1, dimensions)
            self._tables[application] = _Table([row[1:3] for row in ready], matrix, [row[:3] for row in waiting])
        table = self._tables[application]
        if batch := table.waiting[:EMBEDDED_AT_ONCE]:
            vectors = self._model.embed([name_in(wording) or wording for _, wording, _ in batch])
            if vectors.any():
                statement = "UPDATE vectors SET model = ?, vector = ? WHERE rowid = ? AND wording = ?"
                memory.write(
                    *((statement, (tag, one.tobytes(), *row[:2])) for row, one in zip(batch, vectors, strict=True))
                )
                rows = table.rows + [row[1:] for row in batch]
                table = _Table(rows, np.vstack([table.matrix, vectors]), table.waiting[len(batch) :])
                self._tables[application] = table
        return table
