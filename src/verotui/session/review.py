"""What saving a script would write, and what the tester should know first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from verotui.model.errors import VerotuiError
from verotui.project.saving import SavePlan
from verotui.session.recorder import Recorder
from verotui.session.script import Script, State
from verotui.session.workbench import Workbench
from verotui.variables import Variables

_LEFT_OUT = {State.FAILED: "failed", State.SKIPPED: "is skipped"}


@dataclass(frozen=True)
class Review:
    title: str
    feature: str
    plan: SavePlan
    vero: dict[int, list[str]]
    """Each step's statements, by its place in the script."""
    warnings: tuple[str, ...]
    overwrites: bool
    """It would replace a scenario other than the one that was opened."""


def review(bench: Workbench, title: str, feature: str) -> Review:
    script = bench.script
    recorder = Recorder(bench.settings, has_setup=script.has_setup)
    recordings = script.recordings()
    if not recordings:
        raise VerotuiError("No step has passed, so there is nothing to save yet.")
    if not title.strip() or not feature.strip():
        raise VerotuiError("The scenario and its feature each need a name.")
    plan = recorder.plan(recordings, title=title, feature=feature, tags=script.tags, replace=True, data=script.data)
    rendering = recorder.render(recordings, title=title, feature=feature)
    vero = {
        at: [line for place in span if not (line := rendering.lines[place].strip()).startswith("# ")]
        for at, span in rendering.spans.items()
    }
    warnings = [*_warnings(script, vero, bench.driver.stage.variables), *plan.warnings]
    if script.opened and script.has_setup and script.opened.feature != plan.feature:
        warnings.append(f"These steps rely on the BEFORE EACH of {script.opened.feature}, not of {plan.feature}.")
    overwrites = plan.replaces and script.saved_as != (plan.feature, plan.scenario)
    return Review(title, feature, plan, vero, tuple(dict.fromkeys(warnings)), overwrites)


def save(bench: Workbench, reviewed: Review) -> SavePlan:
    plan, script = reviewed.plan.commit(), bench.script
    script.title, script.feature = reviewed.title, reviewed.feature
    script.saved_as = (plan.feature, plan.scenario)
    script.saved_version = script.version
    for change in plan.changes:
        if change.path.suffix == ".vero" and change.old != change.new:
            bench.driver.note(f"Saved {change.path.resolve()}", "good")
    if script.is_proven:
        bench.driver.report("passed")
    return plan


def _warnings(script: Script, vero: dict[int, list[str]], variables: Variables) -> Iterator[str]:
    for at, step in enumerate(script.steps):
        name = f"Step {at + 1}"
        if step.state is State.SKIPPED or not (step.recording or step.group):
            yield f"{name} {_LEFT_OUT.get(step.state, 'has not run')}, and is left out: {step.text}"
        elif step.state is State.FAILED:
            yield f"{name} failed in its latest run."
        elif step.state is not State.PASSED:
            yield f"{name} has not run since a change."
        if any(variables.redact(line) != line for line in vero.get(at, ()) if line.startswith("FILL")):
            yield f"{name} types a secret as plain text. Write it as {{{{NAME}}}}."
