"""What a thing shows or holds, compared with expected words or a number."""

import re
from collections.abc import Sequence
from dataclasses import replace

from verotui.checks.verdicts import VERBS
from verotui.controls.claims import messages, presence
from verotui.controls.claims.checker import OPPOSITE, PRESENT, Checker, claim
from verotui.controls.claims.composites import plan_composite
from verotui.controls.claims.holders import Holder, asks_for_the_former, holders_of, is_namesake
from verotui.controls.claims.places import is_a_drop_down, is_any_list
from verotui.controls.claims.ticks import plan_by_its_mark
from verotui.controls.drivers.options import closest
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import only_a_name, quoted, unused_words
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.language.masking import is_a_state
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase, Relation
from verotui.model.elements import Element
from verotui.model.text import find_words, numbers_in
from verotui.page import kinds
from verotui.page.labels import widget_of
from verotui.page.relations import closeness
from verotui.page.structure import is_slotted
from verotui.page.texts import are_same, showing

ONLY_ITS_NAME = 0.75
# Words that begin in small letters may describe a value instead of giving it.
DESCRIBING = re.compile(r"[a-z]+( .*)?")
_READINGS: dict[str, st.OfElement] = {"value": "value", "option": "choice", "choice": "choice", "position": "position"}


def plan_holds(step: Step, sight: Sight, intent: do.Holds) -> Plan:
    if intent.target and "version" in words_of(intent.target.text).stems and numbers_in(intent.expected.text):
        intent = replace(
            intent, expected=replace(intent.expected, quoted=True)
        )  # 1.10 is not 1.1, as a price would be.
    text = intent.expected
    is_loose = intent.negated and not text.quoted and step.values.is_literal(text)
    if intent.target is None:
        return presence.plan_words(step, sight, text, negated=intent.negated)
    if is_any_list(intent.target) and intent.extent in ("contains", "shows", "is") and not _has_only_a_select(sight):
        return Plan(0)  # The reading that looks for an item of the list says this better.
    search = step.search(sight, intent.target, "read")
    holders = [holder for holder in holders_of(search) if holder.texts]
    teller = messages.teller_of(sight, step.values.filled_in(intent.target))
    if teller and not (holders and search.score >= STRONG and _is_labelled(search, holders[0])):
        if is_loose and intent.extent == "is" and _is_never_said(step, text.text):
            return Plan(search.score or PRESENT, unmet=unused_words(text.text))
        return messages.plan_words_of(step, sight, intent, *teller)
    if not holders:
        return aimed(search, nothing, 0, touches=False)
    if kinds.input_type(holders[0].element) == "password":
        if is_a_state(text):
            return Plan(0)
        step.values.keep_secret(text)
    wanted = step.values.text(text)
    if holders[0].form == "position" and len(numbers_in(wanted)) != 1:
        return aimed(search, nothing, 0, touches=False)  # A bar has only a number, so it is never "complete".
    # "Pro is selected" is about some list only if that list offers it.
    if intent.target == Phrase.named("", "select"):
        offering = [holder for holder in holders if closest(wanted, (*holder.element.options, *holder.texts))]
        if not (holders := offering or ([] if intent.negated else holders)):
            return aimed(search, nothing, 0, touches=False)
    holder = _settle(search, holders)
    if plan := plan_by_its_mark(step, search, holder, intent) or plan_composite(step, search, holder, intent):
        return plan
    is_mentioned = any(find_words(wanted, one, any_case=True) for one in holder.texts)
    is_about_offers = holder.form == "choice" and intent.extent == "contains" and is_a_drop_down(intent.target)
    if is_about_offers and intent.negated and not is_mentioned:
        offered = Description(wanted, text.quoted, kind="option", relations=(Relation("in", search.phrase),))
        return replace(presence.judge(step, sight, Phrase(text.text, (offered,)), negated=True), score=search.score)
    is_a_part = intent.extent in ("contains", "shows") or (intent.extent == "is" and not numbers_in(wanted))
    if is_a_part and not is_mentioned and (plan := _in_section(step, search, intent)):
        return plan
    # "The dashboard says ..." is not about a link that reads "Dashboard".
    is_only_its_name = holder.form == "text" and words_of(holder.texts[0]).keys <= words_of(intent.target.text).keys
    is_own_name = holder.element is holder.match.element and is_namesake(search, holder.match)
    is_a_form = holder.element.tag == "form" and intent.extent == "is"  # It never says "submitted".
    if intent.negated and not is_mentioned and (is_only_its_name or is_own_name or is_a_form):
        return Plan(search.score * ONLY_ITS_NAME, unmet=only_a_name(search))
    if intent.negated and not is_mentioned and holder.element is not search.element and search.score < PRESENT:
        return Plan(search.score, unmet=only_a_name(search))  # Whatever stands beside a look-alike is something else.
    if is_loose and not is_mentioned and _is_no_value(step, holder, wanted):
        return Plan(search.score, unmet=unused_words(wanted))
    # Loose words that are not there may describe what is: "a link to Help", "Ada, Bob and Cy".
    is_prose = not text.quoted and (bool(text.items) or any(word.islower() for word in text.text.split()[1:]))
    is_doubtful = not is_mentioned and (is_only_its_name or (is_prose and not intent.negated))

    async def checks(checker: Checker) -> Sequence[st.Check]:
        return [await _check_of(checker, search, _chosen(search, holders), intent)]

    expected = f'{quoted(intent.target.text)} {"not " * intent.negated}to {VERBS[intent.extent]} "{wanted}"'
    score = search.score * (ONLY_ITS_NAME if is_doubtful else 1.0)
    return claim(step, sight, score, checks, expected, search=search, patient=intent.negated)


