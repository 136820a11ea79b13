"""Finds every problem in Vero files and step files without running them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from verotui.model.errors import ErrorKind, StepFailure, VerotuiError
from verotui.model.program import Problem
from verotui.project.actions import calling_in, shared_program
from verotui.project.loading import expand, is_vero, load_suites
from verotui.project.stepfiles import UnreadableSteps, require_steps


def check(paths: Iterable[Path], scenarios: Path) -> tuple[list[Path], list[Problem]]:
    """The files that were read, and their problems. Steps may call the actions of `scenarios`."""
    files = expand(paths)
    if not files:
        raise VerotuiError("No Vero file or step file was found.", "Name the files, or their folder.")
    problems = [problem for suite in load_suites(filter(is_vero, files)) for problem in suite.problems()]
    problems += [problem for file in files if not is_vero(file) for problem in _step_problems(file, scenarios)]
    return files, list(dict.fromkeys(problems))


def _step_problems(path: Path, root: Path) -> Iterator[Problem]:
    from verotui.controls.second_reading import is_a_guess, tagged_readings
    from verotui.language.grammar.reader import understand
    from verotui.language.masking import mask

    try:
        scenarios = require_steps(path)
    except UnreadableSteps as error:
        yield from error.problems
        return
    except VerotuiError as error:
        yield Problem(path, 1, 1, error.message)
        return
    yield from scenarios[0].warnings
    actions = shared_program(root)
    for step in (step for scenario in scenarios for step in scenario.steps):
        try:
            if not calling_in(step.text, actions):
                understand(step.text)
        except StepFailure as failure:
            if (
                failure.error.kind is ErrorKind.NOT_UNDERSTOOD
                and tagged_readings(step.text, has_a_page=False)
                and not is_a_guess(step.text)
            ):
                continue
            message = failure.error.with_advice.replace(step.text, mask(step.text))
            yield Problem(path, step.line, step.column, message)
