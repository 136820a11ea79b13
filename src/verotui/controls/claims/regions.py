"""A page, or a part of one, is not the link or button that leads to it, nor a sentence that mentions it."""

import re
from itertools import islice

from verotui.controls.sight import Sight
from verotui.language import lexicon
from verotui.language.words import words_of
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element
from verotui.model.statements import Kind
from verotui.page import kinds
from verotui.page.collections import CHROME_ROLES
from verotui.page.structure import enclosing, form_of

# Known by a title. The rest are known by any of their words.
TITLED = frozenset({"page", "section", "form", "table", "list", "dialog", "sidebar", "tag"})
REGIONS = TITLED | {"message", "banner", "tooltip", "row", "heading", "header"}
OPENERS = frozenset({"link", "button", "tab", "menuitem"})
# A title may have this many words besides the name, as in "Your recent orders".
FURTHER_WORDS = 3


def names_a_region(phrase: Phrase, option: Description) -> bool:
    """ "The cart" is a thing, where "Cart" is a word on the page."""
    if option.kind:
        return bool(option.name) and option.kind in REGIONS
    is_bare = not (option.quoted or option.relations or option.selector or option.ordinal is not None)
    has_a_kind = any(one.kind and one.kind not in REGIONS and one.name for one in phrase.options)
    return is_bare and not has_a_kind and re.match(r"(?i)(the|my|an?) ", phrase.text) is not None


def opener_of(sight: Sight, element: Element) -> Element | None:
    owner = sight.view.owner(element)
    return owner if owner.role in OPENERS and element.text and not kinds.is_icon(owner) else None


def proof_in(sight: Sight, option: Description, element: Element, words: str) -> Kind | None:
    """None unless the element shows that the region is there. Else where the saved check must find its words."""
    opener = opener_of(sight, element)
    if opener is None:
        if (
            option.name.islower()
            and not option.kind
            and lexicon.NEGATIONS & set(words_of(element.text.replace("n't", " not")).plain)
        ):
            return None  # "This topic does not exist" is not the topic.
        fold = next((up for up in islice(element.ancestors(), 2) if up.tag in ("fieldset", "details")), None)
        if fold and fold.text == element.text and not any(map(kinds.is_field, sight.inside(fold))):
            return None  # It is folded up, and only its title shows.
        is_titled = option.kind in TITLED and not _is_within(option, element)
        return ("title" if is_titled else "text") if not words or is_its_title(sight, option, element) else None
    if _belongs_to(sight, option, opener):
        return "words"
    is_open = (
        kinds.marks_this_page(opener, sight.snapshot.url) if option.kind == "page" else kinds.is_marked_open(opener)
    )
    return "text" if words and option.kind in ("", "page", "section") and is_open else None


def is_its_title(sight: Sight, option: Description, element: Element) -> bool:
    if option.kind not in TITLED:
        return True
    if option.kind != "page":
        is_short = len(element.text.split()) <= len(option.name.split()) + FURTHER_WORDS
        return is_short or kinds.is_in_heading(element) or _is_within(option, element)
    if heading := enclosing(element, "heading"):  # Not that of one card among several.
        peers = [one for one in sight.elements if one.tag == heading.tag and one.role == "heading" and one.text]
        return len(peers) == 1 or (heading.tag in ("h1", "h2") and peers[0] is heading)
    hints = {hint for outer in list(element.lineage())[:3] for hint in kinds.hints(outer)}
    is_item = enclosing(element, "row", "article") or not hints.isdisjoint({"card", "tile"})
    return not is_item and not hints.isdisjoint({"title", "heading", "header", "breadcrumb"})


def _is_within(option: Description, element: Element) -> bool:
    return option.kind not in ("", "page", "section") and any(map(kinds.FITS[option.kind], element.lineage()))


def _belongs_to(sight: Sight, option: Description, opener: Element) -> bool:
    """As a card's title does, and the button that sends a form."""
    if option.kind == "page" or opener.role == "tab":
        return False
    if option.kind == "form":
        form = form_of(opener)
        return form is not None and any(kinds.is_field(one) and "hidden" not in one.flags for one in sight.inside(form))
    if kinds.is_in_heading(opener) or option.kind == "tag":
        return True
    if option.kind in ("", "section"):
        is_named = option.kind or not option.name.islower() or enclosing(opener, "row", "listitem", "article")
        return bool(is_named) and opener.role == "link" and not enclosing(opener, *CHROME_ROLES)
    return option.kind not in ("list", "header") and _is_within(option, opener)


def brought_by(sight: Sight, option: Description, element: Element) -> Element | None:
    """What came into sight as the last step pressed the element. A panel need not repeat its button's words."""
    opener, pressed = opener_of(sight, element), sight.view.recent
    if not opener or not pressed or sight.view.owner(pressed) is not opener or option.kind == "page":
        return None
    fresh = (one for one in sight.fresh if one.children and not opener.contains(one) and not kinds.is_message(one))
    fitting = [one for one in fresh if option.kind in ("", "section") or kinds.FITS[option.kind](one)]
    return max(fitting, key=lambda one: one.box.area, default=None)
