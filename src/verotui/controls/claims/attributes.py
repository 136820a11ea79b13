"""Where a link leads, what a field's placeholder is, and whether a field hides what is typed."""

from collections.abc import Sequence
from typing import cast

from verotui.controls.claims.checker import Checker, claim
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import quoted
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.model import intents as do
from verotui.model import statements as st


def plan_attribute(step: Step, sight: Sight, intent: do.HasAttribute) -> Plan:
    assert intent.target
    name, text = cast(st.OfElement, intent.attribute), intent.expected
    search = step.search(sight, intent.target, "click" if name == "href" else "type")
    if not search.ranking.best or (name == "href" and name not in search.element.attributes):
        return aimed(search, nothing, 0, touches=False)

    async def checks(checker: Checker) -> Sequence[st.Check]:
        subject, any_case = await checker.subject(search.element, search.wish()), name != "href" and not text.quoted
        return [st.VerifyReading(subject, name, "is", step.values.of(text), intent.negated, any_case)]

    expected = f'the {name} of {quoted(intent.target.text)} {"not " * intent.negated}to be "{step.values.text(text)}"'
    return claim(step, sight, search.score, checks, expected, search=search, patient=intent.negated)
