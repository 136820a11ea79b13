"""Claims about several elements: how many there are, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from verotui.browser.assertions import is_sorted
from verotui.controls.claims import presence
from verotui.controls.claims.columns import confirm_column
from verotui.controls.claims.guesses import PRESSABLE
from verotui.controls.claims.sightings import unless_denied
from verotui.controls.claims.verdicts import OPPOSITE, PRESENT, verdict
from verotui.controls.drivers.arranging import column_cells
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.collections import items_called
from verotui.matching.matches import FLOOR, STRONG, Match, leaders
from verotui.matching.selectors import Wish, in_frame
from verotui.matching.strategies import css_of, quote
from verotui.matching.structure import common_ancestor, enclosing, full_text, texts_in
from verotui.matching.summary import shortened
from verotui.matching.text_links import text_pattern
from verotui.matching.texts import agreeing, are_same
from verotui.matching.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector
from verotui.model.text import COMPARISONS, find_words, numbers_in

COUNTED = 0.96
TICKED = "input:checked, [aria-checked=true]"


def plan_counts(step: Step, sight: Sight, intent: do.Counts) -> Plan:
    assert intent.target
    phrase = step.values.filled_in(intent.target)
    limits = numbers_in(wanted := step.values.text(intent.number))
    comparison = OPPOSITE[intent.comparison] if intent.negated else intent.comparison
    if len(limits) != 1:
        return Plan(0)
    select = _select_of(sight, phrase)
    members = [] if select else _members(sight, phrase)
    counted = [one for one in members if not intent.ticked or _is_ticked(sight, one)]
    count, is_found = len(select.options if select else counted), bool(select or members)
    if not is_found and not intent.ticked and COMPARISONS[comparison](0, limits[0]):
        return presence.judge(step, sight, phrase, negated=True)

    async def assertions() -> Sequence[st.Statement]:
        number = step.values.of(intent.number)
        if select:
            selector = step.css(f"{step.chain(sight, select)} >> option", phrase.text)
        else:
            selector = await _selector_of_all(step, sight, members, phrase.text)
        if intent.ticked:
            selector = step.css(f"{selector.value} >> :scope:is({TICKED}, :has({TICKED}))", f"ticked {phrase.text}")
        if comparison == "=":
            return [st.VerifyContent(selector, "count", int(limits[0]) if isinstance(number, str) else number)]
        return [st.VerifyNumber(selector, "count", comparison, number)]

    return verdict(
        step,
        COUNTED * is_found,
        is_true=is_found and COMPARISONS[comparison](count, limits[0]),
        expected=f"{'' if comparison == '=' else comparison + ' '}{wanted} {intent.target.text}",
        actual=str(count or "none"),
        assertions=assertions,
        patient=True,
    )


def _is_ticked(sight: Sight, member: Element) -> bool:
    return any("checked" in one.flags and one.role in kinds.TOGGLE_ROLES for one in (member, *sight.inside(member)))


def _select_of(sight: Sight, phrase: Phrase) -> Element | None:
    """The native list whose options are counted. They are not drawn while it is closed."""
    plain = (one for one in phrase.options if one.kind == "option" and not one.name and len(one.relations) == 1)
    anchors = (one.relations[0].anchor for one in plain)
    rankings = (sight.ranker.rank(anchor, "set") for anchor in anchors)
    return next(
        (one.best.element for one in rankings if one.best and not one.is_close_call and one.best.element.options), None
    )


def _members(sight: Sight, phrase: Phrase) -> list[Element]:
    """The reading of the phrase that accounts for most of its words as a kind or a scope comes first."""
    for option in sorted(phrase.options, key=lambda option: (not option.relations, not option.kind)):
        matches = [
            match for match in sight.ranker.matches(Phrase(phrase.text, (option,)), "any") if match.score >= FLOOR
        ]
        if option.kind in ("", "row", "item", "section") and not option.quoted and not option.selector:
            matches = _items(sight, option) or [match for match in matches if option.kind and match.score >= STRONG]
        elif option.kind == "heading" and not option.name:
            return [
                match.element
                for match in sorted(matches, key=lambda one: one.element.index)
                if match.element.role == "heading"
            ]
        elif option.name:
            matches = [match for match in matches if match.score >= PRESENT]
        if matches:
            return sorted((match.element for match in leaders(matches, 0.06)), key=lambda one: one.index)
    return []


def _items(sight: Sight, option: Description) -> list[Match]:
    scopes = [scope for relation in option.relations for scope in sight.ranker.matches(relation.anchor, "scope")]
    is_known = scopes and scopes[0].whole and scopes[0].score >= FLOOR and len(leaders(scopes)) == 1
    holder = scopes[0].element if is_known else None
    items = [Match(item, 0.9) for item in items_called(sight.view, option.name, option.kind, holder)]
    # "Paid orders" are those with a cell that says so.
    asked = set(words_of(" ".join(option.name.split()[:-1])).stems)
    values = {item: {words_of(one.own_text).stems for one in texts_in(sight.snapshot, item.element)} for item in items}
    # One tile that is called "Open invoices" does not make its neighbours open invoices.
    if 0 < sum(words_of(option.name).stems in held for held in values.values()) < len(items) and asked:
        return []
    for value in {one for held in values.values() for one in held if one and asked.issuperset(one)}:
        items = [item for item in items if value in values[item]]
    for relation in option.relations:
        items = items and sight.ranker.related(items, relation)
    return items


async def _selector_of_all(step: Step, sight: Sight, members: Sequence[Element], words: str) -> Selector:
    refs = [member.ref for member in members]
    for chain in _chains(step, sight, members, words):
        found = await step.refs_of(selector := step.css(f"{chain} >> visible=true", words))
        if sorted(found) == sorted(refs) or (len(refs) > len(found) > 100 and found == refs[: len(found)]):
            if members[0].role in kinds.CELL_ROLES:
                await confirm_column(step, sight, members[0], chain)
            return selector
    message = f"No selector matches just {quoted(words)}, so the check cannot be saved."
    raise StepFailure(ErrorKind.AMBIGUOUS, message, "Name them by a selector: Verify there are 3 css=.item")


def _chains(step: Step, sight: Sight, members: Sequence[Element], words: str) -> Iterator[str]:
    first = members[0]
    yield from (str(one.value) for one, found in sight.view.given.items() if found == list(members))
    own = css_of(first)
    if first.role == "heading":
        yield in_frame("role=heading", first, sight.snapshot, step.settings.test_id_attributes)
    links = (
        [f"role={first.role}[name={quote(first.name)}]"]
        if first.name and all(one.name == first.name for one in members)
        else []
    )
    if first.role == "row":
        own = "tr" if first.tag == "tr" else own
        links += [
            f"tbody > {own}:has(> td:not([colspan]))",
            f"{own}:has([role=gridcell], [role=cell])",
            f"{own}:has(> td)",
        ]
    elif first.role in kinds.CELL_ROLES:
        links += [f"tbody > tr > :nth-child({first.position})", f"{own}:nth-child({first.position})"]
        links += [
            f"{own}[aria-colindex={quote(index)}]" for index in filter(None, [first.attributes.get("aria-colindex")])
        ]
    holder = enclosing(first, *kinds.TABLE_ROLES) or (first.parent and common_ancestor(first.parent, members[-1]))
    links += [f"> {first.tag}", f"> {own}", own] if holder is first.parent else [own, first.tag]
    shared = set.intersection(*({one.own_text for one in texts_in(sight.snapshot, member)} for member in members))
    links += [f"{own}:has(:text-is({quote(text)}))" for text in sorted(shared)]
    # "2 Paid orders" must ask for Paid, also on a day when all of them are.
    if asked := [text for text in sorted(shared) if find_words(text, words, any_case=True)]:
        links.insert(0, own + "".join(f":has(:text-is({quote(text)}))" for text in asked))
    if holder and holder.contains(members[-1]) and holder.tag not in ("html", "body"):
        scope = step.chain(sight, holder, Wish(by_content=False))
        yield from (f"{scope} >> {link}" for link in links)
    yield from (
        in_frame(link, first, sight.snapshot, step.settings.test_id_attributes) for link in links if link[0] != ">"
    )


def plan_all_hold(step: Step, sight: Sight, intent: do.AllHold) -> Plan:
    assert intent.target
    members, search = _column_or_members(step, sight, intent.target)
    if not members:
        return aimed(search, nothing, 0, touches=False)
    wanted, any_case = step.values.text(intent.expected), not intent.expected.quoted
    texts = [_labels_in(sight, one) if intent.pressable else full_text(sight.snapshot, one) for one in members]
    odd = [text for text in texts if agreeing(wanted, text, "shows", any_case=any_case) is None]

    async def assertions() -> Sequence[st.Statement]:
        every = await _selector_of_all(step, sight, members, search.phrase.text)
        await step.confirm(st.VerifyNumber(every, "count", ">", "0"))
        is_literal = step.values.is_literal(intent.expected)
        alone = all(are_same(wanted, one.text, any_case=True) and not one.children for one in members)
        words = text_pattern(wanted, any_case=True, any_space=True, alone=alone) if is_literal else f"text={wanted}"
        # Something that only acts as a button has no markup to ask for.
        links = [f"{PRESSABLE} >> {words}"] * intent.pressable + [unless_denied(words), words]
        lacking = (f"{every.value} >> internal:has-not={quote(link)}" for link in dict.fromkeys(links))
        return [st.VerifyContent(step.css(chain, f"without {wanted}"), "count", 0) for chain in lacking]

    return verdict(
        step,
        COUNTED,
        is_true=not odd and not intent.negated,
        expected=f'"{wanted}" in each of {quoted(intent.target.text)}',
        actual=f'"{shortened((odd or texts)[0])}"',
        assertions=assertions,
        patient=True,
    )


def _labels_in(sight: Sight, member: Element) -> str:
    return ", ".join(one.text for one in (member, *sight.inside(member)) if one.text and kinds.is_interactive(one))


def _column_or_members(step: Step, sight: Sight, target: Phrase) -> tuple[list[Element], Search]:
    columns = tuple(replace(one, kind="column") for one in target.options if one.kind in ("", "column") and one.name)
    search = step.search(sight, replace(target, options=columns), "any")
    if search.ranking.best:
        return column_cells(sight, search.element), search
    members = _members(sight, target)
    if any(one.role == "list" for one in members) or any(one.kind == "list" for one in target.options):
        lists = [one for one in members if one.role in ("list", "listbox")]
        members = items_called(sight.view, "", "item", lists[0]) if len(lists) == 1 else []
    return members, search


def plan_precedes(step: Step, sight: Sight, intent: do.Precedes) -> Plan:
    assert intent.target
    first, second = (step.search(sight, phrase, "any") for phrase in (intent.target, intent.later))
    for search in (first, second):
        if search.score < PRESENT:
            return aimed(search, nothing, 0, touches=False)
    if first.element.contains(second.element) != second.element.contains(first.element):
        return Plan(0)  # A box that holds the other is neither before nor after it.
    one, other = first.element.box, second.element.box
    is_beside = one.shares_line(other)
    is_in_order = one.x < other.x and not intent.stacked if is_beside else one.y < other.y

    async def assertions() -> Sequence[st.Statement]:
        return [st.VerifyOrder(await step.target(first), await step.target(second))]

    return verdict(
        step,
        min(first.score, second.score) * (0.85 if first.is_close_call or second.is_close_call else 1.0),
        is_true=first.is_close_call or second.is_close_call or is_in_order,
        expected=f"{quoted(intent.target.text)} to come {'above' if intent.stacked else 'before'} "
        + quoted(intent.later.text),
        actual="them on one line" if is_beside and intent.stacked else "the opposite order",
        assertions=assertions,
        search=second if second.is_close_call else first,
        patient=True,
    )


def plan_sorted(step: Step, sight: Sight, intent: do.IsSorted) -> Plan:
    assert intent.target
    members, search = _column_or_members(step, sight, intent.target)
    if not members:
        return aimed(search, nothing, 0, touches=False)
    if intent.negated:
        advice = 'Say what the order is: "Ada" is listed before "Bob".'
        return Plan(
            COUNTED, unmet=StepFailure(ErrorKind.NOT_UNDERSTOOD, "I cannot check that something is unsorted.", advice)
        )
    texts, words = [member.text for member in members], intent.target.text

    async def assertions() -> Sequence[st.Statement]:
        return [st.VerifySorted(await _selector_of_all(step, sight, members, words), intent.descending)]

    return verdict(
        step,
        COUNTED,
        is_true=is_sorted(texts, intent.descending),
        expected=f"{quoted(words)} in {'descending' if intent.descending else 'ascending'} order",
        actual=", ".join(texts[:8]),
        assertions=assertions,
        patient=True,
    )
