"""Brings the index up to date with the requirements and the saved scenarios."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from verotui import __version__
from verotui.embeddings.local import LocalModel, estimate_tokens
from verotui.knowledge.chunks import chunks, fitting
from verotui.knowledge.criteria import Criterion
from verotui.knowledge.index import Entry, Index, Kind, searched_text
from verotui.knowledge.reading import read_requirements
from verotui.knowledge.secrecy import scrubbed
from verotui.knowledge.sources import stamp_of
from verotui.model.errors import VerotuiError
from verotui.project.catalog import steps_of, title_for
from verotui.project.loading import files_under, is_vero, read_document
from verotui.settings import Settings
from verotui.variables import Variables
from verotui.vero.names import title_of

Progress = Callable[[str, int, int], None]
"""Is told the activity, how much of it is done, and of how much."""
EMBEDDED_AT_ONCE = 64
# Of a chunk, its headings may take this part.
_HEADING_SHARE = 4


@dataclass
class Changes:
    updated: int = 0
    """Files."""
    removed: int = 0
    embedded: int = 0
    """Passages."""
    problems: list[str] = field(default_factory=list)


class Indexing:
    def __init__(self, index: Index, settings: Settings, variables: Variables, model: LocalModel | None) -> None:
        """`model` is loaded."""
        self._index, self._settings, self._variables, self._model = index, settings, variables, model
        self._limit = min(settings.chunk_size, (model and model.most_tokens) or settings.chunk_size)
        self._count_tokens = model.count_tokens if model else estimate_tokens

    def run(self, files: Mapping[Path, Path], progress: Progress, *, reread: bool = False) -> Changes:
        """Each file and each batch of vectors is kept at once, so a run that is cut short loses little."""
        changes, before = Changes(), self._index.stamps()
        secrets = stamp_of([self._variables.secrets_path, Path(".env")])
        recipe = f"{__version__}; {self._limit}; {self._model and self._model.name}; {secrets}"
        paths = [*files, *files_under(self._settings.scenarios.resolve())]
        stamps = {path: f"{recipe}; {stamp_of([path])}" for path in paths}
        for path in before.keys() - stamps.keys():
            self._index.put(path, None)
            changes.removed += 1
        stale = [path for path in paths if reread or before.get(path) != stamps[path]]
        for done, path in enumerate(stale, 1):
            try:
                entries = list(self._scenarios(path) if is_vero(path) else self._requirements(path, files[path]))
                changes.updated += self._index.put(path, stamps[path], entries)
            except (VerotuiError, OSError) as error:
                changes.problems.append(f"Left out: {error} {getattr(error, 'advice', '')}".strip())
                changes.removed += self._index.put(path, None)
            progress("Reading", done, len(stale))
        if changes.updated or changes.removed:
            self._index.sweep()
        if self._model:
            self._embed(self._model, changes, progress)
        return changes

    def _requirements(self, path: Path, root: Path) -> Iterator[Entry]:
        date = _date_of(path)
        for passage in read_requirements(path, root):
            tag = passage.tag if isinstance(passage, Criterion) else ""
            heading = " > ".join(passage.headings)
            yield from self._entries(
                path, passage.line, "criterion" if tag else "text", heading, passage.text, date, tag
            )

    def _scenarios(self, path: Path) -> Iterator[Entry]:
        document, date = read_document(path), _date_of(path)
        if document.problems:
            raise VerotuiError(f"{document.problems[0]}.", "`verotui check` lists its errors.")
        for feature in document.features:
            for scenario in feature.scenarios:
                text, name = "\n".join([title_for(scenario), *steps_of(scenario)]), f"{feature.name}.{scenario.name}"
                yield from self._entries(path, scenario.line, "scenario", title_of(feature.name), text, date, name)

    def _entries(self, path: Path, line: int, kind: Kind, heading: str, text: str, *rest: str) -> Iterator[Entry]:
        heading = scrubbed(heading, self._variables)
        if not fitting(self._limit // _HEADING_SHARE, self._count_tokens, "")(heading):
            heading = heading[-(self._limit // _HEADING_SHARE) :]
        fits = fitting(self._limit, self._count_tokens, searched_text(heading, ""))
        for lines_above, chunk in chunks(scrubbed(text, self._variables), fits):
            if chunk.strip():
                yield Entry(path, line + lines_above * (kind == "text"), kind, heading, chunk, *rest)

    def _embed(self, model: LocalModel, changes: Changes, progress: Progress) -> None:
        # Texts of one length need no padding.
        waiting = sorted(self._index.without_vectors(model.name).items(), key=lambda pair: len(pair[1]))
        for start in range(0, len(waiting), EMBEDDED_AT_ONCE):
            batch = dict(waiting[start : start + EMBEDDED_AT_ONCE])
            vectors = model.embed(list(batch.values()))
            if model.problem:
                changes.problems.append(f"{len(waiting) - start} passages have no vector yet: {model.problem}.")
                return
            self._index.put_vectors(model.name, {one: row.tobytes() for one, row in zip(batch, vectors, strict=True)})
            changes.embedded += len(batch)
            progress("Embedding", changes.embedded, len(waiting))


def _date_of(path: Path) -> str:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")
