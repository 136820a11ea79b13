"""Claims about several elements: how many there are, and in what order."""

from collections.abc import Sequence
from dataclasses import replace

from verotui.checks.verdicts import mismatch
from verotui.controls.claims import presence
from verotui.controls.claims.checker import OPPOSITE, PRESENT, Checker, claim
from verotui.controls.claims.members import selector_of_all
from verotui.controls.claims.places import place_named
from verotui.controls.drivers.arranging import column_cells
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.candidates import series_of
from verotui.grounding.matches import FLOOR, STRONG, Match, leaders
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.text import COMPARISONS, find_words, numbers_in
from verotui.page.collections import items_called
from verotui.page.structure import texts_in, titles_above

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
    members = [] if select else members_of(sight, phrase)
    search = step.search(sight, intent.target, "any") if phrase.clause and not (select or members) else None
    if search and search.ranking.best:
        members = _series(search)
    is_found = bool(select or members)
    if not is_found and not intent.ticked and COMPARISONS[comparison](0, limits[0]):
        return presence.judge(step, sight, phrase, negated=True)
    expected = f"{'' if comparison == '=' else comparison + ' '}{wanted} {intent.target.text}"
    if not is_found:
        return Plan(0, unmet=mismatch(expected, "none"))

    async def checks(checker: Checker) -> Sequence[st.Check]:
        number = step.values.of(intent.number)
        number = int(limits[0]) if isinstance(number, str) else number
        if select:
            selector = step.css(f"{step.chain(sight, select)} >> option", phrase.text)
        else:
            selector = await selector_of_all(checker, members, phrase.text)
        if not intent.ticked:
            return [st.VerifyReading(selector, "count", comparison, number)]
        ticked = step.css(f"{selector.value} >> :scope:is({TICKED}, :has({TICKED}))", f"ticked {phrase.text}")
        # None would be ticked in a list that has gone, too.
        return [st.VerifyReading(selector, "count", ">", 0), st.VerifyReading(ticked, "count", comparison, number)]

    return claim(step, sight, search.score if search else COUNTED, checks, expected, search=search, patient=True)


def _series(search: Search) -> list[Element]:
    """All that are built like the scorer's find. None, if the step may mean only some of them: "unread messages"."""
    sight, clause, members = search.sight, search.phrase.clause, series_of(search.element)
    assert clause
    titles = words_of(" ".join(titles_above(sight.snapshot, search.element))).keys
    is_whole = (sight.view.subject | titles).issuperset(words_of(clause.words(clause.target)).stems[:-1])
    # One tile that is called "Open invoices" does not make its neighbours open invoices.
    is_a_title = (
        0 < sum(bool(find_words(search.phrase.text, one.text, any_case=True)) for one in members) < len(members)
    )
    return (
        members
        if is_whole and not is_a_title and (not clause.scopes or search.match.scopes or search.match.anchor)
        else []
    )


def _select_of(sight: Sight, phrase: Phrase) -> Element | None:
    """The native list whose options are counted. They are not drawn while it is closed."""
    plain = (one for one in phrase.options if one.kind == "option" and not one.name and len(one.relations) == 1)
    anchors = (one.relations[0].anchor for one in plain)
    rankings = (sight.ranker.rank(anchor, "set") for anchor in anchors)
    return next(
        (one.best.element for one in rankings if one.best and not one.is_close_call and one.best.element.options), None
    )


def members_of(sight: Sight, phrase: Phrase) -> list[Element]:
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
    if not holder and option.relations and (place := place_named(sight, option)) and place.element:
        holder = place.element if place.element.role == "complementary" else None
    items = [Match(item, 0.9) for item in items_called(sight.view, option.name, option.kind, holder)]
    # "Paid orders" are those with a cell that says so.
    asked = set(words_of(" ".join(option.name.split()[:-1])).stems)
    values = {item: {words_of(one.own_text).stems for one in texts_in(sight.snapshot, item.element)} for item in items}
    # One tile that is called "Open invoices" does not make its neighbours open invoices.
    if 0 < sum(words_of(option.name).stems in held for held in values.values()) < len(items) and asked:
        return []
    # Under a header "open" stand figures, and the rows that hold them are not open.
    headers = (sight.view.column(cell) for item in items[:1] for cell in item.element.children)
    if any(header and set(words_of(header.text).stems) == asked for header in headers):
        return []
    # Among issues, "bugs" are likewise those with a cell that says so.
    asked |= set(words_of(option.name).stems) - sight.view.subject - _titles_of(sight, items)
    for value in {one for held in values.values() for one in held if one and asked.issuperset(one)}:
        items = [item for item in items if value in values[item]]
    for relation in option.relations:
        items = items and sight.ranker.related(items, relation)
        # A card is not one of the things in it.
        items = [one for one in items if not (relation.link == "in" and _is_titled_by(sight, one))]
    return items


def _titles_of(sight: Sight, items: Sequence[Match]) -> frozenset[str]:
    return words_of(" ".join(title for item in items[:1] for title in titles_above(sight.snapshot, item.element))).keys


def _is_titled_by(sight: Sight, item: Match) -> bool:
    first = next(texts_in(sight.snapshot, item.element), None)
    return bool(first and item.anchor and item.element.contains(item.anchor) and item.anchor.contains(first))


def plan_all_hold(step: Step, sight: Sight, intent: do.AllHold) -> Plan:
    assert intent.target
    members, search = _column_or_members(step, sight, intent.target)
    if not members:
        return aimed(search, nothing, 0, touches=False)
    text = intent.expected
    kind: st.Kind = "button" if intent.pressable else "words"

    async def checks(checker: Checker) -> Sequence[st.Check]:
        every = await selector_of_all(checker, members, search.phrase.text, step.values.text(text))
        return [st.VerifyShown(kind, step.values.of(text), every, "each", any_case=not text.quoted)]

    expected = f'"{step.values.text(text)}" in each of {quoted(intent.target.text)}'
    return claim(step, sight, COUNTED, checks, expected, patient=True)


def _column_or_members(step: Step, sight: Sight, target: Phrase) -> tuple[list[Element], Search]:
    columns = tuple(replace(one, kind="column") for one in target.options if one.kind in ("", "column") and one.name)
    search = step.search(sight, replace(target, options=columns), "any")
    if search.ranking.best:
        return column_cells(sight, search.element), search
    members = members_of(sight, target)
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

    async def checks(_: Checker) -> Sequence[st.Check]:
        return [st.VerifyOrder(await step.target(first), await step.target(second), intent.stacked)]

    score = min(first.score, second.score) * (0.85 if first.is_close_call or second.is_close_call else 1.0)
    expected = (
        f"{quoted(intent.target.text)} to come {'above' if intent.stacked else 'before'} {quoted(intent.later.text)}"
    )
    return claim(step, sight, score, checks, expected, search=second if second.is_close_call else first, patient=True)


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
    words = intent.target.text

    async def checks(checker: Checker) -> Sequence[st.Check]:
        return [st.VerifySorted(await selector_of_all(checker, members, words), intent.descending)]

    expected = f"{quoted(words)} in {'descending' if intent.descending else 'ascending'} order"
    return claim(step, sight, COUNTED, checks, expected, patient=True)
