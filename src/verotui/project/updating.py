"""Writes healed selectors into their pages. Only the field's own text changes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from verotui.files import read_text
from verotui.model.errors import VerotuiError
from verotui.model.program import Field, Page
from verotui.model.results import Heal
from verotui.project.fingerprints import FieldRecord, read_records, records_path, records_text
from verotui.project.saving import FileChange, project_lock
from verotui.vero.parser import parse
from verotui.vero.writer import EXTENSION, write_declaration, write_selector


def plan_update(heals: Iterable[Heal]) -> tuple[list[FileChange], list[str]]:
    """The changes, made from the files as they are now, and why any field was left as it is."""
    by_field: dict[tuple[Path, str, str], list[Heal]] = {}
    for heal in heals:
        by_field.setdefault((heal.path, str(heal.field.page), heal.field.field), []).append(heal)
    texts: dict[Path, str] = {}
    records: dict[Path, dict[str, FieldRecord]] = {}
    left = []
    for (path, page, name), (heal, *others) in by_field.items():
        document = parse(texts.get(path) or read_text(path), path)
        pages = (one for one in document.declarations if isinstance(one, Page) and one.name == page)
        field = next((one for holder in pages for one in holder.fields if one.name == name), None)
        (line,) = write_declaration(Field(name, heal.element.proposal.selector))
        if any(other.new != heal.new for other in others):
            left.append(f"{page}.{name} was not updated: it healed to different elements.")
        elif field is None or document.outline or write_selector(field.selector) != heal.old:
            left.append(f"{page}.{name} was not updated: {path} has changed since the run.")
        elif line.startswith(EXTENSION) or not heal.suffices:
            left.append(f"{page}.{name} was not updated: a new selector is not enough. Record the step again.")
        else:
            start, end = field.span
            texts[path] = document.text[:start] + line + document.text[end:]
            beside = records_path(path, page)
            records.setdefault(beside, read_records(beside))[name] = FieldRecord.of(heal.element)
    texts |= {path: records_text(fields) for path, fields in records.items()}
    return [FileChange(path, read_text(path), text) for path, text in texts.items()], left


def update(heals: Sequence[Heal], root: Path) -> tuple[list[FileChange], list[str]]:
    """Plans under the lock that saving holds, and writes."""
    if not heals:
        raise VerotuiError("Nothing has healed, so there is nothing to update.")
    with project_lock(root if root.is_dir() else heals[0].path.parent.parent):
        changes, left = plan_update(heals)
        for change in changes:
            change.write()
    return changes, left
