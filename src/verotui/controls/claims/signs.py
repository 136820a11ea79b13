"""What in a snapshot a claim of presence or absence may be about: words, an element, or the items of a list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from verotui.controls.claims.checker import SCOPED
from verotui.controls.claims.described import cell_value, cells_of
from verotui.controls.claims.messages import tone_named
from verotui.controls.sight import Sight
from verotui.grounding.matches import FLOOR, Match
from verotui.language.words import words_of
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.collections import items_called
from verotui.page.purposes import is_pressable
from verotui.page.structure import branch, common_ancestor, enclosing
from verotui.page.texts import UNSEEN, are_same, showing

# Kinds that a person names by what they say.
WORDY = frozenset(
    {"", "text", "message", "banner", "tooltip", "item", "row", "tag", "section", "page", "any", "header"}
)
PRESSED_KINDS = frozenset({"button", "link", "tab", "icon"})


@dataclass(frozen=True)
class Sign:
    option: Description
    match: Match
    words: str = ""
    """What to look for, if words rather than an element were found."""
    kind: st.Kind = "words"
    """Where those words must stand."""
    called: str = ""
    """The words by which the step named the element, which the saved check must ask for too."""
    items: tuple[Element, ...] = ()


def is_words(option: Description) -> bool:
    is_plain = option.ordinal is None and not option.colour and not option.selector and not option.pronoun
    return bool(option.name) and is_plain and option.kind in WORDY


def signs_of(sight: Sight, option: Description, floor: float) -> Iterator[Sign]:
    if tone_named(option):
        return
    if is_words(option):
        yield from _words(sight, option)
        yield from _items(sight, option)
    for match in sight.ranker.matches(Phrase(option.name, (option,)), "any"):
        if option == Description(kind="list") and not _holds_items(sight, match.element):
            continue
        is_whole = match.whole and option.kind in ("banner", "dialog") and not option.quoted
        is_seen = kinds.is_field(match.element) or not UNSEEN & match.element.flags
        if is_seen and match.score >= (FLOOR if is_whole else floor) and _is_that_thing(match, option):
            yield Sign(option, match, called=option.name)
    if is_words(option) and option.relations:
        for match in sight.ranker.matches(Phrase(option.name, (option,)), "read"):
            if match.score >= floor and _is_its_cell(sight, match.element, option):
                yield Sign(option, replace(match, whole=True))


def _holds_items(sight: Sight, element: Element) -> bool:
    """A menu or a closed drop-down is not "the list"."""
    return any(map(element.contains, items_called(sight.view, "", "")[:1]))


def _items(sight: Sight, option: Description) -> Iterator[Sign]:
    # "An order for Bob", on a page about orders, is his row.
    is_a_noun = option.name.endswith("s") or (bool(option.relations) and option.name in sight.view.subject)
    is_a_noun = is_a_noun and not option.name[0].isdigit()  # "3 orders" are counted, and any will not do.
    if not option.kind and not option.quoted and option.name.islower() and is_a_noun and _may_be_listed(sight, option):
        listed = [Match(item, 0.8, whole=True) for item in items_called(sight.view, option.name, "")]
        matches = _related(sight, listed, option)
        items = () if option.relations else tuple(match.element for match in matches)
        yield from (Sign(option, match, items=items) for match in matches)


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
    is_any_page = option.name == "page" and not option.quoted  # That word does not show that "the page loads".
    hits = [] if is_any_page else showing(sight.snapshot, option.name, any_case=not option.quoted)
    kind: st.Kind = "row" if option.kind == "row" else "tooltip" if option.kind == "tooltip" else "words"
    if kind != "words":
        hits = [hit for hit in hits if any(map(kinds.FITS[option.kind], hit.lineage()))]
    if not hits and option.kind in ("", "row", "item") and (value := cell_value(sight, option)):
        cells = [Match(cell, SCOPED) for cell in cells_of(sight, value, option.name)]
        yield from (Sign(option, match, match.element.text, "cell") for match in _related(sight, cells, option))
    for match in _related(sight, [Match(hit, 1.0) for hit in hits], option):
        # "Changed from Ann to Bob" is one sentence, and its names are no places.
        places = filter(None, (sight.view.by_ref(scope.ref) for scope in match.scopes))
        is_a_sentence = len(option.relations) > 1 and any(map(match.element.contains, places))
        if not is_a_sentence and not _is_in_the_next_tab(sight, match, option.name):
            yield Sign(option, match, option.name, kind)


def _is_in_the_next_tab(sight: Sight, match: Match, words: str) -> bool:
    """In a bar of "5 Open" and "1 Closed", the 5 is no part of Closed."""
    own, other = sight.view.owner(match.element), match.anchor and sight.view.owner(match.anchor)
    if not other or own is other or own.role != other.role or not kinds.is_control(own):
        return False
    bar = common_ancestor(own, other)
    is_a_bar = bar.role != "row" and all(branch(bar, one).text == one.text for one in (own, other) if one is not bar)
    return is_a_bar and not are_same(words, own.text, any_case=True)


def _is_that_thing(match: Match, option: Description) -> bool:
    element = match.element
    if (
        option.kind in ("select", "form")
        and enclosing(element, *kinds.CELL_ROLES)
        and not kinds.is_interactive(element)
    ):
        return kinds.FITS[option.kind](element) == 1
    if option.kind == "image" and not option.name and any(up.tag in ("header", "nav") for up in element.ancestors()):
        return False  # The site's logo is on every page.
    if option.kind == "menu" and not option.name and element.tag == "select":
        return False
    if not is_words(option):
        return (
            option.kind not in PRESSED_KINDS
            or is_pressable(element)
            or (option.kind == "icon" and kinds.is_icon(element))
        )
    # Expected words are never matched loosely, but may be a control's name or name a region.
    if kinds.is_control(element) or element.role == "img":
        return option.kind != "text" and are_same(option.name, element.name, any_case=not option.quoted)
    is_filled = bool(element.text) or "long" in element.flags
    return match.whole and is_filled and option.kind in ("section", "banner", "") and not option.quoted


def _related(sight: Sight, matches: list[Match], option: Description) -> list[Match]:
    for relation in option.relations:
        matches = [
            replace(match, score=match.score * SCOPED) for match in matches and sight.ranker.related(matches, relation)
        ]
    return [match for match in matches if match.score >= FLOOR]
