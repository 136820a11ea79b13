"""A claim's plan: it runs only once the page bears it out, and then runs the very assertion that it records."""

from collections.abc import Sequence

from verotui.browser.assertions import mismatch
from verotui.controls.plans import Assertions, Plan
from verotui.controls.sight import Search
from verotui.controls.step import Step
from verotui.model.statements import Statement

# The score of a claim that something is absent, which any reading that finds its subject should beat.
BY_ABSENCE = 0.68
ANY_ONE = "visible=true >> nth=0"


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
