"""Remembers what a thing shows or holds, for later steps."""

import re
from dataclasses import replace
from functools import partial

from verotui.controls.claims.checker import Checker
from verotui.controls.claims.holders import Holder, holders_of
from verotui.controls.claims.slots import keep_part
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds
from verotui.page.labels import widget_of
from verotui.page.summary import shortened
from verotui.page.texts import UNSEEN

_ASKS_FOR_A_NUMBER = re.compile(r"(?i)\b(number|id)$")
_NUMBER = re.compile(r"#(\d+)\b")


def plan_note(step: Step, sight: Sight, intent: do.Note) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "read")
    holders = [holder for holder in holders_of(search) if holder.texts]
    is_labelled = search.score >= STRONG and any(
        holder.element is not search.element or holder.form != "text" for holder in holders
    )
    if _ASKS_FOR_A_NUMBER.search(intent.target.text) and not is_labelled and (numbered := _numbered(sight)):
        search = sight.among([numbered], intent.target.text, "read")
        return replace(
            aimed(search, partial(keep_part, step, sight, numbered, _NUMBER, intent.name), touches=False), patient=True
        )
    plan = aimed(search, partial(_remember, step, search, holders, intent.name), float(bool(holders)), touches=False)
    return replace(plan, patient=True)


def _numbered(sight: Sight) -> Element | None:
    """The heading or else the message that gives the page's one number: "Bug #5"."""
    shown = [one for one in sight.elements if not UNSEEN & one.flags and len(_NUMBER.findall(one.text)) == 1]
    found = [one for one in shown if one.role == "heading"] or [one for one in shown if kinds.is_message(one)]
    return found[0] if len({_NUMBER.findall(one.text)[0] for one in found}) == 1 else None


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
