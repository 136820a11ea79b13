"""Whether words or an element can be seen, anywhere or in a part of the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from verotui.browser.assertions import mismatch
from verotui.controls.claims import regions
from verotui.controls.claims.columns import cells_under, confirm_column, header_at
from verotui.controls.claims.denials import absence, as_denied, says_not_which, trace_of
from verotui.controls.claims.described import cell_value, cells_of
from verotui.controls.claims.sightings import ANY_WORDS, confirm_tone, words_seen
from verotui.controls.claims.tones import is_contrary, messages_of, tone_and_topic, tone_named, tone_of_quotation
from verotui.controls.claims.verdicts import ANY_ONE, BY_ABSENCE, PRESENT, SCOPED, verdict
from verotui.controls.plans import Plan
from verotui.controls.refusals import quoted, which_one
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.collections import items_called
from verotui.matching.matches import FLOOR, Match
from verotui.matching.pairs import value_beside
from verotui.matching.purposes import is_pressable
from verotui.matching.selectors import Wish, in_frame
from verotui.matching.strategies import quote
from verotui.matching.structure import common_ancestor, enclosing, full_text, group_row, is_in_group
from verotui.matching.summary import shortened, summarise
from verotui.matching.text_links import text_pattern
from verotui.matching.texts import UNSEEN, are_same, is_denied, is_said_to_be_gone, nearest_text, showing, spelling
from verotui.matching.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase, Text
from verotui.model.elements import Element
from verotui.model.text import find_words

# Kinds that a person names by what they say.
WORDY = frozenset(
    {"", "text", "message", "banner", "tooltip", "item", "row", "tag", "section", "page", "any", "header"}
)
PRESSED_KINDS = frozenset({"button", "link", "tab", "icon"})


@dataclass(frozen=True)
class Sign:
    match: Match
    words: str = ""
    """As the page spells them, if words rather than an element were found."""
    tone: str = ""
    """The kind of message that the step asked for."""
    called: str = ""
    """The words by which the step named the element, which the saved check must ask for too."""
    only: str = ""
    """A link that keeps the saved check from taking the same words elsewhere."""


def plan_shown(step: Step, sight: Sight, intent: do.Shown) -> Plan:
    assert intent.target
    phrase = step.values.filled_in(intent.target)
    if intent.literal and intent.literal.recalled is not None and step.performer.locals:
        phrase = Phrase(phrase.text, (Description(step.values.text(intent.literal), quoted=True),))
    if intent.role and intent.literal and not intent.negated:
        wanted, told = step.values.text(intent.literal), _told_as(sight, intent.role)
        if told and not any(find_words(wanted, one, any_case=True) for one in told):
            return Plan(SCOPED, unmet=mismatch(f'the {intent.role} "{wanted}"', f'"{shortened(told[0])}"'))
    return judge(step, sight, phrase, negated=intent.negated)


def _told_as(sight: Sight, noun: str) -> list[str]:
    """What stands beside each label that is this very word."""
    labels = (one for one in sight.elements if one.own_text.lower().rstrip(": ") == noun)
    terms = (one for one in labels if one.tag == "dt" or one.role == "rowheader" or one.own_text.endswith(":"))
    return [value.text for one in terms if (value := value_beside(sight.snapshot, one)) and not kinds.is_label(one)]


def plan_words(step: Step, sight: Sight, text: Text, *, negated: bool) -> Plan:
    return judge(step, sight, Phrase(text.text, (Description(step.values.text(text), text.quoted),)), negated=negated)


def judge(step: Step, sight: Sight, phrase: Phrase, *, negated: bool) -> Plan:
    if negated and says_not_which(sight, phrase):
        return Plan(0, unmet=which_one(phrase.text))
    phrase = as_denied(sight, phrase) if negated else phrase
    found = [(one, sign) for one in phrase.options for sign in _signs(sight, one, FLOOR if negated else PRESENT)]
    # A denial is refuted by any sign, as a panel with no title may be open beside its button.
    signs = [sign for _, sign in found] if negated else _proofs(sight, phrase, found)
    # "Ada was deleted" is where a page that no longer lists Ada still names her.
    farewells = [sign for sign in signs if _is_a_farewell(sign)]
    if not any(option.quoted and (negated or not option.relations) for option in phrase.options):
        signs = [sign for sign in signs if sign not in farewells]
    trace = trace_of(step, sight, phrase) if negated else None
    if trace and trace.found:
        signs.append(Sign(trace.found))
    if tone := None if negated else tone_of_quotation(phrase):
        signs = [replace(sign, tone=tone) for sign in signs if not is_contrary(sign.match.element, tone)]
    affirmed = not negated and not all(option.quoted and not option.relations for option in phrase.options)
    if affirmed:
        signs = [sign for sign in signs if not is_denied(sign.words, sign.match.element.text)]
    best = max(signs, key=_standing, default=None)
    expected = f"{'not ' * negated}to see {quoted(phrase.text)}"

    async def assertions() -> Sequence[st.Statement]:
        if best:
            step.trail.recent = best.match.element.ref
            return await _seen(step, sight, best, affirmed)
        return await absence(step, sight, phrase, trace, but_for_news=bool(farewells))

    if best:
        actual = summarise(best.match.element, sight.snapshot)
        return verdict(
            step,
            max(best.match.score, BY_ABSENCE + 0.1),
            is_true=not negated,
            expected=expected,
            actual=actual,
            assertions=assertions,
        )
    actual = _instead(sight, phrase) if sight.thorough and not negated else "nothing like it"
    if found and not negated:
        actual = f"only {summarise(sight.view.owner(found[0][1].match.element), sight.snapshot)}"
    return verdict(
        step,
        BY_ABSENCE if negated else 0,
        is_true=negated,
        expected=expected,
        actual=actual,
        assertions=assertions,
        patient=True,
    )


def _proofs(sight: Sight, phrase: Phrase, found: list[tuple[Description, Sign]]) -> list[Sign]:
    proofs, brought = [], []
    for option, sign in found:
        element = sign.match.element
        if sign.tone or not regions.names_a_region(phrase, option):
            proofs.append(sign)
        elif (only := regions.proof_in(sight, option, element, sign.words)) is not None:
            proofs.append(replace(sign, only=only))
        elif region := regions.brought_by(sight, option, element):
            brought.append(Sign(Match(region, PRESENT, whole=True)))
    return proofs or brought


def _is_a_farewell(sign: Sign) -> bool:
    is_about_the_message = sign.tone or (sign.match.anchor and kinds.is_message(sign.match.anchor))
    return bool(sign.words) and not is_about_the_message and is_said_to_be_gone(sign.words, sign.match.element.text)


def _standing(sign: Sign) -> tuple[float, bool, bool]:
    """Words that are an element's own are the plainest to record."""
    element = sign.match.element
    return (
        round(sign.match.score, 2),
        "covered" not in element.flags,
        bool(sign.words) and sign.words in element.own_text,
    )


