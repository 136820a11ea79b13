"""Values that several controls hold between them: a group of radio buttons, and a date or time typed part by part."""

import re
from collections.abc import Sequence
from itertools import islice

from verotui.controls.claims.checker import Checker, Checks, claim
from verotui.controls.claims.holders import Holder
from verotui.controls.drivers.options import named
from verotui.controls.plans import Plan
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.selectors.proposals import Wish

# "Size shows L" is about the choice, and must beat the reading that finds L among the options.
OVER_ITS_WORDS = 1.05

PART = re.compile(r"(?i)(day|month|year|hour)s?\b")


def plan_composite(step: Step, search: Search, holder: Holder, intent: do.Holds) -> Plan | None:
    if search.score < STRONG or intent.extent not in ("is", "shows") or not step.values.is_literal(intent.expected):
        return None
    sight, element, wanted = search.sight, holder.element, intent.expected.text
    checks = _of_radios(sight, _group_named(search, holder), wanted, intent) or _of_parts(
        sight, element, wanted, intent
    )
    if checks is None:
        return None
    search.picked = holder.match  # Its parts are one value.
    expected = f'{quoted(search.phrase.text)} {"not " * intent.negated}to be "{wanted}"'
    return claim(step, sight, OVER_ITS_WORDS, checks, expected, search=search, patient=intent.negated)


def _group_named(search: Search, holder: Holder) -> Element | None:
    """The group that the subject is the caption of. A section shows all its options, chosen or not."""
    subject, beside = holder.match.element, holder.element
    if any(option.kind in kinds.CONTAINERS for option in search.phrase.options):
        return None
    if legend := next((up for up in islice(subject.lineage(), 3) if up.tag == "legend"), None):
        return legend.parent
    if subject.role in ("radiogroup", "group"):
        return subject
    return beside if beside.role == "radiogroup" and beside.name in ("", subject.text) else None


def _of_radios(sight: Sight, group: Element | None, wanted: str, intent: do.Holds) -> Checks | None:
    fields = [one for one in sight.inside(group) if kinds.is_field(one)] if group else []
    if len(fields) < 2 or any(one.role != "radio" or kinds.on_mark(one) for one in fields):
        return None
    radio = next(iter(named(sight, wanted, fields)), None)
    if radio is None:
        return None

    async def checks(checker: Checker) -> Sequence[st.Check]:
        return [st.VerifyState(await checker.subject(radio), "checked", intent.negated)]

    return checks


def _of_parts(sight: Sight, element: Element, wanted: str, intent: do.Holds) -> Checks | None:
    group = next((up for up in islice(element.lineage(), 4) if up.role == "group"), None)
    parts = [one for one in sight.inside(group) if one.role == "spinbutton" and one.tag != "input"] if group else []
    pieces = re.findall(r"\d+|[^\W\d]+", wanted)
    if not group or len(parts) < 2 or len(pieces) != len(parts) or not PART.match(parts[0].name):
        return None

    async def checks(checker: Checker) -> Sequence[st.Check]:
        subject = await checker.subject(group, Wish(by_content=False))
        return [st.VerifyReading(subject, "value", "is", wanted, intent.negated)]

    return checks
