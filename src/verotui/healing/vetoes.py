"""What rules an element out as the recorded one, however much else speaks for it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from verotui.healing.evidence import FAMILIES, SAME_EFFECT, Evidence
from verotui.language import lexicon
from verotui.language.words import SAME_BUT_GRAMMAR, are_opposed, differ_in_unit, words_of
from verotui.model.elements import Element
from verotui.page import acts, kinds
from verotui.page.summary import shown_name
from verotui.selectors.landmarks import is_that_twin, mark_of

# Words that make an action another one, however much of the label is left.
WIDENING = acts.HOW_MUCH | lexicon.NEGATIONS
ELSEWHERE = "it is in another row or section"


def fault_of(evidence: Evidence, element: Element) -> str:
    """A label that the application has failed to write is a regression, however sure it is which element has it."""
    wanted, name = evidence.wanted, shown_name(element, evidence.view.snapshot)
    if not wanted.name:
        return ""
    # An icon font draws a word such as "zoom_in" as a picture.
    is_drawn = kinds.is_icon(element)
    labels = [(wanted.text, element.text)] * (not is_drawn) + [(wanted.name, name)] * (
        not is_drawn or name != element.text
    )
    if any(acts.has_broken(old, new) for old, new in labels):
        return "its label is broken"
    is_blank = not (name or element.children or element.icon or kinds.is_field(element))
    return "it has lost its label" if is_blank and wanted.text else ""


def veto_of(evidence: Evidence, element: Element) -> str:
    wanted, name = evidence.wanted, next(iter(evidence.names(element)), "")
    if fault := fault_of(evidence, element):
        return fault
    if differ_in_unit(evidence.name, name):
        return "it names another currency or unit"
    if element.attributes.get("id") in wanted.other_ids or (
        mark_of(name) in evidence.neighbours and not evidence.has_address(element)
    ):
        return "it was another element when this was recorded"
    if _means_something_else(evidence, element, name):
        return "its name means something else"
    if wanted.family not in FAMILIES and wanted.column:
        header = evidence.view.column(element)
        headers = (one.text for one in header.parent.children) if header and header.parent else ()
        if header and header.text != wanted.column and wanted.column in headers:
            return "it is in another column"
    if (evidence.attributes.get("type") == "password") != (kinds.input_type(element) == "password"):
        return "only one of the two is a password field"
    was, now = evidence.attributes.get("type"), kinds.input_type(element)
    if now in ("date", "time") and was != now and not evidence.likeness(element):
        return f"it takes a {now}"
    if evidence.is_nameless and len(wanted.options) > 1 and element.options and not evidence.shared_options(element):
        return "it offers other things"
    is_unexpected = evidence.exact and evidence.name and evidence.likeness(element) <= SAME_BUT_GRAMMAR
    return "its text is not the expected one" if is_unexpected else ""


def _means_something_else(evidence: Evidence, element: Element, name: str) -> bool:
    before, after = set(words_of(evidence.name).senses), set(words_of(name).senses)
    # A long label made of parts, such as a row's, may hold the old name as one of them.
    is_part = evidence.likeness(element) >= SAME_BUT_GRAMMAR and len(after - before) > 2
    if evidence.is_nameless or not after or is_part:
        return False
    undoing = (before | after) & lexicon.DESTRUCTIVE
    is_graver = bool(undoing - before) and not (undoing & before and any(undoing <= one for one in SAME_EFFECT))
    is_renumbered = any(word[0].isdigit() for word in before ^ after)
    if are_opposed(before, after) or WIDENING & (before ^ after) or is_graver or is_renumbered:
        return True
    short, long = sorted((evidence.name, name), key=lambda one: len(words_of(one).senses))
    wanted = evidence.wanted
    if wanted.family not in FAMILIES:
        return wanted.family in ("type", "select") and acts.changes_the_field(short, long)
    is_itself = evidence.has_address(element) or acts.is_one_part(evidence.view.snapshot, element, evidence.name)
    # What the page now says around it excuses nothing: "Close account" stands under "Account".
    record = words_of(f"{wanted.row} {wanted.anchor}").keys
    is_another = acts.gains_an_object(short, long, record) and len(element.text.split()) <= 2
    is_another |= not is_itself and (
        acts.changes_the_act(short, long, record) or acts.gains_an_object(short, long, record)
    )
    return is_another and any(map(acts.begins_with_a_verb, (short, long)))


def misplaced(evidence: Evidence, elements: Sequence[Element]) -> Iterator[Element]:
    """Those that are twins of the recorded one. Twins lead to different addresses, but rows may reuse a number."""
    wanted = evidence.wanted
    # A named field that had no twin is only laid out in a table.
    is_laid_out = wanted.family not in FAMILIES and not (evidence.is_nameless or wanted.foreign or wanted.anchor)
    if not wanted.twins or (is_laid_out and wanted.name != wanted.column):
        return
    ordered = sorted(elements, key=lambda one: one.index)
    names = [mark_of(one.name or one.text) for one in ordered]
    for at, element in enumerate(ordered):
        # Its twins on either side are all that can bound its territory.
        sides = (range(at - 1, -1, -1), range(at + 1, len(ordered)))
        twins = [ordered[one] for side in sides for one in islice((to for to in side if names[to] == names[at]), 1)]
        is_itself = evidence.has_address(element) and not wanted.row
        if not is_itself and not is_that_twin(wanted, evidence.view.snapshot, element, twins):
            yield element