def _signs(sight: Sight, option: Description, floor: float) -> Iterator[Sign]:
    tone, topic = tone_and_topic(option)
    if tone:
        toned = [Match(one, 0.95) for one in messages_of(sight, tone) if words_of(one.text).keys.issuperset(topic)]
        yield from (Sign(match, tone=tone, called=" ".join(topic)) for match in _related(sight, toned, option))
        if not topic:
            return
    is_plain = option.ordinal is None and not option.colour and not option.selector and not option.pronoun
    is_words = bool(option.name) and is_plain and option.kind in WORDY
    if is_words:
        yield from _words(sight, option)
    # "An order for Bob", on a page about orders, is his row.
    is_a_noun = option.name.endswith("s") or (bool(option.relations) and option.name in sight.view.subject)
    if (
        is_words
        and not option.kind
        and not option.quoted
        and option.name.islower()
        and is_a_noun
        and _may_be_listed(sight, option)
    ):
        items = [Match(item, 0.8, whole=True) for item in items_called(sight.view, option.name, "")]
        yield from map(Sign, _related(sight, items, option))
    for match in sight.ranker.matches(Phrase(option.name, (option,)), "any"):
        is_whole = match.whole and option.kind in ("banner", "dialog") and not option.quoted
        is_seen = kinds.is_field(match.element) or not UNSEEN & match.element.flags
        if is_seen and match.score >= (FLOOR if is_whole else floor) and _is_that_thing(match, option, is_words):
            yield Sign(match, called=option.name)
    for match in sight.ranker.matches(Phrase(option.name, (option,)), "read") if is_words and option.relations else ():
        if match.score >= floor and _is_its_cell(sight, match.element, option):
            yield Sign(replace(match, whole=True))


