"""Claims about the page as a whole: its address, its title, and which page it is."""

from verotui.checks.verdicts import VERBS
from verotui.controls.claims.checker import claim, given
from verotui.controls.plans import DIRECT, Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.model import intents as do
from verotui.model import statements as st


def plan_page(step: Step, sight: Sight, intent: do.PageIs) -> Plan:
    text, no = intent.expected, "not " * intent.negated
    wanted, value = step.values.text(text), step.values.of(text)
    if intent.subject == "page":
        check = st.VerifyReading(None, "name", "is", value, intent.negated)
        expected = f'{no}to be on the page "{wanted}"'
    else:
        any_case = intent.subject == "title" and not text.quoted
        check = st.VerifyReading(None, intent.subject, intent.extent, value, intent.negated, any_case)
        expected = f'the {"URL" if intent.subject == "url" else "title"} {no}to {VERBS[intent.extent]} "{wanted}"'
    return claim(step, sight, DIRECT, given(check), expected, patient=intent.negated)