def _is_no_value(step: Step, holder: Holder, words: str) -> bool:
    """ "The date is not red" and "Ann is not a member" cannot be told by their text, unless a page has said so."""
    if holder.element.role in ("row", "listitem") and DESCRIBING.fullmatch(words):
        return not step.performer.vocabulary.has_exactly(words)
    return _is_never_said(step, words)


def _is_never_said(step: Step, words: str) -> bool:
    return bool(DESCRIBING.fullmatch(words)) and not step.performer.vocabulary.has_phrase(words.split())


def _has_only_a_select(sight: Sight) -> bool:
    """Whether "the list" can be nothing but a drop-down."""
    return (
        not any(one.role in ("row", "listitem") for one in sight.elements)
        and sum(map(kinds.is_field, sight.elements)) == 1
    )


def _is_labelled(search: Search, holder: Holder) -> bool:
    """ "The error" or "the message" may be a field, a column or a figure of that name."""
    is_beside = holder.element is not holder.match.element and not kinds.is_message(holder.match.element)
    return kinds.is_field(holder.element) or is_beside or bool(search.sight.view.column(holder.element))


def _settle(search: Search, holders: list[Holder]) -> Holder:
    """Twins are a close call, unless they show the same or are one thing in several boxes."""
    first = holders[0]
    is_nested = all(first.element.contains(one.element) or one.element.contains(first.element) for one in holders)
    if is_nested or len({one.texts[0] for one in holders}) == 1:
        search.picked = first.match
    return first


def _chosen(search: Search, holders: list[Holder]) -> Holder:
    return next((one for one in holders if one.match is search.match), holders[0])