def _is_its_cell(sight: Sight, element: Element, option: Description) -> bool:
    """ "Ann's email" is shown if her cell in that column has anything in it."""
    header = sight.view.column(element) if element.role in kinds.CELL_ROLES else None
    return header is not None and bool(element.text) and are_same(option.name, header.text, any_case=True)


def _may_be_listed(sight: Sight, option: Description) -> bool:
    """Any list would do for "the results", so something must show that a search was made."""
    if "result" not in words_of(option.name).stems:
        return True
    is_said = any("result" in words_of(f"{one.own_text} {' '.join(kinds.hints(one))}").stems for one in sight.elements)
    is_typed = any(kinds.takes_text(one) and one.value for one in sight.elements)
    return is_said or is_typed or "search" in sight.view.subject or "?" in sight.snapshot.url


def _words(sight: Sight, option: Description) -> Iterator[Sign]:
    hits = showing(sight.snapshot, option.name, any_case=not option.quoted)
    if option.kind in ("row", "tooltip"):
        hits = [hit for hit in hits if any(map(kinds.FITS[option.kind], hit.lineage()))]
    if not hits and option.kind in ("", "row", "item") and (value := cell_value(sight, option)):
        cells = [Match(cell, SCOPED) for cell in cells_of(sight, value)]
        yield from (Sign(match, match.element.text) for match in _related(sight, cells, option))
    for match in _related(sight, [Match(hit, 1.0) for hit in hits], option):
        yield Sign(match, spelling(sight.snapshot, match.element, option.name, any_case=True) or "")
    # The browser's own bubble is not in the page.
    field = sight.focused
    if field and "rejected" in field.flags and find_words(option.name, field.attributes.get(":validation", "")):
        yield Sign(Match(field, 0.95), tone="error")


def _is_that_thing(match: Match, option: Description, is_words: bool) -> bool:
    element = match.element
    if not is_words:
        return (
            option.kind not in PRESSED_KINDS
            or is_pressable(element)
            or (option.kind == "icon" and kinds.is_icon(element))
        )
    # Expected words are never matched loosely, but may be a control's name or name a region.
    if kinds.is_control(element) or element.role == "img":
        return are_same(option.name, element.name, any_case=not option.quoted)
    is_filled = bool(element.text) or "long" in element.flags
    return match.whole and is_filled and option.kind in ("section", "banner", "") and not option.quoted


def _related(sight: Sight, matches: list[Match], option: Description) -> list[Match]:
    for relation in option.relations:
        matches = [
            replace(match, score=match.score * SCOPED) for match in matches and sight.ranker.related(matches, relation)
        ]
    return [match for match in matches if match.score >= FLOOR]


