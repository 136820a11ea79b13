"""Finds words that a page shows, and the value that stands beside a label."""

import re

from rapidfuzz import fuzz, process

from verotui.matching import kinds
from verotui.matching.strategies import quote
from verotui.matching.structure import branch, common_ancestor, enclosing, is_header_cell, texts_in
from verotui.model.elements import Element, Snapshot
from verotui.model.text import find_words, literal_pattern, plain, whole_words

UNSEEN = frozenset({"hidden", "faint", "clipped"})
# White space as a page's source may have it. Vero cannot carry the backslash of the usual spelling.
ANY_SPACE = "[^!-~¡-\ud7fb]*"
VALUE_BELOW_PIXELS = 60


def showing(snapshot: Snapshot, words: str, *, any_case: bool, within: Element | None = None) -> list[Element]:
    """The smallest elements in which a person can see these very words."""
    elements = snapshot.elements[within.index : within.last + 1] if within else snapshot.elements
    clue = max(re.findall(r"\w+", words.lower()), key=len, default="")
    found: list[Element] = []
    for element in elements:
        text = element.text or element.own_text
        if clue in text.lower() and spelling(snapshot, element, words, any_case=any_case):
            if found and found[-1].contains(element):
                found.pop()
            found.append(element)
    return [element for element in found if not UNSEEN & element.flags]


def spelling(snapshot: Snapshot, element: Element, words: str, *, any_case: bool) -> str | None:
    """The words as the element's source has them. Where a style changes the capitals, they prove nothing."""
    text = element.text or element.own_text
    loose = find_words(words, text, any_case=True)
    if not loose or any_case:
        return loose
    restyled = any(":transform" in inner.attributes for inner in texts_in(snapshot, element))
    return find_words(words, text) or (loose if restyled else None)


def nearest_text(snapshot: Snapshot, words: str) -> Element | None:
    texts = {one: one.own_text for one in snapshot.elements if 2 < len(one.own_text) < 200 and not UNSEEN & one.flags}
    best = process.extractOne(words, texts, scorer=fuzz.ratio, processor=str.lower, score_cutoff=55)
    return best[2] if best else None


def are_same(expected: str, shown: str, *, any_case: bool) -> bool:
    one, other = plain(expected), plain(shown)
    return one == other or (any_case and one.casefold() == other.casefold())


def agreeing(expected: str, shown: str, extent: str, *, any_case: bool) -> str | None:
    """The part of what is shown that bears the expectation out."""
    if are_same(expected, shown, any_case=any_case):
        return shown
    words = find_words(expected, shown, any_case=any_case)
    if extent == "is" or not words:
        return None
    if extent == "shows" and is_denied(words, shown):
        return None
    return words if {"starts": shown.startswith, "ends": shown.endswith}.get(extent, bool)(words) else None


def is_denied(words: str, shown: str) -> bool:
    """ "Not paid" does not show that something is paid."""
    return bool(words and re.search(rf"\b(not|no|non)[ -]{re.escape(words)}", shown, re.IGNORECASE))


def text_pattern(words: str, *, any_case: bool, any_space: bool = False, alone: bool = False) -> str:
    """A link of a Playwright chain that matches these whole words within a longer text, or `alone`."""
    words = plain(words)
    body = re.sub(r"""["'`]""", ".", literal_pattern(words)).replace(">", "[>]")
    before, after = (f"^{ANY_SPACE}", f"{ANY_SPACE}$") if alone else whole_words(words)
    return f"text=/{before}{body.replace(' ', ANY_SPACE) if any_space else body}{after}/{'i' if any_case else ''}"


def exact_text(words: str) -> str:
    return f"text={quote(words)}"


def value_beside(snapshot: Snapshot, label: Element) -> Element | None:
    """What stands to the right of a label or just below it, or else above it in a tile that holds only the two."""
    cell = enclosing(label, *kinds.CELL_ROLES)
    if cell and cell.text == label.text and cell.parent:
        if is_header_cell(cell) and len([one for one in cell.parent.children if is_header_cell(one)]) > 1:
            return None
        return next((one for one in cell.parent.children if one.index > cell.index and one.text), None)
    for outer in list(label.ancestors())[:4]:
        others = [text for text in texts_in(snapshot, outer) if not label.contains(text) and not UNSEEN & text.flags]
        others = [text for text in others if re.search(r"[^\s:*]", text.own_text)]
        if outer.own_text.strip(" :*"):
            return outer
        if not others:
            continue
        later = next((text for text in others if text.index > label.index), None)
        value = later or (others[0] if len(others) == 1 else None)
        if value is None:
            return None
        near = value.box.shares_line(label.box) or value.box.gap(label.box) <= VALUE_BELOW_PIXELS
        return branch(common_ancestor(label, value), value) if near else None
    return None
