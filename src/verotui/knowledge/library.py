"""The project's requirements, for every front end: keeps the index fresh, searches it, and assesses coverage."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from verotui.display import shown_path
from verotui.embeddings.local import LocalModel
from verotui.knowledge import providers
from verotui.knowledge.coverage import Coverage, assess
from verotui.knowledge.criteria import Criterion, suite_of
from verotui.knowledge.index import Index
from verotui.knowledge.indexing import Changes, Indexing, Progress
from verotui.knowledge.reading import read_requirements
from verotui.knowledge.secrecy import scrubbed
from verotui.knowledge.sources import SUFFIXES, requirement_files, stamp_of
from verotui.knowledge.wording import word_overlap
from verotui.model.errors import VerotuiError
from verotui.settings import Settings
from verotui.variables import Variables

if TYPE_CHECKING:
    from verotui.knowledge.search import Hit, Search

MODEL_SECONDS = 120


class Library:
    """Its methods block, and may be called from any thread."""

    def __init__(self, settings: Settings, tell: Callable[[str], None]) -> None:
        """`tell` gets each notice once."""
        if not settings.rag:
            raise VerotuiError("Requirements are turned off.", "Unset RAG_ENABLED, or the setting rag.")
        self.settings, self._tell, self._told = settings, tell, set[str]()
        self._model = providers.embedding_model(settings)
        self._index = Index(settings)
        self._lock = threading.RLock()
        self._search: Search | None = None
        self._read: dict[Path, tuple[str, list[Criterion]]] = {}
        self._is_closed = threading.Event()
        if self._index.set_aside:
            self.tell(f"The index was damaged and starts empty. The old file is {self._index.set_aside}.")
        if ignored := providers.ignored_variables():
            self.tell(
                f"{', '.join(ignored)} in .env is not read, as a project may not choose where text goes. Export it."
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Work that is under way in another thread stops at its next batch."""
        self._is_closed.set()
        with self._lock:
            self._index.close()

    def tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._tell(notice)

    def variables(self) -> Variables:
        """Read afresh, since a step may have moved a password to the secrets file."""
        variables = Variables(self.settings)
        variables.mark_every_secret()
        return variables

    # Folders

    def roots(self) -> list[Path]:
        with self._lock:
            own = [self.settings.requirements.resolve()] if self.settings.requirements else []
            return list(dict.fromkeys([*self._index.roots(), *own]))

    def add(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if not path.exists():
                raise VerotuiError(f"There is no file or folder {path}.", "Check the path.")
            if path.is_file() and path.suffix.lower() not in SUFFIXES:
                raise VerotuiError(f"{path} is not .md, .txt or .feature.", "Save it as Markdown or plain text.")
        with self._lock:
            roots, wanted = self.roots(), [path.resolve() for path in paths]
            if new := [path for path in wanted if not any(map(path.is_relative_to, roots))]:
                kept = [root for root in self._index.roots() if not any(map(root.is_relative_to, new))]
                self._index.set_roots([*kept, *new])

    def forget(self, paths: Sequence[Path]) -> None:
        with self._lock:
            roots, unwanted = self._index.roots(), [path.resolve() for path in paths]
            if unknown := [path for path in unwanted if path not in roots]:
                advice = f"Those that were are: {', '.join(map(shown_path, roots)) or 'none'}."
                raise VerotuiError(f"{shown_path(unknown[0])} was not given to `verotui index`.", advice)
            self._index.set_roots(root for root in roots if root not in unwanted)

    def _files(self) -> dict[Path, Path]:
        for root in self.roots():
            if not root.exists():
                self.tell(f"{shown_path(root)} is gone. To drop it for good: verotui index --forget {shown_path(root)}")
        return requirement_files(self.roots(), self.settings)

    def suite_of(self, file: str) -> str:
        path = Path(file).resolve()
        return suite_of(path, next((root for root in sorted(self.roots()) if path.is_relative_to(root)), path))

    def stamp(self) -> str:
        """Changes whenever a requirement does."""
        return stamp_of(self._files())

    # Searching

    def _ready_model(self) -> LocalModel | None:
        if self._model is None:
            return None
        if not self._model.is_downloaded:
            self.tell("Fetching the embedding model (23 MB), once.")
        for _ in range(MODEL_SECONDS * 10):
            if self._model.wait(0.1):
                return self._model
            if self._model.problem or self._is_closed.is_set():
                break
        self.tell(f"Going by keywords alone, as the embedding model is not there: {self._model.problem or 'timed out'}")
        self._model = self._search = None
        return None

    def refresh(self, progress: Progress = lambda *_: None, *, reread: bool = False) -> Changes:
        def unless_closed(activity: str, done: int, total: int) -> None:
            if self._is_closed.is_set():
                raise VerotuiError("Indexing was stopped.")
            progress(activity, done, total)

        with self._lock:
            indexing = Indexing(self._index, self.settings, self.variables(), self._ready_model())
            before, self._search = self._search, None
            changes = indexing.run(self._files(), unless_closed, reread=reread)
            if not (self._index.was_changed_elsewhere() or changes.updated or changes.removed or changes.embedded):
                self._search = before
        for problem in changes.problems:
            self.tell(problem)
        return changes

    def counts(self) -> dict[str, int]:
        with self._lock:
            return self._index.counts()

    def find(self, question: str, passages: int, scenarios: int) -> list[Hit]:
        from verotui.knowledge.search import Search

        with self._lock:
            model = self._ready_model()
            self._search = self._search or Search(self._index, model)
            return self._search.find(scrubbed(question, self.variables()), passages, scenarios)

    # Coverage

    def _criteria(self) -> list[Criterion]:
        """From the files and not the index, which holds no password."""
        read = {}
        for path, root in self._files().items():
            stamp = f"{root} {stamp_of([path])}"
            try:
                is_fresh = path in self._read and self._read[path][0] == stamp
                passages = self._read[path][1] if is_fresh else read_requirements(path, root)
                read[path] = (stamp, [one for one in passages if isinstance(one, Criterion)])
            except VerotuiError as error:
                self.tell(f"Left out: {error.with_advice}")
        self._read = read
        return [criterion for _, criteria in read.values() for criterion in criteria]

    def coverage(self) -> Coverage:
        with self._lock:
            if not self.roots():
                advice = 'Run `verotui index DIR`, or put requirements = "DIR" in verotui.toml.'
                raise VerotuiError("No folder of requirements is known.", advice)
            variables = self.variables()

            def similarity(first: str, second: str) -> float:
                first, second = scrubbed(first, variables), scrubbed(second, variables)
                model = self._ready_model()
                score = model.similarity(first, [second])[0] if model else 0.0
                return round(score if model and not model.problem else word_overlap(first, second), 3)

            return assess(self._criteria(), self.settings, variables, similarity)
