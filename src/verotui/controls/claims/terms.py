"""Claims that name a label and mean its value: "A due date is shown", "I am logged in as Ann"."""

import re
from collections.abc import Sequence

from verotui.checks.verdicts import mismatch
from verotui.controls.claims.checker import SCOPED, Checker, claim, given
from verotui.controls.plans import Plan
from verotui.controls.refusals import quoted
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.model import statements as st
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.pairs import value_beside
from verotui.selectors.proposals import Wish

LOGGED_IN = re.compile(r"(?i)\b(logged|signed) in as\b:?")


def _terms(sight: Sight, noun: str) -> list[Element]:
    """The labels of values that are this very word."""
    labels = (one for one in sight.elements if one.own_text.lower().rstrip(": ") == noun and not kinds.is_label(one))
    return [one for one in labels if one.tag == "dt" or one.role == "rowheader" or one.own_text.endswith(":")]


def told_as(sight: Sight, noun: str) -> list[Element]:
    return [value for one in _terms(sight, noun) if (value := value_beside(sight.snapshot, one))]


def plan_value(step: Step, sight: Sight, phrase: Phrase) -> Plan | None:
    """ "A due date is shown" is about what stands beside that label, which is there without one too."""
    expected = f"to see {quoted(phrase.text)}"
    nouns = [one.name for one in phrase.options if one.name.islower() and not (one.quoted or one.kind)]
    search = step.search(sight, phrase, "type") if "password" in nouns else None
    if search and search.ranking.best:  # It is shown when its field no longer hides it.

        async def is_revealed(checker: Checker) -> Sequence[st.Check]:
            return [st.VerifyReading(await checker.subject(search.element), "type", "is", "text")]

        return claim(step, sight, 1.0, is_revealed, expected, search=search)
    terms = next(filter(None, (_terms(sight, noun) for noun in nouns)), [])
    anchors = (one.relations[0].anchor.text for one in phrase.options if one.relations)
    if len(terms) != 1 or not all(re.fullmatch("[Tt]he [a-z]+", anchor) for anchor in anchors):
        return None
    line = terms[0].parent or terms[0]
    if any(map(kinds.is_field, sight.inside(line))) or terms[0].text != terms[0].own_text:
        return None
    if (value := value_beside(sight.snapshot, terms[0])) is None:
        return Plan(SCOPED, unmet=mismatch(expected, f'nothing beside "{terms[0].own_text}"'))

    async def checks(checker: Checker) -> Sequence[st.Check]:
        subject = await checker.subject(value, Wish(terms[0], by_content=False))
        if value.contains(terms[0]):
            return [st.VerifyReading(subject, "text", "is", "", negated=True, label=terms[0].own_text.rstrip(": "))]
        return [st.VerifyState(subject, "empty", negated=True)]

    return claim(step, sight, SCOPED, checks, expected)


def plan_logged_in(step: Step, sight: Sight, phrase: Phrase) -> Plan | None:
    """Where a page says who is logged in, a name elsewhere in its header does not."""
    names = [one.name for one in phrase.options if one.relations and LOGGED_IN.search(step.line)]
    said = next(filter(None, (LOGGED_IN.search(one.own_text) for one in sight.elements if names)), None)
    if not said or LOGGED_IN.search(phrase.text):
        return None
    words = f"{said[0]} {names[0]}"
    check = st.VerifyShown("words", symbolic(words, step.values.symbols), any_case=True)
    return claim(step, sight, SCOPED, given(check), f"to see {quoted(words)}")
