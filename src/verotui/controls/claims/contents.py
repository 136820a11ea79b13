"""What a thing shows or holds: compared with expected words or a number, or remembered."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from verotui.controls.claims import presence
from verotui.controls.claims.described import tone_named
from verotui.controls.claims.holders import Holder, holders_of, is_namesake
from verotui.controls.claims.verdicts import ANY_ONE, verdict
from verotui.controls.drivers.choosing import choice_assertion, showing_choice
from verotui.controls.drivers.options import closest
from verotui.controls.drivers.toggles import STATES
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import only_a_name, quoted
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.labels import widget_of
from verotui.matching.strategies import quote
from verotui.matching.structure import closeness, is_slotted, texts_in
from verotui.matching.summary import shortened
from verotui.matching.texts import agreeing, are_same, exact_text, showing, text_pattern
from verotui.matching.words import code_words, words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase, Relation, Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector, Strategy
from verotui.model.text import COMPARISONS, numbers_in, plain
from verotui.model.values import Joined

ONLY_ITS_NAME = 0.75
LASTING = 0.3
FIGURE = r"-?(0|[1-9]\d*)(\.\d+)?"
VERBS = {"is": "be", "shows": "show", "contains": "contain", "starts": "start with", "ends": "end with"}
MARKS = STATES | dict.fromkeys("✓✔✅", True) | dict.fromkeys("✗✘✕❌", False)
OPPOSITE: dict[str, st.Comparison] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def _is_same_number(expected: str, shown: str) -> bool:
    """A bare 48 is "$48.00" and "48 kg", but not "48 of 50"."""
    is_figure = len(re.findall(r"[^\W\d]+", shown)) <= 1 and not re.search(r"[<>~≈≤≥+]|\d[kKMB]\b", shown)
    return bool(re.fullmatch(FIGURE, expected)) and is_figure and numbers_in(expected) == numbers_in(shown)


def plan_holds(step: Step, sight: Sight, intent: do.Holds) -> Plan:
    text = intent.expected
    if intent.target is None:
        return presence.plan_words(step, sight, text, negated=intent.negated)
    search = _search(step, sight, intent.target)
    holders = [holder for holder in holders_of(search) if holder.texts]
    if not holders:
        return aimed(search, nothing, 0, touches=False)
    if kinds.input_type(holders[0].element) == "password":
        step.values.keep_secret(text)
    wanted = step.values.text(text)
    any_case = not text.quoted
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
        by_number = (
            holder.texts[0] if intent.extent in ("is", "shows") and _is_same_number(wanted, holder.texts[0]) else None
        )
        return next((hit for hit in hits if hit is not None), by_number)

    holder = _settle(search, holders, lambda one: found_in(one) is not None)
    if plan := _by_its_mark(step, search, holder, intent):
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
        return await (
            _denial(step, sight, chosen, text, intent.extent)
            if intent.negated
            else _assertion(step, sight, chosen, text, found_in(chosen) or wanted)
        )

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


def _search(step: Step, sight: Sight, target: Phrase) -> Search:
    for option in target.options:
        if (tone := tone_named(option)) and option.kind and not option.relations:
            toned = [one for one in presence.messages_of(sight, tone) if one.text]
            search = sight.among(toned, target.text, "read", 0.95)
            wholes = tuple(replace(match, whole=True) for match in search.ranking.rivals)
            return replace(search, ranking=replace(search.ranking, rivals=wholes))
    return step.search(sight, target, "read")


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


def _by_its_mark(step: Step, search: Search, holder: Holder, intent: do.Holds) -> Plan | None:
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
            return await _assertion(step, sight, mark, Text(mark.texts[0]), mark.texts[0])
        chain = f"{step.chain(sight, cell, mark.wish)} >> [class~={quote(icon[0])}] >> {ANY_ONE}"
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


async def _assertion(step: Step, sight: Sight, holder: Holder, text: Text, shown: str) -> Sequence[st.Statement]:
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
        return [st.VerifyContent(selector, "text", line)] * is_lasting + presence.words_seen(
            step, scope, element, words
        )
    chain = step.chain(sight, widget_of(sight.snapshot, element) if holder.form == "choice" else element, holder.wish)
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
        told = "value" if element.tag == "progress" else "aria-valuenow"
        return [
            st.VerifyAttribute(selector, told, element.attributes.get(told, "") if isinstance(value, str) else value)
        ]
    if holder.form == "value":
        return [st.VerifyContent(selector, "value", value) if is_whole else st.VerifyValueWords(selector, value)]
    if not (element.text or "long" in element.flags):
        named = ", ".join(f"[{attribute}={quote(shown)}]" for attribute in ("alt", "aria-label", "title"))
        return [st.VerifyContent(step.css(f"{chain} >> :is({named})", shown), "count", 1)]
    hit = next(iter(showing(sight.snapshot, shown, any_case=False, within=element)), element)
    if is_slotted(hit, element) and hit.tag != "slot":
        return await _assertion(step, sight, replace(holder, element=hit), text, shown)
    among_others = presence.words_seen(step, f"{chain} >> ", hit, shown)
    if not is_whole:
        return among_others
    await _confirm_shown(step, element, selector)
    return [st.VerifyContent(selector, "text", value), *among_others]


async def _confirm_shown(step: Step, element: Element, selector: Selector) -> None:
    """`HAS TEXT` also holds for a "Thank you" that lies hidden in the page until its moment, which may never come."""
    if element.box.area and step.recorded[selector].proposal.strategy != Strategy.ROLE:
        await step.confirm(st.VerifyState(selector, "visible"))


async def _denial(step: Step, sight: Sight, holder: Holder, text: Text, extent: str) -> Sequence[st.Statement]:
    element, wanted = holder.element, step.values.text(text)
    selector = await step.selector(sight, element, holder.wish)
    if holder.form == "value":
        return [st.VerifyValueWords(selector, step.values.of(text), negated=True)]
    if holder.form == "text" and extent == "is" and re.fullmatch(FIGURE, wanted) and len(numbers_in(element.text)) == 1:
        return [st.VerifyNumber(selector, "text", "!=", step.values.of(text))]  # 0 is also "$0.00".
    # An absence within something that has itself gone would prove nothing.
    await step.confirm(st.VerifyContent(selector, "count", 1))
    chain = step.chain(sight, widget_of(sight.snapshot, element) if holder.form == "choice" else element, holder.wish)
    if holder.form == "position":
        told = quote(wanted.removesuffix("%"))
        return [
            st.VerifyContent(
                step.css(f"{chain} >> :scope:is([aria-valuenow={told}], [value={told}])", wanted), "count", 0
            )
        ]
    literal = step.values.is_literal(text)
    links = [text_pattern(wanted, any_case=not text.quoted, any_space=True)] if literal else [f":text({quote(wanted)})"]
    links += [exact_text(wanted)] if extent == "is" else []
    if holder.form == "option":
        options = "option" if extent == "contains" else "option:checked"
        return [st.VerifyContent(step.css(f"{chain} >> {options} >> {link}", wanted), "count", 0) for link in links]
    return [st.VerifyState(step.css(f"{chain} >> {link} >> {ANY_ONE}", wanted), "hidden") for link in links]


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
        numbers = numbers_in(holder.texts[0])
        return len(numbers) == 1 and COMPARISONS[comparison](numbers[0], limits[0])

    holder = _settle(search, holders, is_true)

    async def assertions() -> Sequence[st.Statement]:
        chosen = next((one for one in holders if one.match is search.match), holder)
        selector = await step.selector(sight, chosen.element, chosen.wish)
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
    await step.do(st.Remember(name, selector, "value" if holder.form == "value" else "text", label.strip()))
