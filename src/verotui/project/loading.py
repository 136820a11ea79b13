"""Finds Vero files and step files, and gathers each Vero file with the project whose pages it uses."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from verotui.files import read_text
from verotui.model.errors import VerotuiError
from verotui.model.program import Document, Perform, Problem
from verotui.model.selectors import FieldRef
from verotui.model.values import Constant
from verotui.vero.parser import parse
from verotui.vero.program import Program
from verotui.vero.tree import walk
from verotui.vero.validator import validate

SHARED_FOLDERS = ("pages", "pageactions")
STEP_SUFFIXES = (".txt", ".md", ".markdown", ".feature")
TOOL_FOLDERS = ("node_modules", "__pycache__", "venv")
# "license_renewal.txt" and "requirements.feature" may well be tests.
_NOT_STEPS = re.compile(
    r"(?i:(readme|changelog|contributing|licen[sc]e|requirements)([-_.](dev|test|docs|lock|[a-z]{2}))?\.(txt|md|markdown))"
    r"|(README|LICEN[SC]E).*"
)

Stamps = tuple[tuple[Path, int, int, int], ...]


@dataclass(frozen=True)
class Suite:
    """The files that were asked for, within the program that gives their names a meaning."""

    root: Path
    program: Program
    documents: tuple[Document, ...]

    def problems(self) -> list[Problem]:
        return validate(self.program)


def is_vero(path: Path) -> bool:
    return path.suffix.lower() == ".vero"


def files_under(
    folder: Path, suffixes: Sequence[str] = (".vero",), skipped: Sequence[str] = ("bundles", *TOOL_FOLDERS)
) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name.lower() not in skipped]
        found += [Path(parent, name) for name in names if name[0] != "." and Path(name).suffix.lower() in suffixes]
    return sorted(found)


def expand(paths: Iterable[Path]) -> list[Path]:
    """A folder with Vero in it is a Vero project, whose text files are notes and uploads rather than steps."""
    files: list[Path] = []
    for path in paths:
        if not path.exists():
            raise VerotuiError(f"There is no file or folder {path}.", "Check the path.")
        if not path.is_dir():
            files.append(path)
        elif vero := files_under(path):
            files += vero + files_under(path, (".feature",))
        else:
            files += [file for file in files_under(path, STEP_SUFFIXES) if not _NOT_STEPS.fullmatch(file.name)]
    return list({file.resolve(): file for file in files}.values())


def subfolder(root: Path, name: str) -> Path:
    """In whatever letter case it exists."""
    existing = sorted(root.iterdir()) if root.is_dir() else []
    return next((path for path in existing if path.name.lower() == name.lower() and path.is_dir()), root / name)


def root_of(file: Path) -> Path:
    """The folder above `Features`, `Pages` or `PageActions`; for a loose file, its own."""
    for folder in file.resolve().parents[:3]:
        if folder.name.lower() in ("features", *SHARED_FOLDERS):
            return Path(os.path.relpath(folder.parent))
    return Path(os.path.relpath(file.resolve().parent))


def read_document(path: Path) -> Document:
    try:
        return parse(read_text(path), path)
    except VerotuiError as error:
        return Document((), path, problems=(Problem(path, 1, 1, error.message),))


def load_folder(root: Path) -> Program:
    return Program(map(read_document, files_under(root)))


def stamps_of(files: Iterable[Path]) -> Stamps:
    """Equal for as long as none of the files changes."""
    present = (file for file in files if file.exists())
    return tuple((file, (status := file.stat()).st_ino, status.st_mtime_ns, status.st_size) for file in present)


def load_suites(files: Iterable[Path]) -> list[Suite]:
    by_root: dict[Path, list[Path]] = {}
    for file in files:
        by_root.setdefault(root_of(file), []).append(file)
    return [_load_suite(root, chosen) for root, chosen in by_root.items()]


def _load_suite(root: Path, chosen: list[Path]) -> Suite:
    documents = [read_document(file) for file in chosen]
    seen = {file.resolve() for file in chosen}
    shared = [file for name in SHARED_FOLDERS for file in files_under(subfolder(root, name))]
    support = [read_document(file) for file in shared if file.resolve() not in seen]
    seen.update(file.resolve() for file in shared)
    # A page may also be declared in a neighbour, which is read only for a name that is still missing.
    if _missing([*documents, *support]):
        beside = [*sorted(root.glob("*.vero")), *files_under(subfolder(root, "Features"))]
        neighbours = [read_document(file) for file in beside if file.resolve() not in seen]
        while missing := _missing([*documents, *support]):
            giver = next((other for other in neighbours if missing & Program([other]).owners.keys()), None)
            if giver is None:
                break
            support.append(giver)
    return Suite(root, Program([*support, *documents]), tuple(documents))


def _missing(documents: list[Document]) -> set[str]:
    names = set()
    for node in walk([document.declarations for document in documents]):
        if isinstance(node, FieldRef | Constant):
            names.add(node.page)
        elif isinstance(node, Perform):
            names.add(node.owner)
    program = Program(documents)
    names.update(getattr(owner, "page", None) for owner in program.owners.values())
    return {name for name in names if name and name not in program.owners}


def require_valid(problems: Iterable[Problem]) -> None:
    if errors := [problem for problem in problems if not problem.warning]:
        raise VerotuiError("\n".join(map(str, errors)), "Nothing was run. `verotui check` lists these again.")
