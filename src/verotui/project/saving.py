"""Works out which files a save changes, and writes them. Existing text is spliced into, never written anew."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path

from verotui.files import locked, read_text, write_text
from verotui.model.errors import VerotuiError
from verotui.model.program import Declaration, Document, Feature, Page, PageActions, Scenario
from verotui.project.bundles import IGNORED, LOCK_NAME, Bundle
from verotui.project.catalog import name_for, title_for
from verotui.project.fingerprints import records_path, records_text
from verotui.project.loading import subfolder
from verotui.project.pages import PageBook
from verotui.vero.names import slug
from verotui.vero.parser import parse
from verotui.vero.program import Program
from verotui.vero.validator import validate
from verotui.vero.writer import indented, write_comment, write_declaration


@dataclass(frozen=True)
class FileChange:
    path: Path
    old: str | None
    new: str

    def write(self) -> None:
        """Keeps the file's line ends."""
        is_windows = self.old is not None and b"\r\n" in self.path.read_bytes()
        write_text(self.path, self.new.replace("\n", "\r\n") if is_windows else self.new)


@dataclass(frozen=True)
class SavePlan:
    changes: tuple[FileChange, ...]
    warnings: tuple[str, ...]
    feature: str
    scenario: str
    path: Path
    """Of the feature's file."""
    replaces: bool
    root: Path
    again: Callable[[], "SavePlan"] = field(repr=False, compare=False)

    def commit(self) -> "SavePlan":
        """Plans again under a lock, as another console may have saved meanwhile, and returns what was written.

        Pages come first and only grow, so a save that is cut short leaves a project that still runs.
        """
        with project_lock(self.root):
            plan = self.again()
            write_changes(self.root, plan.changes)
        return plan


def project_lock(root: Path) -> AbstractContextManager[None]:
    """Held from reading the project's files until their changes are written."""
    return locked(root / "bundles" / LOCK_NAME)


def write_changes(root: Path, changes: Sequence[FileChange]) -> None:
    """The caller holds the project's lock."""
    for change in changes:
        change.write()
    if not (ignore := root / "bundles" / ".gitignore").exists():
        write_text(ignore, IGNORED)


