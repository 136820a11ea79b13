"""Lists the project's saved scenarios, and remembers how each one last ran."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from verotui.files import ensure_workspace, locked, read_versioned, versioned_text, write_text
from verotui.model.program import Scenario
from verotui.project.loading import load_folder
from verotui.settings import Settings
from verotui.vero.names import pascal_case, title_of, words_of
from verotui.vero.program import Program

RESULTS_VERSION = 1


@dataclass(frozen=True)
class LastResult:
    status: str
    when: datetime
    duration_ms: float


@dataclass(frozen=True)
class SavedScenario:
    feature: str
    name: str
    title: str
    tags: tuple[str, ...]
    path: Path
    line: int
    last: LastResult | None = None
    steps: tuple[str, ...] = ()
    """The English of its comments."""


def name_for(title: str, filler: str = "Case") -> str:
    """A title that a name cannot hold whole, being long or not Latin, gets a checksum so that it stays distinct."""
    name = pascal_case(title, filler)
    kept = "".join(words_of(title))
    whole = len(kept) >= sum(character.isalnum() for character in title) and name.lower().endswith(kept.lower())
    return name if whole and kept else f"{name}X{zlib.crc32(title.encode(errors='replace')) % 100_000}"


def title_for(scenario: Scenario) -> str:
    """The comment above it, if its name was made from that."""
    titles = [text for text in scenario.comments if scenario.name in (name_for(text), pascal_case(text, "Case"))]
    return titles[-1] if titles else title_of(scenario.name)


def steps_of(scenario: Scenario) -> tuple[str, ...]:
    return (*(comment for statement in scenario.body for comment in statement.comments), *scenario.closing_comments)


def last_results(settings: Settings) -> dict[str, LastResult | None]:
    """By `Feature.Scenario`."""
    return {name: _last(entry) for name, entry in _read_results(settings).items()}


def list_scenarios(settings: Settings, program: Program | None = None) -> list[SavedScenario]:
    results = _read_results(settings)
    return [
        SavedScenario(
            feature.name,
            scenario.name,
            title_for(scenario),
            scenario.tags,
            document.path,
            scenario.line,
            _last(results.get(f"{feature.name}.{scenario.name}")),
            steps_of(scenario),
        )
        for document in (program or load_folder(settings.scenarios)).documents
        for feature in document.features
        for scenario in feature.scenarios
    ]


def remember_result(settings: Settings, feature: str, name: str, status: str, duration_ms: float) -> None:
    remember_results(settings, {(feature, name): (status, duration_ms)})


def remember_results(settings: Settings, outcomes: Mapping[tuple[str, str], tuple[str, float]]) -> None:
    when = datetime.now(UTC).isoformat(timespec="seconds")
    with locked(ensure_workspace(settings.workspace) / "results.lock"):
        results = _read_results(settings)
        for (feature, name), (status, duration_ms) in outcomes.items():
            results[f"{feature}.{name}"] = {"status": status, "when": when, "duration_ms": round(duration_ms)}
        write_text(settings.workspace / "results.json", versioned_text({"results": results}, RESULTS_VERSION))


def move_result(settings: Settings, feature: str, name: str, new_name: str | None) -> None:
    """With no new name, forgets it."""
    with locked(ensure_workspace(settings.workspace) / "results.lock"):
        results = _read_results(settings)
        if result := results.pop(f"{feature}.{name}", None):
            results |= {f"{feature}.{new_name}": result} if new_name else {}
            write_text(settings.workspace / "results.json", versioned_text({"results": results}, RESULTS_VERSION))


def _read_results(settings: Settings) -> dict[str, dict[str, object]]:
    return dict(read_versioned(settings.workspace / "results.json", RESULTS_VERSION).get("results", {}))


def _last(entry: dict[str, object] | None) -> LastResult | None:
    if entry is None:
        return None
    when = datetime.fromisoformat(str(entry["when"]))
    return LastResult(str(entry["status"]), when, float(str(entry["duration_ms"])))
