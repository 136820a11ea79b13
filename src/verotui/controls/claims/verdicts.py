"""A claim's plan: it runs only once the page bears it out, and then runs the very assertion that it records."""

from collections.abc import Sequence
from contextlib import suppress

from verotui.browser.assertions import mismatch
from verotui.controls.plans import Assertions, Plan
from verotui.controls.sight import Search
from verotui.controls.step import CONFIRM_MS, Step
from verotui.model.errors import StepFailure
from verotui.model.statements import Comparison, Statement

# The score of a claim that something is absent, which any reading that finds its subject should beat.
BY_ABSENCE = 0.68
# An element may be described loosely, but one with a longer label is another element.
PRESENT = 0.78
# Words found in a part of the page rank below a reading that takes that part for a field with a value.
SCOPED = 0.9
ANY_ONE = "visible=true >> nth=0"
VERBS = {"is": "be", "shows": "show", "contains": "contain", "starts": "start with", "ends": "end with"}
OPPOSITE: dict[str, Comparison] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def verdict(
    step: Step,
    score: float,
    *,
    is_true: bool,
    expected: str,
    actual: str,
    assertions: Assertions,
    search: Search | None = None,
    patient: bool = False,
) -> Plan:
    async def run() -> None:
        await step.confirm(*await assertions())

    unmet = None if is_true else mismatch(expected, actual)
    return Plan(score, run, search, unmet, patient, touches=False, assertions=assertions)


def given(*statements: Statement) -> Assertions:
    async def assertions() -> Sequence[Statement]:
        return statements

    return assertions


async def confirm_also(step: Step, *ways: Statement) -> None:
    """Saves the first of these further checks that holds. That no selector can say it does not make the claim false."""
    for way in ways:
        with suppress(StepFailure):
            await step.performer.perform(way, CONFIRM_MS)
            step.statements.append(way)
            return