class ProjectEdit:
    """The project's files as they would be after saving one scenario."""

    def __init__(self, root: Path, book: PageBook, feature: str, title: str, *, has_setup: bool = False) -> None:
        """`has_setup`: the steps were written after the feature's hooks, which so need no warning."""
        self._root, self._book, self._title = root, book, title
        self._texts: dict[Path, str] = {}
        self.warnings: list[str] = []
        self.feature, self.scenario = name_for(feature, "Suite"), name_for(title)
        self.path = subfolder(root, "Features") / f"{self.feature}.vero"
        self.existing: Scenario | None = None
        self._hooks = False
        for document in book.program.documents:
            for saved in document.features:
                if self.existing is None and slug(saved.name) in (slug(feature), slug(self.feature)):
                    self.feature, self.path, self._hooks = (
                        saved.name,
                        document.path,
                        bool(saved.hooks) and not has_setup,
                    )
                    same = (s for s in saved.scenarios if slug(s.name) == slug(self.scenario) or title_for(s) == title)
                    self.existing = next(same, None)
        if self.existing:
            self.scenario = self.existing.name

    def changes(
        self, body: Sequence[str], tags: Sequence[str], data: Path | None, origin: object = None
    ) -> tuple[FileChange, ...]:
        for page in self._book.pages.values():
            self._add_owner(page, "Pages")
        for actions in self._book.actions.values():
            self._add_owner(actions, "PageActions")
        self._add_scenario(body, tags)
        self._add_bundle(data, origin)
        return self._changed()

    def _changed(self) -> tuple[FileChange, ...]:
        changes = (FileChange(path, self._on_disk(path), text) for path, text in self._texts.items())
        return tuple(change for change in changes if change.new != change.old)

    @staticmethod
    def _on_disk(path: Path) -> str | None:
        return read_text(path) if path.exists() else None

    def _document(self, path: Path) -> Document:
        document = parse(self._texts.get(path) or self._on_disk(path) or "", path)
        if document.problems:
            raise VerotuiError(
                f"Cannot save into a file with an error: {document.problems[0]}", "Mend it, and save again."
            )
        if document.outline:
            raise VerotuiError(f"{path} is an outline, which cannot be saved into.", "Choose another feature name.")
        return document

    def _put(self, path: Path, name: str, kind: type[Declaration], members: list[str], whole: list[str]) -> None:
        """Adds `members` to the named declaration, or else the `whole` of it to the file."""
        document = self._document(path)
        text = document.text
        holder = next((one for one in document.declarations if isinstance(one, kind) and one.name == name), None)
        if holder is None:
            self._texts[path] = (text.rstrip("\n") + "\n\n" if text.strip() else "") + "\n".join(whole) + "\n"
        else:
            brace = holder.span[1] - 1
            self._texts[path] = text[:brace].rstrip() + "\n" + "\n".join(indented(members)) + "\n" + text[brace:]

    def _add_owner(self, owner: Page | PageActions, folder: str) -> None:
        program = self._book.program
        saved, home = program.owners.get(owner.name), program.homes.get(owner.name)
        path = home.path if home else subfolder(self._root, folder) / f"{owner.name}.vero"
        if owner != saved:
            if isinstance(owner, Page):
                members = [line for one in owner.fields if not one.line for line in write_declaration(one)]
            else:
                members = [line for one in owner.actions if not one.line for line in ("", *write_declaration(one))]
            self._put(path, owner.name, type(owner), members, write_declaration(owner))
        if records := self._book.new_records.get(owner.name):
            self._texts[records_path(path, owner.name)] = records_text(self._book.saved_records(owner.name) | records)

    def _add_scenario(self, body: Sequence[str], tags: Sequence[str]) -> None:
        tags = list(dict.fromkeys([*(self.existing.tags if self.existing else ()), *tags]))
        lines = [" @".join([f"SCENARIO {self.scenario}", *tags]) + " {", *indented(body), "}"]
        if self.existing is None:
            lines.insert(0, write_comment(self._title))
            whole = [f"FEATURE {self.feature} {{", *indented(lines), "}"]
            self._put(self.path, self.feature, Feature, ["", *lines], whole)
            if self._hooks:
                self.warnings.append(f"{self.feature} has hooks, which will run around this scenario too.")
            return
        document = self._document(self.path)
        start, end = self._find(document)[1].span
        text = "\n".join(indented([*(f"@{mark}" for mark in self.existing.marks), *lines])).lstrip()
        self._texts[self.path] = document.text[:start] + text + document.text[end:]

    def _find(self, document: Document) -> tuple[Feature, Scenario]:
        features = [feature for feature in document.features if feature.name == self.feature]
        return next((f, scenario) for f in features for scenario in f.scenarios if scenario.name == self.scenario)

    def _add_bundle(self, data: Path | None, origin: object) -> None:
        documents = {document.path: document for document in self._book.program.documents}
        documents |= {path: self._document(path) for path in self._texts if path.suffix.lower() == ".vero"}
        program = Program(documents.values())
        self.warnings += [str(one) for one in validate(program, [documents[self.path]]) if not one.warning]
        feature, saved = self._find(documents[self.path])
        bundle = Bundle(self._root, self.feature, self.scenario)
        origin = origin or (self.existing and bundle.origin())
        self._texts[bundle.file(".meta.json")] = bundle.meta_json(self._title, self.path, data, origin)
        # A scenario that grows moves the lines of those below it, so their bundles are brought up to date too.
        for scenario in feature.scenarios:
            other = replace(bundle, scenario=scenario.name)
            if scenario is saved or other.file(".meta.md").exists():
                self._texts[other.file(".meta.md")] = other.meta_markdown(program, feature, scenario, self.path)
