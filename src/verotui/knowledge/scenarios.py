"""The saved scenarios as coverage sees them, and the record of which wording each was written for.

The link itself is a tag on the scenario, and the wording is in its bundle. Both are committed.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from verotui.files import read_versioned
from verotui.knowledge.criteria import TAG_PREFIX
from verotui.model.errors import VerotuiError
from verotui.model.program import SKIPPING_MARKS, Perform
from verotui.model.statements import Check, Statement, WaitFor, WaitForUrl
from verotui.project import bundles
from verotui.project.catalog import SavedScenario, list_scenarios
from verotui.project.loading import load_folder
from verotui.settings import Settings
from verotui.vero.program import Program
from verotui.vero.writer import write_block

BY_MODEL = "by_model"
"""The tag of a scenario whose steps a language model chose."""
LINKS, WRITTEN = "criteria", "generatedSteps"
"""Keys of the bundle's `meta.json`."""


@dataclass(frozen=True)
class Link:
    source: str = ""
    title: str = ""
    text: str = ""
    checks: int = 1
    """How many steps held an assertion when the scenario was written."""


@dataclass(frozen=True, eq=False)
class Known:
    saved: SavedScenario
    setup: tuple[str, ...]
    """The English of its feature's `BEFORE EACH`."""
    checks: int
    """How many of its steps hold an assertion."""
    is_skipped: bool
    has_data: bool
    links: Mapping[str, Link]
    """By tag."""
    is_as_generated: bool

    @property
    def steps(self) -> tuple[str, ...]:
        return (*self.setup, *self.saved.steps)

    @property
    def name(self) -> str:
        return f"{self.saved.feature}.{self.saved.name}"


def asserts(statements: Iterable[Statement], program: Program) -> bool:
    """What stands under a condition may never run, and so does not count."""
    statements = list(statements)
    called = [block for block, _ in program.reach(one for one in statements if isinstance(one, Perform))]
    return any(isinstance(one, Check | WaitFor | WaitForUrl) for block in (statements, *called) for one in block)


def count_checks(body: Iterable[Statement], program: Program) -> int:
    groups: list[list[Statement]] = []
    for statement in body:
        groups += [[]] * bool(statement.comments or not groups or not groups[-1][0].comments)
        groups[-1].append(statement)
    return sum(asserts(group, program) for group in groups)


def digest_of(body: Sequence[Statement]) -> str:
    return hashlib.sha256("\n".join(write_block(body)).encode(errors="replace")).hexdigest()[:12]


def known_scenarios(settings: Settings) -> list[Known]:
    """Raises for a file with an error, as its scenarios would seem not to exist."""
    program = load_folder(settings.scenarios)
    if problems := [problem for document in program.documents for problem in document.problems]:
        raise VerotuiError(str(problems[0]), "Mend it first. `verotui check` lists the errors.")
    parsed = [
        (one, scenario) for document in program.documents for one in document.features for scenario in one.scenarios
    ]
    known = []
    for saved, (feature, scenario) in zip(list_scenarios(settings, program), parsed, strict=True):
        meta = read_versioned(
            bundles.Bundle(settings.scenarios, saved.feature, saved.name).file(".meta.json"), bundles.VERSION
        )
        hooks = [statement for hook in feature.hook("before", "each") for statement in hook.body]
        known.append(
            Known(
                saved,
                tuple(comment for statement in hooks for comment in statement.comments),
                count_checks(scenario.body, program),
                any(mark in SKIPPING_MARKS for mark in (*feature.marks, *scenario.marks)),
                bool(meta.get("dataPath")),
                {tag: _link(meta, tag, saved) for tag in saved.tags if tag.startswith(TAG_PREFIX)},
                meta.get(WRITTEN) == digest_of(scenario.body),
            )
        )
    return known


def _link(meta: Mapping[str, Any], tag: str, saved: SavedScenario) -> Link:
    """A tag that was added by hand has no record, so the scenario's own words stand in."""
    try:
        record = meta[LINKS][tag]
        return Link(str(record["source"]), str(record["title"]), str(record["text"]), int(record["checks"]))
    except (KeyError, TypeError, ValueError):
        return Link("", saved.title, "\n".join(saved.steps))
