"""What healed while the console ran a saved scenario, and keeping it once the tester agrees."""

from dataclasses import replace

from verotui.model.errors import VerotuiError
from verotui.model.results import Heal
from verotui.project.loading import load_suites
from verotui.project.updating import update
from verotui.session.script import State
from verotui.session.workbench import Workbench


def heals_to_approve(bench: Workbench) -> list[Heal]:
    steps = [step for step in bench.script.steps if step.state is not State.SKIPPED]
    heals = {heal.field: heal for step in steps if step.result for heal in step.result.heals}
    if not heals:
        raise VerotuiError("Nothing has healed in this run.")
    if any(step.state is not State.PASSED for step in steps):
        raise VerotuiError("A heal is kept only after the whole scenario has passed.", "Replay it first.")
    return list(heals.values())


def approve(bench: Workbench) -> None:
    script = bench.script
    changes, left = update(heals_to_approve(bench), bench.settings.scenarios)
    for change in changes:
        bench.driver.note(f"Updated {change.path}", "good")
    for reason in left:
        bench.driver.note(reason, "notice")
    if script.opened:
        script.opened = replace(script.opened, program=load_suites([script.opened.path])[0].program)
    for step in script.steps:
        step.result = step.result and replace(step.result, heals=())
