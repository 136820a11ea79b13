"""Values that several controls hold between them: a group of radio buttons, and a date or time typed part by part."""

import re
from collections.abc import Sequence
from itertools import islice

from verotui.controls.claims.holders import Holder
from verotui.controls.claims.verdicts import verdict
from verotui.controls.drivers.options import named
from verotui.controls.plans import Assertions, Plan
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.matches import STRONG
from verotui.matching.selectors import Wish
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.elements import Element

# "Size shows L" is about the choice, and must beat the reading that finds L among the options.
OVER_ITS_WORDS = 1.05

PART = re.compile(r"(?i)(day|month|year|hour)s?\b")

Held = tuple[bool, str, Assertions]
"""Whether it holds the value, what it does hold, and the checks that say so."""


def plan_composite(step: Step, search: Search, holder: Holder, intent: do.Holds) -> Plan | None:
    if search.score < STRONG or intent.extent not in ("is", "shows") or not step.values.is_literal(intent.expected):
        return None
    sight, element, wanted = search.sight, holder.element, intent.expected.text
    found = _of_radios(step, sight, _group_named(search, holder), wanted) or _of_parts(step, sight, element, wanted)
    if found is None:
        return None
    holds, actual, assertions = found
    return verdict(
        step,
        OVER_ITS_WORDS,
        is_true=holds != intent.negated,
        expected=f'{quoted(search.phrase.text)} {"not " * intent.negated}to be "{wanted}"',
        actual=actual,
        assertions=assertions,
        search=search,
        patient=intent.negated,
    )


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


def _of_radios(step: Step, sight: Sight, group: Element | None, wanted: str) -> Held | None:
    fields = [one for one in sight.inside(group) if kinds.is_field(one)] if group else []
    if len(fields) < 2 or any(one.role != "radio" or kinds.on_mark(one) for one in fields):
        return None
    radio = next(iter(named(sight, wanted, fields)), None)
    if radio is None:
        return None
    is_on = "checked" in radio.flags

    async def assertions() -> Sequence[st.Statement]:
        return [st.VerifyState(await step.selector(sight, radio), "checked", not is_on)]

    return is_on, next((f'"{one.name}"' for one in fields if "checked" in one.flags), "no choice"), assertions


def _of_parts(step: Step, sight: Sight, element: Element, wanted: str) -> Held | None:
    group = next((up for up in islice(element.lineage(), 4) if up.role == "group"), None)
    parts = [one for one in sight.inside(group) if one.role == "spinbutton" and one.tag != "input"] if group else []
    pieces = re.findall(r"\d+|[^\W\d]+", wanted)
    if len(parts) < 2 or len(pieces) != len(parts) or not PART.match(parts[0].name):
        return None
    differing = [
        part
        for part, piece in zip(parts, pieces, strict=True)
        if part.text.lstrip("0").lower() != piece.lstrip("0").lower()
    ]

    async def assertions() -> Sequence[st.Statement]:
        checks = [
            st.VerifyContent(await step.selector(sight, part, Wish(by_content=False)), "text", part.text)
            for part in differing[:1] or parts
        ]
        for check in checks[:-1]:
            await step.confirm(check)
        return checks[-1:]

    return not differing, f'"{" ".join(part.text for part in parts)}"', assertions
