"""Saves what a thing holds or shows, or that it does not, in the form that suits where its value is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from verotui.controls.claims.columns import confirm_column
from verotui.controls.claims.figures import AMOUNT, is_comparable
from verotui.controls.claims.gauges import position_is, position_is_not
from verotui.controls.claims.holders import Holder
from verotui.controls.claims.sightings import words_seen
from verotui.controls.claims.verdicts import ANY_ONE, confirm_also
from verotui.controls.drivers.choosing import choice_assertion, showing_choice
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching.labels import widget_of
from verotui.matching.strategies import quote
from verotui.matching.structure import is_slotted
from verotui.matching.text_links import exact_text, text_pattern
from verotui.matching.texts import showing
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.selectors import Selector, Strategy
from verotui.model.text import numbers_in, plain
from verotui.model.values import Joined

# The score of a selector that depends on no position.
LASTING = 0.3


async def assertion(
    step: Step, sight: Sight, holder: Holder, text: Text, shown: str, extent: str = "is"
) -> Sequence[st.Statement]:
    element, wanted = holder.element, step.values.text(text)
    is_whole = shown == holder.texts[0]
    value = step.values.of(text) if plain(shown) == plain(wanted) and not step.values.is_literal(text) else shown
    if holder.form == "choice" and (part := showing_choice(sight, element, shown)):
        return [await choice_assertion(step, sight, element, part, text)]
    if holder.form == "remainder":
        scope = f"{step.chain(sight, element, holder.wish)} >> "
        words = element.own_text if shown in element.own_text and is_whole else shown
        label, _, rest = element.text.rpartition(shown)
        selector = await step.selector(sight, element, holder.wish)
        await _confirm_shown(step, element, selector)
        line = label + shown + rest if isinstance(value, str) else Joined(tuple(filter(None, (label, value, rest))))
        # Comparing the whole line tells what was there instead, but needs a selector that will last.
        is_lasting = is_whole and step.recorded[selector].proposal.score >= LASTING
        return [st.VerifyContent(selector, "text", line)] * is_lasting + words_seen(step, scope, element, words)
    chain = step.chain(sight, widget_of(sight.snapshot, element) if holder.form == "choice" else element, holder.wish)
    await confirm_column(step, sight, element, chain)
    if holder.form == "option":
        state = ":checked" if any(shown in one for one in element.chosen) else ""
        if "multiple" in element.flags or not state:
            return [st.VerifyContent(step.css(f"{chain} >> option{state}:text-is({quote(shown)})", shown), "count", 1)]
        return [
            st.VerifyContent(
                step.css(f"{chain} >> option:checked", f"{element.name} choice"),
                "text" if is_whole else "contains",
                value,
            )
        ]
    selector = await step.selector(sight, element, holder.wish)
    if holder.form == "position":
        return position_is(step, element, selector, chain, text, as_share=shown.endswith("%"))
    if holder.form == "value":
        return [st.VerifyContent(selector, "value", value) if is_whole else st.VerifyValueWords(selector, value)]
    if not (element.text or "long" in element.flags):
        named = ", ".join(f"[{attribute}={quote(shown)}]" for attribute in ("alt", "aria-label", "title"))
        return [st.VerifyContent(step.css(f"{chain} >> :is({named})", shown), "count", 1)]
    hit = next(iter(showing(sight.snapshot, shown, any_case=False, within=element)), element)
    if is_slotted(hit, element) and hit.tag != "slot":
        return await assertion(step, sight, replace(holder, element=hit), text, shown, extent)
    among_others = words_seen(step, f"{chain} >> ", hit, shown, affirmed=extent != "contains")
    if not is_whole:
        if extent in ("starts", "ends"):
            await confirm_also(step, _at_its_edge(step, chain, shown, extent))
        return among_others
    await _confirm_shown(step, element, selector)
    return [st.VerifyContent(selector, "text", value), *among_others]


def _at_its_edge(step: Step, chain: str, words: str, extent: str) -> st.Statement:
    """XPath, since a variable cannot be escaped for a pattern."""
    length = f"string-length({quote(words)})"
    span = f"1, {length}" if extent == "starts" else f"string-length(normalize-space()) - {length} + 1"
    edge = f"{chain} >> xpath=self::*[substring(normalize-space(), {span})={quote(words)}]"
    return st.VerifyState(step.css(edge, f"{extent} with {words}"), "visible")


async def _confirm_shown(step: Step, element: Element, selector: Selector) -> None:
    """`HAS TEXT` also holds for a "Thank you" that lies hidden in the page until its moment, which may never come."""
    if element.box.area and step.recorded[selector].proposal.strategy != Strategy.ROLE:
        await step.confirm(st.VerifyState(selector, "visible"))


async def denial(step: Step, sight: Sight, holder: Holder, text: Text, extent: str) -> Sequence[st.Statement]:
    element, wanted = holder.element, step.values.text(text)
    selector = await step.selector(sight, element, holder.wish)
    await confirm_column(step, sight, element, selector)
    held = element.value if holder.form == "value" else element.text
    is_a_number = extent == "is" and re.fullmatch(AMOUNT, wanted) and is_comparable(wanted, held)
    if is_a_number and holder.form in ("value", "text", "remainder") and numbers_in(held) != numbers_in(wanted):
        # 0 is also "$0.00".
        return [st.VerifyNumber(selector, "value" if holder.form == "value" else "text", "!=", step.values.of(text))]
    if holder.form == "value":
        if not text.quoted and step.values.is_literal(text) and wanted.islower():  # The statement minds capitals.
            await confirm_also(step, st.VerifyValueWords(selector, wanted.capitalize(), negated=True))
        return [st.VerifyValueWords(selector, step.values.of(text), negated=True)]
    # An absence within something that has itself gone would prove nothing.
    await step.confirm(st.VerifyContent(selector, "count", 1))
    chain = step.chain(sight, widget_of(sight.snapshot, element) if holder.form == "choice" else element, holder.wish)
    if holder.form == "position":
        return position_is_not(step, element, chain, wanted)
    literal = step.values.is_literal(text)
    links = [text_pattern(wanted, any_case=not text.quoted, any_space=True)] if literal else [f":text({quote(wanted)})"]
    links += [exact_text(wanted)] if extent == "is" else []
    if holder.form == "option":
        options = "option" if extent == "contains" else "option:checked"
        return [st.VerifyContent(step.css(f"{chain} >> {options} >> {link}", wanted), "count", 0) for link in links]
    return [st.VerifyState(step.css(f"{chain} >> {link} >> {ANY_ONE}", wanted), "hidden") for link in links]