async def _seen(step: Step, sight: Sight, sign: Sign, affirmed: bool) -> Sequence[st.Statement]:
    match, element = sign.match, sign.match.element
    if sign.tone and kinds.is_field(element):
        chain = f"{step.chain(sight, element)} >> :scope:user-invalid"
        return [st.VerifyState(step.css(chain, f"{element.name} refused"), "visible")]
    if not sign.words:
        return await _element_seen(step, sight, sign)
    if sign.tone:
        await confirm_tone(step, sight, element, sign.tone, sign.words)
    in_column: list[st.Statement] = []
    header = header_at(match.anchor) if match.anchor and not match.placed else None
    if header and sight.view.column(element) is header:
        cells = cells_under(step, sight, header)
        await confirm_column(step, sight, header, cells)
        in_column = words_seen(step, f"{cells} >> ", element, sign.words, affirmed=affirmed)
    if match.anchor and (groups := _rows_under(step, sight, match.anchor, element)):
        return [one for rows in groups for one in words_seen(step, rows, element, sign.words, affirmed=affirmed)]
    holder = match.placed or (common_ancestor(match.anchor, element) if match.anchor else None)
    if holder and holder.tag not in ("html", "body") and holder.frame == element.frame:
        anchor = match.anchor if holder is not match.anchor else None
        scope = step.chain(sight, holder, Wish(anchor, match.placed, match.ordinal == -1, by_content=False)) + " >> "
    else:
        scope = in_frame("", element, sight.snapshot, step.settings.test_id_attributes)
    return in_column + words_seen(step, scope, element, sign.words, affirmed=affirmed, only=sign.only)


def _rows_under(step: Step, sight: Sight, anchor: Element, element: Element) -> list[str]:
    """Chains to the rows of the table's group that the anchor is the title of, the more exact first."""
    title, row, table = group_row(anchor), enclosing(element, "row"), enclosing(element, *kinds.TABLE_ROLES)
    if not (title and row and table and row is not title and is_in_group(row, title)):
        return []
    words = quote(anchor.own_text or title.text)
    nearest = f"preceding::{title.tag}[count(*) = 1 and {title.children[0].tag}[@colspan]][1]"
    tests = (f".//text()[normalize-space() = {words}]", f"contains(., {words})")
    return [f"{step.chain(sight, table)} >> xpath=.//{row.tag}[{nearest}[{test}]] >> " for test in tests]


async def _element_seen(step: Step, sight: Sight, sign: Sign) -> list[st.Statement]:
    match, element, is_holder = sign.match, sign.match.element, bool(sign.tone) or sign.match.whole
    by_name = bool(sign.called) and not is_holder and not kinds.is_field(element)
    wish = Wish(match.anchor, match.placed, match.ordinal == -1, by_content=not is_holder, by_name=by_name)
    selector = await step.selector(sight, element, wish)
    is_there = st.VerifyState(selector, "visible")
    text = full_text(sight.snapshot, element) if is_holder else ""
    said = next(filter(None, (find_words(one, text, any_case=True) for one in (sign.called, *sign.called.split()))), "")
    if sign.tone:
        await confirm_tone(step, sight, element, sign.tone, said)
    if not said and (not sign.tone or step.recorded[selector].proposal.by_position):
        return [is_there]
    # An empty box, or one that holds other words, is not the thing.
    words = text_pattern(said, any_case=True, any_space=True) if said else ANY_WORDS
    chain = f"{step.chain(sight, element, wish)} >> {words} >> {ANY_ONE}"
    return [st.VerifyState(step.css(chain, "message" if sign.tone else said), "visible"), is_there]


def _instead(sight: Sight, phrase: Phrase) -> str:
    for option in phrase.options:
        if not option.name or tone_named(option):
            continue
        if option.relations and showing(sight.snapshot, option.name, any_case=not option.quoted):
            return "it only elsewhere on the page"
        if any(find_words(option.name, one.value, any_case=True) for one in sight.elements if one.value):
            return "it only inside a field"
    names = [option.name for option in phrase.options if option.name]
    if names and (near := nearest_text(sight.snapshot, min(names, key=len))):
        return f'"{shortened(full_text(sight.snapshot, near))}"'
    return "nothing like it"
