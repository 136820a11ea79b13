"""Finds every problem in Vero files and step files without running them, and says how each step is read."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from verotui.language.directives import bare, is_a_directive
from verotui.model.errors import ErrorKind, StepFailure, VerotuiError
from verotui.model.intents import Claim
from verotui.model.program import Problem
from verotui.project.actions import calling_in, shared_program
from verotui.project.loading import expand, is_vero, load_suites
from verotui.project.stepfiles import UnreadableSteps, require_steps
from verotui.vero.program import Program


@dataclass(frozen=True)
class Explanation:
    path: Path
    line: int
    step: str
    reading: str | None
    """None for a step that is not understood."""


def check(
    paths: Iterable[Path], scenarios: Path, columns: Mapping[str, str] | None = None
) -> tuple[list[Path], list[Problem]]:
    """The files that were read, and their problems. Steps may call the actions of `scenarios`."""
    files = expand(paths)
    if not files:
        raise VerotuiError("No Vero file or step file was found.", "Name the files, or their folder.")
    problems = [problem for suite in load_suites(filter(is_vero, files)) for problem in suite.problems()]
    problems += [problem for file in files if not is_vero(file) for problem in _step_problems(file, scenarios, columns)]
    return files, list(dict.fromkeys(problems))


def explain(files: Iterable[Path], scenarios: Path, columns: Mapping[str, str] | None = None) -> Iterator[Explanation]:
    from verotui.language.masking import mask

    actions = shared_program(scenarios)
    for path in (one for one in files if not is_vero(one)):
        with suppress(VerotuiError):  # `check` has told of it.
            for step in {
                (step.line, step.text): step for one in require_steps(path, columns) for step in one.steps
            }.values():
                yield Explanation(path, step.line, text := mask(step.text), _reading(bare(text), actions))


def _reading(line: str, actions: Program) -> str | None:
    """The likeliest. Where words can be cut in several ways, a page may settle on another."""
    from verotui.controls.second_reading import is_a_guess, tagged_readings
    from verotui.language.explanations import explained_reading
    from verotui.language.grammar.reader import is_guess, read
    from verotui.language.inventing import invention_in
    from verotui.language.tagger import tag
    from verotui.session.goals import goal_in

    if is_a_directive(line):
        return "do as it says, or as the console has been told"
    if goal_in(line):
        return "have the language model plan and run steps"
    worded = []
    with suppress(StepFailure):
        if calling := calling_in(line, actions):
            return f"run the shared action {calling.call.action.name}"
        if wish := invention_in(line):
            return f"make up {f'a value for {wish.target or wish.what}' if wish.what else 'values for the form'}"
        worded = [] if is_guess(readings := read(line)) else sorted(readings, key=lambda one: one.cost)
    tagged = () if is_a_guess(line) else tagged_readings(line, has_a_page=False)
    is_loose = bool(tagged) and (len(tagged) > 1 or any(len(one.split()) > 1 for one in tag(line).remarks))
    if worded and not is_loose:
        # "The issue is closed" may be about a panel or about a status.
        other = [
            one for one in worded if one.cost - worded[0].cost < 0.05 and type(one.intent) is not type(worded[0].intent)
        ]
        is_a_check = isinstance(worded[0].intent, Claim)
        return "; or ".join(map(explained_reading, [worded[0], *(other[:1] if is_a_check else ())]))
    return "; ".join(explained_reading(min(one, key=lambda reading: reading.cost)) for one in tagged) or None


def _step_problems(path: Path, root: Path, columns: Mapping[str, str] | None) -> Iterator[Problem]:
    try:
        scenarios = require_steps(path, columns)
    except UnreadableSteps as error:
        yield from error.problems
        return
    except VerotuiError as error:
        yield Problem(path, 1, 1, error.with_advice.removeprefix(f"{path}: "))
        return
    yield from scenarios[0].warnings
    actions = shared_program(root)
    verdicts: dict[str, str] = {}
    for scenario in scenarios:
        if scenario.problem:
            yield Problem(path, scenario.row, 1, scenario.problem)
        for step in (one for one in scenario.steps if one.text):
            if (message := verdicts.get(step.text)) is None:
                message = verdicts[step.text] = _objection(bare(step.text), actions)
            if message:
                yield Problem(path, step.line, step.column, message)


def _objection(line: str, actions: Program) -> str:
    from verotui.controls.second_reading import is_a_guess, tagged_readings
    from verotui.language.grammar.reader import understand
    from verotui.language.inventing import invention_in
    from verotui.language.masking import mask
    from verotui.session.goals import goal_in

    try:
        if not (goal_in(line) or is_a_directive(line) or calling_in(line, actions) or invention_in(line)):
            understand(line)
    except StepFailure as failure:
        is_unread = failure.error.kind is ErrorKind.NOT_UNDERSTOOD
        if not (is_unread and tagged_readings(line, has_a_page=False) and not is_a_guess(line)):
            return failure.error.with_advice.replace(line, mask(line))
    return ""
