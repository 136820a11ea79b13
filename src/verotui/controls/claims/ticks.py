"""Columns of ticks and crosses, where the header is the value."""

from collections.abc import Sequence

from verotui.controls.claims.checker import Checker, claim
from verotui.controls.claims.holders import Holder
from verotui.controls.plans import Plan
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search
from verotui.controls.step import Step
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st


def plan_by_its_mark(step: Step, search: Search, holder: Holder, intent: do.Holds) -> Plan | None:
    """ "Ann is active", where Active is a column of ticks and crosses."""
    sight, row, asked = search.sight, holder.element, words_of(step.values.text(intent.expected)).stems
    cells = row.children if row.role == "row" else []
    cell = next((one for one in cells if (up := sight.view.column(one)) and words_of(up.text).stems == asked), None)
    if cell is None:
        return None

    async def checks(checker: Checker) -> Sequence[st.Check]:
        subject = await checker.subject(cell, holder.wish)
        return [st.VerifyReading(subject, "mark", "is", "no" if intent.negated else "yes")]

    expected = f"{quoted(search.phrase.text)} {'not ' * intent.negated}to be {intent.expected.text}"
    return claim(step, sight, search.score, checks, expected, search=search)
