"""Turns paths into the cases of a run (one scenario with one data row), and chooses among them."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from verotui.model.errors import VerotuiError
from verotui.model.program import SKIPPING_MARKS, Feature, Scenario
from verotui.model.text import letters_of
from verotui.project.bundles import Bundle
from verotui.project.catalog import name_for, title_for
from verotui.project.data import read_rows
from verotui.project.loading import Suite, expand, is_vero, load_suites, require_valid
from verotui.project.stepfiles import StepScenario, require_steps
from verotui.variables import Variables
from verotui.vero.names import slug
from verotui.vero.program import Program


@dataclass(frozen=True)
class VeroScenario:
    program: Program
    feature: Feature
    scenario: Scenario


@dataclass(frozen=True, eq=False)
class Case:
    source: VeroScenario | StepScenario
    feature: str
    name: str
    title: str
    path: Path
    line: int
    tags: tuple[str, ...]
    marks: tuple[str, ...]
    """Its own and its feature's."""
    needs: tuple[str, ...]
    """The names of its `{{NAME}}` variables."""
    row_name: str = ""
    row: dict[str, str] = field(default_factory=dict, repr=False)
    root: Path | None = None
    """Of the project that holds its bundle."""
    data: Path | None = None
    """The data file that the run named, as opposed to its bundle's."""

    @property
    def label(self) -> str:
        return f"{self.title} [{self.row_name}]" if self.row_name else self.title

    @property
    def full_label(self) -> str:
        return self.label if self.feature == self.title else f"{self.feature}: {self.label}"

    @property
    def skipped_by(self) -> str | None:
        return next((f"@{mark}" for mark in self.marks if mark in SKIPPING_MARKS), None)


def collect(paths: Iterable[Path], data: Path | None = None) -> list[Case]:
    """Raises for any error in any file, so that a broken file cannot pass by being left out."""
    files = expand(paths)
    suites = load_suites(filter(is_vero, files))
    require_valid(problem for suite in suites for problem in suite.problems())
    cases = [case for suite in suites for case in cases_of(suite, data)]
    for source in _distinct(source for file in files if not is_vero(file) for source in require_steps(file)):
        for problem in source.warnings:
            _warn_once(str(problem))
        marks = tuple(tag for tag in source.tags if tag in (*SKIPPING_MARKS, "only", "slow", "serial"))
        title, line, needs = source.title, source.steps[0].line, tuple(source.variable_names())
        case = Case(source, source.feature, title, title, source.path, line, source.tags, marks, needs, data=data)
        cases += _per_row(case, data)
    return cases


@cache
def _warn_once(message: str) -> None:
    """On standard error, which leaves the output of `--json` as it is."""
    logging.getLogger(__name__).warning(message)


def _distinct(sources: Iterable[StepScenario]) -> Iterator[StepScenario]:
    """Numbers a title that comes again, as its recording would replace the first one's."""
    taken: set[tuple[str, str]] = set()
    for source in sources:
        title, number = source.title, 1
        while (key := (slug(name_for(source.feature)), slug(name_for(title)))) in taken:
            number += 1
            title = f"{source.title} {number}"
        taken.add(key)
        yield replace(source, title=title)


def cases_of(suite: Suite, data: Path | None = None) -> Iterator[Case]:
    """Without `data`, a scenario uses the data file that its bundle names."""
    for document in suite.documents:
        for feature in document.features:
            for scenario in feature.scenarios:
                case = Case(
                    VeroScenario(suite.program, feature, scenario),
                    feature.name,
                    scenario.name,
                    title_for(scenario),
                    document.path,
                    scenario.line,
                    scenario.tags,
                    (*feature.marks, *scenario.marks),
                    tuple(suite.program.environment_names(feature, scenario)),
                    root=suite.root,
                    data=data,
                )
                yield from _per_row(case, data or Bundle(suite.root, feature.name, scenario.name).data_path())


def _per_row(case: Case, data: Path | None) -> list[Case]:
    if data is None or case.skipped_by:
        return [case]
    return [replace(case, row_name=row.name, row=row.variables(case.needs)) for row in read_rows(data, case.needs)]


def select(cases: Sequence[Case], tags: Sequence[str] = (), keyword: str | None = None) -> list[Case]:
    """Those with any of the tags, and with the keyword in their feature, name, title or row."""
    wanted = {tag.strip().lstrip("@").casefold() for given in tags for tag in given.split(",")}
    chosen = [case for case in cases if not wanted or wanted.intersection(map(str.casefold, case.tags))]
    if keyword is not None:
        chosen = [c for c in chosen if any(letters_of(keyword) in letters_of(n) for n in (c.full_label, c.name))]
    if not chosen:
        message = f"None of the {len(cases)} scenarios matches." if cases else "No scenario was found."
        raise VerotuiError(message, "Check --tag and -k." if cases else "Name .vero files, step files or their folder.")
    return chosen


def focused(cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if "only" in case.marks] or list(cases)


def chains(cases: Iterable[Case]) -> list[list[Case]]:
    """What must run in order on one worker: a `@serial` feature, or else a single case."""
    grouped: dict[object, list[Case]] = {}
    for case in cases:
        grouped.setdefault((case.path, case.feature) if "serial" in case.marks else case, []).append(case)
    return list(grouped.values())


def shard(cases: Sequence[Case], index: int, count: int) -> list[Case]:
    """One-based. Dealt out in turn, so that a slow feature is spread over the shards."""
    return [case for chain in chains(cases)[index - 1 :: count] for case in chain]


def require_variables(cases: Iterable[Case], variables: Variables) -> None:
    missing: dict[str, Case] = {}
    for case in cases:
        for name in () if case.skipped_by else case.needs:
            if name not in case.row and variables.get(name) is None:
                missing.setdefault(name, case)
    if missing:
        lines = [f"{c.path}:{c.line}:1: {{{{{name}}}}} has no value in {c.label}" for name, c in missing.items()]
        raise VerotuiError(
            "\n".join(lines),
            f"Set it in the environment, in .env or in {variables.secrets_path}, or give it a column with --data.",
        )
