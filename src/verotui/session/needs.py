"""Which `{{NAME}}` a step will read, so that the tester is asked for one before the step has done anything."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from verotui.model.errors import StepFailure
from verotui.model.program import Feature, Perform, Scenario
from verotui.model.statements import Statement
from verotui.project.actions import calling_in, shared_program
from verotui.redaction import PLACEHOLDER
from verotui.session.script import Script, ScriptStep
from verotui.settings import Settings
from verotui.vero.program import Program


def variables_in(statements: Iterable[Statement], program: Program) -> list[str]:
    return program.environment_names(Feature(""), Scenario("", tuple(statements)))


def variables_for(step: ScriptStep, script: Script, settings: Settings, remembered: Collection[str]) -> list[str]:
    if step.group and script.opened:
        return variables_in(step.group.statements, script.opened.program)
    names = [name for name in PLACEHOLDER.findall(step.line) if name not in remembered]
    program = shared_program(settings.scenarios)
    with suppress(StepFailure):  # The step itself will say so.
        if calling := calling_in(step.line, program):
            call = calling.call
            names += variables_in([Perform(call.owner.name, call.action.name, call.action.parameters)], program)
    return names
