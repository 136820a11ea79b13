"""Turns paths into the cases of a run (one scenario with one data row), and chooses among them."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from verotui.model.errors import VerotuiError
from verotui.model.program import SKIPPING_MARKS, Feature, Scenario
from verotui.model.text import letters_of
from verotui.project.blocks import Blocks
from verotui.project.bundles import Bundle
from verotui.project.catalog import title_for
from verotui.project.data import read_rows
from verotui.project.loading import Suite, expand, is_vero, load_suites
from verotui.project.stepfiles import distinct, require_steps
from verotui.project.steplines import StepScenario
from verotui.variables import Variables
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
    problem: str = ""
    """The error in a file that keeps it from running."""

    @property
    def key(self) -> str:
        """The same from run to run."""
        return f"{self.feature}.{self.name}" + f" [{self.row_name}]" * bool(self.row_name)

    @property
    def label(self) -> str:
        return f"{self.title} [{self.row_name}]" if self.row_name else self.title

    @property
    def full_label(self) -> str:
        return self.label if self.feature == self.title else f"{self.feature}: {self.label}"

    @property
    def skipped_by(self) -> str | None:
        return next((f"@{mark}" for mark in self.marks if mark in SKIPPING_MARKS), None)


def collect(paths: Iterable[Path], data: Path | None = None, columns: Mapping[str, str] | None = None) -> list[Case]:
    """A file with an error gives cases that have a `problem`, so that it cannot pass by being left out."""
    files, cases, sources = expand(paths), list[Case](), list[StepScenario]()
    for suite in load_suites(filter(is_vero, files)):
        cases += cases_of(suite, data, Blocks(suite))
        unread = (one for one in suite.documents if one.problems and not any(each.scenarios for each in one.features))
        # A page that cannot be read is told of by the scenarios that use it, if any do.
        unread = (one for one in unread if not any(str(one.problems[0]) in case.problem for case in cases))
        cases += (_unreadable(one.path, "\n".join(map(str, one.problems))) for one in unread)
    for file in (one for one in files if not is_vero(one)):
        try:
            sources += require_steps(file, columns)
        except VerotuiError as error:
            cases.append(_unreadable(file, error.with_advice))
    for source in distinct(sources):
        for problem in source.warnings:
            _warn_once(str(problem))
        cases += _per_row(case_of(source, data), data)
    return cases


def case_of(source: StepScenario, data: Path | None = None) -> Case:
    marks = tuple(tag for tag in source.tags if tag in (*SKIPPING_MARKS, "only", "slow", "serial"))
    title, line, needs = source.title, source.steps[0].line, tuple(source.variable_names())
    problem = source.problem and f"{source.path}:{source.row}:1: {source.problem}"
    return Case(
        source, source.feature, title, title, source.path, line, source.tags, marks, needs, data=data, problem=problem
    )


def _unreadable(path: Path, problem: str) -> Case:
    source = StepScenario(path.name, (), (), path, path.name)
    return Case(source, path.name, path.name, path.name, path, 1, (), (), (), problem=problem)


def require_sound(cases: Iterable[Case]) -> None:
    if problems := dict.fromkeys(case.problem for case in cases if case.problem):
        raise VerotuiError("\n".join(problems), "Nothing was run. `verotui check` lists these again.")


@cache
def _warn_once(message: str) -> None:
    """On standard error, which leaves the output of `--json` as it is."""
    logging.getLogger(__name__).warning(message)


def cases_of(suite: Suite, data: Path | None = None, blocks: Blocks | None = None) -> Iterator[Case]:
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
                    problem=blocks.of(document, feature, scenario) if blocks else "",
                )
                try:
                    yield from _per_row(case, data or Bundle(suite.root, feature.name, scenario.name).data_path())
                except VerotuiError as error:
                    if data or not blocks:
                        raise
                    yield replace(case, problem=error.with_advice)


def _per_row(case: Case, data: Path | None) -> list[Case]:
    if data is None or case.skipped_by or case.problem:
        return [case]
    return [replace(case, row_name=row.name, row=row.variables(case.needs)) for row in read_rows(data, case.needs)]


def select(cases: Sequence[Case], tags: Sequence[str] = (), keyword: str | None = None) -> list[Case]:
    """Those with any of the tags, and with the keyword in their feature, name, title or row."""
    wanted = {_plain(tag) for given in tags for tag in given.split(",")}
    # Nobody knows what a file that cannot be read would have matched.
    unread = [case for case in cases if case.problem and case.title == case.path.name]
    chosen = [case for case in cases if not wanted or wanted.intersection(map(_plain, case.tags)) or case in unread]
    if keyword is not None:
        chosen = [
            c
            for c in chosen
            if c in unread or any(letters_of(keyword) in letters_of(n) for n in (c.full_label, c.name))
        ]
    if not chosen:
        message = f"None of the {len(cases)} scenarios matches." if cases else "No scenario was found."
        raise VerotuiError(message, "Check --tag and -k." if cases else "Name .vero files, step files or their folder.")
    return chosen


def _plain(tag: str) -> str:
    return tag.strip().lstrip("@").casefold().replace("-", "_")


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
        for name in () if case.skipped_by or case.problem else case.needs:
            if name not in case.row and variables.get(name) is None:
                missing.setdefault(name, case)
    if missing:
        lines = [f"{c.path}:{c.line}:1: {{{{{name}}}}} has no value in {c.label}" for name, c in missing.items()]
        raise VerotuiError(
            "\n".join(lines),
            f"Set it in the environment, in .env or in {variables.secrets_path}, or give it a column with --data.",
        )