async def _check_of(checker: Checker, search: Search, holder: Holder, intent: do.Holds) -> st.Check:
    step, sight, element = checker.step, checker.sight, holder.element
    text, extent, negated = intent.expected, intent.extent, intent.negated
    value, any_case, reading = step.values.of(text), not text.quoted, _READINGS.get(holder.form, "text")
    if holder.form == "option" and extent == "contains":  # A list "contains" the options that it offers.
        subject = await checker.subject(element, holder.wish)
        if closest(step.values.text(text), element.options) or negated:
            return st.VerifyShown("option", value, subject, negated=negated, any_case=any_case)
    if holder.form == "option" and extent == "is" and not negated and "multiple" not in element.flags:
        # Vero itself can read a native list only by its chosen option.
        chosen = step.css(f"{step.chain(sight, element, holder.wish)} >> option:checked", f"{element.name} choice")
        checker.keep_to_column(element, chosen)
        return st.VerifyReading(chosen, "text", "is", value, any_case=any_case)
    if holder.form == "choice":
        element = widget_of(sight.snapshot, element)
    if "shadow" in element.flags and (
        slotted := next((one for one in sight.inside(element) if is_slotted(one, element)), None)
    ):
        element = element if holder.form == "choice" or slotted.tag == "slot" else slotted
    subject = await checker.subject(element, holder.wish)
    if kinds.input_type(element) == "password":
        return st.VerifyReading(subject, "value", "is", value, negated)
    is_by_place = element.role == "row" and holder.match.placed and extent in ("contains", "shows")
    if is_by_place and not negated and _names_a_row(element, step.values.text(text)):
        return st.VerifyShown("cell", value, subject, any_case=any_case)
    is_whole_part = holder.match.whole and element.role != "row" and reading == "text" and holder.label is None
    if (
        is_whole_part
        and extent in ("contains", "shows")
        and (negated or "long" in element.flags or "scrollable" in element.flags)
    ):
        return st.VerifyShown("words", value, subject, negated=negated, any_case=any_case)
    if negated and any_case and reading == "text" and extent == "is" and DESCRIBING.fullmatch(step.values.text(text)):
        extent = "shows"  # "Successful update." refutes that it is not successful.
    if asks_for_the_former(search) and reading == "text" and extent in ("is", "shows"):
        extent = "contains"
    return st.VerifyReading(subject, reading, extent, value, negated, any_case, holder.label)


def _names_a_row(row: Element, words: str) -> bool:
    """Where a cell of the table says just "Blue Mug", the row for "Blue Mug XL" is another thing."""
    cells = (cell for one in (row.parent.children if row.parent else ()) for cell in one.children)
    return any(cell.role == "cell" and are_same(words, cell.text, any_case=True) for cell in cells)


def _in_section(step: Step, search: Search, intent: do.Holds) -> Plan | None:
    """A heading stands for all that is under it."""
    title, sight = search.element, search.sight
    is_called_a_heading = any(option.kind == "heading" for option in search.phrase.options)
    if search.match.whole or not kinds.is_in_heading(title) or is_called_a_heading:
        return None
    wanted = step.values.text(intent.expected)
    hits = showing(sight.snapshot, wanted, any_case=not intent.expected.quoted)
    if intent.extent == "is":  # Not a button that would make it so, nor a line under a further heading.
        hits = [
            hit
            for hit in hits
            if are_same(wanted, hit.text, any_case=True)
            and sight.view.owner(hit).role != "button"
            and not any(one.role == "heading" for one in sight.elements[title.last + 1 : hit.index])
        ]
    is_there = any(closeness(sight.snapshot, hit, title, "in") for hit in hits)
    if not is_there and (not intent.negated or intent.extent == "is"):
        return None
    within = Description(wanted, intent.expected.quoted, relations=(Relation("in", search.phrase),))
    plan = presence.judge(step, sight, Phrase(intent.expected.text, (within,)), negated=intent.negated)
    return replace(plan, score=search.score)


def plan_compares(step: Step, sight: Sight, intent: do.Compares) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "read")
    holders = [holder for holder in holders_of(search) if holder.texts]
    wanted = step.values.text(intent.number)
    if intent.comparison == "=":  # Only a bare figure beside "Members" is their number.
        holders = [holder for holder in holders if re.fullmatch(r"\(?[\d,]+\)?", holder.texts[0])]
    if not holders or len(numbers_in(wanted)) != 1:
        return aimed(search, nothing, 0, touches=False)
    comparison = OPPOSITE[intent.comparison] if intent.negated else intent.comparison
    _settle(search, holders)

    async def checks(checker: Checker) -> Sequence[st.Check]:
        holder = _chosen(search, holders)
        subject, reading = await checker.subject(holder.element, holder.wish), _READINGS.get(holder.form, "text")
        return [st.VerifyReading(subject, reading, comparison, step.values.of(intent.number), label=holder.label)]

    return claim(
        step, sight, search.score, checks, f"{quoted(intent.target.text)} to be {comparison} {wanted}", search=search
    )
