"""Columns of ticks and crosses, where the header is the value."""

from collections.abc import Sequence
from dataclasses import replace

from verotui.controls.claims.columns import confirm_column
from verotui.controls.claims.holders import Holder
from verotui.controls.claims.value_checks import assertion
from verotui.controls.claims.verdicts import ANY_ONE, verdict
from verotui.controls.drivers.toggles import STATES
from verotui.controls.plans import Plan
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search
from verotui.controls.step import Step
from verotui.matching.strategies import quote
from verotui.matching.words import code_words, words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Text

MARKS = STATES | dict.fromkeys("✓✔✅", True) | dict.fromkeys("✗✘✕❌", False)


def plan_by_its_mark(step: Step, search: Search, holder: Holder, intent: do.Holds) -> Plan | None:
    """ "Ann is active", where Active is a column of ticks and crosses."""
    sight, row, asked = search.sight, holder.element, words_of(step.values.text(intent.expected)).stems
    cells = row.children if row.role == "row" else []
    cell = next((one for one in cells if (up := sight.view.column(one)) and words_of(up.text).stems == asked), None)
    if cell is None:
        return None
    mark = replace(
        holder, element=cell, texts=(cell.text or next((one.name for one in sight.inside(cell) if one.name), ""),)
    )
    is_set = MARKS.get(mark.texts[0].lower())
    classes = [name for one in sight.inside(cell) if one.icon for name in one.attributes.get("class", "").split()]
    icon = next(((name, is_tick) for name in classes if (is_tick := _is_a_tick(name)) is not None), None)

    async def assertions() -> Sequence[st.Statement]:
        if mark.texts[0] or not icon:
            return await assertion(step, sight, mark, Text(mark.texts[0]), mark.texts[0])
        chain = f"{step.chain(sight, cell, mark.wish)} >> [class~={quote(icon[0])}] >> {ANY_ONE}"
        await confirm_column(step, sight, cell, chain)
        return [st.VerifyState(step.css(chain, f"{intent.expected.text} mark"), "visible")]

    if icon and not mark.texts[0]:
        is_set = icon[1]
    return verdict(
        step,
        search.score,
        is_true=search.is_close_call or is_set == (not intent.negated),
        expected=f"{quoted(search.phrase.text)} {'not ' * intent.negated}to be {intent.expected.text}",
        actual=f'"{mark.texts[0] or (icon[0] if icon else "")}" in that column',
        assertions=assertions,
        search=search,
    )


def _is_a_tick(class_name: str) -> bool | None:
    """False for a cross or an empty box, and None for a class that is neither."""
    said = set(code_words(class_name))
    if said & {"check", "tick", "checkmark"}:
        return said.isdisjoint({"off", "blank", "not", "no"})
    is_a_cross = said & {"times", "xmark", "cross"} or "x" in code_words(class_name)[1:]
    return False if is_a_cross and not any(map(str.isdigit, class_name)) else None
