"""Runs a line of English that names one of the project's own actions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verotui.controls.step import Step
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.program import Perform
from verotui.project.actions import calling_in, shared_program
from verotui.secret_names import looks_secret, secret_kind
from verotui.vero.validator import validate

if TYPE_CHECKING:
    from verotui.session.session import Session


async def run_own_action(session: Session, step: Step) -> bool:
    """False if the line names none."""
    calling = calling_in(step.line, shared_program(session.settings.scenarios))
    if calling is None:
        return False
    action = calling.call.action
    for name, text in zip(action.parameters, calling.values, strict=True):
        if looks_secret(name):
            step.values.keep_secret(text, secret_kind(name) or "password")
    statement = Perform(calling.call.owner.name, action.name, tuple(map(step.values.of, calling.values)))
    await step.follow_tabs()
    await perform(session, statement)
    step.statements.append(statement)
    return True


def names_an_action(step: Step) -> bool:
    try:
        return calling_in(step.line, shared_program(step.settings.scenarios)) is not None
    except StepFailure:
        return True


async def perform(session: Session, statement: Perform) -> None:
    """Raises `StepFailure`, which names the line of the action that failed."""
    from verotui.session.replay import Replay, ReplayFailed

    root = session.settings.scenarios
    program = shared_program(root)
    # A line that did not parse is missing from the action, which would then pass without it.
    homes = {call.owner.name: program.homes[call.owner.name] for _, call in program.reach([statement]) if call}
    for problem in validate(program, homes.values()):
        if not problem.warning:
            raise StepFailure(ErrorKind.BAD_VALUE, str(problem), "Mend that line, and run the step again.")
    replay = Replay(session, program, root, quiet=True)
    try:
        await replay.run([statement])
        session.heals += replay.heals
    except ReplayFailed as failure:
        error, place = failure.error, f"{failure.path}:{failure.statement.line}"
        message = f"{error.message} It was at {failure.text} ({place})."
        raise StepFailure(
            error.kind, message, error.advice, expected=error.expected, actual=error.actual, candidates=error.candidates
        ) from failure
