"""Remembers what a thing shows or holds, for later steps."""

from dataclasses import replace
from functools import partial

from verotui.controls.claims.checker import Checker
from verotui.controls.claims.holders import Holder, holders_of
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page.labels import widget_of
from verotui.page.summary import shortened


def plan_note(step: Step, sight: Sight, intent: do.Note) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "read")
    holders = [holder for holder in holders_of(search) if holder.texts]
    plan = aimed(search, partial(_remember, step, search, holders, intent.name), float(bool(holders)), touches=False)
    return replace(plan, patient=True)


async def _remember(step: Step, search: Search, holders: list[Holder], name: str) -> None:
    sight = search.sight
    holder = next((one for one in holders if one.match is search.match), None) or Holder(
        search.match, search.element, "text", ()
    )
    element = holder.element
    label = ""
    if holder.form == "remainder":
        inner = next((one for one in sight.inside(element) if one.text == holder.texts[0]), None)
        label, _, trailing = ("", "", "") if inner else element.text.rpartition(holder.texts[0])
        if (label and trailing) or not (inner or label):
            message = f'I cannot tell the value from its label in "{shortened(element.text)}".'
            raise StepFailure(ErrorKind.BAD_VALUE, message, "Remember an element that shows the value alone.")
        element = inner or element
    if holder.form == "option":
        selector = step.css(f"{step.chain(sight, element, holder.wish)} >> option:checked", name)
    else:
        element = widget_of(sight.snapshot, element) if holder.form == "choice" else element
        selector = await step.selector(sight, element, holder.wish)
    checker = Checker(step, sight)
    checker.keep_to_column(element, selector)
    await checker.verify([], "it under the same header")
    await step.do(st.Remember(name, selector, "value" if holder.form == "value" else "text", label.strip()))
