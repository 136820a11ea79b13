"""What a person would call an element, from the plainest name to the most particular."""

import re
from collections.abc import Iterator
from itertools import islice

from verotui.grounding.candidates import is_repeated
from verotui.language.grammar.phrases import is_grammar
from verotui.language.grammar.vocabulary import ORDINALS
from verotui.model.elements import Element, Snapshot
from verotui.page import kinds
from verotui.page.acts import begins_with_a_verb
from verotui.page.collections import is_in_a_menu
from verotui.page.pairs import value_beside
from verotui.page.purposes import is_pressable
from verotui.page.structure import texts_in, titles_above
from verotui.page.summary import GLYPH, shown_name
from verotui.page.view import View

LONGEST_NAME = 80
LONGEST_ROW_NAME = 60
MOST_ROW_NAMES = 3
# How many elements before it a label or a neighbour may stand.
NEIGHBOURS = 8
_KINDS = {
    **{role: role for role in ("button", "link", "tab", "checkbox", "switch", "slider", "heading", "option", "row")},
    "radio": "radio button",
    "columnheader": "column",
    "img": "image",
    "menuitem": "option",
}
_REGIONS = ("sidebar", "navigation", "toolbar", "header", "footer", "table", "form")
# An amount, a date or a time.
_CHANGES = re.compile(r"[$£€¥%]|\d[.,:/-]\d|\d, \d|\bago\b")
_BARE = re.compile(r"[A-Z][a-z]+( [A-Za-z]+){0,2}")


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'


def can_be_quoted(text: str) -> bool:
    """Braces would name a variable, and a secret is shown as bullets."""
    return text.isprintable() and not re.search(r"\{\{|••|[”\\]", text) and not GLYPH.search(text)


def kind_of(element: Element) -> str:
    if kinds.is_select(element):
        return "dropdown"
    if kinds.is_icon(element) and not (element.name or kinds.is_toggle(element)):
        return "icon"
    return _KINDS.get(element.role) or ("field" if kinds.is_field(element) else "dialog" * kinds.is_dialog(element))


def own_names(view: View, element: Element) -> list[str]:
    """With no word of where it is. The last has only its kind, if it has one."""
    kind, first = kind_of(element), next(texts_in(view.snapshot, element), element)
    labels = [shown_name(element, view.snapshot), view.pictured.get(element, "").partition(" ")[0]]
    labels += [element.attributes.get("placeholder", "") if kinds.is_field(element) else first.own_text]
    names = []
    for label in (one for one in dict.fromkeys(labels) if 0 < len(one) <= LONGEST_NAME and can_be_quoted(one)):
        is_a_picture = kind == "icon" and label.islower() and label != element.text
        is_bare = _BARE.fullmatch(label) and not any(map(is_grammar, label.lower().split()))
        names += [f"the {label} icon"] if is_a_picture else [label] * bool(is_bare)
        names += [] if is_a_picture else [in_quotes(label), *[f"the {in_quotes(label)} {kind}"] * bool(kind)]
    return [*names, *[f"the {kind}"] * bool(kind)]


def value_names(view: View, element: Element) -> Iterator[str]:
    """Words are a value of the column above them, or of the label before them."""
    labels = [header.text] if (header := view.column(element)) else []
    for label in reversed(view.elements[max(0, element.index - NEIGHBOURS) : element.index]):
        beside = label.own_text and not label.contains(element) and value_beside(view.snapshot, label)
        if beside and beside.contains(element) and beside.text == element.text and not is_pressable(label):
            labels.append(label.text.rstrip(": *"))
    for text in (one for one in labels if re.search(r"[^\W\d]", one) and len(one) < 30 and can_be_quoted(one)):
        yield from [f"the {text}"] * bool(_BARE.fullmatch(text))
        yield in_quotes(text)
    yield from ["the heading"] * (element.role == "heading")


def row_of(snapshot: Snapshot, element: Element) -> Element | None:
    """The row or card that holds it. A bar of links is neither, however many like it the page has."""
    for unit in filter(is_repeated, islice(element.ancestors(), 8)):
        if unit.role == "row":
            return unit
        others = [text for text in texts_in(snapshot, unit) if not element.contains(text)]
        has_a_title = any(not is_pressable(text) or kinds.is_in_heading(text) for text in others)
        if unit.tag not in ("fieldset", "form", "section") and (has_a_title or (len(others) == 1 and _is_listed(unit))):
            return unit
    return None


def _is_listed(unit: Element) -> bool:
    return unit.role in ("listitem", "treeitem") and not is_in_a_menu(unit)


def row_places(view: View, element: Element) -> list[str]:
    """By the words that a person would know its row or card by: a link's first, and never a button's."""
    if (row := row_of(view.snapshot, element)) is None:
        return []
    texts = [
        text
        for text in texts_in(view.snapshot, row)
        if not (element.contains(text) or {"faint", "hidden"} & text.flags or view.owner(text).role == "button")
        if not (is_pressable(text) and begins_with_a_verb(text.own_text) and len(text.own_text.split()) < 3)
    ]
    texts.sort(key=lambda one: (bool(_CHANGES.search(one.own_text)), len(one.own_text) < 3, not is_pressable(one)))
    names = [one.own_text for one in texts if re.search(r"\w", one.own_text) and len(one.own_text) <= LONGEST_ROW_NAME]
    names = list(filter(can_be_quoted, dict.fromkeys(names)))
    return [f" {'in the row for' if row.role == 'row' else 'for'} {in_quotes(one)}" for one in names[:MOST_ROW_NAMES]]


def region_places(view: View, element: Element) -> Iterator[str]:
    if any(map(kinds.is_dialog, element.ancestors())):
        yield " in the dialog"
    titles = (
        one for one in titles_above(view.snapshot, element) if len(one) <= LONGEST_ROW_NAME and can_be_quoted(one)
    )
    yield from (f" under {in_quotes(one)}" for one in islice(titles, 2) if one != element.text)
    yield from (f" in the {kind}" for kind in _REGIONS if any(map(kinds.FITS[kind], element.ancestors())))


def neighbour_places(view: View, element: Element) -> Iterator[str]:
    around = view.elements[max(0, element.index - NEIGHBOURS) : element.last + NEIGHBOURS]
    beside = [
        one
        for one in around
        if 1 < len(one.own_text) <= LONGEST_ROW_NAME
        and can_be_quoted(one.own_text)
        and one.box.shares_line(element.box)
        if not (one.contains(element) or element.contains(one))
    ]
    for one in sorted(beside, key=lambda one: one.box.gap(element.box))[:2]:
        yield f" next to {in_quotes(one.own_text)}"


def ordinal(place: int) -> str:
    """Of a place that counts from 0."""
    number = place + 1
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return ORDINALS[place] if place < len(ORDINALS) else f"{number}{ending}"
