"""`<Page>.fingerprints.json`: what each field's element was like when it was recorded."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from verotui.files import read_versioned, versioned_text
from verotui.model.elements import Fingerprint
from verotui.model.errors import VerotuiError
from verotui.model.results import RecordedElement
from verotui.vero.writer import write_selector

VERSION = 1


@dataclass(frozen=True)
class FieldRecord:
    """Selectors are in Vero's spelling. `selector` differs from the field's own once that is edited by hand."""

    selector: str
    strategy: str
    fingerprint: Fingerprint | None
    alternatives: tuple[str, ...] = ()

    @classmethod
    def of(cls, element: RecordedElement) -> "FieldRecord":
        proposal = element.proposal
        alternatives = tuple(write_selector(other.selector) for other in element.alternatives)
        return cls(write_selector(proposal.selector), proposal.strategy.value, element.fingerprint, alternatives)


def records_path(page_file: Path, page: str) -> Path:
    return page_file.with_name(f"{page}.fingerprints.json")


def read_records(path: Path) -> dict[str, FieldRecord]:
    try:
        return {name: _record(entry) for name, entry in read_versioned(path, VERSION).get("fields", {}).items()}
    except (KeyError, TypeError, AttributeError) as error:
        raise VerotuiError(f"{path} is damaged.", "Restore it from git, or delete it.") from error


def cached_records(path: Path) -> Mapping[str, FieldRecord]:
    """For a replay, which asks at each statement. The file is read again when it has changed."""
    return _records_at(path.absolute(), path.stat().st_mtime_ns) if path.exists() else {}


@lru_cache(maxsize=256)
def _records_at(path: Path, _modified: int) -> Mapping[str, FieldRecord]:
    return read_records(path)


def records_text(records: Mapping[str, FieldRecord]) -> str:
    entries = {name: asdict(records[name]) for name in sorted(records)}
    for entry in entries.values():
        if entry["fingerprint"]:
            entry["fingerprint"] = {key: part for key, part in entry["fingerprint"].items() if part}
    return versioned_text({"fields": entries}, VERSION)


def _record(entry: dict[str, Any]) -> FieldRecord:
    parts = entry["fingerprint"]
    fingerprint = None if parts is None else Fingerprint.from_stored({"role": "", "name": ""} | parts)
    return FieldRecord(entry["selector"], entry["strategy"], fingerprint, tuple(entry.get("alternatives", ())))
