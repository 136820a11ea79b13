"""What a thing shows or holds, compared with expected words or a number."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from verotui.controls.claims import presence
from verotui.controls.claims.columns import confirm_column
from verotui.controls.claims.composites import plan_composite
from verotui.controls.claims.figures import is_comparable, is_same_number
from verotui.controls.claims.holders import Holder, holders_of, is_namesake
from verotui.controls.claims.sightings import confirm_tone
from verotui.controls.claims.ticks import plan_by_its_mark
from verotui.controls.claims.tones import messages_of, tone_named
from verotui.controls.claims.value_checks import assertion, denial
from verotui.controls.claims.verdicts import OPPOSITE, VERBS, verdict
from verotui.controls.drivers.options import closest
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import only_a_name, quoted
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.relations import closeness
from verotui.matching.structure import texts_in
from verotui.matching.summary import shortened
from verotui.matching.texts import agreeing, are_same, showing
from verotui.matching.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase, Relation
from verotui.model.text import COMPARISONS, numbers_in

ONLY_ITS_NAME = 0.75


def plan_holds(step: Step, sight: Sight, intent: do.Holds) -> Plan:
    text = intent.expected
    if intent.target is None:
        return presence.plan_words(step, sight, text, negated=intent.negated)
    tones = ((tone_named(option), option.kind) for option in intent.target.options if not option.relations)
    # With no such message, "the error" may be a field or a column.
    tone = next((tone for tone, kind in tones if tone and (kind or messages_of(sight, tone))), None)
    search = _messages(sight, intent.target, tone) if tone else step.search(sight, intent.target, "read")
    holders = [holder for holder in holders_of(search) if holder.texts]
    if not holders:
        return aimed(search, nothing, 0, touches=False)
    if kinds.input_type(holders[0].element) == "password":
        step.values.keep_secret(text)
    wanted = step.values.text(text)
    any_case = not text.quoted
    if holders[0].form == "position" and len(numbers_in(wanted)) != 1:
        return aimed(search, nothing, 0, touches=False)  # A bar has only a number, so it is never "complete".
    # "Pro is not selected" is about some list only if that list offers it.
    if intent.negated and intent.target == Phrase.named("", "select"):
        holders = [holder for holder in holders if closest(wanted, (*holder.element.options, *holder.texts))]
        if not holders:
            return aimed(search, nothing, 0, touches=False)

    def found_in(holder: Holder) -> str | None:
        restyled = any(":transform" in one.attributes for one in texts_in(sight.snapshot, holder.element))
        if kinds.input_type(holder.element) == "password":
            return wanted if len(holder.texts[0]) == len(wanted) else None
        # "Equatorial Guinea" does not show Guinea, where that is a choice of its own.
        is_one_of_several = len(holder.texts) > 2 or wanted in holder.element.options
        is_a_choice = holder.form in ("option", "choice") and intent.extent == "shows" and is_one_of_several
        extent = "is" if is_a_choice else intent.extent
        hits = (agreeing(wanted, shown, extent, any_case=any_case or restyled) for shown in holder.texts)
        is_that_number = intent.extent in ("is", "shows") and is_same_number(
            wanted, holder.texts[0], denied=intent.negated
        )
        by_number = holder.texts[0] if is_that_number else None
        return next((hit for hit in hits if hit is not None), by_number)

    holder = _settle(search, holders, lambda one: found_in(one) is not None)
    if plan := plan_by_its_mark(step, search, holder, intent) or plan_composite(step, search, holder, intent):
        return plan
    is_a_part = intent.extent in ("contains", "shows") or (intent.extent == "is" and not numbers_in(wanted))
    if is_a_part and found_in(holder) is None and (plan := _in_section(step, search, intent)):
        return plan
    if (
        holder.form == "option"
        and intent.extent == "contains"
        and wanted in holder.element.options
        and found_in(holder) is None
    ):
        holder = replace(holder, texts=(wanted,))  # A list "contains" the options that it offers.

    async def assertions() -> Sequence[st.Statement]:
        chosen = next((one for one in holders if one.match is search.match), holder) if search.reason else holder
        if intent.negated:
            return await denial(step, sight, chosen, text, intent.extent)
        shown = found_in(chosen) or wanted
        if tone:
            await confirm_tone(step, sight, chosen.element, tone, shown)
        return await assertion(step, sight, chosen, text, shown, intent.extent)

    verb = VERBS[intent.extent]
    # "The dashboard says ..." is not about a link that reads "Dashboard".
    is_only_its_name = (
        found_in(holder) is None
        and words_of(holder.texts[0]).keys <= words_of(intent.target.text).keys
        and holder.form == "text"
    )
    is_own_name = holder.element is holder.match.element and is_namesake(search, holder.match)
    is_a_form = holder.element.tag == "form" and intent.extent == "is"  # It never says "submitted".
    if intent.negated and found_in(holder) is None and (is_only_its_name or is_own_name or is_a_form):
        return Plan(search.score * ONLY_ITS_NAME, unmet=only_a_name(search))
    # Loose words that are not there may describe what is: "a link to Help", "Ada, Bob and Cy".
    is_prose = not text.quoted and (bool(text.items) or any(word.islower() for word in text.text.split()[1:]))
    is_doubtful = is_only_its_name or (is_prose and found_in(holder) is None and not intent.negated)
    return verdict(
        step,
        search.score * (ONLY_ITS_NAME if is_doubtful else 1.0),
        is_true=search.is_close_call or (found_in(holder) is None) == intent.negated,
        expected=f'{quoted(intent.target.text)} {"not " * intent.negated}to {verb} "{wanted}"',
        actual=f'"{shortened(holder.texts[0])}"',
        assertions=assertions,
        search=search,
        patient=intent.negated,
    )


def _messages(sight: Sight, target: Phrase, tone: str) -> Search:
    search = sight.among([one for one in messages_of(sight, tone) if one.text], target.text, "read", 0.95)
    wholes = tuple(replace(match, whole=True) for match in search.ranking.rivals)
    return replace(search, ranking=replace(search.ranking, rivals=wholes))


def _settle(search: Search, holders: list[Holder], is_true: Callable[[Holder], bool]) -> Holder:
    """ "A toast says Saved" is about any toast. Among named twins, it is a close call only if they disagree."""
    agreeing_ones = [holder for holder in holders if is_true(holder)]
    is_any = (
        all(holder.match.whole or holder.element.role == "heading" for holder in holders)
        and holders[0].element.role != "row"
    )
    holder = (agreeing_ones or holders)[0]
    if is_any or len(agreeing_ones) in (0, len(holders)):
        search.picked = holder.match
    return holder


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
    limits = numbers_in(wanted := step.values.text(intent.number))
    if intent.comparison == "=":  # Only a bare figure beside "Members" is their number.
        holders = [holder for holder in holders if re.fullmatch(r"\(?[\d,]+\)?", holder.texts[0])]
    if not holders or len(limits) != 1:
        return aimed(search, nothing, 0, touches=False)
    comparison = OPPOSITE[intent.comparison] if intent.negated else intent.comparison

    def is_true(holder: Holder) -> bool:
        shown = holder.texts[0]
        return is_comparable(wanted, shown) and COMPARISONS[comparison](numbers_in(shown)[0], limits[0])

    holder = _settle(search, holders, is_true)

    async def assertions() -> Sequence[st.Statement]:
        chosen = next((one for one in holders if one.match is search.match), holder)
        selector = await step.selector(sight, chosen.element, chosen.wish)
        await confirm_column(step, sight, chosen.element, selector)
        return [
            st.VerifyNumber(
                selector, "value" if chosen.form == "value" else "text", comparison, step.values.of(intent.number)
            )
        ]

    expected, actual = f"{quoted(intent.target.text)} to be {comparison} {wanted}", f'"{shortened(holder.texts[0])}"'
    return verdict(
        step,
        search.score,
        is_true=search.is_close_call or is_true(holder),
        expected=expected,
        actual=actual,
        assertions=assertions,
        search=search,
    )
